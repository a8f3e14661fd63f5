"""Parquet."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from study.errors import InputError
from study.formats.streams import open_bytes
from study.formats.table._grid import check_distinct
from study.formats.table._limits import check_shape, check_size
from study.formats.table.tools.hugging_face import with_class_names

if TYPE_CHECKING:
    from pyarrow.parquet import ParquetFile

_BATCH_ROWS = 2048
_BUFFER_BYTES = 1 << 20
_VALUES_A_CELL = 2
"""The limit on cells also bounds the values in lists, at twice as many."""


def read(path: Path, encoding: str | None) -> pd.DataFrame:
    """The table in a Parquet file, with the file's own types. Its text is always UTF-8."""
    with open_bytes(path) as file:
        data = file.read()
    with _as_input_error(path):
        return _frame(path, _checked(path, pa.BufferReader(data)).read())


def read_parts(path: Path, rows: int) -> tuple[Iterator[pd.DataFrame], int]:
    """Read a file that is not gzipped a part at a time, and give the number of its rows too."""

    def parts() -> Iterator[pd.DataFrame]:
        with _as_input_error(path), file:
            for batch in file.iter_batches(rows):
                yield _frame(path, pa.Table.from_batches([batch]))

    with _as_input_error(path):
        file = _checked(path, path)
    return parts(), file.metadata.num_rows


@contextmanager
def _as_input_error(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"{path} is cut short or is not Parquet ({error}). Export it again.") from error


def _frame(path: Path, table: pa.Table) -> pd.DataFrame:
    table.validate(full=True)
    metadata = table.schema.metadata or {}
    table = table.drop_columns([name for name in table.column_names if name.startswith("__index_level_")])
    names = [name.strip() for name in table.column_names]
    check_distinct(path, names)
    frame = table.rename_columns(names).to_pandas(types_mapper=pd.ArrowDtype, ignore_metadata=True)
    return with_class_names(frame, metadata)


def _checked(path: Path, source: Path | pa.BufferReader) -> "ParquetFile":
    """Open the file, if it is within the limits."""
    from pyarrow.parquet import ParquetFile

    opened = partial(ParquetFile, source, buffer_size=_BUFFER_BYTES, pre_buffer=False)
    file = opened()
    check_shape(path, file.metadata.num_rows, len(file.schema_arrow))
    check_size(path, sum(file.metadata.row_group(index).total_byte_size for index in range(file.num_row_groups)))
    chunks = [file.metadata.row_group(group) for group in range(file.num_row_groups)]
    columns = [chunk.column(place) for chunk in chunks for place in range(chunk.num_columns)]
    check_shape(path, 1, sum(column.num_values for column in columns) // _VALUES_A_CELL)
    # Parquet stores a repeated text once. Read so, its size in memory can be added up without being spent.
    packed = {column.path_in_schema for column in columns if column.physical_type == "BYTE_ARRAY"}
    packed -= {column.path_in_schema for column in columns if any("DELTA" in name for name in column.encodings)}
    size = 0
    for batch in opened(read_dictionary=list(packed)).iter_batches(_BATCH_ROWS):
        check_size(path, size := size + sum(map(_unpacked_bytes, batch.columns)))
    return file


def _unpacked_bytes(values: pa.Array) -> int:
    if isinstance(values, pa.DictionaryArray):
        if not pa.types.is_primitive(values.type.value_type):
            return pc.sum(pc.binary_length(values.dictionary).take(values.indices), min_count=0).as_py()
    elif isinstance(values, pa.StructArray):
        return sum(map(_unpacked_bytes, values.flatten()))
    elif pa.types.is_nested(values.type):
        return _unpacked_bytes(values.values)
    return values.nbytes
