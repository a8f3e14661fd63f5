"""Training, test and validation sets from one table, with no near pair across them."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

import numpy as np
import pandas as pd

from study.curation.balancing import deal
from study.curation.groups import check_one_answer, group_ids
from study.curation.likely_groups import ask_about_groups
from study.errors import InputError
from study.formats.labelled import LabelColumns, NoLabel, labelled, texts_of
from study.formats.stacking import Tables, stack_tables
from study.formats.training_only import only_trains
from study.label_sets import LabelSet, count_names
from study.pairs.nearness import Nearness
from study.pairs.survey import OnProgress, silent, survey
from study.pairs.words import Words

_LARGE = 0.05
"""A group with over this part of the rows is placed before chance fills the room that it needs."""
_NOTED_MISS, _NOTED_ROWS, _NAMED = 0.1, 3, 4


@dataclass(frozen=True)
class Split:
    """What `split` gives. Each part has its rows in the table's order, with their index and every column."""

    train: pd.DataFrame
    test: pd.DataFrame
    validation: pd.DataFrame | None
    counts: pd.DataFrame
    """The labelled rows of each class, down, in each part, across."""
    notices: list[str]
    rows: dict[str, int] = field(default_factory=dict)
    """The labelled rows of each part. With several labels a row, `counts` has a row once for each of its labels."""


def split(
    frame: Tables,
    text: Sequence[str] | str | None = None,
    label: LabelColumns = None,
    *,
    test: float = 0.2,
    validation: float = 0.0,
    group: str | None = None,
    no_group: bool = False,
    seed: int = 0,
    epsilon: float = 0.25,
    words: Words = "tokens",
    keep_case: bool = False,
    no_label: NoLabel = (),
    label_separator: str | None = None,
    progress: OnProgress = silent,
) -> Split:
    """Split a table so that each part has its share of every label, and near rows or those of a group stay together.

    Args:
        frame: The table, or a list of tables to read as one. Picked and generated rows go to training.
        text, label: The columns, as for `audit`.
        test, validation: Their parts of the labelled rows.
        group: A column. Rows with the same value in it stay together; an empty cell is no group.
        no_group: Go on without one, though a column looks like a group.
        seed: The same seed gives the same split.
        epsilon, words, keep_case: When two texts are near, as for `Nearness`.
        no_label: Labels that mean a row is unlabelled. Such rows go to training, or with the rows that they are near.
        label_separator: What joins several labels in a cell, as `"|"`. An empty text says that each cell is one class.
        progress: Is called with the name of a step and the share of it that is done.

    Raises:
        InputError: A part would get under half of the rows asked for, as when one cluster holds most of the table.

    Example:
        >>> parts = study.split(frame, test=0.2, validation=0.1)
    """
    if not (0 < test < 1 and 0 <= validation < 1 - test):
        raise InputError(
            f"test is {test:g} and validation {validation:g}. Give fractions, as 0.2, that sum to under 1."
        )
    frame = stack_tables(frame, text, label, no_label, label_separator)
    table, nearness = (
        labelled(frame, text, label, no_label, label_separator),
        Nearness(epsilon=epsilon, words=words, keep_case=keep_case),
    )
    check_one_answer(group, no_group)
    if not (group or no_group):
        ask_about_groups(frame, table)
    ids = group_ids(frame, group) if group else []
    texts = [" ".join(own) for own in texts_of(frame, table.text_columns)]
    clusters = survey(texts, [0] * len(texts), nearness, 0, progress).clusters
    group_of = joined(len(texts), np.column_stack([np.arange(len(texts)), clusters]), ids)
    groups: dict[int, list] = defaultdict(list)
    for row, own in zip(table.rows, table.labels, strict=True):
        groups[group_of[row]].append(own)
    picked = only_trains(frame)
    ordinary, with_picked = list(compress(table.labels, ~picked[table.rows])), set(compress(group_of, picked))
    free = {each: rows for each, rows in groups.items() if each not in with_picked}
    if 2 * sum(map(len, free.values())) <= (test + validation) * len(ordinary):
        raise InputError(
            "Picked and generated rows only train, and so do the rows that are near them or in their group. That "
            "leaves too few to hold out. Split the other rows alone, before you add those."
        )
    shares, total = {"test": test} | ({"validation": validation} if validation else {}), count_names(ordinary)
    asked = {
        part: Counter({name: round(share * rows) for name, rows in total.items()}) for part, share in shares.items()
    }
    asked = {"train": total - sum(asked.values(), Counter()), **asked}
    if table.several:
        sizes = {part: round(share * len(ordinary)) for part, share in shares.items()}
        part_of = _dealt_by_label(free, sizes, seed)
        sizes = {"train": len(ordinary) - sum(sizes.values()), **sizes}
    else:
        sizes = {part: rows.total() for part, rows in asked.items()}
        part_of = _dealt({each: Counter(rows) for each, rows in free.items()}, asked, seed)
    parts = np.array([part_of.get(each, "train") for each in group_of])
    held = {part: list(compress(table.labels, parts[table.rows] == part)) for part in asked}
    counts = pd.DataFrame({part: pd.Series(count_names(own), dtype=float) for part, own in held.items()})
    counts = counts.fillna(0).astype(int).sort_index()
    clustered = _Clustered(groups, group_of, f"near texts and of {group!r}" if group else "near texts")
    for part, size in sizes.items():
        clustered.check_size(part, len(held[part]), size)
    misses = [*clustered.misses(counts, asked), *_absent(counts, "labels" if table.several else "classes")]
    notices = [
        notice.replace("Left out", "Put in training, unless near a held-out row,", notice.startswith("Left out"))
        for notice in table.notices
    ]
    if picked.any():
        notices.append(f"Picked and generated rows are no fair test, so all {picked.sum():,} went to training.")
    found = {part: frame[parts == part] for part in asked}
    counts, rows = counts.rename_axis(index="label"), {part: len(own) for part, own in held.items()}
    return Split(found["train"], found["test"], found.get("validation"), counts, notices + misses, rows)


def first_fit(needs: Mapping[Hashable, int], room: Mapping[str, Counter]) -> str:
    """The first held-out part with room for a group's rows of each class, which it then takes; or else `train`."""
    for part, left in room.items():
        if all(rows <= left[name] for name, rows in needs.items()):
            left.subtract(needs)
            return part
    return "train"


def joined(rows: int, links: np.ndarray, *kinds: Sequence[Hashable]) -> list[int]:
    """A number for each row, which it shares with the rows that `links` pair it with, or that have one of its ids."""
    from scipy.sparse import coo_matrix
    from scipy.sparse.csgraph import connected_components

    first = dict[Hashable, int]()
    by_id = [
        (row, first.setdefault((kind, name), row))
        for kind, ids in enumerate(kinds)
        for row, name in enumerate(ids)
        if name != ""
    ]
    ends = np.concatenate([np.asarray(each, int).reshape(-1, 2) for each in (links, by_id)]).T
    return connected_components(coo_matrix((np.ones(ends.shape[1]), tuple(ends)), (rows, rows)), False)[1].tolist()


def _dealt(groups: Mapping[int, Counter], asked: Mapping[str, Counter], seed: int) -> dict[int, str]:
    room, part_of = {part: rows.copy() for part, rows in asked.items()}, {}
    least = max(_NOTED_ROWS, _LARGE * sum(rows.total() for rows in asked.values()))
    for each in sorted((each for each in groups if groups[each].total() > least), key=lambda g: -groups[g].total()):
        part_of[each] = max(room, key=lambda part: sum(room[part][name] for name in groups[each]))
        room[part_of[each]].subtract(groups[each])
    del room["train"]
    rest = [each for each in groups if each not in part_of]
    return part_of | {each: first_fit(groups[each], room) for each in random.Random(seed).sample(rest, len(rest))}


def _dealt_by_label(groups: Mapping[int, list[LabelSet]], sizes: Mapping[str, int], seed: int) -> dict[int, str]:
    """`sizes` are the rows of the held-out parts, which leave the rest to training."""
    rows = max(sum(map(len, groups.values())), sum(sizes.values()))
    shares = [size / rows for size in sizes.values()]
    names, places = ["train", *sizes], deal(list(groups.values()), [1 - sum(shares), *shares], seed)
    return {each: names[place] for each, place in zip(groups, places, strict=True)}


class _Clustered(NamedTuple):
    """Rows that must stay together, as the cause of a part that is not what was asked for."""

    groups: Mapping[int, list]
    """The labels of each group's rows."""
    group_of: list[int]
    kind: str

    def check_size(self, part: str, rows: int, wanted: int) -> None:
        if not wanted:
            raise InputError(f"The table has too few rows of each class to give the {part} set any. Add rows.")
        if 2 * rows < wanted:
            raise InputError(
                f"{self._cause(len, 'rows')}, so the {part} set would get {rows:,} rows and not {wanted:,}. Ask for "
                "other shares, lower epsilon, or first drop near copies with `study clean`."
            )

    def misses(self, counts: pd.DataFrame, asked: Mapping[str, Counter]) -> Iterator[str]:
        for part, wanted in asked.items():
            off = {name: abs(counts.at[name, part] - rows) for name, rows in wanted.items() if part != "train"}
            off = {name: rows for name, rows in off.items() if rows > max(_NOTED_ROWS, _NOTED_MISS * wanted[name])}
            if names := sorted(off, key=lambda name: -off[name]):
                named = [f"{counts.at[name, part]:,} rows of {name!r:.40} for {wanted[name]:,}" for name in names]
                listed = ", ".join([*named[:_NAMED], "and more"] if len(named) > _NAMED else named)
                why = self._cause(lambda rows, name=names[0]: count_names(rows)[name], f"of {names[0]!r:.40}")  # type: ignore[misc]
                yield f"The {part} set misses the asked shares, with {listed}. {why}."

    def _cause(self, size_of: Callable[[list], int], whose: str) -> str:
        sizes = {each: size_of(rows) for each, rows in self.groups.items()}
        largest = max(sizes, key=sizes.__getitem__)
        return (
            f"The largest cluster of {self.kind}, that of data row {self.group_of.index(largest) + 1}, holds "
            f"{sizes[largest]:,} of the {sum(sizes.values()):,} {whose} and cannot be divided"
        )


def _absent(counts: pd.DataFrame, noun: str) -> Iterator[str]:
    if absent := counts.index[(counts == 0).any(axis=1)].tolist():
        named = ", ".join(f"{name!r:.40}" for name in absent[:_NAMED]) + (", …" if len(absent) > _NAMED else "")
        yield f"{len(absent):,} of the {noun} are missing from some part: {named}."
