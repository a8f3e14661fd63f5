"""Scores of the positive class, from labels and predicted probabilities."""

import numpy as np
from numpy.typing import ArrayLike

METRICS = ("precision", "recall", "f1", "accuracy", "average_precision")
THRESHOLD = 0.5


def score(labels: ArrayLike, probabilities: ArrayLike) -> dict[str, float]:
    """Every metric, as a fraction. One that is undefined, such as precision with no positive prediction, is 0."""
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
