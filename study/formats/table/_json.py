"""JSON Lines, and JSON as a list of objects or as pandas writes it."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from study.errors import InputError
from study.formats.streams import format_suffix
from study.formats.table._decoding import decoded_lines
from study.formats.table._grid import check_distinct
from study.formats.table._limits import (
    MAX_BYTES,
    MAX_JSON_CONTAINERS,
    MAX_JSON_VALUES,
    MAX_ROWS,
    check_lines,
    check_shape,
)

_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def read(path: Path, encoding: str | None) -> pd.DataFrame:
    """The table in a JSON file. The two kinds often carry each other's extension."""
    if _one_a_line(path, encoding):
        return _frame(path, _lines(path, encoding))
    return _frame(path, _records(path, _load(path, _whole(path, encoding), 1)))


def read_parts(path: Path, encoding: str | None, size: int) -> Iterator[pd.DataFrame]:
    """JSON Lines so many rows at a time, and any other JSON whole."""
    if not _one_a_line(path, encoding):
        yield read(path, encoding)
        return
    records = _lines(path, encoding)
    while part := list(islice(records, size)):
        yield _frame(path, part)


def _one_a_line(path: Path, encoding: str | None) -> bool:
    lines = decoded_lines(path, encoding, MAX_BYTES)
    first, second = (next((line.strip() for line in lines if line.strip()), "") for _ in range(2))
    is_object = first.startswith("{") and first != "{"
    return not first or (is_object and (second.startswith("{") or format_suffix(path) != ".json"))


def _whole(path: Path, encoding: str | None) -> str:
    """Joined in parts, since millions of short lines take twenty times their own size."""
    lines = decoded_lines(path, encoding, MAX_BYTES)
    return "".join(iter(lambda: "".join(islice(lines, 1 << 16)), ""))


def _check_count(path: Path, text: str) -> None:
    """Two characters make an object of 64 bytes, so they are counted before any is made."""

    def too_many(part: str) -> bool:
        return part.count("{") + part.count("[") > MAX_JSON_CONTAINERS or part.count(",") > MAX_JSON_VALUES

    if len(text) > MAX_JSON_CONTAINERS and too_many(text) and too_many(_without_strings(text)):
        raise InputError(
            f"{path} has over {MAX_JSON_CONTAINERS:,} objects and lists, or {MAX_JSON_VALUES:,} values, in one piece "
            "of JSON, which is the limit. Save it as JSON Lines, or take a sample."
        )


def _without_strings(text: str) -> str:
    text, parts, quotes = text.replace("\\\\", "").replace('\\"', ""), [], 0
    for start in range(0, len(text), 1 << 20):
        pieces = text[start : start + (1 << 20)].split('"')
        parts.append("".join(pieces[quotes % 2 :: 2]))
        quotes += len(pieces) - 1
    return "".join(parts)


def _lines(path: Path, encoding: str | None) -> Iterator[Any]:
    if encoding is None:
        check_lines(path, quoted=False)
    for number, line in enumerate(decoded_lines(path, encoding), 1):
        if line.strip():
            yield _load(path, line.rstrip(), number)
        else:
            check_shape(path, number - MAX_ROWS)


def _load(path: Path, text: str, line: int) -> Any:
    _check_count(path, text)
    try:
        value = json.loads(text)
        if _SURROGATE_ESCAPE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        place = f"line {line + error.lineno - 1}, column {error.colno}"
        raise InputError(f"{path}, {place}: not valid JSON ({error.msg}). Mend it, or export it again.") from error
    except UnicodeError as error:
        raise InputError(
            f"{path}, from line {line}: a text holds half of a character, as when an emoji is cut in two. "
            f"Remove {ascii(error.object[error.start])}."  # type: ignore[attr-defined]
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}, from line {line}: a value is nested too deeply or is too long a number.") from error
    return value


def _records(path: Path, document: Any) -> Iterable[Any]:
    """The rows of a whole document, each as an object."""
    if isinstance(document, list):
        check_shape(path, len(document))
        return document
    if isinstance(document, dict):
        parts = list(document.values())
        tables = [part for part in parts if isinstance(part, list) and part and isinstance(part[0], dict)]
        try:
            if {"columns", "data"} <= document.keys():
                return [dict(zip(map(str, document["columns"]), row, strict=True)) for row in document["data"]]
            if len(tables) == 1:
                return tables[0]
            if not tables and all(isinstance(part, list) for part in parts):
                return [dict(zip(document, row, strict=True)) for row in zip(*parts, strict=True)]
        except (TypeError, ValueError) as error:
            raise InputError(f"{path}: its lists are not all of one length. Save it as a list of objects.") from error
        if all(isinstance(part, dict) for part in parts):
            if all(map(str.isdigit, document)):
                return parts
            keys = dict.fromkeys(key for part in parts for key in part)
            return ({name: part.get(key) for name, part in document.items()} for key in keys)
        if not tables:
            return [document]
    raise InputError(f'{path} does not hold one table. Save it as a list of objects: [{{"text": …, "label": …}}, …].')


def _frame(path: Path, records: Iterable[Any]) -> pd.DataFrame:
    rows: list[dict[str, Any]] = []
    names: dict[str, None] = {}
    for record in records:
        if not isinstance(record, dict):
            raise InputError(f'{path}: row {len(rows) + 1} is not an object such as {{"text": …, "label": …}}.')
        rows.append(record)
        names.update(dict.fromkeys(record))
        check_shape(path, len(rows), len(names))
    check_distinct(path, map(str.strip, names))
    return pd.DataFrame({name.strip(): pd.Series([row.get(name) for row in rows], dtype=object) for name in names})
