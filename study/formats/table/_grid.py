"""Rows of cells, as in a spreadsheet or a CSV file, made into a table: find the header, and drop what is blank."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from study.errors import InputError
from study.formats.table._cells import cell_text
from study.formats.table._columns import TEXT_NAMES, bare_name, names_text_and_label
from study.formats.table._limits import MAX_ROWS, TITLE_ROWS, check_shape


class Row(NamedTuple):
    """The cells that start on one line of a file, counted from 1."""

    line: int
    cells: list[Any]


def is_filled(row: Row) -> bool:
    """Whether any cell of the row holds something."""
    return not all(map(is_blank, row.cells))


def filled_rows(path: Path, rows: Iterable[Row], keep: Callable[[Row], bool] = is_filled) -> list[Row]:
    """The rows that are not blank, or those to `keep`, within the limits on a table's size."""
    kept: list[Row] = []
    width = 1
    for count, row in enumerate(rows):
        if keep(row):
            kept.append(row)
        if count % 1024 == 0 or len(row.cells) > width:
            width = max(width, len(row.cells))
            check_shape(path, max(len(kept) - TITLE_ROWS, count - MAX_ROWS), width)
    return kept


def is_blank(cell: object) -> bool:
    return cell is None or isinstance(cell, str) and (not cell or cell.isspace())


def header_position(rows: Sequence[Row]) -> int:
    """Which of a table's filled rows names its columns. Those above it are a title."""
    top = rows[:TITLE_ROWS]
    for position, row in enumerate(top):
        if names_text_and_label(row.cells):
            return position
    filled = [[index for index, cell in enumerate(row.cells) if not is_blank(cell)] for row in rows[: 3 * TITLE_ROWS]]
    margin = min(indices[0] for indices in filled)
    for position, (row, below) in enumerate(zip(top, rows[1:], strict=False)):
        alone = filled[position] == [margin]
        if alone and bare_name(row.cells[margin]) in TEXT_NAMES:
            return position
        set_apart = below.line > row.line + 1 and filled[position][-1] < filled[position + 1][-1]
        if not alone and not set_apart:
            # In a list of texts, one that holds a separator is no header.
            wide = sum(len(indices) > 1 for indices in filled[position:])
            return position if 2 * wide > len(filled) - position else 0
    return 0


def numbered(rows: Sequence[Row]) -> Row:
    """A header for rows that have none, as wide as most of them."""
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    return Row(0, [str(number) for number in range(1, width + 1)])


def without_repeats(path: Path, header: Row, body: list[Row], notices: list[str]) -> list[Row]:
    """The rows that do not repeat the header, as some do where files were joined end to end."""
    names = _names(header)
    repeats = [row.line for row in body if _name(row.cells[0]) == names[0] and _names(row) == names]
    if not (repeats and header.line and sum(not is_blank(cell) for cell in header.cells) > 1):
        return body
    notices.append(f"{path.name}: left out {len(repeats):,} repeats of the header, the first on line {repeats[0]}.")
    lines = set(repeats)
    return [row for row in body if row.line not in lines]


def grid_frame(path: Path, header: Row, body: Sequence[Row], notices: list[str]) -> pd.DataFrame:
    """The table under a header. Short rows are filled up with None."""
    if body and names_text_and_label(body[0].cells):
        notices.append(
            f"{path.name}: line {body[0].line} looks like a header, and was read as data. "
            + (
                f"If line {header.line} is a title, remove it."
                if header.line
                else "If it is one, leave out --no-header."
            )
        )
    columns = [
        (cell_text(cells[0]).strip() or f"column {number}", cells[1:])
        for number, cells in enumerate(zip_longest(header.cells, *(row.cells for row in body)), 1)
        if not all(map(is_blank, cells))
    ]
    check_distinct(path, (name for name, _ in columns), " If that row is data, add --no-header.")
    frame = pd.DataFrame({name: pd.Series(cells, dtype=object) for name, cells in columns})
    frame.attrs["notices"] = notices
    return frame


def _names(row: Row) -> list[object]:
    return list(map(_name, row.cells))


def _name(cell: object) -> object:
    """Files that were joined end to end each bring their byte-order mark, before which quotation marks are text."""
    return cell.strip('\ufeff" ').lower() if isinstance(cell, str) else cell


def check_distinct(source: object, names: Iterable[str], hint: str = "") -> None:
    """Refuse two columns of one name, since either could be the one that is meant."""
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(
                f"{source} has {count} columns named {name[:40]!r}. Its first row must give each column its own name."
                + hint
            )
