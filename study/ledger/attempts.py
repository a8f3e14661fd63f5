"""Where each cell of a study stands, more finely than complete, failed or missing."""

from dataclasses import dataclass

from optuna.trial import FrozenTrial, TrialState

from study.errors import INTERRUPTED
from study.ledger.ledger import Ledger, is_draw
from study.space.cells import Cell

_STATES = {"COMPLETE": "finished", "FAIL": "failed", "MISSING": "missing", "PRUNED": "pruned"}


@dataclass(frozen=True)
class Standing:
    """A cell, or a draw of a search, by the trial that speaks for it."""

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


def cells(ledger: Ledger, killed: bool = False) -> list[Standing]:
    """Those of the design. If its driver was `killed`, a trial that is stored as running is not."""
    outcomes = ledger.outcomes()
    last = {cell: trial for cell, trial in ledger.trials() if not is_draw(trial)}
    found = []
    for cell, state in ledger.states().items():
        activity = _activity(last[cell], killed) if cell in last and state != "COMPLETE" else ""
        activity = activity if state == "MISSING" or activity == "running" else ""
        found.append(Standing(cell, _STATES[state], activity, outcomes.get(cell) or last.get(cell)))
    return found


def draws(ledger: Ledger, killed: bool = False) -> list[Standing]:
    """Every trial of a search's first stage."""
    activities = ((cell, trial, _activity(trial, killed)) for cell, trial in ledger.trials())
    return [
        Standing(cell, "missing" if activity else _STATES[trial.state.name], activity, trial)
        for cell, trial, activity in activities
        if is_draw(trial)
    ]


def _activity(trial: FrozenTrial, killed: bool) -> str:
    if trial.state == TrialState.RUNNING:
        return "interrupted" if killed else "running"
    return "interrupted" if trial.user_attrs.get("error") == INTERRUPTED else ""
