"""The texts and labels in a user's table."""

import re
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import pandas as pd

from study.errors import InputError
from study.formats.chosen_columns import LabelColumns as LabelColumns
from study.formats.chosen_columns import choose_columns, names_recur
from study.formats.given_labels import given_labels, limited_cells
from study.formats.labels import check_not_scores, label_key, merged, without_placeholders
from study.formats.nested import joined_tokens, parsed, single_label
from study.formats.several import NO_LABELS, Form, by_majority_of_sets
from study.formats.table._cells import cell_text, is_nested
from study.formats.table._columns import folded, listed
from study.formats.table._limits import MAX_TEXT_CHARACTERS, check_shape
from study.formats.table.tools import task_column
from study.formats.votes import by_majority
from study.label_sets import LabelSet, count_names, names_of

NoLabel = Collection[str | int] | str | int
STAND_IN = "(any label)"
_UNNAMED = re.compile(r"column \d+|Unnamed: \d+")


@dataclass(frozen=True)
class Labelled:
    """The rows of a table that have a text and are labelled. The first three fields run in step."""

    rows: list[int]
    """Positions in the table, from 0."""
    texts: list[tuple[str, ...]]
    """One text for each text column, unchanged."""
    labels: list[Any]
    """Each row's label as text or, where rows have `several`, as a `LabelSet`."""
    text_columns: tuple[str, ...]
    label_columns: tuple[str, ...]
    """One, or a yes-or-no column for each label."""
    notices: list[str]
    """What was merged or left out, in sentences for the user."""
    numbered: Sequence[str] = ()
    """The classes in the order of their numbers, where the file has both."""
    outvoted: Sequence[int] = ()
    """Where annotators have a row each, the positions of those rows that do not stand for their task."""
    form: Form | None = None
    """How the table holds several labels a row. None where a row has one."""

    @property
    def several(self) -> bool:
        """Whether a row may have several labels, or none."""
        return self.form is not None

    @property
    def label_column(self) -> str:
        """The label column's name or, for a message, those of all the yes-or-no columns."""
        return self.label_columns[0] if len(self.label_columns) == 1 else ", ".join(map(str, self.label_columns))

    @property
    def label_option(self) -> list[str] | str:
        """The value of `label` that names its label columns."""
        return self.label_columns[0] if len(self.label_columns) == 1 else list(self.label_columns)

    def spellings(self) -> dict[str, str]:
        """Each label by its key, and by its number if it has one."""
        known = {label_key(name): name for name in count_names(dict.fromkeys(self.labels))}
        return {str(number): name for number, name in enumerate(self.numbered) if name in known.values()} | known

    def spelt_as(self, other: "Labelled") -> "Labelled":
        """Give a copy that spells each label as the other table does."""
        if self.several and not other.several:
            raise InputError(
                f"One table gives a row several labels in {self.label_column!r}, and the training table gives each "
                "row one. To read both as several labels a row, add --label-separator '|'."
            )
        known = other.spellings()
        spelt = {name: known.get(label_key(name), name) for name in count_names(set(self.labels))}
        return replace(self, labels=_renamed(self.labels, spelt))

    def against_rest(self, positive: str) -> "Labelled":
        """Give a copy with one label a row: `positive` where the row has it, and otherwise `not` that label."""
        name = self.resolve(positive)
        labels = [name if name in names_of(label) else f"not {name}" for label in self.labels]
        return replace(self, labels=labels, form=None)

    def keeping(self, rows: Collection[int | None]) -> "Labelled":
        """Give a copy with only the rows at these positions in the table."""
        kept = [row in rows for row in self.rows]
        return replace(
            self,
            rows=list(compress(self.rows, kept)),
            texts=list(compress(self.texts, kept)),
            labels=list(compress(self.labels, kept)),
        )

    def resolve(self, label: str) -> str:
        """The label that a user means by this spelling."""
        known = self.spellings()
        name = single_label(parsed(cell_text(label))) or cell_text(label)
        if (key := label_key(name)) not in known:
            labels = listed(sorted(set(known.values())))
            raise InputError(
                f"No row has the label {label!r} in column {self.label_column!r}. The labels are {labels}."
            )
        return known[key]


def labelled(
    frame: pd.DataFrame,
    text: Sequence[str] | str | None = None,
    label: LabelColumns = None,
    no_label: NoLabel = (),
    label_separator: str | None = None,
    like: Labelled | None = None,
) -> Labelled:
    """The usable rows of a table. A column that is not named is found if its name is a usual one.

    Args:
        frame, text, label, no_label, label_separator: As for `audit`.
        like: The table that this one goes with, as a test set does with its training set. If that has several labels
            a row, so has this one, though no row of it may show that.
    """
    check_shape("The table", len(frame))
    text_columns, label_columns = choose_columns(frame, text, label)
    texts, no_label = texts_of(frame, text_columns), no_labels(no_label)
    known_form = like.form if like else None
    owners, given, of_tool, form = given_labels(frame, label_columns, label_separator, known_form, no_label)
    notices, column = [*frame.attrs.get("notices", []), *of_tool], label_columns[0]
    names = _names(given, form)
    check_not_scores([name for name in names if name.strip()], column)
    # The name of a yes-or-no column is a label, whatever it is.
    kept, placeholders = without_placeholders(names, no_label) if len(label_columns) == 1 else (names, [])
    gone = {name for name, left in zip(names, kept, strict=True) if not left.strip()}
    unlabelled = {label for label in set(given) if gone.intersection(names_of(label))}
    if form and NO_LABELS in no_label:
        unlabelled.add(LabelSet())
    no_text = {row for row, parts in enumerate(texts) if not any(map(str.strip, parts))}
    filled = (own.strip() if form is None else own or own not in unlabelled for own in given)
    blank = set(range(len(frame))).difference(no_text, compress(owners, filled))
    usable = [place for place, own in enumerate(given) if own not in unlabelled and owners[place] not in no_text]
    labels: list[Any] = [given[place] for place in usable]
    if not (any(labels) or (labels and like)):
        cause = f"No row has both a text in {listed(text_columns)} and a label in {listed(label_columns)}."
        raise InputError(" ".join([cause, *notices]))
    notices += _left_out(sorted(no_text), "with no text")
    notices += [*_left_out(sorted(blank), "that nobody has labelled" if form else "with no label"), *placeholders]
    if len(label_columns) == 1:
        notices += _unused([each for each in no_label if each != NO_LABELS], names, frame, text_columns)
    spelt, merges = merged(names := _names(labels, form))
    labels = _renamed(labels, dict(zip(names, spelt, strict=True)))
    rows = every = [owners[place] for place in usable]
    tasks = _tasks(frame, texts, rows)
    if tasks or len(set(rows)) < len(rows):
        vote: Callable[..., tuple[list[int], list[Any], list[str]]] = by_majority_of_sets if form else by_majority
        places, labels, majorities = vote(tasks or rows, labels)
        rows, merges = [rows[place] for place in places], merges + majorities
    notices += [*merges, *_spilt(frame, text_columns[-1], {*text_columns, *label_columns})]
    if len(label_columns) == 1 and label_key(str(column)) in map(label_key, set(spelt)) and names_recur(frame):
        notices.append("The first row looks like data, and was read as the header. If it is data, add --no-header.")
    notices += [_of_several(labels)] if form and not like else []
    numbered = frame.attrs.get("classes", {}).get(column, ()) if len(label_columns) == 1 else ()
    outvoted = sorted(set(every).difference(rows)) if tasks else []
    own_texts = [texts[row] for row in rows]
    return Labelled(rows, own_texts, labels, text_columns, label_columns, notices, numbered, outvoted, form)


def _names(labels: Sequence[Any], form: Form | None) -> list[str]:
    """List each label as often as it was given."""
    return [name for label in labels for name in label] if form else list(labels)


def _renamed(labels: Sequence[Any], names: Mapping[str, str]) -> list[Any]:
    new = {own: names[own] if isinstance(own, str) else LabelSet(map(names.__getitem__, own)) for own in set(labels)}
    return [new[label] for label in labels]


def _of_several(labels: Sequence[LabelSet]) -> str:
    several, none = sum(len(own) > 1 for own in labels), labels.count(LabelSet())
    notice = f"Read several labels a row: {len(count_names(set(labels))):,} labels, and {several:,} of the "
    notice += f"{len(labels):,} rows {'has' if several == 1 else 'have'} more than one."
    if none:
        notice += (
            f" {none:,} {'has' if none == 1 else 'have'} no labels. If such rows are unlabelled, leave them out with "
            f"--no-label '{NO_LABELS}'."
        )
    return notice


def texts_of(frame: pd.DataFrame, columns: Sequence[str]) -> list[tuple[str, ...]]:
    """The texts of every row, labelled or not."""
    return list(zip(*(_texts(frame, column) for column in columns), strict=True))


def no_labels(given: NoLabel) -> list[str]:
    """One value or several, as texts."""
    return list(map(cell_text, [given] if isinstance(given, str | int) else given))


def _unused(no_label: list[str], labels: list[str], frame: pd.DataFrame, text_columns: Sequence[str]) -> list[str]:
    """Give notice of values of --no-label that are neither among the labels nor in a column of second labels."""
    known = set(map(label_key, set(labels))) - {""}
    absent = [value for value in no_label if value.strip() and label_key(value) not in known]
    for column in frame.columns.drop(list(text_columns)) if absent else ():
        keys = set(map(label_key, set(map(cell_text, frame[column].tolist()))))
        if keys & known:
            absent = [value for value in absent if label_key(value) not in keys]
    return [f"No row has the label {listed(absent)} that --no-label names."] if absent else []


def _tasks(frame: pd.DataFrame, texts: Sequence[tuple[str, ...]], rows: Sequence[int]) -> list[Hashable]:
    """The task of each of these rows, where a tool writes a row for each annotator. Empty for any other table."""
    if (column := task_column(frame)) is None:
        return []
    ids = [label_key(cell_text(cell)) for cell in frame[column].tolist()]
    return [(ids[row] or row, *map(folded, texts[row])) for row in rows]


def _spilt(frame: pd.DataFrame, text_column: str, used: Collection[str]) -> list[str]:
    """A separator in a text that was not quoted pushes its rest into columns that have no name."""
    after = frame.columns[list(frame.columns).index(text_column) + 1 :]
    unnamed = [name for name in after if name not in used and _UNNAMED.fullmatch(str(name))]
    rows = sorted(
        {row for name in unnamed for row, cell in enumerate(frame[name].tolist(), 1) if cell_text(cell).strip()}
    )
    if not rows or len(rows) == len(frame):
        return []
    return [
        f"{len(rows):,} of the rows go on in columns that have no name, the first being data row {rows[0]}. If that is "
        f"the rest of the text in {text_column!r}, it was read without it: put such texts in quotation marks."
    ]


def _texts(frame: pd.DataFrame, column: str) -> list[str]:
    known = column in frame.attrs.get("nested", ()) or (frame[column].dtype == object and is_nested(frame[column]))
    return joined_tokens(limited_cells(frame, column, "text", MAX_TEXT_CHARACTERS), column, known)


def _left_out(rows: list[int], which: str) -> list[str]:
    if not rows:
        return []
    noun = "row" if len(rows) == 1 else "rows"
    places = ", ".join(str(row + 1) for row in rows[:5]) + (", …" if len(rows) > 5 else "")
    return [f"Left out {len(rows):,} {noun} {which} (data {noun} {places})."]
