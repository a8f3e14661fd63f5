"""What a launch asks of an agenda."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from study.engine.listener import Listener
from study.engine.plan import Plan, Workload
from study.ledger.ledger import Ledger
from study.ledger.predictions import Artifacts
from study.ledger.writer import Writer
from study.space.cells import Cell, cells_of


class Job(NamedTuple):
    """A cell, and the number of the trial that the ledger holds for it."""

    cell: Cell
    number: int


class Queue(Protocol):
    """A source of trials."""

    def __bool__(self) -> bool:
        """Whether any trial is still to be started."""

    def next(self) -> Job | None:
        """Start the next trial in the ledger; None if there turns out to be none."""

    def ended(self, cell: Cell) -> None:
        """Note that the ledger has this trial's end."""


@dataclass(frozen=True)
class Stage:
    """Trials that all end before the agenda goes on."""

    queue: Queue
    workload: Workload
    done: int
    total: int
    halving: tuple[int, int] | None = None
    """ASHA's grace period and reduction factor. Without them no trial stops another."""
    earlier: Sequence[Mapping[int, float]] = ()
    """Trials of earlier launches for ASHA to compare with, each as its score by epoch."""


class RemainingWork(NamedTuple):
    """What is left of a study."""

    cells: list[Cell]
    """The cells to run or, where they are not known yet, as many that cost about the same."""
    complete: int
    draws: int | None = None
    """For a search, how many recipes are still to be trained."""
    most: int | None = None
    """For an adaptive study, the most cells of this stage and all later ones."""


@dataclass
class Agenda(ABC):
    """Chooses a plan's trials, stage by stage, from what the ledger holds."""

    plan: Plan
    listener: Listener
    describe: Callable[..., Mapping[str, object]]
    """Gives the description for the ledger, with any further notes."""
    report: Callable[[Writer], None]
    """Writes a report of what is finished so far, unless the last one is recent."""
    artifacts: Artifacts | None = None
    """Where the trials' predictions are."""
    advice: Sequence[str] = ()
    """Lines to print after the report."""
    slots: Callable[[], int] = field(default_factory=lambda: lambda: 1)
    """Gives how many trials fit on the machine or the cluster at once. Asking may start Ray."""

    @abstractmethod
    def remaining_work(self, ledger: Ledger | None) -> RemainingWork:
        """Say what a launch would run, for a dry run. The ledger is None for a study that is not stored yet."""

    @abstractmethod
    def check(self, ledger: Ledger | None) -> None:
        """Raise what can be known to go wrong, before a new study is stored."""

    @abstractmethod
    def stages(self, writer: Writer) -> Iterator[Stage]:
        """Yield the stages of trials. Each is run before the next is asked for."""

    def unfinished(self, writer: Writer) -> int:
        """How many of the trials that the launch was asked for are not complete."""
        return len(writer.retrying(lambda: self.missing(writer.ledger)))

    def missing(self, ledger: Ledger | None) -> list[Cell]:
        """List the cells to run. Those that failed before go last, lest the launch stop as one in which all fail."""
        states = {cell: trial.state.name for cell, trial in ledger.outcomes().items()} if ledger else {}
        cells = [cell for cell in cells_of(self.plan.points) if states.get(cell) != "COMPLETE"]
        return sorted(cells, key=lambda cell: cell in states)
