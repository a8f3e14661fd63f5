"""Users' own tables: CSV, TSV, JSON Lines, JSON, Parquet and xlsx, gzipped or not."""

from study.formats.table._columns import find_column
from study.formats.table._reader import read_table

__all__ = ["find_column", "read_table"]
