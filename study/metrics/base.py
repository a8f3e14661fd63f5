"""What the rest of the code asks of a metric."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from study.metrics.prediction import Prediction
from study.metrics.tally import Tally, Weights


@dataclass(frozen=True)
class MetricInfo:
    """What a report needs to know of a metric. It is stored with a study, so a report needs none of a user's code."""

    name: str
    title: str
    lower_is_better: bool = False
    percent: bool = True
    tuned: bool = False
    meaning: str = ""


class Metric(ABC):
    """A score from labels, predictions and row weights.

    A subclass defines `score`, and may set the attributes below. A search space names it as `module:Class`, as its
    `objective` or among its `metrics`.

    Example:
        >>> class ErrorRate(study.Metric):
        ...     title = "error rate"
        ...     lower_is_better = True
        ...
        ...     def score(self, labels, prediction, weights):
        ...         return np.average(prediction.predicted != labels, weights=weights)
    """

    name: str = ""
    """Its column in tables. By default the class's name in snake case."""
    title: str = ""
    """What a sentence calls it. By default its name, with spaces."""
    meaning: str = ""
    """One sentence that explains it to a reader. By default the first line of the class's docstring."""
    lower_is_better: bool = False
    percent: bool = True
    """Whether it is a fraction of 1, which reports show in percent."""
    needs_positive: bool = False
    """Whether it applies only where there is a positive class."""
    needs_one: bool = False
    """Whether it applies only where each row has one label."""
    needs_several: bool = False
    """Whether it applies only where a row may have several."""
    tuned: bool = False
    """Whether `prediction.predicted` follows the tuned decision rule, and not the highest probability. As the
    objective it is then what the rule is tuned for, and should read no probabilities."""
    tunable: bool = False
    """Whether the rule is tuned for it as the objective, though it is itself scored under the plain rule."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.name = vars(cls).get("name") or re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()
        cls.title = vars(cls).get("title") or cls.name.replace("_", " ")
        cls.meaning = vars(cls).get("meaning") or (cls.__doc__ or "").strip().partition("\n")[0]

    @abstractmethod
    def score(self, labels: np.ndarray, prediction: Prediction, weights: np.ndarray) -> float:
        """Score one model.

        Args:
            labels: Each row's true class, as its place in `prediction.classes`. With several labels a row, this and
                `prediction.predicted` are Boolean matrices, with a column for each class.
            prediction: The model's `probabilities` and `predicted` classes for those rows.
            weights: How many times each row counts. Resampling the rows changes only these.
        """

    def scores(self, tally: Tally) -> np.ndarray:
        """The score under each of a tally's weightings."""
        return np.array([self.score(tally.labels, tally.prediction, weights) for weights in tally.weights], float)

    def applies(self, has_positive: bool, several: bool) -> bool:
        """Whether it can score labels of this kind."""
        return (has_positive or not self.needs_positive) and not (self.needs_one if several else self.needs_several)

    def rows_counted(self, class_rows: np.ndarray, positive: int | None) -> float:
        """Count the test rows that the score really rests on. One row moves the score by about one over this number."""
        return float(class_rows.sum())

    @property
    def sign(self) -> int:
        """1 where a rise is a gain, and -1 where a fall is."""
        return -1 if self.lower_is_better else 1

    @property
    def info(self) -> MetricInfo:
        """Give the metric's words for a reader, and whether lower is better."""
        return MetricInfo(
            self.name, self.title, bool(self.lower_is_better), bool(self.percent), bool(self.tuned), self.meaning
        )


class TalliedMetric(Metric):
    """A metric written in weighted totals, so that one formula scores a thousand resamples at once."""

    def score(self, labels: np.ndarray, prediction: Prediction, weights: np.ndarray) -> float:
        return float(self.scores(Tally(labels, prediction, Weights(weights)))[0])

    @abstractmethod
    def scores(self, tally: Tally) -> np.ndarray: ...


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """Divide, giving 0 where the score is undefined."""
    return above / np.where(below > 0, below, np.inf)
