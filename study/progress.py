"""Showing how far a long job has come: a live display on a terminal, and plain lines elsewhere.

Any layer may use it. A job that starts inside another shares its display.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple

from study.console import err

if TYPE_CHECKING:
    from rich.console import RenderableType

_SECONDS_BETWEEN_LINES = 5


class Status(NamedTuple):
    """What the display shows."""

    text: str = ""
    share: float | None = None
    """How much is done, from 0 to 1. Without it there is a spinner in place of the bar."""
    details: Sequence[str] = ()
    """Lines under the bar."""


class Display:
    """The progress of this process, on standard error."""

    def __init__(self) -> None:
        from rich.spinner import Spinner

        self.is_live = err.is_interactive and err.file.isatty()  # A notebook asks for colours, and is no terminal.
        self.status = Status()
        self._spinner, self._last_line = Spinner("dots"), time.monotonic()

    def step(self, text: str) -> None:
        """Name a step of unknown length. Off a terminal, steps that differ only by a count get one line."""
        if not self.is_live and text.split()[:2] != self.status.text.split()[:2]:
            err.print(text)
        self.status = Status(text)

    def advance(self, text: str, share: float) -> None:
        """Show that this share of a step is done. Off a terminal, print a line every few seconds."""
        self.status = Status(f"{text}: {share:.0%}", share)
        if not self.is_live and time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            err.print(self.status.text)
            self._last_line = time.monotonic()

    def __rich__(self) -> "RenderableType":
        from rich.console import Group
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        text, share, details = self.status
        if share is None:
            self._spinner.update(text=Text(text))
            return self._spinner
        bar = Table.grid(padding=(0, 1))
        bar.add_row(ProgressBar(1, share, width=20), Text(text))
        return Group(bar, *(Text(f"  {line}", "dim", no_wrap=True, overflow="ellipsis") for line in details))


_current: ContextVar[Display | None] = ContextVar("display", default=None)


@contextmanager
def display() -> Iterator[Display]:
    """Keep the display up while the block runs. If it is up already, it goes back to what it showed afterwards."""
    with ExitStack() as stack:
        if shown := _current.get():
            stack.callback(setattr, shown, "status", shown.status)
        else:
            stack.callback(_current.reset, _current.set(shown := Display()))
            if shown.is_live:
                from rich.live import Live

                stack.enter_context(Live(shown, console=err, transient=True, redirect_stdout=False))
        yield shown


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """Show a bar that vanishes at the end. Yields a function that takes the step's name and the share that is done."""
    with display() as shown:
        yield shown.advance


def duration(seconds: float) -> str:
    """Word a time to the precision that an estimate deserves."""
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    if seconds < 5400:
        return f"{seconds / 60:.0f} min"
    return f"{seconds / 3600:.1f} h" if seconds < 172_800 else f"{seconds / 86_400:.0f} days"
