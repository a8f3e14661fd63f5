"""Who hears how a launch goes."""

from study.space.cells import Cell


class Listener:
    """Hears of a launch's progress. This one ignores it."""

    def step(self, text: str) -> None:
        """A step of the preparation has begun."""

    def progress(self, text: str, done: int, total: int) -> None:
        """A long step has come this far."""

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
