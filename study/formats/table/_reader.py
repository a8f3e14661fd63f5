"""Read a table in the format that its extension names."""

from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd

from study.errors import InputError
from study.formats.streams import format_suffix, open_bytes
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
_PART_ROWS = 10_000
_WHOLE_BYTES = 5_000_000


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
    return _finished(path, read, frame, typed)


def read_parts(path: Path, encoding: str | None, header: bool) -> Iterator[tuple[pd.DataFrame, float]]:
    """A typed table a part at a time, each with about the share that is then done.

    A large CSV, TSV or JSON Lines file is never in memory whole.
    """
    check_file(path)
    read = _READERS.get(format_suffix(path))
    if path.stat().st_size > _WHOLE_BYTES and (read is _delimited.read or (read is _json.read and header)):
        with open_bytes(path) as file:
            total = sum(chunk.count(b"\n") for chunk in iter(lambda: file.read(1 << 20), b""))
        if read is _json.read:
            frames = _json.read_parts(path, encoding, _PART_ROWS)
        else:
            frames = _delimited.read_parts(path, encoding, header, _PART_ROWS)
        frames = (_finished(path, read, frame, typed=True) for frame in frames)
    else:
        frames, total = iter([read_table(path, encoding=encoding, typed=True, header=header)]), 0
    done, columns = 0, None
    for frame in frames:
        columns = frame.columns if columns is None else columns
        if len(late := frame.columns.difference(columns)):
            raise InputError(f"{path} has a column {late[0]!r} that its first {done:,} rows lack. Give it to all rows.")
        for start in range(0, len(frame), _PART_ROWS):
            done += len(part := frame.iloc[start : start + _PART_ROWS].reindex(columns=columns))
            yield part, min(1, done / max(total, len(frame)))


def _finished(path: Path, read: Callable[..., pd.DataFrame], frame: pd.DataFrame, typed: bool) -> pd.DataFrame:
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
