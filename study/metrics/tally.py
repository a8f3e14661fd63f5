"""The weighted totals that metrics are computed from. Shapes: B weightings, C classes, K thresholds."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from study.metrics.prediction import Prediction

_ABOVE_HALF = np.nextafter(0.5, 1)
EVERY_ROW = slice(None)


class Weights:
    """One weight for each row. `Resamples` has the same methods for many weightings at once."""

    most_thresholds: int | None = None
    """The most thresholds at which a ranking is counted. None counts it exactly."""

    def __init__(self, rows: np.ndarray) -> None:
        self.rows = np.asarray(rows, float)

    def __iter__(self) -> Iterator[np.ndarray]:
        yield self.rows

    def totals(
        self, bins: np.ndarray, size: int, values: np.ndarray | float = 1.0, rows: np.ndarray | slice = EVERY_ROW
    ) -> np.ndarray:
        """For each weighting and each of `size` bins, the weighted sum of the values of the rows in that bin.

        `rows` says whose each of `bins` is, where a row may be in several bins or in none.
        """
        return np.bincount(bins, self.rows[rows] * values, size)[None]


class Tally:
    """One prediction counted against the labels. Each total is computed once, for all the metrics that use it.

    With several labels a row, the labels and the prediction are Boolean matrices, and a row counts in each class.
    """

    def __init__(self, labels: np.ndarray, prediction: Prediction, weights: Weights) -> None:
        self.labels, self.prediction, self.weights = labels, prediction, weights
        self._classes = len(prediction.classes)
        self.several = labels.ndim == 2
        assert labels.shape == prediction.predicted.shape, "The rule was made for another kind of labels."

    def total(self, values: np.ndarray | float = 1.0) -> np.ndarray:
        """The weighted sum of the rows' values, in which each row counts once."""
        if self.several:
            return self.weights.totals(np.zeros(len(self.labels), int), 1, values)[:, 0]
        return self.weights.totals(self.labels, self._classes, values).sum(axis=1)

    def _counted(self, given: np.ndarray) -> np.ndarray:
        if not self.several:
            return self.weights.totals(given, self._classes)
        rows, classes = np.nonzero(given)
        return self.weights.totals(classes, self._classes, rows=rows)

    @cached_property
    def rows_BC(self) -> np.ndarray:
        """The rows that belong to each class."""
        return self._counted(self.labels)

    @cached_property
    def hits_BC(self) -> np.ndarray:
        """The rows of each class that are predicted rightly."""
        if self.several:
            return self._counted(self.labels & self.prediction.predicted)
        return self.weights.totals(self.labels, self._classes, self.labels == self.prediction.predicted)

    @cached_property
    def predicted_BC(self) -> np.ndarray:
        """The rows that are given each class, rightly or not."""
        return self._counted(self.prediction.predicted)

    @cached_property
    def ranking(self) -> tuple[np.ndarray, np.ndarray]:
        """The positives and the negatives that reach each threshold. Thresholds rise, and all rows reach the first."""
        positive = self.labels == self.prediction.positive
        scores = self.prediction.probabilities[:, self.prediction.positive]
        # Between two positives a lower threshold only adds false alarms, so the positives' scores are the ones to try.
        tried = np.sort(scores[positive])
        if most := self.weights.most_thresholds:
            tried = tried[np.linspace(0, len(tried) - 1, min(len(tried), most)).astype(int)]
        thresholds = np.unique(np.append(tried, [_ABOVE_HALF, -np.inf]))
        bins = np.searchsorted(thresholds, scores, side="right") - 1 + len(thresholds) * ~positive
        counts_B2K = self.weights.totals(bins, 2 * len(thresholds)).reshape(-1, 2, len(thresholds))
        reached_B2K = counts_B2K[..., ::-1].cumsum(axis=2)[..., ::-1]
        return reached_B2K[:, 0], reached_B2K[:, 1]
