"""How far a change between two values would move on another test set of the same size and class mix.

Every run is scored on the same resampled rows, as in the Multi-Bootstrap (Sellam et al. 2022).
Shapes: B resamples, S seeds, C classes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from scipy.special import stdtr, stdtrit

from study.analysis.predictions import Predictions
from study.metrics.kinds import METRICS, PLAIN_F1, usual_metrics
from study.metrics.resamples import Resamples
from study.metrics.tally import Tally

Pairs = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class RowNoise:
    """What the choice of test rows does to a change that is averaged over seeds."""

    margin: float
    """Half the width of a 95% interval from the rows alone."""
    shared: float
    """The deviation that all seeds have in common, and that no number of them would lower."""


class Bootstrap:
    """Scores trials on the resamples of one test set. The same predictions always give the same numbers."""

    def __init__(self, predictions: Predictions) -> None:
        self.predictions, self._resamples = predictions, Resamples(predictions.labels, predictions.groups)
        self._quantile = float(stdtrit(self._resamples.freedom, 0.975))
        self._scored: dict[int, dict[str, np.ndarray]] = defaultdict(dict)
        self._class_f1 = cache(lambda trial: PLAIN_F1.by_class(self._tally(trial, predictions.tuned)))

    def scores(self, trial: int, metric: str) -> np.ndarray:
        """A trial's score on each resample."""
        if metric in (stored := self.predictions.trials[trial].resampled):
            return stored[metric]
        if metric not in (scored := self._scored[trial]):
            # The usual metrics are nearly always asked for together, and they share a tally.
            wanted, usual = METRICS[metric], usual_metrics(self.predictions.labels.positive is not None)
            tally = self._tally(trial, wanted.tuned)
            scored |= {each.name: each.scores(tally) for each in (usual if wanted in usual else [wanted])}
        return scored[metric]

    def mean_scores(self, trials: Iterable[int], metric: str) -> np.ndarray:
        """The trials' mean on each resample."""
        return np.mean([self.scores(trial, metric) for trial in trials], axis=0)

    def noise(self, pairs: Pairs, metric: str) -> RowNoise | None:
        """For trials paired by seed. None with fewer than two seeds, or where a resample has no score."""
        if len(pairs) < 2:
            return None
        total, shared = _variances(pairs, partial(self.scores, metric=metric))
        return RowNoise(self._quantile * float(np.sqrt(total)), float(np.sqrt(shared))) if np.isfinite(total) else None

    def class_variances(self, pairs: Pairs) -> np.ndarray:
        """For each class, the variance that the rows give the change in its F1, and that all seeds share."""
        return _variances(pairs, self._class_f1)[1]

    def p_value(self, change: float, noise: RowNoise) -> float:
        """Two-sided, for a change whose only noise is the rows'."""
        if not noise.margin:
            return 1.0
        return float(2 * stdtr(self._resamples.freedom, -abs(change) * self._quantile / noise.margin))

    def _tally(self, trial: int, tuned: bool) -> Tally:
        labels = self.predictions.labels
        return Tally(labels.numbers, self.predictions.trials[trial].restored(labels, tuned), self._resamples)


def _variances(pairs: Pairs, scores: Callable[[int], np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The variance of the mean change over two or more seeds, and the part of it that they share."""
    changes_SB = np.array([scores(after) - scores(before) for before, after in pairs])
    total, each, seeds = changes_SB.mean(axis=0).var(axis=0), changes_SB.var(axis=1).mean(axis=0), len(pairs)
    return total, np.maximum(0, seeds * total - each) / (seeds - 1)
