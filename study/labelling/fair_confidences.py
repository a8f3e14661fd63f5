"""Correcting a classifier's confidences, so that no row is doubted just for being of a rare class."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import softmax

from study.labelling.folds import ENOUGH_ROWS

_BALANCING_STEPS = 50
_USUAL_NOISE = 0.03
"""Added to every label's estimate, so that a few odd rows do not make one label suspect."""


def lesser_doubt(plain: NDArray, balanced: NDArray, labels: NDArray) -> NDArray:
    """Give each other label the lower of its two odds against the row's own.

    Plain confidences doubt a row for having a rare label. Balanced ones suggest rare labels on little evidence.
    """
    rows = np.arange(len(labels))
    logs = [np.log(np.maximum(each, 1e-300)) for each in (plain, balanced)]
    return softmax(np.minimum(*(each - each[rows, labels][:, None] for each in logs)), axis=1)


def as_if_balanced(confidence: NDArray, labels: NDArray) -> NDArray:
    """The confidences as they would be if every class were as common.

    A classifier leans toward common classes, and by more on rows that it has not seen. So each class gets the offset
    under which, with the rows of every label weighing the same in all, it is expected as often as it is given.
    """
    sizes = np.bincount(labels, minlength=confidence.shape[1])
    weights, logs, offsets = 1 / sizes[labels], np.log(np.maximum(confidence, 1e-300)), -np.log(np.maximum(sizes, 1))
    # A class of a few rows may be in no fold's training set, and no offset could make it expected.
    fitted = sizes >= ENOUGH_ROWS
    for _ in range(_BALANCING_STEPS if fitted.sum() > 1 else 0):
        expected = (weights * fitted[labels]) @ softmax((logs + offsets)[:, fitted], axis=1)
        offsets[fitted] -= (step := np.log(np.maximum(expected, 1e-3)))
        if np.abs(step).max() < 1e-3:
            break
    return softmax(logs + offsets, axis=1)


def by_noise(confidence: NDArray, labels: NDArray) -> NDArray:
    """Trust each label as much less as the data show it to be wrong more often than the others.

    Half of a class's rows pass its median confidence, so twice the rows that pass another class's estimate how many
    are wrong. Errors spread evenly over a table do crowd a rare label; this finds that out, and does not assume it.
    """
    rows, classes = np.arange(len(labels)), confidence.shape[1]
    own, sizes = confidence[rows, labels], np.bincount(labels, minlength=classes)
    medians = pd.Series(own).groupby(labels).median().reindex(range(classes), fill_value=1).to_numpy()
    foreign = ((confidence >= medians) & (confidence > own[:, None])).any(axis=1)
    noise = _USUAL_NOISE + 2 * np.bincount(labels, foreign, classes) / (sizes + 1 / _USUAL_NOISE)
    weighed = confidence.copy()
    weighed[rows, labels] /= (noise / noise[sizes > 0].min())[labels]
    return weighed / weighed.sum(axis=1, keepdims=True)
