"""Logistic regression on dense and sparse features, by preconditioned conjugate gradients.

Fits that differ only in their rows, such as the folds of a cross-validation, run side by side in the same products.
It is multinomial for one label a row. With several, each label is a yes or a no, and takes steps of its own.
Shapes: N rows, C classes, F fits, D dense features with a last one for the intercept, S sparse features.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from study.learners.embedding.features import Features
from study.learners.embedding.losses import Loss

_INTERCEPT_VARIANCE = 10
_MOST_STEPS = 100
_DIRECTIONS = 48
"""The preconditioner shortens steps along this many of the embeddings' main directions."""


@dataclass(frozen=True)
class Prior:
    """The variance of each weight's Gaussian prior, which scikit-learn calls C. A smaller one regularises more."""

    dense: float
    sparse: float


@dataclass(frozen=True)
class Solution:
    """The weights of several fits, and their logits for every row, also those that a fit left out."""

    dense_FCD: np.ndarray
    sparse_FCS: np.ndarray
    logits_FCN: np.ndarray


class Problem:
    """A training set, ready to be fitted to any labels under any prior."""

    def __init__(self, features: Features) -> None:
        self._dense_ND = features.dense
        self._sparse_NS, self._expansion = _with_own_terms_merged(features.sparse)
        self.sparse_width = self._sparse_NS.shape[1]
        self._directions_DK, self._variances_K = _main_directions(features.dense)
        self._sparse_SN = self._sparse_NS.T.tocsr()
        self._sparse_squares_S = np.bincount(self._sparse_NS.indices, self._sparse_NS.data**2, self.sparse_width)

    def solve(self, loss: Loss, prior: Prior, used_FN: np.ndarray, tolerance: float) -> Solution:
        """Fit once to each set of used rows, until a step lowers the loss by less than `tolerance` a row."""
        used_F1N, (rows, width) = used_FN[:, None].astype(np.float32), self._dense_ND.shape
        shapes = [(len(used_FN), loss.classes, size) for size in (width + 1, self.sparse_width, rows)]
        *weights, logits_FCN = (np.zeros(shape, np.float32) for shape in shapes)
        logits_FCN += loss.start
        penalties: list[Any] = [
            np.append(np.full(width, 1 / prior.dense), 1 / _INTERCEPT_VARIANCE).astype(np.float32),
            np.float32(1 / prior.sparse),
        ]
        curvature, dot = loss.curvature, loss.dot
        steps_K = 1 / (curvature * self._variances_K + 1 / prior.dense)
        dense_step_D = np.repeat(steps_K[..., -1:], width + 1, axis=-1).astype(np.float32)
        dense_step_D[..., -1:] = 1 / (curvature * rows + penalties[0][-1])
        sparse_step_S = (1 / (curvature * self._sparse_squares_S + 1 / prior.sparse)).astype(np.float32)

        direction, last_descent, last_size = (
            [np.zeros_like(each) for each in weights],
            None,
            np.array(np.inf, np.float32),
        )
        for _ in range(_MOST_STEPS):
            probabilities_FCN = loss.probabilities(logits_FCN)
            errors_FCN = loss.errors(probabilities_FCN)
            errors_FCN *= used_F1N
            gradient = self._backward(errors_FCN)
            for part, penalty, own in zip(gradient, penalties, weights, strict=True):
                part += penalty * own
            descent = [gradient[0] * dense_step_D, gradient[1] * sparse_step_S]
            along_FCK = gradient[0][..., :-1] @ self._directions_DK
            descent[0][..., :-1] += along_FCK * (steps_K - steps_K[..., -1:]) @ self._directions_DK.T
            size = dot(gradient, descent)
            # Polak and Ribière's choice of how much of the last direction to keep.
            kept = np.maximum(0, size - dot(gradient, last_descent or descent)) / (last_size + 1e-30)
            for part, own in zip(direction, descent, strict=True):
                part *= kept
                part -= own
            last_descent, last_size = descent, size
            change_FCN = self._forward(direction)
            slope = dot(gradient, direction)
            penalised = dot(direction, [penalty * part for penalty, part in zip(penalties, direction, strict=True)])
            step = _step(loss, logits_FCN, probabilities_FCN, change_FCN, used_F1N, slope, penalised)
            for part, own in zip([*weights, logits_FCN], [*direction, change_FCN], strict=True):
                part += step * own
            if np.all(-slope * step / 2 < tolerance * loss.rows):
                break
        weights[0][..., -1:] += loss.start
        return Solution(weights[0], weights[1], logits_FCN)

    def term_weights(self, sparse_CS: np.ndarray) -> np.ndarray:
        """A row of weights for each term of the features that were given."""
        return self._expansion @ sparse_CS.T

    def _forward(self, weights: list[np.ndarray]) -> np.ndarray:
        dense, terms = (each.reshape(-1, each.shape[-1]) for each in weights)
        logits = dense[:, :-1] @ self._dense_ND.T
        logits += dense[:, -1:]
        logits += (self._sparse_NS @ terms.T).T
        return logits.reshape(*weights[0].shape[:2], -1)

    def _backward(self, errors_FCN: np.ndarray) -> list[np.ndarray]:
        errors = errors_FCN.reshape(-1, errors_FCN.shape[-1])
        dense = np.hstack([errors @ self._dense_ND, errors.sum(axis=1, keepdims=True)])
        terms = np.ascontiguousarray((self._sparse_SN @ errors.T).T)
        return [each.reshape(*errors_FCN.shape[:2], -1) for each in (dense, terms)]


def _step(
    loss: Loss,
    logits: np.ndarray,
    probabilities: np.ndarray,
    change: np.ndarray,
    used: np.ndarray,
    slope: np.ndarray,
    penalised: np.ndarray,
) -> np.ndarray:
    """How far each fit should go in its direction. Newton's step is cut back where it would pass the lowest loss."""
    counted = change * used
    step = -slope / (np.maximum(loss.spread(probabilities, counted), 0) + penalised + 1e-30)
    for _ in range(5):
        # The slope only grows along the way. This is by how much it has at the step's end.
        rise = loss.dot([loss.probabilities(logits + step * change) - probabilities], [counted]) + step * penalised
        share = np.abs(slope) / np.maximum(np.abs(rise), 1e-30)
        step *= np.where(share < 1, np.maximum(share, 0.2), np.minimum(share, 1.5))
        if share.min() > 0.5:
            break
    return step


def _main_directions(dense_ND: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """About the K directions in which the rows vary most, and their sums of squares, the largest first."""
    basis_DK = np.random.default_rng(0).standard_normal((dense_ND.shape[1], _DIRECTIONS), np.float32)
    for _ in range(2):
        basis_DK = np.linalg.qr(dense_ND.T @ (dense_ND @ basis_DK))[0]
    along_NK = dense_ND @ basis_DK
    squares_K, rotation_KK = np.linalg.eigh(along_NK.T @ along_NK)
    return basis_DK @ rotation_KK[:, ::-1], squares_K[::-1].clip(0)


def _with_own_terms_merged(matrix: sparse.csr_array) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Merge the terms that only one row has into one feature for that row. The fit is the same, and much smaller.

    Returns the merged matrix, and the one that turns its weights back into the terms' weights.
    """
    rows, terms = matrix.shape
    row_of = np.repeat(np.arange(rows, dtype=np.int32), np.diff(matrix.indptr))
    is_shared = np.bincount(matrix.indices, minlength=terms) > 1
    own = ~is_shared[matrix.indices]
    columns, factors = np.cumsum(is_shared) - 1, np.ones(terms, np.float32)
    lengths = np.sqrt(np.bincount(row_of[own], matrix.data[own] ** 2, rows))
    columns[matrix.indices[own]] = is_shared.sum() + row_of[own]
    factors[matrix.indices[own]] = matrix.data[own] / lengths[row_of[own]]
    expansion = sparse.csr_array(
        (factors, columns.astype(np.int32), np.arange(terms + 1, dtype=np.int32)), (terms, is_shared.sum() + rows)
    )
    return matrix @ expansion, expansion
