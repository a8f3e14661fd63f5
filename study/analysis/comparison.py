"""What a curve's stored predictions show: the rows and the classes that changed."""

from dataclasses import dataclass

import pandas as pd

from study.analysis.bootstrap import Bootstrap
from study.analysis.change import Side, mean_difference
from study.analysis.changed import changed_rows
from study.analysis.classes import ByClass, by_class
from study.analysis.curves import Runs
from study.analysis.effects import Effect


@dataclass(frozen=True)
class Changed:
    """The rows that differ most between the baseline and one value of the axis."""

    value: float
    rows: pd.DataFrame


@dataclass(frozen=True)
class Comparison:
    """A curve against its own lowest value or, given a baseline arm, against that arm at each value."""

    bootstrap: Bootstrap
    runs: Runs
    baseline_arm: Runs | None = None
    fixed: bool = False
    """Whether every seed gives the same predictions."""

    def peak(self, effect: Effect, metric: str) -> float:
        """Find the value tried that is nearest to the window's peak; without one, where the mean is furthest off."""
        values = self.runs.values.tolist()
        deltas = {
            value: mean_difference(*self._sides(value), metric) for value in values[0 if self.baseline_arm else 1 :]
        }
        scored = {value: delta for value, delta in deltas.items() if delta is not None}
        if self.runs.adaptive:  # One seed at a value gives no interval.
            scored = {value: delta for value, delta in scored.items() if len(self._pairs(value)) > 1} or scored
        if (window := effect.window) and not self.baseline_arm:
            return min(scored, key=lambda value: abs(value - window.peak), default=values[-1])
        return max(scored, key=lambda value: abs(scored[value]), default=values[-1])

    def changed(self, effect: Effect, metric: str) -> Changed | None:
        """List the rows that change most at the peak."""
        value = self.peak(effect, metric)
        pairs = self._pairs(value)
        return Changed(value, changed_rows(self.bootstrap.predictions, pairs)) if pairs else None

    def by_class(self, effect: Effect, metric: str, level: float) -> ByClass | None:
        """Compare each class at every value. None where there is a positive class."""
        pairs_at = {value: pairs for value in self.runs.values.tolist() if (pairs := self._pairs(value))}
        if (
            self.bootstrap.predictions.labels.positive is not None
            or (peak := self.peak(effect, metric)) not in pairs_at
        ):
            return None
        return by_class(self.bootstrap, pairs_at, peak, self.fixed, tested=not self.runs.adaptive, level=level)

    def _sides(self, value: float) -> tuple[Side, Side]:
        """Give the baseline's side and the value's. A place of -1 has no runs."""
        before = (self.baseline_arm, _place(self.baseline_arm, value)) if self.baseline_arm else (self.runs, 0)
        return before, (self.runs, _place(self.runs, value))

    def _pairs(self, value: float) -> list[tuple[int, int]]:
        before, after = (runs.trials_by_seed(place) for runs, place in self._sides(value))
        return [] if before == after else self.bootstrap.predictions.paired(before, after)


def _place(runs: Runs, value: float) -> int:
    place = runs.place_against(value)
    return -1 if place is None else place
