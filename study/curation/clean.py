"""A table with reviewed labels put right, and without its duplicates, near copies or conflicts."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from study.curation.fixing import fixed_labels, with_labels
from study.errors import InputError, suggest
from study.formats.labelled import LabelColumns, NoLabel, labelled
from study.formats.several import as_text
from study.pairs.join import near_pairs
from study.pairs.links import MAX_LINKS, links
from study.pairs.nearness import Nearness
from study.pairs.survey import OnProgress, silent, survey
from study.pairs.words import Words

Drop = Literal["duplicates", "near-copies", "conflicts"]
DROPS = ("duplicates", "near-copies", "conflicts")
CHANGE_COLUMNS = ["row", "change", "label", "new_label", "kept_row", "text"]


@dataclass(frozen=True)
class Cleaned:
    """What `clean` gives."""

    frame: pd.DataFrame
    """The rows that stay, in their order, with their index and every column."""
    changes: pd.DataFrame
    """Columns: row (from 1), change, label, new_label, kept_row (the one that stays in its place) and text."""
    notices: list[str]


def clean(
    frame: pd.DataFrame,
    text: Sequence[str] | str | None = None,
    label: LabelColumns = None,
    *,
    fixes: pd.DataFrame | None = None,
    drop: Collection[Drop] | Drop = (),
    epsilon: float = 0.25,
    words: Words = "tokens",
    keep_case: bool = False,
    no_label: NoLabel = (),
    label_separator: str | None = None,
    progress: OnProgress = silent,
) -> Cleaned:
    """Apply reviewed label fixes, then drop rows. Nothing else changes, and unlabelled rows stay.

    Args:
        frame: The table.
        text, label: The columns, as for `audit`.
        fixes: The table of `suspects` for this very table, less the lines that were rejected.
        drop: Any of `duplicates`, `near-copies` (which include those) and `conflicts`. Of a text whose rows
            differ in their labels, that keeps the rows with the commonest, and none if there is a tie.
        epsilon, words, keep_case: When two texts are near, as for `Nearness`.
        no_label: Labels that mean a row is unlabelled, beyond an empty cell, a dash and N/A.
        label_separator: What joins several labels in a cell, as `"|"`. An empty text says that each cell is one class.
        progress: Is called with the name of a step and the share of it that is done.

    Example:
        >>> study.clean(frame, drop=["duplicates", "conflicts"]).changes
    """
    drop = {drop} if isinstance(drop, str) else set(drop)
    if wrong := sorted(drop.difference(DROPS)):
        raise InputError(f"{wrong[0]!r} cannot be dropped. {suggest(wrong[0], DROPS)}")
    if fixes is None and not drop:
        raise InputError(f"There is nothing to do. Give fixes to apply, or what to drop: {', '.join(DROPS)}.")
    table, nearness = (
        labelled(frame, text, label, no_label, label_separator),
        Nearness(epsilon=epsilon, words=words, keep_case=keep_case),
    )
    texts, rows = [" ".join(own) for own in table.texts], table.rows
    fixed = {} if fixes is None else fixed_labels(table, texts, fixes)
    labels = [fixed.get(place, given) for place, given in enumerate(table.labels)]
    dropped = dict(places_to_drop(texts, labels, drop, nearness, progress)) if drop else {}
    changes: list[tuple] = [
        (rows[at] + 1, "relabelled", as_text(table.labels[at]), as_text(labels[at]), None, texts[at]) for at in fixed
    ]
    for place, (why, kept) in dropped.items():
        changes.append(
            (rows[place] + 1, why, as_text(labels[place]), "", kept if kept is None else rows[kept] + 1, texts[place])
        )
    changes += [(row + 1, "other annotation", "", "", None, "") for row in table.outvoted]
    listed = pd.DataFrame(changes, columns=CHANGE_COLUMNS).astype({"row": int, "kept_row": "Int64"})
    staying = np.delete(np.arange(len(frame)), [*(rows[place] for place in dropped), *table.outvoted])
    cleaned = with_labels(frame, table, fixed).iloc[staying]
    notices = [
        notice.replace("Left out", "Kept, and did not look at,", notice.startswith("Left out"))
        for notice in table.notices
    ]
    return Cleaned(cleaned, listed.sort_values("row", kind="stable", ignore_index=True), notices)


def places_to_drop(
    texts: Sequence[str], labels: Sequence[str], drop: Collection[str], nearness: Nearness, progress: OnProgress
) -> Iterator[tuple[int, tuple[str, int | None]]]:
    """Each place that goes, with why, and the place that stays for it."""
    found = survey(texts, labels, nearness, 0, progress)
    progress("Choosing the rows", 0)
    winners = _commonest(found.copies.tolist(), labels) if "conflicts" in drop else {}
    first, repeats, outvoted = dict[tuple[int, str], int](), dict[int, int](), dict[int, int | None]()
    for place in np.flatnonzero(np.bincount(found.clusters)[found.clusters] > 1).tolist():
        winner = winners.get(found.copies[place], place)
        if winner is None or labels[winner] != labels[place]:
            outvoted[place] = winner
        elif (kept := first.setdefault((found.copies[place], labels[place]), place)) != place:
            repeats[place] = kept
    copies = (
        _near_copies(list(first.values()), texts, labels, found.clusters, nearness) if "near-copies" in drop else {}
    )
    for place, winner in outvoted.items():
        yield place, ("conflict", None if winner is None else copies.get(winner, winner))
    yield from ((place, ("near copy", kept)) for place, kept in copies.items())
    if "duplicates" in drop or "near-copies" in drop:
        yield from ((place, ("duplicate", copies.get(kept, kept))) for place, kept in repeats.items())


def _commonest(copies: Sequence[int], labels: Sequence[str]) -> dict[int, int | None]:
    """For each text that has several labels, the first place with its commonest one. None where two are tied."""
    places: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    rows = Counter(copies)
    for place, (text, name) in enumerate(zip(copies, labels, strict=True)):
        if rows[text] > 1:
            places[text][name].append(place)
    winners = {}
    for text, by_label in places.items():
        if len(by_label) > 1:
            most, second, *_ = sorted(by_label.values(), key=len, reverse=True)
            winners[text] = most[0] if len(most) > len(second) else None
    return winners


def _near_copies(
    places: list[int], texts: Sequence[str], labels: Sequence[str], clusters: np.ndarray, nearness: Nearness
) -> dict[int, int]:
    """Among rows with distinct words, those that are near a kept row of their label, and near none of another."""
    by_label, labels_in = defaultdict(list), defaultdict(set)
    for place in places:
        by_label[labels[place]].append(place)
        labels_in[clusters[place]].add(labels[place])
    mixed, copies = [place for place in places if len(labels_in[clusters[place]]) > 1], dict[int, int]()
    for name, own in by_label.items():
        ours = [place for place in mixed if labels[place] == name]
        shared = set(clusters[ours].tolist())
        theirs = [texts[place] for place in mixed if labels[place] != name and clusters[place] in shared]
        across = links([texts[place] for place in ours], theirs, nearness, "Rows with different labels")
        adversarial = {ours[place] for place in np.unique(across[across[:, 0] > 0, 1])}
        copies |= _thinned(sorted(own, key=lambda place: place not in adversarial), adversarial, texts, nearness)
    return copies


def _thinned(order: list[int], spared: Iterable[int], texts: Sequence[str], nearness: Nearness) -> dict[int, int]:
    """Drop each row that is near an earlier kept one.

    A large cluster has too many pairs to list, so it takes rounds.
    """
    spared, copies, cut = set(spared), dict[int, int](), True
    while cut and not spared.issuperset(order):
        pairs, before = near_pairs([texts[place] for place in order], nearness=nearness, limit=MAX_LINKS), len(copies)
        early, late = np.minimum(pairs.reference, pairs.other), np.maximum(pairs.reference, pairs.other)
        for step in np.lexsort((early, late)).tolist():
            if (kept := order[early[step]]) not in copies and (place := order[late[step]]) not in spared:
                copies.setdefault(place, kept)
        order, cut = [place for place in order if place not in copies], pairs.cut and len(copies) > before
    for place in copies:
        while copies[place] in copies:
            copies[place] = copies[copies[place]]
    return copies
