"""Read a table in the format that its extension names."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from study.errors import InputError
from study.formats.streams import format_suffix
from study.formats.table import _delimited, _json, _parquet, _xlsx
from study.formats.table._cells import cell_text, is_nested
from study.formats.table._limits import check_file, check_shape
from study.formats.table.tools import plain_table

_READERS: dict[str, Callable[..., pd.DataFrame]] = {
    ".csv": _delimited.read,
    ".tsv": _delimited.read,
    ".txt": _delimited.read,
    **dict.fromkeys((".train", ".valid", ".test", ".ft"), _delimited.read),
    ".jsonl": _json.read,
    ".ndjson": _json.read,
    ".json": _json.read,
    ".parquet": _parquet.read,
    ".xlsx": _xlsx.read,
}


def read_table(
    path: Path | str, *, encoding: str | None = None, typed: bool = False, header: bool = True
) -> pd.DataFrame:
    """A file's rows, with every cell as text and "" where it is empty.

    Args:
        path: A CSV, TSV, JSON Lines, JSON, Parquet or xlsx file, gzipped or not.
        encoding: Its encoding, where that is not UTF-8.
        typed: Whether to keep the types that JSON, Parquet and xlsx give their values.
        header: False if the first row of a CSV, TSV or xlsx file is data. The columns are then named 1, 2 and so on.

    Returns:
        The rows. What a user should know about the reading is in the frame's `attrs["notices"]`.

    Example:
        >>> frame = study.read_table("reviews.tsv")
    """
    path = Path(path)
    check_file(path)
    if (read := _READERS.get(format_suffix(path))) is None:
        raise InputError(f"Cannot tell the format of {path}. Save it as one of {', '.join(_READERS)}, gzipped or not.")
    if read in (_delimited.read, _xlsx.read):
        frame = read(path, encoding, header)
    elif header:
        frame = read(path, encoding)
    else:
        raise InputError(f"{path} names its columns itself, so --no-header does not apply. Leave it out.")
    if frame.empty:
        raise InputError(f"{path} has no rows of data. It needs named columns and at least one row.")
    check_shape(path, *frame.shape)
    frame = plain_table(frame) if read is _json.read or read is _parquet.read else frame
    attrs = {name: value for name, value in frame.attrs.items() if value}
    if read is _json.read or read is _parquet.read:
        attrs |= {"nested": nested} if (nested := [name for name in frame if is_nested(frame[name])]) else {}
    if not typed or read is _delimited.read:
        columns = {name: list(map(cell_text, column.tolist())) for name, column in frame.items()}
        frame = pd.DataFrame(columns, dtype=object)
    frame.attrs = attrs
    return frame
