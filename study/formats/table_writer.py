"""Write a table in the format that its extension names, with every text unchanged."""

import codecs
import csv
import errno
import gzip
import io
import json
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, time
from pathlib import Path
from typing import IO, Any, cast

import pandas as pd
import pyarrow as pa

from study.errors import InputError
from study.formats.destinations import writing_files
from study.formats.streams import format_suffix
from study.formats.table._cells import cell_text, json_value, plain_value
from study.formats.table._grid import check_distinct
from study.formats.table.tools import fasttext
from study.formats.table.tools.hugging_face import with_class_numbers
from study.replacement import Replacement

_DELIMITED = (".csv", ".tsv", ".txt")
"""The formats in which a spreadsheet cannot tell a text from a formula."""

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d*)?([eE][+-]?\d+)?")
_XLSX_ROWS, _XLSX_COLUMNS, _XLSX_CHARACTERS = 1_048_575, 16_384, 32_767
# XML cannot hold these characters, and Excel reads `_x0041_` as `A`.
_NOT_IN_XLSX = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_x[0-9A-Fa-f]{4}_")


class TooMuchForXlsxError(InputError):
    """The table has more rows, or other texts, than a workbook can hold."""


def check_format(path: Path) -> None:
    """Refuse a name that tells no format."""
    if format_suffix(path) not in _WRITERS:
        raise InputError(f"Cannot tell which format to write {path} in. End its name in one of {', '.join(_WRITERS)}.")


def suffix_like(path: Path, frame: pd.DataFrame) -> str:
    """The extension for this file's rows in its format. fastText's becomes TSV, unless rows have several labels."""
    suffix = ".txt" if fasttext.had_several(frame) else format_suffix(path)
    return (suffix if suffix in _WRITERS else ".tsv") + (".gz" if path.suffix.lower() == ".gz" else "")


def write_table(
    frame: pd.DataFrame, path: Path | str, *, header: bool = True, for_review: bool = False, force: bool = True
) -> None:
    """Write the columns, without the index. If the format cannot hold a value, nothing is written.

    Args:
        frame: The rows. Every text is written unchanged.
        path: Its extension names the format. A workbook that has several sheets is never replaced.
        header: False to leave the names out of a CSV or TSV file.
        for_review: True for a file that people open in a spreadsheet. CSV and TSV then get a byte-order mark, which
            Excel needs to read UTF-8, and an apostrophe before each text that would run as a formula.
        force: False to refuse to replace a file that has other content.

    Example:
        >>> study.write_table(frame, "train.parquet")
    """
    with writing_files(force=force) as files:
        add_table(files, [frame], Path(path), header=header, for_review=for_review)


def write_parts(parts: Iterable[pd.DataFrame], path: Path, header: bool = True) -> None:
    """Write parts with the same columns as one table. CSV, TSV and JSON Lines need only one in memory at a time."""
    with writing_files() as files:
        add_table(files, parts, path, header=header)


def add_table(
    files: Replacement, parts: Iterable[pd.DataFrame], path: Path, *, header: bool = True, for_review: bool = False
) -> None:
    """Write a table as one of several files that are replaced together."""
    check_format(path)
    write = _WRITERS[format_suffix(path)]
    if write not in (_write_delimited, _write_tsv, _write_text, _write_json_lines) and len(parts := list(parts)) > 1:
        parts = [pd.concat(parts)]
    try:
        with files.writing(path) as scratch, scratch.open("wb") as file:
            # With no name or time in its header, a gzipped table is the same bytes on every run.
            packed = path.suffix.lower() == ".gz"
            with gzip.GzipFile("", "wb", 6, file, mtime=0) if packed else file as stream:
                if for_review and format_suffix(path) in _DELIMITED:
                    stream.write(codecs.BOM_UTF8)
                    parts = map(spreadsheet_safe, parts)
                for number, part in enumerate(parts):
                    frame = part.rename(columns=str)
                    frame.attrs = part.attrs | {"header": header and not number}
                    check_distinct("The table", frame.columns)
                    write(frame, cast(IO[bytes], stream))
    except (UnicodeError, pa.ArrowException) as error:
        raise InputError(f"Cannot write {path}: {error}.") from error


def spreadsheet_safe(frame: pd.DataFrame) -> pd.DataFrame:
    """A copy for a CSV report, with an apostrophe before each text that a spreadsheet would run as a formula."""
    safe = frame.rename(columns=_neutralised)
    for position, (_, column) in enumerate(frame.items()):
        if not pd.api.types.is_numeric_dtype(column):
            safe.isetitem(position, pd.Series(map(_neutralised, column), index=frame.index, dtype=object))
    return safe


def without_apostrophes(column: pd.Series) -> pd.Series:
    """The texts of a reviewed column, without the apostrophes that kept them from being formulas."""
    texts = list(map(cell_text, column.tolist()))
    return pd.Series([text[1:] if _neutralised(text[1:]) == text else text for text in texts], column.index, object)


def _neutralised(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value


def _rows(frame: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    return zip(*(map(plain_value, column.tolist()) for _, column in frame.items()), strict=True)


def _write_delimited(frame: pd.DataFrame, file: IO[bytes], separator: str = ",") -> None:
    rows = [list(frame.columns), *([*map(cell_text, row)] for row in _rows(frame))]
    # Quoting every cell leaves a reader no doubt about a tab inside a text, or a space before a name.
    doubtful = any("\t" in cell for row in rows for cell in row) or any(name[:1] == " " for name in rows[0])
    text = io.TextIOWrapper(file, encoding="utf-8", newline="")
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL if doubtful else csv.QUOTE_MINIMAL).writerows(
        rows[not frame.attrs["header"] :]
    )
    text.detach()


def _write_tsv(frame: pd.DataFrame, file: IO[bytes]) -> None:
    _write_delimited(frame, file, "\t")


def _write_text(frame: pd.DataFrame, file: IO[bytes]) -> None:
    if fasttext.had_several(frame) and (lines := fasttext.as_lines(frame)):
        file.writelines(f"{line}\n".encode() for line in lines)
    else:
        _write_tsv(frame, file)


def _objects(frame: pd.DataFrame) -> Iterator[bytes]:
    names = list(frame.columns)
    for row in _rows(frame):
        values = [str(value) if isinstance(value, float) and math.isinf(value) else value for value in row]
        yield json.dumps(dict(zip(names, values, strict=True)), ensure_ascii=False, default=json_value).encode()


def _write_json_lines(frame: pd.DataFrame, file: IO[bytes]) -> None:
    file.writelines(line + b"\n" for line in _objects(frame))


def _write_json(frame: pd.DataFrame, file: IO[bytes]) -> None:
    file.write(b"[\n" + b",\n".join(_objects(frame)) + b"\n]\n")


def _write_parquet(frame: pd.DataFrame, file: IO[bytes]) -> None:
    from pyarrow import parquet

    table = pa.table({name: _arrow_column(column) for name, column in frame.items()})
    parquet.write_table(with_class_numbers(table, frame), file)


def _arrow_column(column: pd.Series) -> pa.Array:
    try:
        return pa.array(column)
    except (pa.ArrowException, OverflowError):  # A Parquet column has one type, so mixed values become text.
        return pa.array([None if plain_value(value) is None else cell_text(value) for value in column], pa.string())


def _write_xlsx(frame: pd.DataFrame, file: IO[bytes]) -> None:
    from lxml.etree import SerialisationError
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if len(frame) > _XLSX_ROWS or len(frame.columns) > _XLSX_COLUMNS:
        raise TooMuchForXlsxError(
            f"xlsx holds {_XLSX_ROWS:,} rows and {_XLSX_COLUMNS:,} columns at most. Write CSV or Parquet."
        )
    names = list(frame.columns)
    rows = [
        [_xlsx_value(value, number, name) for name, value in zip(names, row, strict=True)]
        for number, row in enumerate([names, *_rows(frame)])
    ]
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("data")
    try:
        for row in rows:
            cells = [WriteOnlyCell(sheet, value) for value in row]
            for cell in cells:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # Otherwise `=…` is saved as a formula and `#N/A` as an error.
            sheet.append(cells)
        sheet.close()
    except SerialisationError as error:  # The sheet goes through a temporary file, and lxml raises no OSError.
        with suppress(Exception):
            sheet.close()  # Left open, it prints the same error again when it is collected.
        raise OSError(getattr(errno, str(error).removeprefix("IO_"), errno.EIO), str(error)) from error
    workbook.save(archive := io.BytesIO())  # Zip seeks as it writes, which gzip does not allow.
    file.write(archive.getvalue())


def _xlsx_value(value: Any, row: int, column: str) -> Any:
    """The value itself where Excel has a type that holds it exactly, and otherwise its text."""
    exact_number = isinstance(value, int | float) and abs(value) < 10**15 and float(f"{value:.16g}") == value
    if value is None or exact_number or isinstance(value, date | time) and not getattr(value, "tzinfo", None):
        return value
    text = cell_text(value)
    if len(text.encode("utf-16-le")) > 2 * _XLSX_CHARACTERS:
        cause = f"more than {_XLSX_CHARACTERS:,} characters"
    elif found := _NOT_IN_XLSX.search(text):
        cause = repr(found[0])
    else:
        return text
    raise TooMuchForXlsxError(
        f"Row {row:,} of column {column!r} has {cause}, which xlsx cannot hold. Write CSV or Parquet."
    )


_WRITERS = {
    ".csv": _write_delimited,
    ".tsv": _write_tsv,
    ".txt": _write_text,
    ".jsonl": _write_json_lines,
    ".ndjson": _write_json_lines,
    ".json": _write_json,
    ".parquet": _write_parquet,
    ".xlsx": _write_xlsx,
}
