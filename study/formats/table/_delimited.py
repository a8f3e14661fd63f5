"""CSV and TSV, with any of the usual separators."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pandas as pd

from study.errors import InputError
from study.formats.streams import format_suffix
from study.formats.table._columns import names_text_and_label
from study.formats.table._decoding import decoded_lines
from study.formats.table._grid import (
    Row,
    filled_rows,
    grid_frame,
    header_position,
    is_blank,
    is_filled,
    numbered,
    without_repeats,
)
from study.formats.table._limits import MAX_LINE_CHARACTERS, check_lines
from study.formats.table.tools import fasttext

_HEAD_LINES = 200
_QUOTED_WITH_QUOTES = re.compile(r'"[^"]*(?:""[^"]*)+"')


class _QuotingError(InputError):
    """The file's quotation marks do not pair up as they do in CSV."""


def read(path: Path, encoding: str | None, header: bool = True, every_row: bool = False) -> pd.DataFrame:
    """The table in a delimited file, or in fastText's lines. `every_row` keeps rows whose cells are all empty."""
    lines = partial(decoded_lines, path, encoding)
    if _is_fasttext(head := list(islice(lines(), _HEAD_LINES))):
        check_lines(path, quoted=False)
        return fasttext.read(lines())
    separator, top = _layout(path, head, header)
    if encoding is None:
        check_lines(path, quoted=True)
    notices: list[str] = []

    def rows(**dialect: Any) -> list[Row]:
        found = _from_header(path, lines(), top, header, delimiter=separator, **dialect)
        return filled_rows(path, found, _is_record(top) if every_row else is_filled)

    table = _tab_rows(path, rows, notices) if separator == "\t" else rows(strict=True, skipinitialspace=_is_spaced(top))
    if not table:
        return pd.DataFrame()
    if not header:
        table.insert(0, numbered(table[:_HEAD_LINES]))
    return _frame(path, table, separator, notices)


def read_parts(path: Path, encoding: str | None, header: bool, size: int) -> Iterator[pd.DataFrame]:
    """Every row, so many at a time, or all at once where it takes all the rows to tell how they are quoted."""
    lines = partial(decoded_lines, path, encoding)
    separator, top = _layout(path, head := list(islice(lines(), _HEAD_LINES)), header)

    def rows() -> Iterator[Row]:
        dialect = {"delimiter": separator, "strict": True, "skipinitialspace": separator != "\t" and _is_spaced(top)}
        return filter(_is_record(top), _from_header(path, lines(), top, header, **dialect))

    doubtful = True
    with suppress(_QuotingError):
        doubtful = separator == "\t" and any("\t" in cell for row in rows() for cell in row.cells)
    if doubtful or not top or _is_fasttext(head):
        yield read(path, encoding, header, every_row=True)
        return
    stream = rows()
    names = next(stream) if header else numbered(top)
    while body := list(islice(stream, size)):
        yield _frame(path, [names, *body], separator, [])


def holds_lines(path: Path, encoding: str | None) -> bool:
    """Whether a file with no header has a text on each line, whose commas are punctuation and divide no cells."""
    head = list(islice(decoded_lines(path, encoding), _HEAD_LINES))
    separator, top = _layout(path, head, header=False)
    split = [row for row in top if len(row.cells) > 1]
    if _is_fasttext(head) or (split and separator in "\t|"):
        return False
    spaced = sum(row.cells[1].startswith(" ") for row in split)
    prose = 2 * spaced > len(split) or (len(split) < len(top) and separator != "\t")
    if format_suffix(path) == ".txt":
        return prose or not split
    if 2 * spaced > len(split):
        raise InputError(
            f"{path}, line {split[0].line}: the separator {separator!r} has a space after it, so it may be part of the "
            "text. If each line is one text, rename the file to end in .txt. If it has columns, give it a header."
        )
    return False


def read_lines(path: Path, encoding: str | None, size: int) -> Iterator[pd.DataFrame]:
    """Each line up to the last with a text, as a row of the one column `1`, so many at a time."""
    last = max((number for number, line in enumerate(decoded_lines(path, encoding), 1) if line.strip()), default=0)
    lines = (line.rstrip("\r\n") for line in islice(decoded_lines(path, encoding), last))
    while part := list(islice(lines, size)):
        frame = pd.DataFrame({"1": part}, dtype=object)
        frame.attrs["notices"] = [f"{path.name}: read each whole line as one text."]
        yield frame


def _is_record(top: list[Row]) -> Callable[[Row], bool]:
    """A row that has all its cells is a record even if they are empty. A blank line is none."""
    width = len(top[0].cells) if top else 1
    return lambda row: is_filled(row) or (len(row.cells) == width and (width > 1 or row.cells == [""]))


def _is_fasttext(head: list[str]) -> bool:
    return fasttext.wrote(next((line for line in head if line.strip()), ""))


def _from_header(path: Path, lines: Iterable[str], top: list[Row], header: bool, **dialect: Any) -> Iterator[Row]:
    start = top[0].line if top else 1
    if not header:  # Empty rows may come first, and so may Excel's note of the separator.
        lines = iter(lines)
        lines = chain([first := next(lines, "")], lines)
        start = start if first.lower().startswith("sep=") else 1
    return _parse(path, islice(lines, start - 1, None), start, **dialect)


def _frame(path: Path, table: list[Row], separator: str, notices: list[str]) -> pd.DataFrame:
    _even_out(path, table[0], table[1:], notices)
    if line := _swallowing_line(table, separator):
        notices.append(
            f"{path.name}: a quoted text on line {line} seems to hold other rows. Check its quotation marks."
        )
    return grid_frame(path, table[0], without_repeats(path, table[0], table[1:], notices), notices)


def _parse(path: Path, lines: Iterable[str], start: int, **dialect: Any) -> Iterator[Row]:
    # The module's own limit, 131,072 characters, is less than a long document.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    reader = csv.reader(lines, **dialect)
    line = start
    try:
        for cells in reader:
            yield Row(line, cells)
            line = start + reader.line_num
    except csv.Error as error:
        raise _QuotingError(
            f"{path}, line {line}: a quotation mark opens a cell and does not close it ({error}). "
            'Put the whole text in quotation marks, and double those inside it: "a ""good"" film".'
        ) from error


def _layout(path: Path, head: list[str], header: bool) -> tuple[str, list[Row]]:
    """The separator under which the first lines look most like a table, and their rows from the header on."""
    layouts = []
    for separator in ",;\t|" if format_suffix(path) == ".csv" else "\t,;|":
        rows = filled_rows(path, _parse(path, head, 1, delimiter=separator))
        if rows and head[rows[0].line - 1].lower().startswith("sep="):  # Excel's own note of the separator
            rows = rows[1:]
        layouts.append((separator, rows[header_position(rows) :] if rows and header else rows))
    return max(layouts, key=lambda layout: _likeness(layout[1]))


def _likeness(rows: list[Row]) -> tuple[bool, int]:
    if not rows or len(rows[0].cells) < 2:
        return False, 0
    return names_text_and_label(rows[0].cells), sum(len(row.cells) == len(rows[0].cells) for row in rows)


def _is_spaced(top: list[Row]) -> bool:
    """Whether the writer put a space after each separator, in the header and in most rows."""
    spaced = [any(cell.startswith(" ") for cell in row.cells[1:]) for row in top]
    return 2 * sum(spaced[1:]) >= len(spaced) > 0 and spaced[0]


def _swallowing_line(table: list[Row], separator: str) -> int | None:
    """Where two stray quotation marks may have made several rows into one text, which is still valid CSV."""
    values = {cell for row in table[1:_HEAD_LINES] for cell in row.cells if not is_blank(cell)}
    for row in table:
        for cell in row.cells:
            like_rows = "\n" in cell and cell.count(separator) >= cell.count("\n") * (len(row.cells) - 1) > 0
            if like_rows and values.intersection(separator.join(cell.splitlines()).split(separator)):
                return row.line
    return None


def _tab_rows(path: Path, rows: Callable[..., list[Row]], notices: list[str]) -> list[Row]:
    """TSV is written both with CSV's quoting and with none, where a text may simply begin with a quotation mark."""
    try:
        quoted = rows(strict=True)
    except _QuotingError:
        if not _is_unquoted(plain := rows(quoting=csv.QUOTE_NONE)):
            raise
    else:
        # One text that opens a quotation and a later one that ends one would swallow the rows between them.
        swallowed = any("\t" in cell for row in quoted for cell in row.cells)
        if not swallowed or not _is_unquoted(plain := rows(quoting=csv.QUOTE_NONE)):
            return quoted
    notices.append(f"{path.name}: every line is a whole row, so quotation marks were read as part of the text.")
    return plain


def _is_unquoted(plain: list[Row]) -> bool:
    """Whether splitting on tabs alone gave even rows, and no sign that their writer used CSV's quoting."""
    header = plain[0].cells
    if header[0].startswith('"') or any(len(row.cells) != len(header) for row in plain):
        return False
    opened = [cell for row in plain for cell in row.cells if cell.startswith('"')]
    return 2 * sum(bool(_QUOTED_WITH_QUOTES.fullmatch(cell)) for cell in opened) < len(opened)


def _even_out(path: Path, header: Row, body: list[Row], notices: list[str]) -> None:
    """Refuse a row with too many cells, whose values may have slid into the wrong columns; report one with too few."""
    width = len(header.cells)
    ends_in_separators = len({len(row.cells) for row in body}) == 1
    for row in body:
        if len(row.cells) > width and not (ends_in_separators and all(map(is_blank, row.cells[width:]))):
            usual = f"the header on line {header.line} has" if header.line else "most rows have"
            raise InputError(
                f"{path}, line {row.line} has {len(row.cells)} cells, but {usual} {width}. Put a text that holds the "
                "separator in quotation marks."
            )
    named = max(index for index, cell in enumerate(header.cells, 1) if not is_blank(cell))
    if short := [row.line for row in body if len(row.cells) < named]:
        notices.append(
            f"{path.name}: {len(short):,} of the rows had fewer cells than the header, the first on line {short[0]}. "
            "The missing cells were read as empty."
        )
