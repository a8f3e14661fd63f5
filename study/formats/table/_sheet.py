"""One sheet of a workbook, as it is shown: with merged cells filled in and leading zeros kept."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from study.formats.table._grid import Row, is_filled
from study.formats.table._limits import TITLE_ROWS, check_shape

_NEAR_COLUMNS = 256
"""Empty columns up to here keep their places, by which columns without a header are named."""
_ZEROS = re.compile(r"(0{2,30})(;.*)?")


class Sheet:
    """Reads only the cells that are stored, however far from the table a formatted empty one lies."""

    def __init__(self, path: Path, worksheet: Any) -> None:
        self._path, self._worksheet = path, worksheet
        self._lines: dict[int, dict[int, Any]] = {}
        self.title: str = worksheet.title
        self.formulas = 0
        """How many cells hold a formula with no saved result."""
        parser = self._read_values()
        self._fill_merged(parser.merged_cells.mergeCell if parser.merged_cells else ())
        rows = parser.row_dimensions.items()
        self.hidden = {int(float(line)) for line, style in rows if style.get("hidden") in ("1", "true")}
        """The lines that a filter or a person has hidden."""

    def rows(self) -> list[Row]:
        """The rows that are not blank."""
        used = {column for cells in self._lines.values() for column in cells}
        columns = sorted(used.union(range(1, min(max(used, default=0), _NEAR_COLUMNS))))
        check_shape(self._path, len(self._lines) - TITLE_ROWS, len(columns))
        rows = (Row(line, list(map(self._lines[line].get, columns))) for line in sorted(self._lines))
        return list(filter(is_filled, rows))

    def _read_values(self) -> Any:
        from openpyxl.utils.escape import unescape

        digits, gaps = cache(self._shown_digits), set()
        with self._worksheet._get_source() as source:
            parser = self._parser(source, data_only=True)
            for cell in self._cells(parser):
                value = cell["value"]
                if isinstance(value, str):
                    value = unescape(value)
                elif type(value) in (int, float) and (width := digits(cell["style_id"])) and value % 1 == 0:
                    value = f"{int(value):0{width + (value < 0)}}"
                if value is not None:
                    self._lines.setdefault(cell["row"], {})[cell["column"]] = value
                elif cell["data_type"] == "n":
                    gaps.add((cell["row"], cell["column"]))
        if gaps:
            self._fill_formulas(gaps)
        return parser

    def _fill_formulas(self, gaps: set[tuple[int, int]]) -> None:
        """Bring back texts that begin with `=`, which pandas and openpyxl save as formulas without a result."""
        with self._worksheet._get_source() as source:
            for cell in self._cells(self._parser(source, data_only=False)):
                if cell["data_type"] == "f" and (cell["row"], cell["column"]) in gaps:
                    self._lines.setdefault(cell["row"], {})[cell["column"]] = cell["value"]
                    self.formulas += 1

    def _fill_merged(self, ranges: Any) -> None:
        """A cell that spans rows gives its value to each of them. One that spans columns, as a title does, does not."""
        lines, filled = sorted(self._lines), 0
        for merged in ranges:
            if (value := self._lines.get(merged.min_row, {}).get(merged.min_col)) is not None:
                spanned = lines[bisect_left(lines, merged.min_row) : bisect_right(lines, merged.max_row)]
                check_shape(self._path, 1, filled := filled + len(spanned))
                for line in spanned:
                    self._lines[line].setdefault(merged.min_col, value)

    def _cells(self, parser: Any) -> Iterator[dict[str, Any]]:
        stored = 0
        for _, cells in parser.parse():
            check_shape(self._path, len(self._lines) - TITLE_ROWS)
            check_shape(self._path, 1, stored := stored + len(cells))
            yield from cells

    def _parser(self, source: Any, data_only: bool) -> Any:
        """openpyxl's public readers pad rows to their last cell, or load all cells. So its version is bounded."""
        from openpyxl.worksheet._reader import WorkSheetParser

        book = self._worksheet.parent
        strings = self._worksheet._shared_strings
        return WorkSheetParser(source, strings, data_only, book.epoch, book._date_formats, book._timedelta_formats)

    def _shown_digits(self, style: int) -> int:
        """The width to which a style pads whole numbers with zeros, or 0."""
        from openpyxl.cell.read_only import ReadOnlyCell

        if style >= len(self._worksheet.parent._cell_styles):
            return 0
        found = _ZEROS.fullmatch(ReadOnlyCell(self._worksheet, 1, 1, None, style_id=style).number_format or "")
        return len(found[1]) if found else 0
