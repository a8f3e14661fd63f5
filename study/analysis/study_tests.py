"""All the tests of a study, and the level at which each is judged."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from study.analysis.bootstrap import Bootstrap
from study.analysis.cells import Summary, summarise
from study.analysis.curve_test import CurveTest
from study.analysis.curves import Key, Runs, split
from study.analysis.levels import LEVEL, look_share, share_level
from study.analysis.predictions import Predictions
from study.analysis.results import Results
from study.axes.words import NEW, SIZE


@dataclass(frozen=True, eq=False)
class TestedCurve:
    """One curve with its tests. The mappings are by metric."""

    keys: Mapping[str, Key]
    axis: str
    runs: Runs
    baseline_arm: Runs | None
    """Where there are arms, the one that its cells are compared with."""
    tests: Mapping[str, CurveTest]
    cells: Mapping[str, Sequence[Summary]]

    @property
    def is_arm(self) -> bool:
        """Whether it is compared with another arm."""
        return self.baseline_arm is not None and self.baseline_arm is not self.runs


class StudyTests:
    """A study's curves in their sets, with a level for each test, so that all together err in 5% of studies."""

    def __init__(self, results: Results) -> None:
        self.results = results
        self.bootstraps = {name: Bootstrap(predictions) for name, predictions in results.predictions.items()}
        groups: dict[tuple[str, bool, tuple[tuple[str, Key], ...]], list[tuple[dict[str, Key], Runs]]] = {}
        for keys, axis, runs in split(results):
            own = (results.arm, *results.arm_settings)
            shared = tuple((name, key) for name, key in keys.items() if name not in own)
            groups.setdefault((axis, results.arm in keys, shared), []).append((keys, runs))
        self.sets = [(dict(shared), list(self._curves(arms, axis))) for (axis, _, shared), arms in groups.items()]
        """The keys that the curves of a set share, and those curves, with any baseline arm first."""
        self._levels = self._shared_levels()

    def level(self, curve: TestedCurve, metric: str) -> float:
        """Give the largest p with which a curve gets a verdict against its own baseline."""
        return self._levels.get((curve, metric, False), 0.0)

    def arm_level(self, curve: TestedCurve, metric: str) -> float:
        """Give the largest p with which an arm clearly differs from the baseline arm at a value."""
        return self._levels.get((curve, metric, True), 0.0)

    @property
    def curves(self) -> list[TestedCurve]:
        """List the curves of every set."""
        return [curve for _, curves in self.sets for curve in curves]

    @property
    def least_level(self) -> float:
        """The level of the tests that have least, for others that come beside them."""
        return min(self._levels.values(), default=LEVEL)

    def _curves(self, arms: list[tuple[dict[str, Key], Runs]], axis: str) -> Iterator[TestedCurve]:
        results = self.results
        arms = sorted(arms, key=lambda arm: str(arm[0].get(results.arm or "")) != results.baseline_arm)
        if _own_rows_ran_out(arms, axis, results):
            arms[0] = arms[0][0], replace(arms[0][1], ran_out=True)
        baseline_arm = arms[0][1] if len(arms) > 1 else None
        expect_loss = results.vocabulary.axis(axis).expects == "loss" and baseline_arm is None
        for keys, runs in arms:
            bootstrap = self.bootstraps.get(str(keys.get("test_set")))
            fixed = bool(bootstrap and _seeds_are_alike(runs, bootstrap.predictions, results))
            tests = {metric: CurveTest(runs, metric, results, bootstrap, fixed) for metric in results.metrics}
            cells = {
                metric: summarise(
                    runs, metric, baseline_arm, expect_loss != (results.sign(metric) < 0), bootstrap, fixed
                )
                for metric in results.metrics
            }
            yield TestedCurve(keys, axis, runs, baseline_arm, tests, cells)

    def _shared_levels(self) -> dict[tuple[TestedCurve, str, bool], float]:
        found = list(self._hypotheses())
        levels = share_level([p / share for _, p, share, _ in found], [is_main for *_, is_main in found])
        return {key: float(level * share) for (key, _, share, _), level in zip(found, levels, strict=True)}

    def _hypotheses(self) -> Iterator[tuple[tuple[TestedCurve, str, bool], float, float, bool]]:
        """Give each test's key, its p, the share for its seeds, and whether the finding or the advice rests on it."""
        results = self.results
        slices = results.slice_test_sets()
        for curve in self.curves:
            for metric, test in curve.tests.items():
                is_main = metric in (results.objective, results.deciding) and curve.keys.get("test_set") not in slices
                if not test.reason:  # That an arm gains from more rows is seldom the question.
                    asked = is_main and not (curve.is_arm and curve.axis == SIZE)
                    yield (curve, metric, False), test.test.p, test.look_share, asked
                if curve.is_arm and (found := [cell.p for cell in curve.cells[metric] if cell.p is not None]):
                    yield (curve, metric, True), min(found), float(look_share(test.seeds)), is_main


def _own_rows_ran_out(arms: list[tuple[dict[str, Key], Runs]], axis: str, results: Results) -> bool:
    """Tell whether the arm of an axis goes on past the last size of ordinary rows."""
    (first, own), *others = ((str(keys.get("arm")), runs.values[-1]) for keys, runs in arms)
    further = (name for name, last in others if last > own and results.vocabulary.arm(name).axis == name)
    return axis == SIZE and first == NEW and any(further)


def _seeds_are_alike(runs: Runs, predictions: Predictions, results: Results) -> bool:
    """Tell whether a curve's seeds cannot vary: by the learner's word, or as two or more of them show."""
    trials = [list(runs.trials_by_seed(place).values()) for place in range(len(runs.values))]
    if not results.fixed_rows or any(trial not in predictions.trials for own in trials for trial in own):
        return False
    return results.deterministic or all(
        len(own) > 1 and all(predictions.trials[trial].is_like(predictions.trials[own[0]]) for trial in own)
        for own in trials
    )
