"""Each arm's gain over the set that it grew, with what the seeds and the test rows leave open.

Shapes: D draws, V cells (the starting set, then each purchase's sizes), G numbers of rows.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from study.analysis import no_verdict
from study.analysis.bootstrap import Bootstrap
from study.analysis.design import design_of
from study.analysis.growth import DRAWS, GainCurves
from study.analysis.purchases import GrowthExperiment
from study.analysis.results import Results
from study.analysis.windows import Estimate
from study.curation.set_size import ERRORS_TO_FIND
from study.errors import InputError

ALL = slice(None)
_MOST_SEEDS = 200


@dataclass(frozen=True)
class CloseCall:
    """What it would take to settle a lead that is not clear."""

    target: float
    """The lead worth settling: the one seen, and at least half the tolerated loss."""
    seeds: int | None
    """About how many in all would find it; None if they would not."""
    by_rows: bool
    """Whether the test set alone is too small for it."""
    by_shape: bool
    """Whether the sizes that the spend buys must be tried too."""


class ArmGains:
    """Draws of each purchase's gain, which are seeded. A purchase is known by its place in the experiment."""

    def __init__(self, experiment: GrowthExperiment, results: Results) -> None:
        self.purchases, self.keys, self.rows = experiment.purchases, experiment.curve_set.keys, round(experiment.start)
        self._metric, new = results.objective, experiment.purchases[0].curve.runs
        self._sign = results.sign(results.objective)
        self._cells = [(new, new.values.tolist().index(experiment.start))]
        self._own = []
        for each in experiment.purchases:
            self._own.append(len(self._cells) + np.arange(len(each.rows)))
            self._cells += [(each.curve.runs, int(position)) for position in each.positions]
        scores = [sorted(runs.by_seed(self._metric, position).items()) for runs, position in self._cells]
        cell_R, seed_R, scores_R = map(
            np.array, zip(*((v, *run) for v, own in enumerate(scores) for run in own), strict=True)
        )
        design, rng = design_of(cell_R, seed_R), np.random.default_rng(0)
        reasons = [
            no_verdict.not_learning(each.curve.runs, results.full_score, len(results.classes))
            for each in experiment.purchases
        ]
        if all(reasons) or design.freedom == 0:
            raise InputError(f"These runs give no budget: {reasons[0] or no_verdict.no_noise(design, scores_R)}.")
        self.seeds = min(map(len, scores))
        self.score = float(design.means_VR[0] @ scores_R)
        self._means_V, covariance_VV = self._sign * design.means_VR @ scores_R, design.covariance(scores_R)
        normal_DV = rng.multivariate_normal(np.zeros(len(scores)), covariance_VV, DRAWS)
        self._of_seeds_DV = normal_DV / np.sqrt(rng.chisquare(design.t_freedom, (DRAWS, 1)) / design.t_freedom)
        predictions = results.predictions.get(str(experiment.curve_set.keys.get("test_set")))
        self._bootstrap = Bootstrap(predictions) if predictions else None
        self._trials = [[trial for _, trial in sorted(runs.trials_by_seed(at).items())] for runs, at in self._cells]
        self.with_rows = bool(predictions and all(t in predictions.trials for own in self._trials for t in own))
        """Whether the luck of the test rows is known, which takes every run's predictions."""
        self._growths = [
            GainCurves(
                experiment.start,
                each.rows,
                self._means_V[own] - self._means_V[0],
                (normal_DV[:, own] - normal_DV[:, :1]).std(axis=0),
                rng,
            )
            for each, own in zip(experiment.purchases, self._own, strict=True)
        ]

    def draws(self, place: int, rows_G: np.ndarray, *, seeds: bool = True, rows: slice | None = ALL) -> np.ndarray:
        """Draw gains, with the noise of the seeds if `seeds`, and with that of the test rows in the runs `rows`."""
        means_DV = self._means_V + seeds * self._of_seeds_DV + (self._of_rows(rows) if rows and self.with_rows else 0)
        return self._growths[place].at(rows_G, means_DV[:, self._own[place]] - means_DV[:, :1])

    def outcomes(self, place: int, rows_G: np.ndarray) -> np.ndarray:
        """Draw the gains that intervals are to hold. Of a set that the user does not own, those are the averages."""
        return self.draws(place, rows_G)

    def best(self, place: int, rows_G: np.ndarray) -> np.ndarray:
        """Estimate the gain. At a size that was tried, that is the mean gain there."""
        return self.draws(place, rows_G, seeds=False, rows=None).mean(axis=0)

    def close_call(self, gap: Estimate, rows: Mapping[int, int], least: float) -> CloseCall:
        """Find what would settle the lead of one purchase over another. `rows` has the two, by their places."""

        def lead_D(**noise: Any) -> np.ndarray:
            ours, theirs = (self.draws(place, np.array([count]), **noise) for place, count in rows.items())
            return (ours - theirs)[:, 0]

        of_shape_D, target = lead_D(seeds=False, rows=None), max(gap.best, least)
        of_seeds = _deviation(lead_D(rows=None) - of_shape_D)
        # What two halves of the seeds share of the rows' luck is what no number of seeds would lower.
        halves = [lead_D(seeds=False, rows=slice(start, None, 2)) - of_shape_D for start in (0, 1)]
        room = (target / ERRORS_TO_FIND) ** 2 - max(np.cov(halves)[0, 1], 0)
        seeds = max(self.seeds + 1, math.ceil(self.seeds * of_seeds**2 / room)) if room > 0 else math.inf
        by_shape = ERRORS_TO_FIND * _deviation(of_shape_D) > target / 2
        return CloseCall(target, int(seeds) if seeds <= _MOST_SEEDS else None, room <= 0, by_shape)

    def _of_rows(self, runs: slice) -> np.ndarray:
        assert self._bootstrap
        means_DV = np.column_stack(
            [self._bootstrap.mean_scores(own[runs] or own, self._metric) for own in self._trials]
        )
        return self._sign * (means_DV - means_DV.mean(axis=0))


def _deviation(draws_D: np.ndarray) -> float:
    """Give the standard deviation of a normal distribution with the same 95% interval."""
    return float(np.ptp(np.quantile(draws_D, [0.025, 0.975])) / 3.92)
