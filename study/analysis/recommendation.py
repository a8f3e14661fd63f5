"""The one training set that a study speaks for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from study.analysis.findings import Curve, CurveSet, Findings
from study.analysis.results import Results
from study.axes.words import SIZE
from study.space.cells import Cell, Point


@dataclass(frozen=True)
class Recommendation:
    """A value that was tried on one curve. Gains on two curves are not added, since no trial had them together."""

    curve: Curve
    """On the test set where it gains most."""
    value: float
    gain: float
    """Over the baseline or the baseline arm: the mean over seeds and test sets."""

    def cell(self, points: Sequence[Point]) -> Cell:
        """Find one of a stored study's cells at that value."""
        keys = {key: value for key, value in self.curve.keys.items() if key != "test_set"}
        on_curve = (each for each in points if each.axis == self.curve.axis and keys.items() <= each.curve.items())
        return next(point.cell for point in on_curve if point.cell[point.axis] == self.value)


def recommend(findings: Findings) -> Recommendation | None:
    """Find the largest clear gain that does no clear harm on another test set. A larger size alone does not count."""
    if not findings.results.record:
        return max((each for each in _of_file(findings) if each.gain > 0), key=lambda each: each.gain, default=None)
    results = findings.results
    alike: dict[tuple, list[Curve]] = defaultdict(list)
    for curve in (curve for each in findings.main_sets for curve in _recipes(each)):
        alike[curve.axis, *((key, value) for key, value in curve.keys.items() if key != "test_set")].append(curve)
    found = [each for curves in alike.values() for each in _candidates(curves, results) if each.gain > 0]

    def own_gain(each: Recommendation) -> float:
        return _gain_at(each.curve, results, each.value)

    return max(found, key=lambda each: (each.gain, own_gain(each)), default=None)


def picked_on_test_rows(results: Results) -> bool:
    """Tell whether the test rows chose the recipe. A search chooses by validation, and then runs anew."""
    return results.record.get("space", {}).get("mode") != "search"


def nearest_tried(curve: Curve, objective: str, peak: float) -> float:
    """Find the value nearest to a peak, among those above the baseline that have a score."""
    return min((cell.value for cell in curve.cells[objective][1:] if cell.n), key=lambda value: abs(value - peak))


def _of_file(findings: Findings) -> Iterator[Recommendation]:
    """A file's curves need not be test sets of one recipe, so each stands alone, and a gain may be a fall."""
    objective, sign = findings.results.objective, findings.results.sign(findings.results.objective)
    for baseline, *arms in (each.curves for each in findings.sets):
        effect = baseline.effects[objective]
        if not arms and effect.verdict == "gain" and (window := effect.window):
            yield Recommendation(baseline, nearest_tried(baseline, objective, window.peak), window.peak_gain.best)
        for arm in arms:
            yield from (
                Recommendation(arm, cell.value, sign * (cell.delta or 0)) for cell in arm.cells[objective] if cell.clear
            )


def _recipes(curve_set: CurveSet) -> Sequence[Curve]:
    """Pick the curves that change what a set is made of, and not only its size."""
    first, *arms = curve_set.curves
    return arms or ([first] if curve_set.axis != SIZE else [])


def _candidates(curves: Sequence[Curve], results: Results) -> Iterator[Recommendation]:
    for curve in curves:
        for value in _gaining(curve, results):
            if not any(_harms(other, results, value) for other in curves):
                yield Recommendation(curve, value, fmean(_gain_at(other, results, value) for other in curves))


def _gain_at(curve: Curve, results: Results, value: float) -> float:
    """Give the mean gain at a value. An adaptive curve may have one seed there, so it gives the fitted gain."""
    objective, sign = results.objective, results.sign(results.objective)
    if curve.runs.adaptive and (fit := curve.effects[objective].fit):
        return sign * float(np.interp(value, fit.grid, fit.mean) - fit.mean[0])
    return sign * next((cell.delta or 0 for cell in curve.cells[objective] if cell.value == value), 0)


def _gaining(curve: Curve, results: Results) -> list[float]:
    """List the values worth using: the one nearest to a curve's peak, or each size where an arm clearly leads."""
    effect, cells = curve.effects[results.objective], curve.cells[results.objective]
    if curve.axis == SIZE:
        return [cell.value for cell in cells if cell.clear and _gain_at(curve, results, cell.value) > 0]
    if effect.verdict != "gain" or not (window := effect.window):
        return []
    return [nearest_tried(curve, results.objective, window.peak)]


def _harms(curve: Curve, results: Results, value: float) -> bool:
    effect = curve.effects[results.objective]
    if curve.axis == SIZE:
        clear = any(cell.clear for cell in curve.cells[results.objective] if cell.value == value)
        return clear and _gain_at(curve, results, value) < 0
    if effect.loss and (effect.verdict == "harm" or effect.also_harms):
        return any(low <= value <= high for low, high in effect.loss.ranges)
    return effect.verdict == "harm"
