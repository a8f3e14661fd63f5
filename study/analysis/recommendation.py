"""Which training set a study's findings recommend, and what it should gain on new data.

The verdicts say which recipes may be considered. A third of the test rows chooses among those, and the other rows
give the gain of the one that was chosen.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from study.analysis.bootstrap import Bootstrap
from study.analysis.change import Change, Side, change_between
from study.analysis.curve_test import CurveTest
from study.analysis.curves import Runs
from study.analysis.findings import Curve, Findings
from study.analysis.levels import LEVEL
from study.analysis.selection import corrected_gain, room_above_bar
from study.analysis.windows import Estimate
from study.axes.words import SIZE
from study.space.cells import Cell, Point


@dataclass(frozen=True)
class Recommendation:
    """A value that was tried on one curve. Gains on two curves are not added, since no trial had them together.

    Scores and gains are of `Results.deciding`.
    """

    curve: Curve
    """On the first test set where it clearly gains."""
    value: float
    gain: Estimate
    """Over the baseline or the baseline arm, corrected for having been chosen."""
    score_before: float
    """The baseline's, on the rows that gave the gain."""
    rows: tuple[int, int] | None = None
    """How many test rows chose it, and how many others gave its gain. None if the rows were not split."""
    confirmed: bool = True
    """Whether those other rows clearly show the gain too."""

    def cell(self, points: Sequence[Point]) -> Cell:
        """Find one of a stored study's cells at that value."""
        keys = {key: value for key, value in self.curve.keys.items() if key != "test_set"}
        on_curve = (each for each in points if each.axis == self.curve.axis and keys.items() <= each.curve.items())
        return next(point.cell for point in on_curve if point.cell[point.axis] == self.value)


@dataclass(frozen=True)
class _Recipe:
    """A curve whose values are changes to a training set, on one test set."""

    curve: Curve
    baseline_arm: Curve | None = None


def recommend(findings: Findings) -> Recommendation | None:
    """Find the best clear gain that does no clear harm on another test set, if the rows set aside confirm it."""
    best = choose(findings)
    return best if best and best.confirmed else None


def choose(findings: Findings) -> Recommendation | None:
    """Choose among a study's recipes. In a stored study, a larger size alone does not count as one."""
    is_stored = bool(findings.results.record)
    alike: dict[object, list[_Recipe]] = defaultdict(list)
    for first, *arms in (each.curves for each in findings.main_sets):
        own = [_Recipe(first)] if first.axis != SIZE or not is_stored else []
        for recipe in [_Recipe(arm, first) for arm in arms] or own:
            # A file's curves need not be test sets of one recipe, so each stands alone.
            keys = {key: value for key, value in recipe.curve.keys.items() if key != "test_set" or not is_stored}
            alike[first.axis, *keys.items()].append(recipe)
    return _Choice(findings, list(alike.values())).best()


def choose_among(curves: Sequence[Curve], findings: Findings) -> Recommendation | None:
    """Choose among curves that each stand alone against their own lowest value."""
    return _Choice(findings, [[_Recipe(curve)] for curve in curves]).best()


def nearest_tried(curve: Curve, metric: str, peak: float) -> float:
    """Find the value nearest to a peak, among those above the baseline that have a score."""
    return min((cell.value for cell in curve.cells[metric][1:] if cell.n), key=lambda value: abs(value - peak))


class _Choice:
    """Chooses one recipe and one value. Each recipe is listed with its curve on every test set."""

    def __init__(self, findings: Findings, recipes: Sequence[Sequence[_Recipe]]) -> None:
        self._findings, self._recipes, self._metric = findings, recipes, findings.results.deciding
        self._splits = self._has_a_choice() and all(self._can_split(each) for own in recipes for each in own)

    def best(self) -> Recommendation | None:
        found = [each for recipes in self._recipes for each in self._candidate(recipes)]
        return self._confirmed(*max(found, key=lambda each: each[0])[1:]) if found else None

    def _has_a_choice(self) -> bool:
        """A search has chosen by validation, and then run anew."""
        tried = sum(len(own[0].curve.runs.values) - (not own[0].baseline_arm) for own in self._recipes)
        return tried > 1 and self._findings.results.record.get("space", {}).get("mode") != "search"

    def _can_split(self, recipe: _Recipe) -> bool:
        bootstrap, curves = self._bootstrap(recipe), filter(None, [recipe.curve, recipe.baseline_arm])
        return bootstrap is not None and all(bootstrap.can_split(curve.runs, self._metric) for curve in curves)

    def _candidate(self, recipes: Sequence[_Recipe]) -> Iterator[tuple[float, _Recipe, float]]:
        """Give the recipe's value, if it has one, after its mean gain over the test sets on the choosing rows."""
        for recipe in recipes:
            values = [x for x in self._gaining(recipe) if not any(self._harms(each, x) for each in recipes)]
            if gains := {x: gain for x in values if (gain := self._gain(recipe, x, choosing=True))}:
                value = self._value(recipe, gains)
                on_each = [self._gain(each, value, choosing=True) for each in recipes]
                mean = fmean(gain.best if gain else 0 for gain in on_each)
                if mean > 0 or len(recipes) == 1:
                    yield mean, recipe, value
                return

    def _value(self, recipe: _Recipe, gains: dict[float, Change]) -> float:
        """Take the lowest value in the window, unless it is over a standard error short of the window's share.

        A lead at a small size is no reason to build a small set, so an arm takes the size with the best score.
        """
        if recipe.baseline_arm:
            sign, cells = self._findings.results.sign(self._metric), recipe.curve.cells[self._metric]
            return max((cell for cell in cells if cell.value in gains), key=lambda cell: sign * (cell.mean or 0)).value
        if not self._splits:
            return min(gains)
        most = max(gain.best for gain in gains.values())
        needed = min(most, self._findings.results.peak_share * most)
        return min(value for value, gain in gains.items() if gain.best + gain.error >= needed)

    def _gaining(self, recipe: _Recipe) -> list[float]:
        """List the values worth using: those in a curve's window, or each size where an arm clearly leads."""
        curve, sign = recipe.curve, self._findings.results.sign(self._metric)
        effect, cells = curve.effects[self._metric], curve.cells[self._metric]
        if recipe.baseline_arm:
            return [cell.value for cell in cells if cell.clear and sign * (cell.delta or 0) > 0]
        if effect.verdict != "gain" or not (window := effect.window):
            return []
        # One run at a value may be luck, whatever the curve around it.
        tried = [cell.value for cell in cells[1:] if cell.n > 1 or (cell.n and effect.from_rows)]
        inside = [value for value in tried if window.low.best <= value <= window.high.best]
        return inside or sorted(tried, key=lambda value: abs(value - window.peak))[:1]

    def _harms(self, recipe: _Recipe, value: float) -> bool:
        curve, sign = recipe.curve, self._findings.results.sign(self._metric)
        effect, cells = curve.effects[self._metric], curve.cells[self._metric]
        if recipe.baseline_arm:
            return any(cell.value == value and cell.clear and sign * (cell.delta or 0) < 0 for cell in cells)
        if effect.loss and (effect.verdict == "harm" or effect.also_harms):
            return any(low <= value <= high for low, high in effect.loss.ranges)
        return effect.verdict == "harm"

    def _confirmed(self, recipe: _Recipe, value: float) -> Recommendation | None:
        curve, bootstrap = recipe.curve, self._rows(recipe, choosing=False)
        if not (gain := self._gain(recipe, value, choosing=False)):
            return None
        effect, cell = curve.effects[self._metric], next(c for c in curve.cells[self._metric] if c.value == value)
        if recipe.baseline_arm:
            room = room_above_bar(cell.p or 0, cell.level)
        else:
            room = room_above_bar((effect.p or 0) * effect.level / LEVEL, effect.level)
        before, place = self._before(recipe, value, bootstrap)
        score = fmean(before.by_seed(self._metric, place).values())
        if not (self._splits and bootstrap and (whole := self._bootstrap(recipe))):
            return Recommendation(curve, value, corrected_gain(gain, room), score)
        rows = whole.choosing.rows, bootstrap.rows
        if gain.best <= gain.margin():
            plain = Estimate(gain.best, gain.best - gain.margin(), gain.best + gain.margin())
            return Recommendation(curve, value, plain, score, rows, confirmed=False)
        return Recommendation(curve, value, corrected_gain(gain, min(room, room_above_bar(gain.p, LEVEL))), score, rows)

    def _gain(self, recipe: _Recipe, value: float, choosing: bool) -> Change | None:
        """Measure the gain at a value, on the choosing or the confirming rows."""
        results, bootstrap = self._findings.results, self._rows(recipe, choosing)
        runs = self._scored(recipe.curve, bootstrap)
        if not recipe.baseline_arm:
            test = CurveTest(runs, self._metric, results, bootstrap, recipe.curve.effects[self._metric].from_rows)
            has_error = test.step or (len(test.values) and test.design.freedom and (test.rows or not test.reason))
            return test.change_at(value) if has_error and {value, runs.values[0]} <= set(test.values) else None
        if value not in runs.values:
            return None
        after = runs, runs.values.tolist().index(value)
        change = change_between(self._before(recipe, value, bootstrap), after, self._metric, bootstrap)
        return change and change.signed(results.sign(self._metric))

    def _before(self, recipe: _Recipe, value: float, bootstrap: Bootstrap | None) -> Side:
        runs = self._scored(recipe.baseline_arm or recipe.curve, bootstrap)
        place = runs.place_against(value) if recipe.baseline_arm else 0
        return runs, -1 if place is None else place

    def _scored(self, curve: Curve, bootstrap: Bootstrap | None) -> Runs:
        return bootstrap.rescored(curve.runs, self._metric) if self._splits and bootstrap else curve.runs

    def _rows(self, recipe: _Recipe, choosing: bool) -> Bootstrap | None:
        if (whole := self._bootstrap(recipe)) and self._splits:
            return whole.choosing if choosing else whole.confirming
        return whole

    def _bootstrap(self, recipe: _Recipe) -> Bootstrap | None:
        return self._findings.bootstraps.get(str(recipe.curve.keys.get("test_set")))
