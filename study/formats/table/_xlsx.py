"""Excel workbooks."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from study.errors import InputError
from study.formats.streams import open_bytes
from study.formats.table._columns import names_text_and_label
from study.formats.table._grid import Row, filled_rows, grid_frame, header_position, numbered
from study.formats.table._limits import check_size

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
)
# A cell that is stored without a value: its row's values, its line, and its position among them.
_Gap = tuple[list[Any], int, int]


def read(path: Path, encoding: str | None, header: bool = True) -> pd.DataFrame:
    """The table on the first sheet that has a text and a label column, or else on the first that is not empty."""
    with open_bytes(path) as file:
        data = io.BytesIO(file.read())
    notices: list[str] = []
    try:
        check_size(path, sum(member.file_size for member in zipfile.ZipFile(data).infolist()))
        with warnings.catch_warnings(action="ignore"):  # They are about styles and other parts that are not read.
            rows = _chosen_rows(path, data, notices, header)
    except _DAMAGE as error:
        raise InputError(
            f"{path} is damaged, has a password or is not an xlsx workbook ({error}). Save it again as xlsx or CSV."
        ) from error
    if rows and not header:
        rows.insert(0, numbered([max(rows, key=lambda row: len(row.cells))]))
    return grid_frame(path, rows[0], rows[1:], notices) if rows else pd.DataFrame()


def _chosen_rows(path: Path, data: io.BytesIO, notices: list[str], header: bool) -> list[Row]:
    from openpyxl import load_workbook

    sheets = load_workbook(data, read_only=True, data_only=True).worksheets
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    chosen = ""
    table: list[Row] = []
    gaps: list[_Gap] = []
    for sheet in visible:
        sheet_gaps: list[_Gap] = []
        rows = filled_rows(path, _rows(sheet, sheet_gaps))
        rows = rows[header_position(rows) :] if rows and header else rows
        obvious = bool(rows) and names_text_and_label(rows[0].cells)
        if obvious or not table:
            chosen, table, gaps = sheet.title, rows, sheet_gaps
        if obvious:
            break
    if len(visible) > 1:
        notices.append(f"{path.name}: read only the sheet {chosen!r} of its {len(visible)}.")
    if gaps and (count := _fill_formulas(load_workbook(data, read_only=True)[chosen], gaps)):
        notices.append(
            f"{path.name}: {count:,} of the cells hold a formula with no saved result, and were read as text."
        )
    return table


def _rows(sheet: Any, gaps: list[_Gap]) -> Iterator[Row]:
    """A sheet's rows. Cells that are stored without a value are noted in `gaps`."""
    from openpyxl.cell.read_only import EMPTY_CELL
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some programs state a smaller size than they write, which would hide rows.
    for line, cells in enumerate(sheet.iter_rows(), 1):
        values = [unescape(cell.value) if isinstance(cell.value, str) else cell.value for cell in cells]
        for index, cell in enumerate(cells):
            if cell.value is None and cell is not EMPTY_CELL and cell.data_type == "n":
                gaps.append((values, line, index))
        yield Row(line, values)


def _fill_formulas(sheet: Any, gaps: list[_Gap]) -> int:
    """Bring back texts that begin with `=`, which pandas and openpyxl save as formulas that were never calculated."""
    sheet.reset_dimensions()
    formulas = {
        (cell.row, cell.column - 1): cell.value
        for cells in sheet.iter_rows()
        for cell in cells
        if cell.data_type == "f"
    }
    for values, line, index in gaps:
        values[index] = formulas.get((line, index))
    return sum((line, index) in formulas for _, line, index in gaps)
