"""The suggestions of `study relabel`, after a person has reviewed them in a spreadsheet."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import pandas as pd

from study.errors import InputError
from study.formats.labels import is_true, label_key
from study.formats.numbers import row_number
from study.formats.table._cells import cell_text
from study.formats.table._columns import bare_name, listed

ADD, REMOVE = "add", "remove"
"""With several labels a row, a suggestion is one of these words and a label."""
_NEEDED = ("row", "label", "suggested", "text")
_CELL_CHARACTERS = 32_000
"""A spreadsheet cuts a text a little past this."""


class Fix(NamedTuple):
    """One line. `suggested` is empty where the reviewer rejected it."""

    row: int
    """The place in the table, from 1."""
    label: str
    suggested: str
    text: str


def read_fixes(frame: pd.DataFrame) -> Iterator[Fix]:
    """A column `accept`, if there is one, says which lines count."""
    columns = {bare_name(name): list(map(cell_text, column.tolist())) for name, column in frame.items()}
    if lacking := [name for name in _NEEDED if name not in columns]:
        raise InputError(
            f"The fixes have no column {listed(lacking)}. Give the file that `study relabel` wrote, with its columns."
        )
    marks = columns.get("accept", ["yes"] * len(frame))
    lines = zip(*(columns[name] for name in _NEEDED), marks, _hidden(frame), strict=True)
    for row, label, suggested, text, mark, hidden in lines:
        number, row = row_number(row), row.strip()
        if not (row or label.strip() or suggested.strip() or text.strip()):
            continue
        if number is None or (accepted := is_true(mark)) is None:
            what = f"{row!r:.40} for a row" if number is None else f"{mark!r:.40} under `accept`, and not yes or no"
            raise InputError(f"A line of the fixes has {what}. Correct it, or delete the line.")
        fix = Fix(number, label, suggested.strip() if accepted else "", text)
        if hidden and fix.suggested:
            raise InputError(
                f"The fixes have lines that a filter or a person has hidden, the first for row {number:,}. It is not "
                "clear whether they count. Show them all, delete those that you reject, and save the file again."
            )
        yield fix


def read_change(fix: Fix) -> tuple[str, str]:
    """Divide a suggestion for a row with several labels into `ADD` or `REMOVE`, and the label."""
    verb, _, name = fix.suggested.partition(" ")
    if verb.casefold() not in (ADD, REMOVE) or not name.strip():
        raise InputError(
            f"The fixes suggest {fix.suggested!r:.50} for row {fix.row:,}. Where rows have several labels, write "
            f"`{ADD} LABEL` or `{REMOVE} LABEL`, with a line for each change."
        )
    return verb.casefold(), name.strip()


def _hidden(frame: pd.DataFrame) -> list[bool]:
    """Whether each line was hidden in its workbook."""
    marks = dict(enumerate(frame.attrs.get("hidden", "")))
    return [marks.get(place) == "1" for place in frame.index]


def same_label(cell: str, label: str) -> bool:
    """Whether a spreadsheet could have made this cell of that label."""
    return label_key(label) in (label_key(cell), label_key(cell.removeprefix("'"))) or _same_number(cell, label)


def same_text(cell: str, text: str) -> bool:
    """Say whether a saved cell holds this text. Saving changes line breaks, cuts long texts, and may put in `?`."""
    ours = _squeezed(text)
    for theirs in map(_squeezed, (cell, cell.removeprefix("'"))):
        if theirs == ours or (len(cell) > _CELL_CHARACTERS and ours.startswith(theirs)):
            return True
        kept = set(theirs) - {"?"}
        lost = "".join(letter if letter.isascii() or letter in kept else "?" for letter in ours)
        if re.sub(r"\?+", "?", lost) == re.sub(r"\?+", "?", theirs) and len(ours) <= len(theirs) <= 2 * len(ours):
            return True
    return _same_number(cell, text)


def _squeezed(text: str) -> str:
    return unicodedata.normalize("NFC", "".join(text.split())).casefold()


def _same_number(cell: str, value: str) -> bool:
    with suppress(ValueError):
        return float(cell.replace(",", ".")) == float(value)
    return False
