"""The text of a user's file, in the encoding that they name."""

import io
from collections.abc import Iterator
from pathlib import Path

from study.errors import InputError
from study.formats.streams import open_bytes
from study.formats.table._limits import MAX_LINE_CHARACTERS


def decoded_lines(path: Path, encoding: str | None, limit: int = MAX_LINE_CHARACTERS) -> Iterator[str]:
    """The file's lines with their own line breaks, so that a break inside a quoted text stays as it is."""
    with open_bytes(path) as file:
        try:
            text = io.TextIOWrapper(file, encoding=encoding or "utf-8", newline="")
            for number, line in enumerate(iter(lambda: text.readline(limit + 1), ""), 1):
                if len(line) > limit:
                    raise InputError(f"{path}, line {number} is longer than the limit of {limit:,} characters.")
                if number == 1 and "\0" in line:
                    raise UnicodeError("it holds zero bytes")
                yield line.removeprefix("\ufeff") if number == 1 else line
        except LookupError as error:
            raise InputError(f"--encoding {encoding!r} is not known. Try utf-8, cp1252 or utf-16.") from error
        except UnicodeError as error:
            raise InputError(
                f"{path} is not {encoding or 'UTF-8'} text ({getattr(error, 'reason', error)}). Save it as UTF-8, or "
                "name its encoding with --encoding: Excel on Windows writes cp1252, and utf-16 as 'Unicode Text'."
            ) from error
