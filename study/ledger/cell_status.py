"""The status of each cell of a study, including whether it is running or was interrupted."""

from dataclasses import dataclass

from optuna.trial import FrozenTrial, TrialState

from study.errors import INTERRUPTED
from study.ledger.ledger import Ledger, is_draw
from study.space.cells import Cell

_STATES = {"COMPLETE": "finished", "FAIL": "failed", "MISSING": "missing", "PRUNED": "pruned"}


@dataclass(frozen=True)
class CellStatus:
    """The status of a cell or of a search's draw, with the trial that decides it."""

    cell: Cell
    state: str
    """`finished`, `failed` or `missing`, as `Ledger.states` has it; for a draw, also `pruned`."""
    activity: str = ""
    """`running` or, for a missing one whose last trial was cut short, `interrupted`."""
    trial: FrozenTrial | None = None

    @property
    def error(self) -> str:
        """Why it failed or was pruned."""
        failed = self.state in ("failed", "pruned")
        return self.trial.user_attrs.get("error", "no reason was recorded") if self.trial and failed else ""


def cells(ledger: Ledger, killed: bool = False) -> list[CellStatus]:
    """Give the status of each cell. If the launch was `killed`, its running trials count as interrupted."""
    outcomes = ledger.outcomes()
    last = {cell: trial for cell, trial in ledger.trials() if not is_draw(trial)}
    found = []
    for cell, state in ledger.states().items():
        activity = _activity(last[cell], killed) if cell in last and state != "COMPLETE" else ""
        activity = activity if state == "MISSING" or activity == "running" else ""
        found.append(CellStatus(cell, _STATES[state], activity, outcomes.get(cell) or last.get(cell)))
    return found


def draws(ledger: Ledger, killed: bool = False) -> list[CellStatus]:
    """Give the status of every trial in a search's first stage."""
    activities = ((cell, trial, _activity(trial, killed)) for cell, trial in ledger.trials())
    return [
        CellStatus(cell, "missing" if activity else _STATES[trial.state.name], activity, trial)
        for cell, trial, activity in activities
        if is_draw(trial)
    ]


def _activity(trial: FrozenTrial, killed: bool) -> str:
    if trial.state == TrialState.RUNNING:
        return "interrupted" if killed else "running"
    return "interrupted" if trial.user_attrs.get("error") == INTERRUPTED else ""
