"""An error in a user's code, told by their own line and not by a traceback through ours."""

import linecache
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from study.errors import InputError, StudyError
from study.user_code._origin import is_users


def users_line(error: BaseException) -> tuple[str, int, str] | None:
    """The file, number and text of the last line of the user's code that the error passed through."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return error.filename, error.lineno, (error.text or "").strip()
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if is_users(frame.filename)]
    return (frames[-1].filename, frames[-1].lineno or 0, frames[-1].line or "") if frames else None


def described(error: BaseException | str, line: Sequence | None) -> str:
    """The error and its place. A worker cannot read a notebook's cell, so a line without its text is looked up here."""
    message = error if isinstance(error, str) else f"{type(error).__name__}: {error}"
    if not line:
        return message
    file, number, text = line
    text = text or linecache.getline(file, number).strip()
    return f"{message} (at {Path(file).name}, line {number}{f': {text}' if text else ''})"


@contextmanager
def blamed() -> Iterator[None]:
    """An error that comes out of the user's code in the block becomes an `InputError`. Any other is ours."""
    try:
        yield
    except StudyError:
        raise
    except Exception as error:
        if line := users_line(error):
            raise InputError(described(error, line)) from error
        raise
