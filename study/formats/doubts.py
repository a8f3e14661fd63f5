"""Questions about a table that only its user can answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from study.errors import InputError

_ASKING = ContextVar("asking", default=True)


class DoubtError(InputError):
    """A table can be read in two ways. The message says how to choose one."""


def ask(question: str) -> None:
    """Stop until the user has answered, unless this is within `unquestioned`."""
    if _ASKING.get():
        raise DoubtError(question)


@contextmanager
def unquestioned() -> Iterator[None]:
    """Take every label as it is written. This is for the tables of a stored study, which has settled their reading."""
    token = _ASKING.set(False)
    try:
        yield
    finally:
        _ASKING.reset(token)
