"""Open a file that may be gzipped, and turn the ways in which it can be damaged into errors that name it."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from study.errors import InputError

_GZIP_MAGIC = b"\x1f\x8b"


def format_suffix(path: Path) -> str:
    """The extension that names a file's format: `.csv` for both `a.CSV` and `a.csv.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """The file's bytes, unpacked. Browsers unpack downloads and keep `.gz` in the name, so the name is not asked."""
    try:
        with path.open("rb") as file:
            packed = file.peek(2).startswith(_GZIP_MAGIC)
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if packed else file
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path} is cut short or damaged ({error}). Download or copy it again.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a UTF-8 file, with their line breaks."""
    with open_bytes(path) as file:
        try:
            yield from io.TextIOWrapper(file, encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            raise InputError(f"{path} is not UTF-8 text ({error.reason}). Save or download it as UTF-8.") from error
