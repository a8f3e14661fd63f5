"""Scores from labels and predicted probabilities: of the positive class, or with a column for each class."""

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray

from study.errors import InputError
from study.samples import label_values

METRICS = ("precision", "recall", "f1", "accuracy", "average_precision")
CLASS_METRICS = ("macro_f1", "accuracy", "macro_precision", "macro_recall")
DIAGNOSTICS = ("best_threshold_f1",)
"""Test scores that look at the test labels to be computed, and so can never choose anything."""
THRESHOLD = 0.5
_SUREST = 40


def score(labels: ArrayLike, probabilities: ArrayLike) -> dict[str, float]:
    """Every metric, as a fraction. One that is undefined, such as precision with no positive prediction, is 0.

    Args:
        labels: True for the positive class. For all classes, a table's `label` column, or each row's class number.
        probabilities: Of the positive class, which is predicted above 0.5. For all classes, a column for each, of
            which the highest is predicted. The macro averages are over the classes that `labels` holds.

    Example:
        >>> study.score([True, False], [0.9, 0.2])["f1"]
        1.0
    """
    from sklearn.metrics import average_precision_score, precision_recall_fscore_support

    if np.ndim(probabilities) == 2:
        truth, predicted = _numbers(labels, np.shape(probabilities)[1]), np.argmax(probabilities, axis=1)
        options = {"labels": np.unique(truth), "average": "macro", "zero_division": 0}
        precision, recall, f1, _ = precision_recall_fscore_support(truth, predicted, **options)
        return dict(zip(CLASS_METRICS, map(float, (f1, np.mean(truth == predicted), precision, recall)), strict=True))
    if np.asarray(labels).dtype.kind not in "biuf" and not all(label in (0, 1) for label in np.asarray(labels)):
        raise InputError("Named labels need a column of probabilities for each class.")
    truth, predicted = np.asarray(labels, dtype=bool), np.asarray(probabilities) > THRESHOLD
    precision, recall, f1, _ = precision_recall_fscore_support(truth, predicted, average="binary", zero_division=0)
    average_precision = average_precision_score(truth, probabilities) if truth.any() else 0
    values = precision, recall, f1, np.mean(truth == predicted), average_precision
    return dict(zip(METRICS, map(float, values), strict=True))


def objective_score(labels: ArrayLike, probabilities: ArrayLike, objective: str) -> float:
    """The one metric that a fit is judged by."""
    if objective not in (scores := score(labels, probabilities)):
        raise InputError(
            f"These labels have no {objective}. Choose from {', '.join(scores)}, or label with True and False."
        )
    return scores[objective]


def _numbers(labels: ArrayLike, classes: int) -> np.ndarray:
    numbers = label_values(labels) if isinstance(labels, pa.Array | pa.ChunkedArray) else np.asarray(labels)
    if numbers.dtype.kind not in "biu" or not ((numbers >= 0) & (numbers < classes)).all():
        raise InputError(f"With {classes} columns of probabilities, labels are numbers from 0 to {classes - 1}.")
    return numbers.astype(int)


def collapsed(probabilities: ArrayLike) -> bool:
    """Whether every sample is given the same label."""
    given = np.asarray(probabilities)
    return len(np.unique(given.argmax(axis=1) if given.ndim == 2 else given > THRESHOLD)) < 2


def diagnose(labels: ArrayLike, probabilities: ArrayLike) -> dict[str, float]:
    """F1 at the threshold that is best for these very samples. All classes at once have no threshold."""
    from sklearn.metrics import precision_recall_curve

    if np.ndim(probabilities) == 2:
        return {}
    if not (truth := np.asarray(labels, dtype=bool)).any():
        return {"best_threshold_f1": 0.0}
    precision, recall, _ = precision_recall_curve(truth, probabilities)
    return {"best_threshold_f1": float(np.max(2 * precision * recall / np.maximum(precision + recall, 1e-300)))}


def compact(probabilities: ArrayLike) -> np.ndarray:
    """Log-odds in two bytes. They are above 0 exactly where the sample is predicted positive.

    For all classes, records of the `predicted` class's number and its `log_odds`.
    """
    from scipy.special import logit

    if np.ndim(probabilities) == 2:
        fields = np.argmax(probabilities, axis=1), compact(np.max(probabilities, axis=1))
        return np.asarray(np.rec.fromarrays(fields, dtype=[("predicted", np.int16), ("log_odds", np.float16)]))
    log_odds = np.clip(logit(np.asarray(probabilities, float)), -_SUREST, _SUREST).astype(np.float16)
    least = np.finfo(np.float16).smallest_subnormal
    return np.where(np.asarray(probabilities) > THRESHOLD, np.maximum(log_odds, least), log_odds)


def for_every_class(probabilities: NDArray[np.floating], known: ArrayLike, classes: int) -> NDArray[np.floating]:
    """Columns for the `known` class numbers, among zeros for the classes that a training set lacked."""
    whole = np.zeros((len(probabilities), classes))
    whole[:, np.asarray(known, int)] = probabilities
    return whole
