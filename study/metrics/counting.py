"""Metrics of the predicted classes alone."""

from abc import abstractmethod

import numpy as np

from study.metrics.base import TalliedMetric, ratio
from study.metrics.tally import Tally


class PositiveMetric(TalliedMetric):
    """A metric of the positive class."""

    needs_positive = True

    def rows_counted(self, class_rows: np.ndarray, positive: int | None) -> float:
        return float(2 * class_rows[positive])


class _ClassMetric(PositiveMetric):
    """A metric that each class has, taken of the positive one."""

    @abstractmethod
    def by_class(self, tally: Tally) -> np.ndarray:
        """A column for each class."""

    def scores(self, tally: Tally) -> np.ndarray:
        return self.by_class(tally)[:, tally.prediction.positive]


class Precision(_ClassMetric):
    """The share of a class's predictions that are right."""

    def by_class(self, tally: Tally) -> np.ndarray:
        return ratio(tally.hits_BC, tally.predicted_BC)


class Recall(_ClassMetric):
    """The share of a class's rows that the model finds."""

    def by_class(self, tally: Tally) -> np.ndarray:
        return ratio(tally.hits_BC, tally.rows_BC)


class F1(_ClassMetric):
    """The harmonic mean of precision and recall."""

    title = "F1"
    tunable = True

    def by_class(self, tally: Tally) -> np.ndarray:
        return ratio(2 * tally.hits_BC, tally.rows_BC + tally.predicted_BC)


class BalancedMetric(TalliedMetric):
    """A metric in which a small class counts as much as a large one."""

    def rows_counted(self, class_rows: np.ndarray, positive: int | None) -> float:
        present = class_rows[class_rows > 0]
        return float(len(present) ** 2 / np.sum(1 / present))


class Macro(BalancedMetric):
    """The mean of a metric over the classes that the labels hold."""

    def __init__(self, metric: _ClassMetric, title: str) -> None:
        self._metric, self.name, self.title, self.tunable = metric, f"macro_{metric.name}", title, metric.tunable
        self.meaning = f"The mean of each class's {metric.title}, so that a small class counts as much as a large one."

    def scores(self, tally: Tally) -> np.ndarray:
        present_BC = tally.rows_BC > 0
        return ratio((self._metric.by_class(tally) * present_BC).sum(axis=1), present_BC.sum(axis=1))


class Accuracy(TalliedMetric):
    """The share of rows that are predicted rightly."""

    tunable = True

    def scores(self, tally: Tally) -> np.ndarray:
        if tally.several:
            return ratio(tally.total((tally.labels == tally.prediction.predicted).all(axis=1)), tally.total())
        return ratio(tally.hits_BC.sum(axis=1), tally.rows_BC.sum(axis=1))


class MicroF1(TalliedMetric):
    """F1 over all the labels together, so that a common label counts for more than a rare one."""

    name, title = "micro_f1", "micro-F1"
    tunable = needs_several = True

    def scores(self, tally: Tally) -> np.ndarray:
        return ratio(2 * tally.hits_BC.sum(axis=1), (tally.rows_BC + tally.predicted_BC).sum(axis=1))


class Mcc(BalancedMetric):
    """Matthews' correlation between the true and the predicted classes, from -1 to 1."""

    title = "Matthews correlation"
    tunable = needs_one = True

    def scores(self, tally: Tally) -> np.ndarray:
        true_BC, given_BC = (ratio(own, own.sum(axis=1, keepdims=True)) for own in (tally.rows_BC, tally.predicted_BC))
        covariance = Accuracy().scores(tally) - (true_BC * given_BC).sum(axis=1)
        spreads = (true_BC * (1 - true_BC)).sum(axis=1) * (given_BC * (1 - given_BC)).sum(axis=1)
        return ratio(covariance, np.sqrt(spreads))


class Tuned(TalliedMetric):
    """Another metric, under the tuned decision rule."""

    tuned = True

    def __init__(self, plain: TalliedMetric) -> None:
        self.plain, self.name, self.title = plain, f"tuned_{plain.name}", f"tuned {plain.title}"
        self.needs_positive, self.needs_several = plain.needs_positive, plain.needs_several
        self.meaning = (
            f"The {plain.title} under a decision rule, such as a threshold, that is tuned without the test rows."
        )

    def scores(self, tally: Tally) -> np.ndarray:
        return self.plain.scores(tally)

    def rows_counted(self, class_rows: np.ndarray, positive: int | None) -> float:
        return self.plain.rows_counted(class_rows, positive)
