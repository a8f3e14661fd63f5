"""The texts and labels in a user's table."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import pandas as pd

from study.errors import InputError
from study.formats.table._cells import cell_text
from study.formats.table._columns import LABEL_NAMES, TEXT_NAMES, TEXT_PAIRS, bare_name, find_column, folded, listed
from study.formats.table._limits import MAX_TEXT_CHARACTERS, check_shape


@dataclass(frozen=True)
class Labelled:
    """The rows of a table that have both a text and a label. The first three fields run in step."""

    rows: list[int]
    """Positions in the table, from 0."""
    texts: list[tuple[str, ...]]
    """One text for each text column, unchanged."""
    labels: list[str]
    text_columns: tuple[str, ...]
    label_column: str
    notices: list[str]
    """What was merged or left out, in sentences for the user."""

    def resolve(self, label: str) -> str:
        """The label that a user means by this spelling."""
        known = {_label_key(name): name for name in dict.fromkeys(self.labels)}
        if (key := _label_key(cell_text(label))) not in known:
            labels = listed(sorted(known.values()))
            raise InputError(
                f"No row has the label {label!r} in column {self.label_column!r}. The labels are {labels}."
            )
        return known[key]


def labelled(frame: pd.DataFrame, text: Sequence[str] | str | None = None, label: str | None = None) -> Labelled:
    """The usable rows of a table. A column that is not named is found if its name is a usual one."""
    check_shape("The table", len(frame))
    text_columns, label_column = _choose_columns(frame, text, label)
    texts = list(zip(*(_texts(frame, column) for column in text_columns), strict=True))
    labels = list(map(cell_text, frame[label_column].tolist()))
    no_text = [row for row, parts in enumerate(texts) if not any(map(str.strip, parts))]
    no_label = sorted({row for row, name in enumerate(labels) if not name.strip()}.difference(no_text))
    rows = sorted(set(range(len(frame))).difference(no_text, no_label))
    if not rows:
        raise InputError(f"No row has both a text in {listed(text_columns)} and a label in {label_column!r}.")
    merged, merge_notices = _merge([labels[row] for row in rows])
    notices = [*frame.attrs.get("notices", []), *_left_out(no_text, "text"), *_left_out(no_label, "label")]
    notices += [*merge_notices, *_look_alikes(set(merged))]
    return Labelled(rows, [texts[row] for row in rows], merged, text_columns, label_column, notices)


def _choose_columns(
    frame: pd.DataFrame, text: Sequence[str] | str | None, label: str | None
) -> tuple[tuple[str, ...], str]:
    names = [text] if isinstance(text, str | int) else [] if text is None else list(text)
    texts = [find_column(frame, name) for name in names]
    labels = [] if label is None else [find_column(frame, label)]
    free = [column for column in frame.columns if column not in texts + labels]
    texts = texts or _obvious_pair(frame, free) or [_obvious(frame, free, "text", TEXT_NAMES)]
    labels = labels or [_obvious(frame, free, "label", LABEL_NAMES)]
    if labels[0] in texts:
        raise InputError(f"The column {labels[0]!r} is given as both the text and the label. Name two columns.")
    return tuple(texts), labels[0]


def _obvious_pair(frame: pd.DataFrame, free: list[str]) -> list[str]:
    names = set(map(bare_name, free))
    for pair in TEXT_PAIRS:
        # A column named `text` beside a pair is as likely to be the one that is meant, so the user is asked.
        if names.issuperset(pair) and "text" in names and "text" not in pair:
            raise InputError(f"Cannot tell which columns hold the text: {listed(free)}. Name them with --text.")
        if names.issuperset(pair):
            return [_obvious(frame, free, "text", [name]) for name in pair]
    return []


def _obvious(frame: pd.DataFrame, free: list[str], role: str, usual: Collection[str]) -> str:
    candidates = [column for column in free if bare_name(column) in usual]
    candidates = [column for column in candidates if bare_name(column) == role] or candidates
    if len(candidates) == 1:
        return candidates[0]
    cause = f"it could be any of {listed(candidates)}" if candidates else "none has a usual name"
    raise InputError(
        f"Cannot tell which column holds the {role}: {cause}. Name it with --{role}, or `{role}:` in a search space. "
        f"The columns, named by the first row, are {listed(frame.columns)}."
    )


def _texts(frame: pd.DataFrame, column: str) -> list[str]:
    texts = list(map(cell_text, frame[column].tolist()))
    for row, text in enumerate(texts, 1):
        if len(text) > MAX_TEXT_CHARACTERS:
            raise InputError(
                f"The text in row {row:,} of column {column!r} has {len(text):,} characters; the limit is "
                f"{MAX_TEXT_CHARACTERS:,}. Shorten it or remove the row."
            )
    return texts


def _label_key(label: str) -> str:
    """pandas saves the label 1 as 1.0 wherever its column has a gap."""
    return re.sub(r"^(-?\d+)\.0$", r"\1", folded(unicodedata.normalize("NFC", label)))


def _merge(labels: list[str]) -> tuple[list[str], list[str]]:
    """Labels with one key, each under its commonest spelling, and a notice of every merge."""
    spellings = defaultdict(list)
    for label, _ in Counter(labels).most_common():
        spellings[_label_key(label)].append(label)
    commonest = {label: group[0].strip() for group in spellings.values() for label in group}
    merges = [f"{listed(group)} into {group[0].strip()!r}" for group in spellings.values() if len(group) > 1]
    shown = "; ".join(merges[:10]) + ("; and more" if len(merges) > 10 else "")
    notices = [f"Merged labels that differ only by case or spaces, or as 1 and 1.0 do: {shown}."] if merges else []
    return [commonest[label] for label in labels], notices


def _look_alikes(labels: set[str]) -> list[str]:
    """A notice of labels that are probably one label mistyped, which is for the user to say."""
    groups = defaultdict(list)
    for label in sorted(labels):
        groups[folded(unicodedata.normalize("NFKC", label)).strip(".,;\"'\u200b\ufeff")].append(label)
    alike = [label for group in groups.values() if len(group) > 1 for label in group]
    return [f"These labels look alike, and were kept apart: {listed(alike)}."] if alike else []


def _left_out(rows: list[int], lacking: str) -> list[str]:
    if not rows:
        return []
    noun = "row" if len(rows) == 1 else "rows"
    places = ", ".join(str(row + 1) for row in rows[:5]) + (", …" if len(rows) > 5 else "")
    return [f"Left out {len(rows):,} {noun} with no {lacking} (data {noun} {places})."]
