"""Read a file that may be gzipped, and turn the ways in which it can be damaged into errors that name it."""

import csv
import gzip
import io
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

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


def read_fields(path: Path, counts: Collection[int], **dialect: Any) -> Iterator[tuple[str, list[str]]]:
    """The rows of a published corpus in a known CSV dialect, each with its place for use in a message."""
    reader = csv.reader(read_lines(path), strict=True, **dialect)
    try:
        for fields in reader:
            if not any(map(str.strip, fields)):
                continue
            if len(fields) not in counts:
                raise csv.Error(f"{len(fields)} fields, not {' or '.join(map(str, counts))}")
            counts = [len(fields)]
            yield f"{path}, line {reader.line_num}", fields
    except csv.Error as error:
        raise InputError(
            f"{path}, line {reader.line_num} is cut short or not as it was published ({error}). Download it again."
        ) from error
