"""Each purchase's gain over the starting set, with what the seeds and the test rows leave open.

Shapes: D draws, V cells (the starting set, then each purchase's sizes), G numbers of rows.
"""

import numpy as np

from study.analysis import no_verdict
from study.analysis.bootstrap import Bootstrap
from study.analysis.classes import ByClass, by_class
from study.analysis.design import design_of
from study.analysis.growth import DRAWS, GainCurves
from study.analysis.purchases import GrowthExperiment
from study.analysis.results import Results
from study.errors import InputError

ALL = slice(None)


class ArmGains:
    """Draws of each purchase's gain, which are seeded. A purchase is known by its place in the experiment."""

    def __init__(self, experiment: GrowthExperiment, results: Results) -> None:
        self._experiment, self._metric, new = experiment, results.objective, experiment.purchases[0].curve.runs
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
        self.start_score = float(design.means_VR[0] @ scores_R)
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

    def best(self, place: int, rows_G: np.ndarray) -> np.ndarray:
        """Estimate the gain. At a size that was tried, that is the mean gain there."""
        return self.draws(place, rows_G, seeds=False, rows=None).mean(axis=0)

    def by_class(self, place: int, rows: float) -> ByClass | None:
        """Find the change for each class, at the size tried that is nearest to so many rows."""
        cell = self._own[place][np.abs(self._experiment.purchases[place].rows - rows).argmin()]
        if not (self._bootstrap and self._bootstrap.predictions.labels.positive is None):
            return None
        before, after = (runs.trials_by_seed(position) for runs, position in (self._cells[0], self._cells[cell]))
        size = float(self._cells[cell][0].values[self._cells[cell][1]])
        pairs = self._bootstrap.predictions.paired(before, after)
        return by_class(self._bootstrap, {size: pairs}, size) if pairs else None

    def _of_rows(self, runs: slice) -> np.ndarray:
        assert self._bootstrap
        means_DV = np.column_stack(
            [self._bootstrap.mean_scores(own[runs] or own, self._metric) for own in self._trials]
        )
        return self._sign * (means_DV - means_DV.mean(axis=0))
