"""The pairs that an audit's page holds, in the form that `dashboards/audit.js` filters and pages."""

import json
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd
from markupsafe import Markup
from rapidfuzz.distance import Levenshtein

from study.curation.audit import Audit
from study.pairs.nearness import Nearness
from study.reports.render.text import short

_PAIRS, _CHARACTERS = 20_000, 5_000_000
"""The most that one list holds, so that a browser opens the page at once."""
_SIDES = ("reference", "other")


class PairList(NamedTuple):
    """One list of the page."""

    total: int
    held: int
    labels: dict[str, int]
    """Those of the pairs that are held, each with its place in the data."""
    rows: frozenset[int]
    """The audited file's rows that are in those pairs."""
    data: Markup
    """JSON that is safe inside a script element."""


def near_list(audit: Audit, linked: Sequence[int] = ()) -> PairList:
    """List the near pairs, with one at least for each `linked` row. Two rows that are each near the other are one."""
    pairs = pd.concat([audit.pairs, audit.unlisted], ignore_index=True)
    pairs = pairs[~_unordered(pairs[["reference_row", "other_row"]].to_numpy()).duplicated()]
    held = sampled(pairs, linked)
    clusters = audit.clusters.set_index("row")["group"].loc[held["reference_row"]].tolist()
    whole = len(held) == len(pairs) and not audit.pairs_cut
    return _pair_list(len(pairs), whole, held.assign(cluster=clusters), [audit.texts], audit.nearness)


def leak_list(audit: Audit) -> PairList | None:
    """List the leaked test rows, copies first."""
    if audit.against is None:
        return None
    total, held = len(audit.against.pairs), sampled(audit.against.pairs).sort_values(["distance", "other_row"])
    return _pair_list(total, len(held) == total, held, [audit.texts, audit.against.texts], audit.nearness)


def sampled(pairs: pd.DataFrame, linked: Sequence[int] = ()) -> pd.DataFrame:
    """Keep as many pairs as fit: one for each `linked` row, then some from each pair of labels in turn.

    A rare pair of labels therefore stays whole, and a common one is thinned at random.
    """
    labels = pairs[["reference_label", "other_label"]].to_numpy()
    groups = _unordered(pd.factorize(labels.ravel())[0].reshape(-1, 2)).groupby([0, 1]).ngroup()
    turns = groups.sample(frac=1, random_state=0).groupby(groups).cumcount().sort_index().to_numpy(copy=True)
    ends = pairs[["reference_row", "other_row"]].to_numpy()
    for row in linked:
        turns[np.flatnonzero((ends == row).any(axis=1))[:1]] = 0
    sizes = [len(first) + len(second) for first, second in pairs[["reference_text", "other_text"]].to_numpy()]
    kept, room = list[int](), _CHARACTERS
    for place in np.lexsort((sizes, turns)).tolist():
        if sizes[place] <= room and len(kept) < _PAIRS:
            kept.append(place)
            room -= sizes[place]
    held = groups.iloc[sorted(kept)]
    return pairs.iloc[held.groupby(held).cumcount().sort_values(kind="stable").index]


def differences(reference: str, other: str, nearness: Nearness) -> tuple[list[int], list[int]]:
    """In each text, where the words of one shortest edit start and end. The texts are in Unicode's composed form."""
    words = nearness.split(reference), nearness.split(other)
    numbers: dict[str, int] = {}
    edits = Levenshtein.editops(*([numbers.setdefault(word, len(numbers)) for word in side] for side in words))
    return (
        _bounds(reference, words[0], {edit.src_pos for edit in edits if edit.tag != "insert"}, nearness),
        _bounds(other, words[1], {edit.dest_pos for edit in edits if edit.tag != "delete"}, nearness),
    )


def _bounds(text: str, words: list[str], changed: set[int], nearness: Nearness) -> list[int]:
    """Give where the changed words start and end, in UTF-16 units as JavaScript counts. Neighbours are joined."""
    fold = str if nearness.keep_case else str.lower
    folded, bounds, end = fold(text), list[int](), 0
    for place, word in enumerate(words[: max(changed, default=-1) + 1]):
        # A letter and its mark may have one character in lower case, and none in upper.
        if (start := folded.find(word, end)) < 0 and (start := folded.find(word := normalize("NFD", word), end)) < 0:
            continue
        end = start + len(word)
        if place in changed and place - 1 in changed and bounds:
            bounds[-1] = end
        elif place in changed:
            bounds += [start, end]
    if text.isascii():
        return bounds
    # Lower-casing İ makes it two characters, and an emoji is two units.
    units = np.cumsum([0, *(1 + (letter > "\uffff") for letter in text)])
    return np.repeat(units, [*(len(fold(letter)) for letter in text), 1])[bounds].tolist()


def _unordered(ends: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(np.sort(ends, axis=1))


def _pair_list(
    total: int, whole: bool, held: pd.DataFrame, files: Sequence[pd.DataFrame], nearness: Nearness
) -> PairList:
    """A row is stored once, however many pairs it is in. References are of the first file, others of the last."""
    names = sorted({*held["reference_label"], *held["other_label"]} - {""})
    labels, texts = {name: place for place, name in enumerate(names)}, [file.to_numpy() for file in files]
    rows: list[dict[int, tuple[int | None, list[str]]]] = [{} for _ in files]
    pairs: list[Any] = []
    for pair in held.to_dict("records"):
        joined = []
        for side, file in zip(_SIDES, (0, -1), strict=True):
            if (row := pair[f"{side}_row"]) not in rows[file]:
                parts = [unicodedata.normalize("NFC", part) for part in texts[file][files[file].index.get_loc(row)]]
                rows[file][row] = labels.get(pair[f"{side}_label"]), parts
            joined.append(" ".join(rows[file][row][1]))
        marks = differences(joined[0], joined[1], nearness)
        pairs.append([pair["reference_row"], pair["other_row"], pair["distance"], pair.get("cluster"), *marks])
    data = {
        "labels": [short(name, 60) for name in names],
        "columns": [[short(str(column)) for column in file.columns] for file in files],
        "rows": rows,
        "pairs": pairs,
        "whole": whole,
    }
    written = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return PairList(total, len(pairs), labels, frozenset(rows[0]), Markup(written))
