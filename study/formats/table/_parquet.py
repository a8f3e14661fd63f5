"""Parquet."""

from pathlib import Path

import pandas as pd
import pyarrow as pa

from study.errors import InputError
from study.formats.streams import open_bytes
from study.formats.table._grid import check_distinct
from study.formats.table._limits import MAX_BYTES, check_shape, check_size

# Parquet stores a repeated text once, so the size in memory shows only as the rows are read.
_BATCH_ROWS = 256


def read(path: Path, encoding: str | None) -> pd.DataFrame:
    """The table in a Parquet file, with the file's own types. Its text is always UTF-8."""
    with open_bytes(path) as file:
        data = file.read()
    try:
        table = _read(path, data)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"{path} is cut short or is not Parquet ({error}). Export it again.") from error
    table = table.drop_columns([name for name in table.column_names if name.startswith("__index_level_")])
    names = [name.strip() for name in table.column_names]
    check_distinct(path, names)
    return table.rename_columns(names).to_pandas(types_mapper=pd.ArrowDtype, ignore_metadata=True)


def _read(path: Path, data: bytes) -> pa.Table:
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(pa.BufferReader(data))
    check_shape(path, file.metadata.num_rows, len(file.schema_arrow))
    check_size(path, sum(file.metadata.row_group(index).total_byte_size for index in range(file.num_row_groups)))
    batches, size = [], 0
    for batch in file.iter_batches(_BATCH_ROWS):
        batches.append(batch)
        if (size := size + batch.nbytes) > MAX_BYTES:
            check_size(path, size)
    table = pa.Table.from_batches(batches, file.schema_arrow)
    table.validate(full=True)
    return table
