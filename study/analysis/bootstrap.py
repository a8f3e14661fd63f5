"""How far the differences between runs would move on another test set of the same size.

Every run is scored on the same resampled rows, as in the Multi-Bootstrap (Sellam et al. 2022).
Shapes: B resamples, R runs, V values, S seeds, C classes or contrasts.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from study.analysis.curves import Runs
from study.analysis.predictions import Predictions
from study.metrics.base import Metric
from study.metrics.kinds import MACRO_F1, METRICS, PLAIN_F1, tuned_form, usual_metrics
from study.metrics.resamples import Resamples
from study.metrics.tally import Tally, Weights

Pairs = Sequence[tuple[int, int]]
_FEWEST_TO_SPLIT = 30
"""With fewer independent rows or clusters than this, a third of them could choose nothing."""


@dataclass(frozen=True)
class RowNoise:
    """The noise that the choice of test rows gives the means of a curve, and that no number of seeds would lower."""

    covariance_VV: np.ndarray
    freedom: int

    def variances(self, weights_CV: np.ndarray) -> np.ndarray:
        """Give the variance of each weighted sum of the means."""
        return np.einsum("cv,vw,cw->c", weights_CV, self.covariance_VV, weights_CV)


class Bootstrap:
    """Scores trials on the resamples of a test set, or of a part of it. The resamples are seeded."""

    def __init__(self, predictions: Predictions, resamples: Resamples | None = None) -> None:
        self.predictions = predictions
        self._resamples = resamples or Resamples(predictions.labels, predictions.groups)
        self._scored: dict[int, dict[str, np.ndarray]] = defaultdict(dict)
        self.score = cache(self._score)
        self._class_f1: dict[int, np.ndarray] = {}
        self._rows_BC: np.ndarray | None = None

    @property
    def rows(self) -> int:
        """How many test rows it scores."""
        return int(np.count_nonzero(self._resamples.rows))

    @cached_property
    def choosing(self) -> "Bootstrap":
        """The third of the rows that chooses a recipe. No cluster is cut."""
        return Bootstrap(self.predictions, self._resamples.thirds(0))

    @cached_property
    def confirming(self) -> "Bootstrap":
        """The other two thirds, which give the recipe's gain."""
        return Bootstrap(self.predictions, self._resamples.thirds(1, 2))

    def can_split(self, runs: Runs, metric: str) -> bool:
        """Tell whether these runs can be scored on the two parts. Some metrics are stored for the whole only."""
        trials = [self.predictions.trials.get(trial) for trial in runs.trial[np.isfinite(runs.scores[metric])]]
        stored = all(trial and metric not in trial.resampled for trial in trials)
        return stored and metric in METRICS and self._resamples.freedom >= _FEWEST_TO_SPLIT

    def _score(self, trial: int, metric: str) -> float:
        """Score a trial on the rows as they are."""
        wanted = METRICS[metric]
        return float(wanted.scores(self._tally(trial, wanted.tuned, Weights(self._resamples.rows)))[0])

    def rescored(self, runs: Runs, metric: str) -> Runs:
        """Give the same runs with their scores on these rows."""
        old = zip(runs.trial.tolist(), runs.scores[metric], strict=True)
        scores = np.array([self.score(trial, metric) if np.isfinite(score) else np.nan for trial, score in old])
        return replace(runs, scores={**runs.scores, metric: scores})

    def scores(self, trial: int, metric: str) -> np.ndarray:
        """Score a trial on each resample."""
        if metric in (stored := self.predictions.trials[trial].resampled):
            return stored[metric]
        if metric not in self._scored[trial]:
            self._score_resamples(trial, METRICS[metric])
        return self._scored[trial][metric]

    def mean_scores(self, trials: Iterable[int], metric: str) -> np.ndarray:
        """Give the trials' mean on each resample."""
        return np.mean([self.scores(trial, metric) for trial in trials], axis=0)

    def noise(self, trial_R: np.ndarray, position_R: np.ndarray, seed_R: np.ndarray, metric: str) -> RowNoise | None:
        """Estimate the rows' noise for the runs of a curve. None if a run lacks predictions or a resample a score.

        What the rows do to one seed alone is already in the spread between seeds, so only runs of different seeds
        are multiplied. Each value also gets the variance of one row that changes sides. Models that agree on every
        test row may still differ on others, and so no interval has zero width.
        """
        if any(trial not in self.predictions.trials for trial in trial_R.tolist()):
            return None
        scores_RB = np.array([self.scores(trial, metric) for trial in trial_R.tolist()])
        if not np.isfinite(scores_RB).all():
            return None
        at_VR = (np.unique(position_R)[:, None] == position_R).astype(float)
        covariance_RR, other_seed_RR = np.cov(scores_RB, bias=True), seed_R[:, None] != seed_R
        pairs_VV, runs_V = at_VR @ other_seed_RR @ at_VR.T, at_VR.sum(axis=1)
        shared_VV = np.where(
            pairs_VV > 0,
            at_VR @ (covariance_RR * other_seed_RR) @ at_VR.T / np.maximum(pairs_VV, 1),
            at_VR @ covariance_RR @ at_VR.T / np.outer(runs_V, runs_V),
        )
        centre_VV = np.eye(len(at_VR)) - 1 / len(at_VR)  # What moves all values alike cancels in every difference.
        sizes, directions = np.linalg.eigh(centre_VV @ shared_VV @ centre_VV)
        floor_VV = np.eye(len(at_VR)) * self._one_row(metric) ** 2
        return RowNoise((directions * sizes.clip(0)) @ directions.T + floor_VV, self._resamples.freedom)

    def class_variances(self, pairs: Pairs) -> np.ndarray:
        """For each class, give the variance that the rows give the change in its F1, and that all seeds share."""
        for trial in {trial for pair in pairs for trial in pair} - self._class_f1.keys():
            self._score_resamples(trial, tuned_form(MACRO_F1) if self.predictions.tuned else MACRO_F1)
        changes_SBC = np.array([self._class_f1[after] - self._class_f1[before] for before, after in pairs])
        total, each, seeds = changes_SBC.mean(axis=0).var(axis=0), changes_SBC.var(axis=1).mean(axis=0), len(pairs)
        return np.maximum(0, seeds * total - each) / (seeds - 1)

    def _one_row(self, metric: str) -> float:
        """About how far one row moves the score."""
        labels = self.predictions.labels
        counted = METRICS[metric].rows_counted(labels.counts(), labels.positive) if metric in METRICS else None
        return 1 / max(1.0, counted * self.rows / len(labels.numbers) if counted else self.rows)

    def _score_resamples(self, trial: int, wanted: Metric) -> None:
        """Score a trial by one metric, and by the others that are nearly always asked for and share its totals."""
        labels, stored = self.predictions.labels, self.predictions.trials[trial]
        tally = self._tally(trial, wanted.tuned, self._resamples)
        if self._rows_BC is None:
            self._rows_BC = tally.rows_BC
        tally.rows_BC = self._rows_BC
        usual = usual_metrics(labels.positive is not None, labels.several)
        one_rule = np.array_equal(stored.given(tuned=True), stored.given())
        metrics = usual if wanted in usual else [wanted]
        if one_rule and wanted in usual:
            metrics = [*usual, *map(tuned_form, usual)]
        self._scored[trial] |= {each.name: each.scores(tally) for each in dict.fromkeys(metrics)}
        if labels.positive is None and (one_rule or wanted.tuned == self.predictions.tuned):
            self._class_f1[trial] = PLAIN_F1.by_class(tally).astype(np.float32)

    def _tally(self, trial: int, tuned: bool, weights: Weights) -> Tally:
        labels = self.predictions.labels
        return Tally(labels.numbers, self.predictions.trials[trial].restored(labels, tuned), weights)
