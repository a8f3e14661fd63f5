"""Questions about a table that only its user can answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from study.errors import InputError

_ASKING = ContextVar("asking", default=True)
_ONE_LABEL = ContextVar("one_label", default=False)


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


@contextmanager
def one_label_a_row() -> Iterator[None]:
    """Take a cell such as `pos#urgent` for one class. This is for a study that an earlier release stored so."""
    token = _ONE_LABEL.set(True)
    try:
        yield
    finally:
        _ONE_LABEL.reset(token)


def may_be_several() -> bool:
    """Whether a row may have several labels, as it may outside `one_label_a_row`."""
    return not _ONE_LABEL.get()
