"""The recipes of a search, as Optuna's TPE draws them."""

from collections import deque
from collections.abc import Sequence

import optuna
from optuna.distributions import FloatDistribution, IntDistribution
from optuna.trial import FrozenTrial, TrialState

from study.engine.agendas.base import Job
from study.engine.plans.composing import ComposingPlan
from study.errors import INTERRUPTED, UnreachableError
from study.ledger.ledger import Ledger, is_draw
from study.ledger.writer import Writer
from study.space.cells import Cell
from study.space.schema import Space

INFEASIBLE = "the data cannot give this recipe, so it was not trained"
MAX_INFEASIBLE_IN_A_ROW = 100


class Draws:
    """A queue of recipes, each drawn in the light of all that the ledger has.

    Interrupted ones go first, and those that failed through their machine last.
    """

    def __init__(self, plan: ComposingPlan, baseline: Cell, writer: Writer) -> None:
        self._plan, self._baseline, self._writer, self._ranges = plan, baseline, writer, _distributions(plan.space)
        last = {trial.user_attrs["draw"]: trial for trial in self._history()}
        self._again = deque(trial for trial in last.values() if trial.user_attrs.get("error") == INTERRUPTED)
        self._failed = deque(trial for trial in last.values() if trial.user_attrs.get("resumable"))
        self._drawn, done = len(last), trained(list(last.values()))
        self.left = max(0, plan.space.search.trials - len(done)) if plan.space.search else 0
        self.earlier = [trial.intermediate_values for trial in done]
        """The scores by epoch of the draws that earlier launches trained."""

    def __bool__(self) -> bool:
        return self.left > 0

    def next(self) -> Job:
        for _ in range(MAX_INFEASIBLE_IN_A_ROW):
            draw, cell = self._draw()
            if self._plan.can_compose(cell):
                self.left -= 1
                self._plan.compose(cell)
                return Job(cell, self._writer.start(cell, {"draw": draw, **self._plan.facts(cell)}, self._ranges))
            self._writer.prune(self._writer.start(cell, {"draw": draw}, self._ranges), INFEASIBLE)
        raise UnreachableError(
            f"The data gave none of {MAX_INFEASIBLE_IN_A_ROW} recipes in a row, such as {cell}. Narrow the ranges."
        )

    def ended(self, cell: Cell) -> None:
        """The next draw reads the ledger."""

    def _draw(self) -> tuple[int, Cell]:
        if self._again or len(self._failed) >= self.left:
            attributes = (self._again or self._failed).popleft().user_attrs
            return attributes["draw"], Cell(attributes["cell"])
        # A copy in memory, so that only whole trials reach the ledger and a resumed search does not repeat its draws.
        direction = self._writer.retrying(lambda: self._writer.ledger.study.direction)
        study = optuna.create_study(direction=direction, sampler=optuna.samplers.TPESampler(seed=self._drawn))
        study.add_trials(trial for trial in self._history() if trial.state in (TrialState.COMPLETE, TrialState.PRUNED))
        values = {
            name: float(f"{v:.3g}") if type(v) is float else v for name, v in study.ask({**self._ranges}).params.items()
        }
        within = {name: min(max(v, self._ranges[name].low), self._ranges[name].high) for name, v in values.items()}
        self._drawn += 1
        return self._drawn - 1, Cell(self._baseline, **within)

    def _history(self) -> list[FrozenTrial]:
        return self._writer.retrying(lambda: draws_of(self._writer.ledger))


def _distributions(space: Space) -> dict[str, IntDistribution | FloatDistribution]:
    assert space.search
    found: dict[str, IntDistribution | FloatDistribution] = {}
    for name, (low, high) in space.search.ranges().items():
        if name.startswith("learner."):
            log, whole = low > 0, type(space.learner_value(name, low)) is int
        else:
            scale = space.axis_set().axis(name).words().scale
            log, whole = scale == "size", scale != "share"
        if whole:
            found[name] = IntDistribution(int(low), int(high), log=log)
        else:
            found[name] = FloatDistribution(low, high, log=log)
    return found


def draws_of(ledger: Ledger) -> list[FrozenTrial]:
    """Every attempt at a drawn recipe."""
    return [trial for _, trial in ledger.trials() if is_draw(trial)]


def trained(draws: Sequence[FrozenTrial]) -> list[FrozenTrial]:
    """The draws that count toward `search.trials`."""
    ended = (trial for trial in draws if trial.state.is_finished() and not trial.user_attrs.get("resumable"))
    return [trial for trial in ended if trial.user_attrs.get("error") not in (INTERRUPTED, INFEASIBLE)]
