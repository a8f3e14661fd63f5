"""Metrics of the probabilities, which no decision rule changes."""

import numpy as np

from study.metrics.base import TalliedMetric, ratio
from study.metrics.counting import BalancedMetric, PositiveMetric
from study.metrics.tally import Tally

LEAST_PROBABILITY = float(np.finfo(float).eps)


class AveragePrecision(PositiveMetric):
    """The area under the curve of precision against recall."""

    def scores(self, tally: Tally) -> np.ndarray:
        hits_BK, alarms_BK = tally.ranking
        recall_BK = ratio(hits_BK, hits_BK[:, :1])
        return np.sum((recall_BK - np.pad(recall_BK[:, 1:], [(0, 0), (0, 1)])) * ratio(hits_BK, hits_BK + alarms_BK), 1)


class BestThresholdF1(PositiveMetric):
    """F1 at the threshold that is best for the test rows themselves, which no real model could know."""

    title = "best-threshold F1"

    def scores(self, tally: Tally) -> np.ndarray:
        hits_BK, alarms_BK = tally.ranking
        return ratio(2 * hits_BK, hits_BK + alarms_BK + hits_BK[:, :1]).max(axis=1)


class RocAuc(BalancedMetric):
    """The chance that a row of a class outranks a row of another, averaged over the classes that the labels hold.

    A resample moves it by each row's influence, as in DeLong's method, so the rows are ranked only once.
    """

    title = "ROC AUC"

    def scores(self, tally: Tally) -> np.ndarray:
        weights, positive = tally.weights.rows, tally.prediction.positive
        counted = tally.labels[weights > 0]
        present = np.flatnonzero(counted.any(axis=0) & ~counted.all(axis=0)) if tally.several else np.unique(counted)
        if len(present) < (1 if tally.several else 2):
            return np.full(len(tally.rows_BC), 0.5)
        classes = present if positive is None else [positive]
        area, influence = 0.0, np.zeros(len(weights))
        for number in classes:
            inside = tally.labels[:, number] if tally.several else tally.labels == number
            own_area, own = _area(inside, tally.prediction.probabilities[:, number], weights)
            area, influence = area + own_area, influence + own
        return (area + tally.total(influence)) / len(classes)


def _area(inside: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> tuple[float, np.ndarray]:
    """One class's area against the rest, and how far a unit of each row's weight moves it. A tie counts half."""
    ranks = np.unique(scores, return_inverse=True)[1]
    ours, theirs = (np.bincount(ranks, weights * side) for side in (inside, ~inside))
    beaten = (theirs.cumsum() - theirs / 2) / theirs.sum()
    beating = 1 - (ours.cumsum() - ours / 2) / ours.sum()
    area = float(ours @ beaten / ours.sum())
    return area, np.where(inside, (beaten[ranks] - area) / ours.sum(), (beating[ranks] - area) / theirs.sum())


class LogLoss(TalliedMetric):
    """The mean negative natural logarithm of the probability that is given to the true class."""

    lower_is_better = True
    percent = False

    def scores(self, tally: Tally) -> np.ndarray:
        found = tally.prediction.probabilities
        if tally.several:  # Each label is a yes or a no.
            given = np.where(tally.labels, found, 1 - found)
        else:
            given = found[np.arange(len(found)), tally.labels, None]
        losses = -np.log(np.clip(given, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)).mean(axis=1)
        return ratio(tally.total(losses), tally.total())
