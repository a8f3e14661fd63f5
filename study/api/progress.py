"""A launch's progress: one live display on a terminal, plain lines elsewhere."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from study.engine.listener import Listener
from study.reports.render.console import err
from study.space.cells import Cell

_RUNNING_SHOWN = 8
_SECONDS_BETWEEN_LINES = 15


def duration(seconds: float) -> str:
    """A time, to the precision that an estimate deserves."""
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    if seconds < 5400:
        return f"{seconds / 60:.0f} min"
    return f"{seconds / 3600:.1f} h" if seconds < 172_800 else f"{seconds / 86_400:.0f} days"


class LaunchDisplay(Listener):
    """Counts trials, and says how long the rest should take."""

    def __init__(self) -> None:
        self._spinner, self._step = Spinner("dots"), ""
        self._live = err.is_interactive and err.file.isatty()  # A notebook asks for colours, and is no terminal.
        self._running: dict[Cell, str] = {}
        self._before = self._done = self._failed = self._total = self._slots = 0
        self._began = self._ends = self._last_line = 0.0
        self._part: tuple[int, int] | None = None

    @contextmanager
    def shown(self) -> Iterator["LaunchDisplay"]:
        """Keep the display up while the block runs."""
        if not self._live:
            yield self
            return
        with Live(console=err, get_renderable=self._render, transient=True, redirect_stdout=False):
            yield self

    def step(self, text: str) -> None:
        # Steps that differ only by a count are one line of a log.
        if not self._live and text.split()[:2] != self._step.split()[:2]:
            err.print(text)
        self._step, self._part = text, None

    def progress(self, text: str, done: int, total: int) -> None:
        self._step, self._part = f"{text}: {done:,}/{total:,}", (done, total)
        if not self._live and (done == total or time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES):
            err.print(self._step)
            self._last_line = time.monotonic()

    def notice(self, text: str) -> None:
        err.print(Text(text, "yellow"))

    def begin(self, done: int, total: int, slots: int) -> None:
        self._before, self._done, self._failed, self._total, self._slots = done, done, 0, total, slots
        self._step, self._part, self._ends = "", None, 0
        err.print(f"{total - done} of {total} cells to run, {slots} at a time.")

    def started(self, cell: Cell) -> None:
        self._running[cell] = "starting"

    def epoch(self, cell: Cell, epoch: int, score: float) -> None:
        self._running[cell] = f"epoch {epoch}, validation {score:.3f}"

    def finished(self, cell: Cell, state: str, detail: str) -> None:
        self._running.pop(cell, None)
        self._done += 1
        self._failed += state == "FAIL"
        now = time.monotonic()
        warm = self._done - self._before - self._slots  # Each slot's first trial pays for starting its worker.
        if warm == 0:
            self._began = now
        elif warm >= self._slots:
            self._ends = now + (now - self._began) / warm * (self._total - self._done)
        if state == "FAIL":
            err.print(Text(f"Failed: {cell}: {detail}", "red"))
        elif not self._live:
            err.print(f"[{self._counts()}] {_short(cell)}: {detail}")

    def _counts(self) -> str:
        parts = [f"{self._done}/{self._total} cells done", f"{len(self._running)} running"]
        if self._failed:
            parts.append(f"{self._failed} failed")
        if self._ends and self._done < self._total:
            parts.append(f"about {duration(self._ends - time.monotonic())} left")
        return ", ".join(parts)

    def _render(self) -> RenderableType:
        if self._part:
            return _bar(*self._part, self._step)
        if self._step or not self._total:
            self._spinner.update(text=Text(self._step))
            return self._spinner
        bar = _bar(self._done, self._total, self._counts())
        running = list(self._running.items())[:_RUNNING_SHOWN]
        one_model = len({cell.get("model") for cell, _ in running}) == 1
        lines = (f"  {state:<26} {_short(cell, with_model=not one_model)}" for cell, state in running)
        return Group(bar, *(Text(line, "dim", no_wrap=True, overflow="ellipsis") for line in lines))


def _bar(done: int, total: int, text: str) -> Table:
    bar = Table.grid(padding=(0, 1))
    bar.add_row(ProgressBar(total, done, width=20), Text(text))
    return bar


def _short(cell: Cell, with_model: bool = True) -> Cell:
    """A model by the last part of its name, or not at all."""
    rest = Cell({axis: value for axis, value in cell.items() if axis != "model"})
    return Cell(model=cell["model"].rpartition("/")[2], **rest) if with_model and "model" in cell else rest
