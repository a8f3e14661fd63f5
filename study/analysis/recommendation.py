"""The one training set that a study speaks for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from study.analysis.curves import SIZE_AXIS
from study.analysis.findings import Curve, Findings
from study.analysis.results import Results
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
        """One of a stored study's cells at that value."""
        keys = {key: value for key, value in self.curve.keys.items() if key != "test_set"}
        on_curve = (each for each in points if each.axis == self.curve.axis and keys.items() <= each.curve.items())
        return next(point.cell for point in on_curve if point.cell[point.axis] == self.value)


def recommend(findings: Findings) -> Recommendation | None:
    """The largest clear gain that is no clear harm on another test set. Mere size is not a recipe."""
    if not findings.results.record:
        return max((each for each in _of_file(findings) if each.gain > 0), key=lambda each: each.gain, default=None)
    objective = findings.results.objective
    alike: dict[tuple, list[Curve]] = defaultdict(list)
    for curve_set in findings.sets:
        has_arms = len(curve_set.curves) > 1
        for curve in curve_set.curves[has_arms:] if has_arms or curve_set.axis != SIZE_AXIS else ():
            alike[curve.axis, *((key, value) for key, value in curve.keys.items() if key != "test_set")].append(curve)
    found = [each for curves in alike.values() for each in _candidates(curves, objective) if each.gain > 0]

    def own_gain(each: Recommendation) -> float:
        return _gain_at(each.curve, objective, each.value)

    return max(found, key=lambda each: (each.gain, own_gain(each)), default=None)


def picked_on_test_rows(results: Results) -> bool:
    """A search picks by validation, and then runs anew."""
    return results.record.get("space", {}).get("mode") != "search"


def nearest_tried(curve: Curve, objective: str, peak: float) -> float:
    """Of the values above the baseline that have a score."""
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


def _candidates(curves: Sequence[Curve], objective: str) -> Iterator[Recommendation]:
    for curve in curves:
        for value in _gaining(curve, objective):
            if not any(_harms(other, objective, value) for other in curves):
                yield Recommendation(curve, value, fmean(_gain_at(other, objective, value) for other in curves))


def _gain_at(curve: Curve, objective: str, value: float) -> float:
    """An adaptive curve may have one seed at a value, so there it is the fitted gain."""
    if curve.runs.adaptive and (fit := curve.effects[objective].fit):
        return float(np.interp(value, fit.grid, fit.mean) - fit.mean[0])
    return next((cell.delta or 0 for cell in curve.cells[objective] if cell.value == value), 0)


def _gaining(curve: Curve, objective: str) -> list[float]:
    """Along a rate, the value tried that is nearest to the fitted peak. On an arm, each size where it clearly leads."""
    effect, cells = curve.effects[objective], [cell for cell in curve.cells[objective] if cell.mean is not None]
    if curve.axis == SIZE_AXIS:
        return [cell.value for cell in cells if cell.clear and (cell.delta or 0) > 0]
    if effect.verdict != "gain" or not (window := effect.window):
        return []
    return [nearest_tried(curve, objective, window.peak)]


def _harms(curve: Curve, objective: str, value: float) -> bool:
    effect = curve.effects[objective]
    if curve.axis == SIZE_AXIS:
        cells = (cell for cell in curve.cells[objective] if cell.value == value)
        return any(cell.clear and (cell.delta or 0) < 0 for cell in cells)
    if effect.loss and (effect.verdict == "harm" or effect.also_harms):
        return any(low <= value <= high for low, high in effect.loss.ranges)
    return effect.verdict == "harm"
