"""One trial's prediction for a test set, in the compact form that a study keeps."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from study.metrics.decision import DecisionRule, Evidence
from study.metrics.prediction import Prediction
from study.samples import Labels

_SUREST = 40
Given = Any
"""A class number for each row, or a sparse Boolean matrix."""


@dataclass(frozen=True, eq=False)
class StoredPrediction:
    """All that is needed to score a trial again on resampled rows. Log-odds take two bytes each.

    With several labels a row, only the labels that are given are kept, in sparse matrices. The size then does not grow
    with the number of labels, and the metrics that need every probability are among those in `resampled`.
    """

    log_odds: np.ndarray
    """Of the positive class, or else of the likeliest one."""
    predicted: Given
    """Each row's class under the plain rule."""
    tuned: Given | None = None
    """The same under the tuned rule. None for a trial that ran without one."""
    class_log_odds: np.ndarray | Callable[[], np.ndarray] | None = None
    """With no positive class, a column for each class, or a function that reads them."""
    resampled: Mapping[str, np.ndarray] = field(default_factory=dict)
    """A user's metrics on each resample, since a report runs none of a user's code."""

    @classmethod
    def of(
        cls, rows: Evidence, rule: DecisionRule | None = None, resampled: Mapping[str, np.ndarray] | None = None
    ) -> "StoredPrediction":
        probabilities, positive = rows.probabilities, rows.labels.positive
        rules = DecisionRule.plain(rows.labels), rule or DecisionRule.plain(rows.labels)
        if rows.labels.several:
            from scipy import sparse

            plain, tuned = (sparse.csr_array(each.predict(probabilities)) for each in rules)
            return cls(_log_odds(probabilities.max(axis=1)), plain, tuned, None, resampled or {})
        plain, tuned = (each.predict(probabilities).astype(np.int16) for each in rules)
        if positive is not None:
            return cls(_log_odds(probabilities[:, positive]), plain, tuned, None, resampled or {})
        return cls(_log_odds(probabilities.max(axis=1)), plain, tuned, _log_odds(probabilities), resampled or {})

    @property
    def probability(self) -> np.ndarray:
        """What `log_odds` stand for."""
        return _probability(self.log_odds)

    def is_like(self, other: "StoredPrediction") -> bool:
        """Whether two trials predicted the same."""
        return np.array_equal(self.log_odds, other.log_odds) and np.array_equal(self.given(), other.given())

    def given(self, tuned: bool = False) -> np.ndarray:
        """The rows' labels under the plain or the tuned rule, in the form of `Labels.numbers`."""
        found = self.tuned if tuned and self.tuned is not None else self.predicted
        return found.toarray() if found.ndim == 2 else found

    def restored(self, labels: Labels, tuned: bool = False) -> Prediction:
        """Rebuild the prediction in the form that a metric takes, under the plain or the tuned rule."""

        def probabilities() -> np.ndarray:
            if labels.positive is not None:
                return labels.columns(self.probability)
            columns = self.class_log_odds() if callable(self.class_log_odds) else self.class_log_odds
            assert columns is not None, "Trials that lack the columns have no score that needs them."
            return _probability(columns)

        return Prediction(probabilities, self.given(tuned), labels.classes, labels.positive)


def _log_odds(probabilities: np.ndarray) -> np.ndarray:
    """Give log-odds that are above 0 exactly where the probability is above 0.5."""
    with np.errstate(divide="ignore"):
        exact = np.log(probabilities) - np.log1p(-probabilities)
    rounded = np.clip(exact, -_SUREST, _SUREST).astype(np.float16)
    return np.where(probabilities > 0.5, np.maximum(rounded, np.finfo(np.float16).smallest_subnormal), rounded)


def _probability(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-log_odds.astype(float)))
