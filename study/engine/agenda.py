"""Which trial runs next, and who hears how trials go. Nothing here imports Ray."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from study.engine.plan import Plan
from study.ledger.writer import Writer
from study.space.cells import Cell


class Listener:
    """Hears of a launch's progress. This one ignores it."""

    def step(self, text: str) -> None:
        """A step of the preparation has begun."""

    def notice(self, text: str) -> None:
        """Something that the user should know."""

    def begin(self, done: int, total: int, slots: int) -> None:
        """Trials are about to run, `slots` at a time; `done` of `total` were complete before."""

    def epoch(self, cell: Cell, epoch: int, score: float) -> None:
        """A running trial has finished an epoch."""

    def started(self, cell: Cell) -> None:
        """A trial has a worker."""

    def finished(self, cell: Cell, state: str, detail: str) -> None:
        """A trial has ended as COMPLETE, FAIL or PRUNED."""


class Job(NamedTuple):
    """A cell, and the number of the trial that the ledger holds for it."""

    cell: Cell
    number: int


class Agenda(Protocol):
    """A source of trials."""

    def __bool__(self) -> bool:
        """Whether any trial is still to be started."""

    def next(self) -> Job | None:
        """Start the next trial in the ledger; None if there turns out to be none."""

    def ended(self, cell: Cell) -> None:
        """The ledger has this trial's end."""


class Grid:
    """Cells in their given order."""

    def __init__(self, cells: Sequence[Cell], plan: Plan, writer: Writer, on_seed: Callable[[], None]) -> None:
        self._waiting, self._plan, self._writer, self._on_seed = deque(cells), plan, writer, on_seed
        self._left = Counter(cell["seed"] for cell in cells)

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def next(self) -> Job:
        cell = self._waiting.popleft()
        return Job(cell, self._writer.start(cell, self._plan.facts(cell)))

    def ended(self, cell: Cell) -> None:
        self._left[cell["seed"]] -= 1
        if not self._left[cell["seed"]] and self._left.total():
            self._on_seed()
