"""Calibrating a model's probabilities on rows that it was not trained on. Shapes: N rows, C classes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

_SLOPE_SPREAD = 0.6
_MIX_SPREAD = 1.0
_CLASS_SPREAD = 0.15
"""The prior's deviations. They were chosen on the development cases of `scripts/bench decision`."""
_STEPS = 25
_CLOSE_ENOUGH = 1e-6


class WeightedRows(NamedTuple):
    """A model's log-probabilities for some rows, with their class numbers and weights."""

    logs_NC: np.ndarray
    labels: np.ndarray
    weights: np.ndarray

    @property
    def has_two_classes(self) -> bool:
        """Whether there is anything to calibrate by."""
        return len(np.unique(self.labels[self.weights > 0])) > 1


@dataclass(frozen=True)
class Calibration:
    """The calibrated logits are `slope` times the model's log-probabilities, plus each class's `shift`."""

    slope: float
    shifts: np.ndarray

    def apply(self, logs_NC: np.ndarray) -> np.ndarray:
        """Calibrate log-probabilities."""
        return log_softmax(self.slope * logs_NC + self.shifts)


def calibrate(given: WeightedRows) -> Calibration:
    """Fit by Newton's method, under a Gaussian prior that leaves the model as it is where rows are few.

    Two parameters serve all classes: how far to trust what the model reads in a text, and how far to trust the class
    mix that it has learnt. Each class then has a small shift of its own.
    """
    logs_NC, labels, weights = given
    rows, classes = logs_NC.shape
    mix_C = np.log(np.average(np.exp(logs_NC), axis=0, weights=weights))
    mix_C = np.maximum(mix_C, mix_C.max() - np.log(1000))
    shared_NC2 = np.stack([logs_NC - mix_C, np.broadcast_to(mix_C, logs_NC.shape)], axis=2)
    start = np.append([1.0, 1.0], np.zeros(classes))
    precision = np.append([_SLOPE_SPREAD, _MIX_SPREAD], np.full(classes, _CLASS_SPREAD)) ** -2.0

    def loss_at(values: np.ndarray) -> tuple[float, np.ndarray]:
        calibrated_NC = log_softmax(shared_NC2 @ values[:2] + values[2:])
        return precision @ (values - start) ** 2 / 2 - weights @ calibrated_NC[np.arange(rows), labels], calibrated_NC

    values, (loss, calibrated_NC) = start, loss_at(start)
    for _ in range(_STEPS):
        gradient, hessian = _derivatives(shared_NC2, np.exp(calibrated_NC), labels, weights)
        gradient += precision * (values - start)
        step = np.linalg.solve(hessian + np.diag(precision), gradient)
        if step @ gradient < _CLOSE_ENOUGH:
            break
        while (tried := loss_at(values - step))[0] > loss:
            step /= 2
        values, (loss, calibrated_NC) = values - step, tried
    return Calibration(float(values[0]), (values[1] - values[0]) * mix_C + values[2:])


def log_softmax(logits_NC: np.ndarray) -> np.ndarray:
    """The log-probabilities that these logits stand for."""
    lowered_NC = logits_NC - logits_NC.max(axis=1, keepdims=True)
    return lowered_NC - np.log(np.exp(lowered_NC).sum(axis=1, keepdims=True))


def _derivatives(
    shared_NC2: np.ndarray, probabilities_NC: np.ndarray, labels: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The log loss's gradient and Hessian, in the two shared parameters and then in each class's shift."""
    weighted_NC = weights[:, None] * probabilities_NC
    centred_NC2 = shared_NC2 - probabilities_NC[:, None] @ shared_NC2
    expected_C = weighted_NC.sum(axis=0)
    of_shared = -weights @ centred_NC2[np.arange(len(labels)), labels]
    gradient = np.append(of_shared, expected_C - np.bincount(labels, weights, len(expected_C)))
    moved_NC2 = weighted_NC[..., None] * centred_NC2
    among_shared, across_C2 = moved_NC2.reshape(-1, 2).T @ centred_NC2.reshape(-1, 2), moved_NC2.sum(axis=0)
    among_classes = np.diag(expected_C) - weighted_NC.T @ probabilities_NC
    return gradient, np.block([[among_shared, across_C2.T], [across_C2, among_classes]])
