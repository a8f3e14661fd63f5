"""The progress of a command that is no launch."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from study.reports.render import console

_SECONDS_BETWEEN_LINES = 5


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """A bar that vanishes at the end; off a terminal, a line every few seconds."""
    from rich.progress import Progress

    last = time.monotonic()

    def line(step: str, share: float) -> None:
        nonlocal last
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            console.err.print(f"{step}: {share:.0%}")
            last = time.monotonic()

    if not console.err.is_terminal:
        yield line
        return
    with Progress(*Progress.get_default_columns()[:3], console=console.err, transient=True) as bar:
        task = bar.add_task("Reading", total=1)
        yield lambda step, share: bar.update(task, description=step, completed=share)
