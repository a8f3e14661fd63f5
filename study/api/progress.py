"""Putting a launch's progress on the display."""

import time

from rich.text import Text

from study.console import err, notice
from study.engine.listener import Listener
from study.progress import Display, Status, duration
from study.space.cells import Cell

_RUNNING_SHOWN = 8


class LaunchProgress(Listener):
    """Counts trials, and says how long the rest should take."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._running: dict[Cell, str] = {}
        self._before = self._done = self._failed = self._total = self._slots = 0
        self._began = self._ends = 0.0

    def step(self, text: str) -> None:
        self._display.step(text)

    def progress(self, text: str, done: int, total: int) -> None:
        self._display.advance(text, done / total)
        if done == total and not self._display.is_live:
            err.print(f"{text}: {total:,} done")

    def notice(self, text: str) -> None:
        notice(text, again=True)

    def begin(self, done: int, total: int, slots: int) -> None:
        self._before, self._done, self._failed, self._total, self._slots = done, done, 0, total, slots
        self._ends = 0
        self._show()
        err.print(f"{total - done} of {total} cells to run, {slots} at a time.")

    def started(self, cell: Cell) -> None:
        self._running[cell] = "starting"
        self._show()

    def epoch(self, cell: Cell, epoch: int, score: float) -> None:
        self._running[cell] = f"epoch {epoch}, validation {score:.3f}"
        self._show()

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
        self._show()
        if state == "FAIL":
            err.print(Text(f"Failed: {cell}: {detail}", "red"))
        elif not self._display.is_live:
            err.print(f"[{self._counts()}] {_short(cell)}: {detail}")

    def _counts(self) -> str:
        parts = [f"{self._done}/{self._total} cells done"]
        if self._running:
            parts.append(f"{len(self._running)} running")
        if self._failed:
            parts.append(f"{self._failed} failed")
        if self._ends and self._done < self._total:
            parts.append(f"about {duration(self._ends - time.monotonic())} left")
        return ", ".join(parts)

    def _show(self) -> None:
        running = list(self._running.items())[:_RUNNING_SHOWN]
        one_model = len({cell.get("model") for cell, _ in running}) == 1
        details = [f"{state:<26} {_short(cell, with_model=not one_model)}" for cell, state in running]
        self._display.status = Status(self._counts(), self._done / self._total, details)


def _short(cell: Cell, with_model: bool = True) -> Cell:
    """Name the model by the last part of its name, or not at all."""
    rest = Cell({axis: value for axis, value in cell.items() if axis != "model"})
    return Cell(model=cell["model"].rpartition("/")[2], **rest) if with_model and "model" in cell else rest
