"""What the solver minimises: the log loss of one class a row, or that of a yes or a no for each label.

Shapes: N rows, C classes, F fits.
"""

import numpy as np

from study.learners.base import base_log_odds

_CURVATURE = 0.25
"""The loss's curvature that the preconditioner expects, over a class's share of the rows."""


class OneClass:
    """The classes of a fit compete, so they take their steps together."""

    start = 0.0
    """The logits that a fit starts from, and on which the prior of its intercepts is centred."""

    def __init__(self, labels: np.ndarray, classes: int) -> None:
        self._labels, self.classes = labels, classes
        self.rows, self.curvature = len(labels), _CURVATURE / classes

    def probabilities(self, logits_FCN: np.ndarray) -> np.ndarray:
        return softmax(logits_FCN)

    def errors(self, probabilities_FCN: np.ndarray) -> np.ndarray:
        """The loss's gradient in the logits."""
        errors_FCN = probabilities_FCN.copy()
        errors_FCN[:, self._labels, np.arange(self.rows)] -= 1
        return errors_FCN

    def spread(self, probabilities_FCN: np.ndarray, change_FCN: np.ndarray) -> np.ndarray:
        """The loss's curvature along a change of the logits."""
        mean_F1N = np.einsum("fcn,fcn->fn", probabilities_FCN, change_FCN)[:, None]
        return self.dot([probabilities_FCN * change_FCN], [change_FCN]) - self.dot([mean_F1N], [mean_F1N])

    def dot(self, first: list[np.ndarray], second: list[np.ndarray]) -> np.ndarray:
        """The inner product of two sets of weights, for each fit."""
        fits = len(first[0])
        products = [np.vecdot(a.reshape(fits, -1), b.reshape(fits, -1)) for a, b in zip(first, second, strict=True)]
        return np.sum(products, axis=0)[:, None, None]


class YesOrNo:
    """Each label is a problem of its own, so a rare one is solved as closely as a common one."""

    def __init__(self, labels_NC: np.ndarray) -> None:
        self._labels_CN, self.classes = np.ascontiguousarray(labels_NC.T), labels_NC.shape[1]
        self.start = base_log_odds(labels_NC)[:, None].astype(np.float32)
        self.rows = len(labels_NC) * sigmoid(-np.abs(self.start))
        self.curvature = 2 * _CURVATURE * self.rows / len(labels_NC)

    def probabilities(self, logits_FCN: np.ndarray) -> np.ndarray:
        return sigmoid(logits_FCN)

    def errors(self, probabilities_FCN: np.ndarray) -> np.ndarray:
        return probabilities_FCN - self._labels_CN

    def spread(self, probabilities_FCN: np.ndarray, change_FCN: np.ndarray) -> np.ndarray:
        return self.dot([probabilities_FCN * (1 - probabilities_FCN) * change_FCN], [change_FCN])

    def dot(self, first: list[np.ndarray], second: list[np.ndarray]) -> np.ndarray:
        return np.sum([np.vecdot(a, b) for a, b in zip(first, second, strict=True)], axis=0)[..., None]


Loss = OneClass | YesOrNo


def softmax(logits: np.ndarray) -> np.ndarray:
    """Take the softmax over the classes, which are the last axis but one."""
    probabilities = logits - logits.max(axis=-2, keepdims=True)
    np.exp(np.maximum(probabilities, -60, out=probabilities), out=probabilities)  # Smaller numbers slow a CPU down.
    probabilities /= probabilities.sum(axis=-2, keepdims=True)
    return probabilities


def sigmoid(logits: np.ndarray) -> np.ndarray:
    """Several times quicker than SciPy's, since NumPy's exponential is vectorised."""
    return 1 / (1 + np.exp(np.clip(-logits, -30, 30)))
