"""The ways in which one cell spells out several labels, and writing a cell in the way of its column."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from study.formats.labels import label_key
from study.formats.nested import label_names, parsed
from study.formats.several.base import NO_LABELS, Form, set_cells
from study.formats.table._cells import cell_text, is_nested
from study.formats.table.tools import argilla, label_parts
from study.label_sets import LabelSet

_WHOLE_NUMBERS = re.compile(r"[-\d\s]*")


def split(cell: str, separator: str) -> list[str]:
    """Give the labels that a separator joins. With none, the cell is one label."""
    return [part.strip() for part in (cell.split(separator) if separator else [cell]) if part.strip()]


def bracketed(cell: str) -> list[str] | None:
    """Read a tuple, a set, NumPy's `[ 8 20]` or a list without quotation marks. None for any other cell."""
    text = cell.strip()
    if text == "set()":
        return []
    if text[:1] + text[-1:] not in ("[]", "()", "{}"):
        return None
    if _WHOLE_NUMBERS.fullmatch(inner := text[1:-1]):
        return inner.split()
    value = parsed(f"[{inner}]")
    names = None if value is None else label_names(value)
    return [name for name in (part.strip('"') for part in split(inner, ",")) if name] if names is None else names


@dataclass(frozen=True)
class InCells(Form):
    """Lists, or labels that are joined."""

    column: str
    separator: str = ""
    example: str = ""
    """A cell of the column, with several labels if any has."""
    numbered: Sequence[str] = ()
    """The labels' names, where the cells hold their numbers."""
    blank_has_none: bool = False
    """Whether a row with no labels has an empty cell."""

    def name(self, entry: str) -> str:
        """Give the label that an entry of a cell stands for."""
        return self.numbered[int(entry)] if entry.isdecimal() and int(entry) < len(self.numbered) else entry

    def write(self, frame: pd.DataFrame, labels: Mapping[int, LabelSet]) -> pd.DataFrame:
        cells, nested, changed = frame[self.column].tolist(), is_nested(frame[self.column]), frame.copy()
        new = {row: self._cell(self._entries(cell_text(cells[row]), own), nested) for row, own in labels.items()}
        for column in label_parts(frame, self.column):
            if column in (self.column, "accept"):  # Prodigy's choices are read from `accept`.
                set_cells(changed, column, new)
        return changed

    def _entries(self, cell: str, labels: LabelSet) -> list[str]:
        """The entries that stay keep their order and spelling, and the new ones follow."""
        numbers = {name: str(number) for number, name in enumerate(self.numbered)}
        wanted = {label_key(name): numbers.get(name, name) for name in labels}
        value = parsed(cell)
        own = label_names(value) if value is not None else None if self.separator else bracketed(cell)
        had = {label_key(self.name(entry)): entry for entry in (split(cell, self.separator) if own is None else own)}
        kept = {key: entry for key, entry in had.items() if key in wanted}
        return [*kept.values(), *(entry for key, entry in wanted.items() if key not in kept)]

    def _cell(self, entries: list[str], nested: bool) -> object:
        example = self.example.strip()
        if not entries and self.blank_has_none:
            return ""
        if bracketed(example) is None or (self.separator and parsed(example) is None):
            if self.separator or len(entries) < 2:
                spaced = re.search(rf"\s*{re.escape(self.separator)}\s*", example)
                return (spaced[0] if spaced else self.separator).join(entries) or NO_LABELS
            return json.dumps(entries, ensure_ascii=False)
        quote = next((mark for mark in example if mark in "'\""), "")
        if isinstance(value := parsed(example), dict) or nested or "{" in example[1:]:
            are_numbers = not quote and _WHOLE_NUMBERS.fullmatch("".join(entries))
            items = list(map(int, entries)) if are_numbers else entries
            whole = {"choices": items} if isinstance(value, dict) and "choices" in value else items
            return whole if nested else json.dumps(whole, ensure_ascii=False)
        spell = {"'": repr, '"': lambda entry: json.dumps(entry, ensure_ascii=False), "": str}[quote]
        has_several = len(bracketed(example) or ()) > 1
        between = ", " if ", " in example or not has_several else "," if "," in example else " "
        return f"{example[0]}{between.join(map(spell, entries))}{example[-1]}"


@dataclass(frozen=True)
class Responses(Form):
    """Argilla's answers to a question with several choices. A row that is written has one submitted response."""

    column: str

    def write(self, frame: pd.DataFrame, labels: Mapping[int, LabelSet]) -> pd.DataFrame:
        changed, (statuses, users, _) = frame.copy(), argilla.described_by(frame, self.column)
        columns: dict[str | None, Mapping[int, list]] = {
            self.column: {row: [list(own)] for row, own in labels.items()},
            statuses: dict.fromkeys(labels, ["submitted"]),
            users: dict.fromkeys(labels, [None]),
        }
        for column, cells in columns.items():
            if column:
                as_text = {row: cell_text(cell) for row, cell in cells.items()}
                set_cells(changed, column, cells if is_nested(frame[column]) else as_text)
        return changed
