"""Read a table in the format that its extension names."""

from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd

from study.errors import InputError
from study.formats.streams import format_suffix, open_bytes
from study.formats.table import _delimited, _json, _parquet, _xlsx
from study.formats.table._cells import cell_text, is_nested
from study.formats.table._limits import check_file, check_shape
from study.formats.table.tools import plain_table, prodigy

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
    return _whole(path, encoding, typed, header, every_row=False)


def read_parts(
    path: Path, encoding: str | None, header: bool, first_column: bool = False
) -> Iterator[tuple[pd.DataFrame, float]]:
    """A typed table with its empty rows, a part at a time, each with about the share that is then done.

    A large CSV, TSV, JSON Lines or Parquet file is never in memory whole. `first_column` says that only the first
    column is wanted, so that a file without a header may be plain lines.
    """
    check_file(path)
    read, frames, total = _READERS.get(format_suffix(path)), None, 0
    large = path.stat().st_size > _WHOLE_BYTES
    if read is _delimited.read and first_column and not header and _delimited.holds_lines(path, encoding):
        frames = _delimited.read_lines(path, encoding, _PART_ROWS)
    elif read is _delimited.read and large:
        frames = _delimited.read_parts(path, encoding, header, _PART_ROWS)
    elif read is _json.read and large and header:
        frames = _json.read_parts(path, encoding, _PART_ROWS)
    elif path.suffix.lower() == ".parquet" and large and header:
        frames, total = _parquet.read_parts(path, _PART_ROWS)
    if read and frames:
        with open_bytes(path) as file:
            total = total or sum(chunk.count(b"\n") for chunk in iter(lambda: file.read(1 << 20), b""))
        frames = (_finished(path, read, frame, typed=True) for frame in frames)
    else:
        frames = iter([_whole(path, encoding, typed=True, header=header, every_row=True)])
    done, columns = 0, None
    for frame in frames:
        columns = frame.columns if columns is None else columns
        if len(late := frame.columns.difference(columns)):
            raise InputError(f"{path} has a column {late[0]!r} that its first {done:,} rows lack. Give it to all rows.")
        for start in range(0, len(frame), _PART_ROWS):
            done += len(part := frame.iloc[start : start + _PART_ROWS].reindex(columns=columns))
            yield part, min(1, done / max(total, len(frame)))
    if not done:
        raise _no_rows(path)


def _whole(path: Path, encoding: str | None, typed: bool, header: bool, every_row: bool) -> pd.DataFrame:
    if (read := _READERS.get(format_suffix(path))) is None:
        raise InputError(f"Cannot tell the format of {path}. Save it as one of {', '.join(_READERS)}, gzipped or not.")
    if read in (_delimited.read, _xlsx.read):
        frame = read(path, encoding, header, every_row)
    elif header:
        frame = read(path, encoding)
    else:
        raise InputError(f"{path} names its columns itself, so --no-header does not apply. Leave it out.")
    return _finished(path, read, frame, typed)


def _no_rows(path: Path) -> InputError:
    return InputError(f"{path} has no rows of data. It needs named columns and at least one row.")


def _finished(path: Path, read: Callable[..., pd.DataFrame], frame: pd.DataFrame, typed: bool) -> pd.DataFrame:
    if frame.empty:
        raise _no_rows(path)
    check_shape(path, *frame.shape)
    nests = read is _json.read or read is _parquet.read
    frame = plain_table(frame) if nests or prodigy.task_column(frame) else frame
    attrs = {name: value for name, value in frame.attrs.items() if value}
    if nests:
        attrs |= {"nested": nested} if (nested := [name for name in frame if is_nested(frame[name])]) else {}
    if not typed or read is _delimited.read:
        columns = {name: list(map(cell_text, column.tolist())) for name, column in frame.items()}
        frame = pd.DataFrame(columns, dtype=object)
    frame.attrs = attrs
    return frame
