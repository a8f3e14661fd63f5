"""What a curve's stored predictions add to it: the luck of the test set, and the rows and classes that changed."""

from dataclasses import dataclass, replace
from math import hypot

import numpy as np
import pandas as pd

from study.analysis.bootstrap import Bootstrap, RowNoise
from study.analysis.cells import Summary
from study.analysis.changed import changed_rows
from study.analysis.classes import ByClass, by_class
from study.analysis.curves import Runs
from study.analysis.effects import Effect, Limit, Missed
from study.analysis.no_verdict import not_learning
from study.analysis.predictions import Predictions
from study.analysis.results import Results
from study.analysis.windows import Estimate, two_value_window
from study.curation.set_size import size_of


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

    def with_margin(self, cell: Summary, metric: str) -> Summary:
        """The change at one value, with the margin that seeds and rows give it together."""
        if (noise := self._noise(cell.value, metric)) is None:
            return cell
        return replace(cell, margin_with_rows=hypot(cell.margin or 0, noise.margin) or None)

    def with_limit(self, effect: Effect, metric: str, tolerated_loss: float) -> Effect:
        """A verdict on the curve itself, with its second interval and what the test set is too small for."""
        if effect.reason or (noise := self._noise(self.peak(effect, metric), metric)) is None:
            return effect
        size = size_of(self.bootstrap.predictions.labels, metric)
        if effect.missed:
            needed = size.rows_to_find(effect.missed.target, noise.shared)
            missed = replace(effect.missed, seeds=None, settled=False) if needed else effect.missed
            return replace(effect, missed=missed, limit=Limit(size, needed) if needed else None)
        assert effect.window
        change = effect.window.peak_gain
        below, above = (hypot(change.best - end, noise.margin) for end in (change.min, change.max))
        from_seeds = max((change.max - change.min) / 2, tolerated_loss)
        sizes = size.rows_to_find(change.best, noise.shared), size.rows_to_narrow(noise.shared, from_seeds)
        needed = max(filter(None, sizes), default=None)
        return replace(
            effect,
            change_with_rows=Estimate(change.best, change.best - below, change.best + above),
            limit=Limit(size, needed) if needed else None,
        )

    def from_rows(self, effect: Effect, metric: str, results: Results) -> Effect:
        """The verdict on two values whose seeds cannot vary, by the paired bootstrap of the test rows."""
        last = self.runs.values[-1]
        change, noise = self._delta(last, metric), self._noise(last, metric)
        if change is None or noise is None or not_learning(self.runs, results.full_score, len(results.classes)):
            return effect
        change *= results.sign(metric)  # As in every effect, more is better.
        estimate, loss = Estimate(change, change - noise.margin, change + noise.margin), results.tolerated_loss
        p = self.bootstrap.p_value(change, noise)
        if abs(change) > noise.margin > 0:
            window = two_value_window(self.runs.values, estimate, loss)
            return Effect(
                "gain" if change > 0 else "harm", p=p, window=window, change_with_rows=estimate, from_rows=True
            )
        size, target = size_of(self.bootstrap.predictions.labels, metric), max(abs(change), loss)
        needed = size.rows_to_find(target, noise.shared)
        missed = Missed(max(estimate.max, 0), target, None, settled=not needed, loss=max(-estimate.min, 0))
        return Effect(p=p, missed=missed, limit=Limit(size, needed) if needed else None, from_rows=True)

    def peak(self, effect: Effect, metric: str) -> float:
        """The value tried that is nearest to the window's peak; without one, where the mean is furthest off."""
        values = self.runs.values.tolist()
        deltas = {value: self._delta(value, metric) for value in values[0 if self.baseline_arm else 1 :]}
        scored = {value: delta for value, delta in deltas.items() if delta is not None}
        if self.runs.adaptive:  # One seed at a value gives no interval.
            scored = {value: delta for value, delta in scored.items() if len(self._pairs(value)) > 1} or scored
        if (window := effect.window) and not self.baseline_arm:
            return min(scored, key=lambda value: abs(value - window.peak), default=values[-1])
        return max(scored, key=lambda value: abs(scored[value]), default=values[-1])

    def changed(self, effect: Effect, metric: str) -> Changed | None:
        """At the peak."""
        value = self.peak(effect, metric)
        pairs = self._pairs(value)
        return Changed(value, changed_rows(self.bootstrap.predictions, pairs)) if pairs else None

    def by_class(self, effect: Effect, metric: str) -> ByClass | None:
        """At every value, and told at the peak. None where there is a positive class."""
        pairs_at = {value: pairs for value in self.runs.values.tolist() if (pairs := self._pairs(value))}
        if (
            self.bootstrap.predictions.labels.positive is not None
            or (peak := self.peak(effect, metric)) not in pairs_at
        ):
            return None
        return by_class(self.bootstrap, pairs_at, peak, self.fixed, tested=not self.runs.adaptive)

    def _sides(self, value: float) -> tuple[tuple[Runs, int], tuple[Runs, int]]:
        """The runs and the place of the baseline, then of the value. A place of -1 has no runs."""
        before = (self.baseline_arm, _place(self.baseline_arm, value)) if self.baseline_arm else (self.runs, 0)
        return before, (self.runs, _place(self.runs, value))

    def _delta(self, value: float, metric: str) -> float | None:
        before, after = (runs.by_seed(metric, place) for runs, place in self._sides(value))
        differences = [after[seed] - before[seed] for seed in after if seed in before]
        return float(np.mean(differences)) if differences else None

    def _pairs(self, value: float) -> list[tuple[int, int]]:
        before, after = (runs.trials_by_seed(place) for runs, place in self._sides(value))
        return [] if before == after else self.bootstrap.predictions.paired(before, after)

    def _noise(self, value: float, metric: str) -> RowNoise | None:
        pairs = self._pairs(value)
        return self.bootstrap.noise(pairs[:1] * 2 if self.fixed else pairs, metric)


def seeds_are_alike(runs: Runs, predictions: Predictions, results: Results) -> bool:
    """Whether a curve's seeds cannot vary: by the learner's word, or as two or more of them show."""
    trials = [list(runs.trials_by_seed(place).values()) for place in range(len(runs.values))]
    if not results.fixed_rows or any(trial not in predictions.trials for own in trials for trial in own):
        return False
    return results.deterministic or all(
        len(own) > 1 and all(predictions.trials[trial].is_like(predictions.trials[own[0]]) for trial in own)
        for own in trials
    )


def _place(runs: Runs, value: float) -> int:
    place = runs.place_against(value)
    return -1 if place is None else place
