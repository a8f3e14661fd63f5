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


def label_names(value: object) -> list[str] | None:
    """The labels in a value, a list of values, or an answer as Label Studio exports it. None for anything else."""
    match value:
        case {"choices": answer} | {"rating": answer} if len(value) == 1:  # type: ignore[arg-type]
            return label_names(answer)
        case {"taxonomy": list(paths)} if "start" not in value:  # type: ignore[operator]
            return [" > ".join(map(str, path)) if isinstance(path, list) else _name(path) for path in paths]
        case dict():
            return None
        case list():
            parts = [None if isinstance(each, list) else label_names(each) for each in value]
            return None if None in parts else [name for part in parts for name in part or ()]
    return [_name(value)]


def single_label(value: object) -> str | None:
    """The one label in such a value, which is empty for an empty list. None if it has several, or is no label."""
    names = label_names(value)
    return None if names is None or len(set(names)) > 1 else "".join(set(names))


def _name(label: object) -> str:
    return label if isinstance(label, str) else "" if label is None else json.dumps(label)


def _nested(cells: Sequence[str], known: bool) -> dict[int, object]:
    """Unless `known`, a column is nested only if all its cells are: one text may well look like a list."""
    values: dict[int, object] = {}
    for row, cell in enumerate(cells):
        if (value := parsed(cell)) is not None:
            values[row] = value
        elif cell.strip() and not known:
            return {}
    return values


def parsed(cell: str) -> list | dict | None:
    """The list or the object that a cell spells out, if any."""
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
