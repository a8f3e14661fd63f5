"""How large a user's table may be. Each limit is checked before the memory that it guards is spent."""

from pathlib import Path

from study.errors import InputError
from study.formats.streams import open_bytes

MAX_ROWS = 2_000_000
MAX_CELLS = 50_000_000
MAX_TEXT_CHARACTERS = 1_000_000
MAX_LINE_CHARACTERS = 20_000_000
MAX_BYTES = 2_000_000_000
# Prose packs about 3 to 1 and near copies of one text about 100 to 1. Only filler packs better than this.
MAX_PACKING = 300
SMALL_BYTES = 100_000_000


def check_shape(source: object, rows: int, columns: int = 1) -> None:
    """Refuse a table that has reached this many rows and columns."""
    if rows > MAX_ROWS:
        raise InputError(f"{source} has more than {MAX_ROWS:,} rows, the limit. Split it, or take a sample.")
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"{source} has more than {MAX_CELLS:,} cells, the limit. Drop the columns that are not needed."
        )


def check_size(path: Path, unpacked: int) -> None:
    """Refuse a file that has reached this many bytes when unpacked."""
    if unpacked > MAX_BYTES:
        raise InputError(f"{path} holds more than {MAX_BYTES // 10**9} GB, the limit. Split it, or take a sample.")
    if unpacked > max(SMALL_BYTES, MAX_PACKING * path.stat().st_size):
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
        while file.read(1 << 20):
            check_size(path, file.tell())
