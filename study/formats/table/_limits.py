"""How large a user's table may be. Each limit is checked before the memory that it guards is spent."""

from gzip import GzipFile
from pathlib import Path

from study.errors import InputError
from study.formats.streams import open_bytes

MAX_ROWS = 2_000_000
MAX_CELLS = 50_000_000
MAX_TEXT_CHARACTERS = 1_000_000
MAX_LABEL_CHARACTERS = 1_000
MAX_LABELS_CHARACTERS = 100_000
MAX_JSON_CONTAINERS = 4_000_000
MAX_JSON_VALUES = 20_000_000
MAX_LINE_CHARACTERS = 20_000_000
MAX_BYTES = 2_000_000_000
# Prose packs about 3 to 1 and near copies of one text about 100 to 1. Only filler packs better than this.
MAX_PACKING = 300
SMALL_BYTES = 100_000_000
TITLE_ROWS = 20
_CHUNK_BYTES = 1 << 20


def check_shape(source: object, rows: int, columns: int = 1) -> None:
    """Refuse a table that has reached this many rows and columns."""
    if rows > MAX_ROWS:
        raise InputError(f"{source} has more than {MAX_ROWS:,} rows, the limit. Split it, or take a sample.")
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"{source} has more than {MAX_CELLS:,} cells, the limit. Drop the columns that are not needed."
        )


def check_size(path: Path, unpacked: int, packed: int | None = None) -> None:
    """Refuse a file whose first `packed` bytes, or all of them, unpack to this many."""
    if unpacked > MAX_BYTES:
        raise InputError(f"{path} holds more than {MAX_BYTES // 10**9} GB, the limit. Split it, or take a sample.")
    if unpacked > max(SMALL_BYTES, MAX_PACKING * (packed or path.stat().st_size)):
        raise InputError(
            f"{path} unpacks to more than {MAX_PACKING} times its size, the limit for a compressed file. "
            "If it is sound, save it uncompressed."
        )


def check_file(path: Path) -> None:
    """Refuse a file that is too large, without keeping any of it."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is a folder or a pipe. Name the table's file.")
    with open_bytes(path) as file:
        check_size(path, path.stat().st_size)
        while isinstance(file, GzipFile) and file.fileobj and file.read(_CHUNK_BYTES):
            check_size(path, file.tell(), file.fileobj.tell())


def check_lines(path: Path, quoted: bool) -> None:
    """Refuse a UTF-8 file with too many lines, many times sooner than parsing would. Quoted breaks do not count."""
    lines = quotes = 0
    with open_bytes(path) as file:
        while chunk := file.read(_CHUNK_BYTES):
            parts = chunk.split(b'"') if quoted else [chunk]
            lines += b"".join(parts[quotes % 2 :: 2]).count(b"\n")
            quotes += len(parts) - 1
            check_shape(path, lines - TITLE_ROWS)
