"""Excel workbooks."""

import io
import warnings
import zipfile
import zlib
from pathlib import Path

import pandas as pd

from study.errors import InputError
from study.formats.streams import open_bytes
from study.formats.table._columns import names_text_and_label
from study.formats.table._grid import Row, grid_frame, header_position, numbered, without_repeats
from study.formats.table._limits import check_shape, check_size
from study.formats.table._sheet import Sheet

# openpyxl has no error of its own for a damaged workbook.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    LookupError,
    SyntaxError,
    TypeError,
    ValueError,
    RuntimeError,
    OverflowError,
)


def read(path: Path, encoding: str | None, header: bool = True, every_row: bool = False) -> pd.DataFrame:
    """The table on the first sheet that has a text and a label column, or else on the first that is not empty.

    Where rows are hidden, `attrs["hidden"]` has a 1 for each of them and a 0 for each other row.
    """
    with open_bytes(path) as file:
        data = io.BytesIO(file.read())
    notices: list[str] = []
    try:
        check_size(path, sum(member.file_size for member in zipfile.ZipFile(data).infolist()))
        with warnings.catch_warnings(action="ignore"):  # They are about styles and other parts that are not read.
            rows, hidden = _chosen_rows(path, data, notices, header)
    except _DAMAGE as error:
        raise InputError(
            f"{path} is damaged, has a password or is not an xlsx workbook ({error}). Save it again as xlsx or CSV."
        ) from error
    if not rows:
        return pd.DataFrame()
    names, body = (rows[0], rows[1:]) if header else (numbered(rows), rows)
    body = without_repeats(path, names, body, notices)
    if every_row and body:
        check_shape(path, body[-1].line - names.line, len(names.cells))
        filled = {row.line: row for row in body}
        body = [filled.get(line) or Row(line, [None]) for line in range(names.line + 1, body[-1].line + 1)]
    frame = grid_frame(path, names, body, notices)
    if count := sum(row.line in hidden for row in body):
        notices.append(f"{path.name}: {count:,} of the rows are hidden, and were read too.")
        frame.attrs["hidden"] = "".join("01"[row.line in hidden] for row in body)
    return frame


def _chosen_rows(path: Path, data: io.BytesIO, notices: list[str], header: bool) -> tuple[list[Row], set[int]]:
    """The rows from the header on, and the lines that are hidden."""
    from openpyxl import load_workbook

    visible = [sheet for sheet in load_workbook(data, read_only=True).worksheets if sheet.sheet_state == "visible"]
    chosen, table = None, list[Row]()
    for sheet in (Sheet(path, each) for each in visible):
        rows = sheet.rows()
        rows = rows[header_position(rows) :] if rows and header else rows
        obvious = bool(rows) and names_text_and_label(rows[0].cells)
        if obvious or not table:
            chosen, table = sheet, rows
        if obvious:
            break
    if chosen is None:
        return [], set()
    if len(visible) > 1:
        notices.append(f"{path.name}: read only the sheet {chosen.title!r} of its {len(visible)}.")
    if chosen.formulas:
        notices.append(
            f"{path.name}: {chosen.formulas:,} of the cells hold a formula with no saved result, and were read as text."
        )
    return table, chosen.hidden
