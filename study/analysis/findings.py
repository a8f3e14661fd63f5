"""From a study's runs to everything that its report says."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from study.analysis.bootstrap import Bootstrap
from study.analysis.cells import Summary, summarise
from study.analysis.classes import ByClass
from study.analysis.comparison import Changed, Comparison, seeds_are_alike
from study.analysis.curves import Key, Runs, split
from study.analysis.effects import BEST_THRESHOLD, F1, Effect, at_best_threshold, effect_of
from study.analysis.fit import Posterior
from study.analysis.next_values import CurveState
from study.analysis.results import Results
from study.analysis.worth import Worth, worth_of
from study.axes.words import NEW, SIZE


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

    @property
    def curves(self) -> list[Curve]:
        """Those of every set."""
        return [curve for curve_set in self.sets for curve in curve_set.curves]

    @property
    def main_sets(self) -> list[CurveSet]:
        """Those that a finding and a recommendation go by: all but the ones scored on a slice of another test set.

        Rows of another domain will raise that domain's score, which says nothing of the user's own.
        """
        tests = {each.keys.get("test_set") for each in self.sets}
        slices = {f"{test} {axis}" for test in tests for axis in self.results.vocabulary.axes}
        return [each for each in self.sets if each.keys.get("test_set") not in slices]


def analyse(results: Results) -> Findings:
    """Summarise, test and fit every curve for every metric. The same results always give the same findings."""
    groups: dict[tuple[str, bool, tuple[tuple[str, Key], ...]], list[tuple[dict[str, Key], Runs]]] = {}
    for keys, axis, runs in split(results):
        shared = tuple((name, key) for name, key in keys.items() if name not in (results.arm, *results.arm_settings))
        groups.setdefault((axis, results.arm in keys, shared), []).append((keys, runs))
    bootstraps = {name: Bootstrap(predictions) for name, predictions in results.predictions.items()}
    sets = []
    for (axis, _, shared), arms in groups.items():
        curves = list(_curves(arms, axis, results))
        if bootstrap := bootstraps.get(str(dict(shared).get("test_set"))):
            curves = [_with_predictions(curve, curves, bootstrap, results) for curve in curves]
        sets.append(CurveSet(dict(shared), axis, curves))
    return Findings(results, sets)


def _with_predictions(curve: Curve, arms: Sequence[Curve], bootstrap: Bootstrap, results: Results) -> Curve:
    own = Comparison(bootstrap, curve.runs, fixed=seeds_are_alike(curve.runs, bootstrap.predictions, results))
    against = Comparison(bootstrap, curve.runs, arms[0].runs) if len(arms) > 1 else own
    effects = {
        name: own.from_rows(effect, name, results)
        if own.fixed
        else own.with_limit(effect, name, results.tolerated_loss)
        for name, effect in curve.effects.items()
    }
    compared = own if curve is arms[0] else against
    return replace(
        curve,
        cells={name: [against.with_margin(cell, name) for cell in cells] for name, cells in curve.cells.items()},
        effects=effects,
        changed=compared.changed(effects[results.objective], results.objective),
        by_class=compared.by_class(effects[results.objective], results.objective),
    )


def _curves(arms: list[tuple[dict[str, Key], Runs]], axis: str, results: Results) -> Iterator[Curve]:
    """Analyse each arm, beginning with the baseline arm."""
    arms = sorted(arms, key=lambda arm: str(arm[0].get(results.arm or "")) != results.baseline_arm)
    if _own_rows_ran_out(arms, axis, results):
        arms[0] = arms[0][0], replace(arms[0][1], ran_out=True)
    baseline_runs = arms[0][1] if len(arms) > 1 else None
    baseline, theirs = _curve(*arms[0], axis, results, baseline_runs)
    yield baseline
    objective = results.objective
    grows = axis == SIZE and objective in theirs and baseline.effects[objective].verdict == "gain"
    for keys, runs in arms[1:]:
        curve, ours = _curve(keys, runs, axis, results, baseline_runs)
        yield (
            replace(curve, worth=worth_of(ours[objective], theirs[objective])) if grows and objective in ours else curve
        )


def _own_rows_ran_out(arms: list[tuple[dict[str, Key], Runs]], axis: str, results: Results) -> bool:
    """Tell whether the arm of an axis goes on past the last size of ordinary rows."""
    (first, own), *others = ((str(keys.get("arm")), runs.values[-1]) for keys, runs in arms)
    further = (name for name, last in others if last > own and results.vocabulary.arm(name).axis == name)
    return axis == SIZE and first == NEW and any(further)


def _curve(
    keys: dict[str, Key], runs: Runs, axis: str, results: Results, baseline_arm: Runs | None
) -> tuple[Curve, dict[str, Posterior]]:
    expect_loss = results.vocabulary.axis(axis).expects == "loss" and baseline_arm is None
    cells, effects, posteriors = {}, {}, {}
    for metric in results.metrics:
        cells[metric] = summarise(
            runs,
            metric,
            paired=results.paired,
            baseline_arm=baseline_arm,
            expect_loss=expect_loss != (results.sign(metric) < 0),
        )
        effects[metric], draws = effect_of(runs, metric, results, saturating=axis == SIZE)
        if draws:
            posteriors[metric] = draws
        if runs.adaptive:  # A test of one value by itself allows neither for the looks nor for the choice of values.
            cells[metric] = [replace(cell, p=None, p_paper=None) for cell in cells[metric]]
    if runs.adaptive and results.adaptive:
        effect = effects[results.objective]
        ended = CurveState(runs, effect, posteriors.get(results.objective), results).ending
        effects[results.objective] = replace(effect, ended=ended or ("budget" if results.adaptive.over else None))
    if {F1, BEST_THRESHOLD} <= effects.keys():
        effects[F1] = at_best_threshold(effects[F1], runs, posteriors.get(BEST_THRESHOLD))
    return Curve(keys, axis, runs, cells, effects, worth=()), posteriors
