"""`mode: grid`: every cell that the ledger lacks, seed by seed."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence

from study.engine.agendas.base import Agenda, Job, RemainingWork, Stage
from study.engine.plan import Plan, Workload
from study.ledger.ledger import Ledger
from study.ledger.writer import Writer
from study.space.cells import Cell, cells_of


class Grid(Agenda):
    """Runs all missing cells as one stage, and offers a report after each seed."""

    _workload: Workload | None = None

    def remaining_work(self, ledger: Ledger | None) -> RemainingWork:
        cells = self.missing(ledger)
        return RemainingWork(cells, len(cells_of(self.plan.points)) - len(cells))

    def check(self, ledger: Ledger | None) -> None:
        if ledger is None:
            self._workload = self.plan.prepare(self.missing(None), self.listener.step)

    def stages(self, writer: Writer) -> Iterator[Stage]:
        cells, done, *_ = writer.retrying(lambda: self.remaining_work(writer.ledger))
        workload = self._workload or (self.plan.prepare(cells, self.listener.step) if cells else None)
        writer.extend(self.plan.points, self.describe())
        if cells and workload:
            yield Stage(
                CellQueue(cells, self.plan, writer, lambda: self.report(writer)), workload, done, done + len(cells)
            )


class CellQueue:
    """A queue of cells in their given order."""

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
