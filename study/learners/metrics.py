"""Scores of the positive class, from labels and predicted probabilities."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

METRICS = ("precision", "recall", "f1", "accuracy", "average_precision")
DIAGNOSTICS = ("best_threshold_f1",)
"""Test scores that look at the test labels to be computed, and so can never choose anything."""
THRESHOLD = 0.5
_SUREST = 40


def score(labels: ArrayLike, probabilities: ArrayLike) -> dict[str, float]:
    """Every metric, as a fraction. One that is undefined, such as precision with no positive prediction, is 0.

    Args:
        labels: True for the positive class.
        probabilities: Of the positive class. Above 0.5, a sample is predicted positive.

    Example:
        >>> study.score([True, False], [0.9, 0.2])["f1"]
        1.0
    """
    from sklearn.metrics import average_precision_score, precision_recall_fscore_support

    truth, predicted = np.asarray(labels, dtype=bool), np.asarray(probabilities) > THRESHOLD
    precision, recall, f1, _ = precision_recall_fscore_support(truth, predicted, average="binary", zero_division=0)
    average_precision = average_precision_score(truth, probabilities) if truth.any() else 0
    values = precision, recall, f1, np.mean(truth == predicted), average_precision
    return dict(zip(METRICS, map(float, values), strict=True))


def collapsed(probabilities: ArrayLike) -> bool:
    """Whether every sample is given the same label."""
    predicted = np.asarray(probabilities) > THRESHOLD
    return bool(predicted.all() or not predicted.any())


def diagnose(labels: ArrayLike, probabilities: ArrayLike) -> dict[str, float]:
    """F1 at the threshold that is best for these very samples."""
    from sklearn.metrics import precision_recall_curve

    if not (truth := np.asarray(labels, dtype=bool)).any():
        return {"best_threshold_f1": 0.0}
    precision, recall, _ = precision_recall_curve(truth, probabilities)
    return {"best_threshold_f1": float(np.max(2 * precision * recall / np.maximum(precision + recall, 1e-300)))}


def compact(probabilities: ArrayLike) -> NDArray[np.float16]:
    """Log-odds in two bytes. They are above 0 exactly where the sample is predicted positive."""
    from scipy.special import logit

    log_odds = np.clip(logit(np.asarray(probabilities, float)), -_SUREST, _SUREST).astype(np.float16)
    least = np.finfo(np.float16).smallest_subnormal
    return np.where(np.asarray(probabilities) > THRESHOLD, np.maximum(log_odds, least), log_odds)
