"""Users' own tables: CSV, TSV, JSON Lines, JSON, Parquet and xlsx, gzipped or not."""

from study.formats.table._cells import cell_text
from study.formats.table._columns import find_column
from study.formats.table._reader import read_parts, read_table

__all__ = ["cell_text", "find_column", "read_parts", "read_table"]
