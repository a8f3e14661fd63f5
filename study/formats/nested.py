"""Cells that hold a list or an object: as such, as JSON, or as pandas and NumPy print them into a CSV file."""

import ast
import json
import re
from collections.abc import Sequence

from study.errors import InputError

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_PRINTED_LIST = re.compile(rf"\[\s*(?:(?:{_QUOTED})[\s,]*+)*+\]")


def joined_tokens(cells: list[str], column: str, known: bool) -> list[str]:
    """Texts, with each list of tokens joined by spaces. `known` says that the file itself is nested there."""
    if not (values := _nested(cells, known)):
        return cells
    for row, value in values.items():
        if not (isinstance(value, list) and all(isinstance(token, str) for token in value)):
            raise InputError(
                f"The text in row {row + 1:,} of column {column!r} is a nested value, {cells[row][:40]!r}. Only a text "
                "or a list of tokens can be read: put the text in a column of its own."
            )
    return [" ".join(values[row]) if row in values else cell for row, cell in enumerate(cells)]  # type: ignore[arg-type]


def single_labels(cells: list[str], column: str) -> list[str]:
    """Labels, with each list of one as that label, and an empty list as none."""
    values = {cell: value for cell in set(cells) if (value := _parsed(cell)) is not None}
    labels = {}
    for cell, value in values.items():
        chosen = value["choices"] if isinstance(value, dict) and list(value) == ["choices"] else value
        flat = isinstance(chosen, list) and not any(isinstance(label, list | dict) for label in chosen)
        if flat and len(names := set(map(_name, chosen))) <= 1:
            labels[cell] = "".join(names)
    for row, cell in enumerate(cells, 1):
        if cell in values and cell not in labels:
            several = "choices" in cell or not re.search(r"[\[{].*[\[{]|^\s*{", cell, re.DOTALL)
            raise InputError(
                f"Row {row:,} has {'several labels' if several else 'a nested value'} in column {column!r}: "
                f"{cell[:60]!r}. A row can have one label. Keep one, or make a column that says yes or no for one."
            )
    return [labels.get(cell, cell) for cell in cells]


def _name(label: object) -> str:
    return label if isinstance(label, str) else "" if label is None else json.dumps(label)


def _nested(cells: Sequence[str], known: bool) -> dict[int, object]:
    """Unless `known`, a column is nested only if all its cells are: one text may well look like a list."""
    values: dict[int, object] = {}
    for row, cell in enumerate(cells):
        if (value := _parsed(cell)) is not None:
            values[row] = value
        elif cell.strip() and not known:
            return {}
    return values


def _parsed(cell: str) -> list | dict | None:
    text = cell.strip()
    if text[:1] + text[-1:] not in ("[]", "{}"):
        return None
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return _printed(text)


def _printed(text: str) -> list | dict | None:
    try:
        if _PRINTED_LIST.fullmatch(text):  # NumPy leaves out the commas, and Python would join the strings.
            return [ast.literal_eval(token) for token in re.findall(_QUOTED, text)]
        value = ast.literal_eval(text) if len(text) < 100_000 else None
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return None
    return value if isinstance(value, list | dict) else None
