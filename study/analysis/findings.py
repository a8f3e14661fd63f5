"""From a study's runs to everything that its report says."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from study.analysis.bootstrap import Bootstrap
from study.analysis.cells import Summary
from study.analysis.classes import ByClass
from study.analysis.comparison import Changed, Comparison
from study.analysis.curves import Key, Runs
from study.analysis.effects import BEST_THRESHOLD, F1, Effect, at_best_threshold, effect_of
from study.analysis.fit import Posterior
from study.analysis.levels import LEVEL
from study.analysis.next_values import CurveState
from study.analysis.results import Results
from study.analysis.study_tests import StudyTests, TestedCurve
from study.analysis.worth import Worth, worth_of
from study.axes.words import SIZE


@dataclass(frozen=True)
class Curve:
    """One axis under one set of keys. The mappings are by metric."""

    keys: Mapping[str, Key]
    """Only the keys that apply."""
    axis: str
    runs: Runs
    cells: Mapping[str, Sequence[Summary]]
    effects: Mapping[str, Effect]
    worth: Sequence[Worth]
    """How many samples of the baseline arm give the same objective. Empty unless that arm gains with size."""
    changed: Changed | None = None
    """By the objective's peak; for an arm, where it is furthest from the baseline arm."""
    by_class: ByClass | None = None
    """In a study of all classes."""


@dataclass(frozen=True)
class CurveSet:
    """A curve by itself, or arms that are compared with the first of them."""

    keys: Mapping[str, Key]
    """The keys that its curves share."""
    axis: str
    curves: Sequence[Curve]


@dataclass(frozen=True)
class Findings:
    """A study's results and their analysis."""

    results: Results
    sets: Sequence[CurveSet]
    bootstraps: Mapping[str, Bootstrap] = field(default_factory=dict)
    """For each test set that has stored predictions."""

    @property
    def curves(self) -> list[Curve]:
        """List the curves of every set."""
        return [curve for curve_set in self.sets for curve in curve_set.curves]

    @property
    def main_sets(self) -> list[CurveSet]:
        """List the curve sets that advice goes by: all but those scored on a slice of another test set."""
        slices = self.results.slice_test_sets()
        return [each for each in self.sets if each.keys.get("test_set") not in slices]

    @property
    def tuned(self) -> "Findings":
        """The same findings, with the metric that advice goes by as their objective."""
        return replace(self, results=replace(self.results, objective=self.results.deciding))


def analyse(results: Results) -> Findings:
    """Summarise, test and fit every curve for every metric. The same results always give the same findings."""
    tests = StudyTests(results)
    sets = [CurveSet(keys, curves[0].axis, list(_curves(curves, tests))) for keys, curves in tests.sets]
    return Findings(results, sets, tests.bootstraps)


def _curves(arms: Sequence[TestedCurve], tests: StudyTests) -> Iterator[Curve]:
    """Analyse each arm, beginning with the baseline arm."""
    baseline, theirs = _curve(arms[0], tests)
    yield baseline
    objective = tests.results.objective
    grows = baseline.axis == SIZE and objective in theirs and baseline.effects[objective].verdict == "gain"
    for arm in arms[1:]:
        curve, ours = _curve(arm, tests)
        yield (
            replace(curve, worth=worth_of(ours[objective], theirs[objective])) if grows and objective in ours else curve
        )


def _curve(tested: TestedCurve, tests: StudyTests) -> tuple[Curve, dict[str, Posterior]]:
    results, runs = tests.results, tested.runs
    cells, effects, posteriors = {}, {}, {}
    for metric, test in tested.tests.items():
        effects[metric], draws = effect_of(test, tests.level(tested, metric), saturating=tested.axis == SIZE)
        cells[metric] = _judged_cells(tested, metric, effects[metric], tests)
        if draws:
            posteriors[metric] = draws
    if runs.adaptive and results.adaptive:
        effect = effects[results.objective]
        ended = CurveState(runs, effect, posteriors.get(results.objective), results).ending
        effects[results.objective] = replace(effect, ended=ended or ("budget" if results.adaptive.over else None))
    if {F1, BEST_THRESHOLD} <= effects.keys():
        effects[F1] = at_best_threshold(effects[F1], runs, effects[BEST_THRESHOLD], posteriors.get(BEST_THRESHOLD))
    curve = Curve(tested.keys, tested.axis, runs, cells, effects, worth=())
    return _with_predictions(curve, tested, tests), posteriors


def _judged_cells(tested: TestedCurve, metric: str, effect: Effect, tests: StudyTests) -> list[Summary]:
    """Give each cell its level. A curve of two values has one interval, which is its verdict's."""
    cells = tested.cells[metric]
    if tested.baseline_arm:
        level = tests.arm_level(tested, metric)
    else:
        level = effect.level if effect.window else 0.0
        if step := effect.step:
            cells = [replace(cell, margin=cell.margin and step.max - step.best) for cell in cells]
    return [replace(cell, level=level) for cell in cells]


def _with_predictions(curve: Curve, tested: TestedCurve, tests: StudyTests) -> Curve:
    """Add the rows and the classes that changed. Classes get the whole level only where their curve clearly moves."""
    objective = tests.results.objective
    effect, test = curve.effects[objective], tested.tests[objective]
    if not test.bootstrap:
        return curve
    compared = Comparison(test.bootstrap, curve.runs, tested.baseline_arm if tested.is_arm else None, test.fixed)
    moves = any(cell.clear for cell in curve.cells[objective]) if tested.is_arm else bool(effect.window)
    level = LEVEL if moves else tests.least_level
    return replace(
        curve, changed=compared.changed(effect, objective), by_class=compared.by_class(effect, objective, level)
    )
