"""One curve's scores on one metric, made ready to be tested and fitted. Scores are signed so that more is better."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from study.analysis import no_verdict
from study.analysis.bootstrap import Bootstrap, RowNoise
from study.analysis.change import Change, change_between
from study.analysis.curves import Runs
from study.analysis.design import Design, design_of
from study.analysis.levels import LEVEL, look_share
from study.analysis.results import Results
from study.analysis.sequential import gains_by_seed, judge_in_sequence
from study.analysis.verdict import Test, changes_from_baseline, judge


@dataclass(frozen=True, eq=False)
class CurveTest:
    """The test of a curve against its lowest value, over its seeds and, given a bootstrap, its test rows."""

    runs: Runs
    metric: str
    results: Results
    bootstrap: Bootstrap | None = None
    fixed: bool = False
    """Whether every seed gives the same predictions, so that the test rows are the only noise."""

    @cached_property
    def values(self) -> np.ndarray:
        """The values that have a score."""
        return self.runs.values[np.unique(self.runs.position[self._order])]

    @cached_property
    def design(self) -> Design:
        """Describe which values and seeds have a score."""
        return design_of(self.runs.position[self._order], self.runs.seed[self._order], self.runs.adaptive)

    @cached_property
    def scores(self) -> np.ndarray:
        """Give the runs' scores, in the order of the design."""
        return self._signed.scores[self.metric][self._order]

    @cached_property
    def rows(self) -> RowNoise | None:
        """Give the noise that comes from the test rows, or None if no predictions are stored."""
        if self.bootstrap is None:
            return None
        runs, order = self.runs, self._order
        return self.bootstrap.noise(runs.trial[order], runs.position[order], runs.seed[order], self.metric)

    @cached_property
    def seeds(self) -> int:
        """The most that any value has."""
        return int(np.bincount(self.runs.position[self._order]).max(initial=0))

    @cached_property
    def look_share(self) -> float:
        """The part of the curve's level that this number of seeds may spend. An adaptive test has its own looks."""
        return 1.0 if self.fixed or self.runs.adaptive else float(look_share(self.seeds))

    @cached_property
    def reason(self) -> str | None:
        """Why the curve cannot be tested."""
        runs, results = self.runs, self.results
        found = no_verdict.too_little(runs, self.metric)
        found = found or no_verdict.not_learning(runs, results.full_score, len(results.classes))
        if found or self.step:
            return found
        return no_verdict.no_noise(self.design, self.scores)

    @cached_property
    def step(self) -> Change | None:
        """For a curve of two values, the change from one to the other."""
        if len(self.values) != 2:
            return None
        last = int(self.runs.position[self._order[-1]])
        change = change_between((self.runs, 0), (self.runs, last), self.metric, self.bootstrap, self.fixed)
        return change and change.signed(self.results.sign(self.metric))

    @cached_property
    def test(self) -> Test:
        """The p-values of this curve by itself, by the test that suits the way in which its runs were chosen."""
        if not self.runs.adaptive:
            return self._as_grid()
        found = judge_in_sequence(gains_by_seed(self._signed, self.metric))
        if found.p > LEVEL or self.rows is None:
            return found
        # Seeds that are added for ever will find the luck of the test rows, so the change must also stand out from it.
        with_rows = self._as_grid().scaled(1 / float(look_share(self.seeds)))
        return Test(max(found.p_gain, with_rows.p_gain), max(found.p_harm, with_rows.p_harm))

    def change_at(self, value: float) -> Change:
        """Give the gain at one of the values that have a score."""
        place = self.values.tolist().index(value)
        return self.step or changes_from_baseline(self.design, self.scores, self.rows)[place - 1]

    def _as_grid(self) -> Test:
        if step := self.step:
            return Test(step.p, 1.0) if step.best > 0 else Test(1.0, step.p)
        return judge(self.design, self.scores, self.rows)

    @cached_property
    def _signed(self) -> Runs:
        scores = self.results.sign(self.metric) * self.runs.scores[self.metric]
        return replace(self.runs, scores={**self.runs.scores, self.metric: scores})

    @cached_property
    def _order(self) -> np.ndarray:
        """The runs that have a score, in an order that ignores the table's."""
        order = np.lexsort((self.runs.seed, self.runs.position))
        return order[np.isfinite(self.runs.scores[self.metric][order])]
