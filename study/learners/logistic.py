"""Fitting logistic regression to sparse features, in little memory even with many classes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from study.learners.base import base_log_odds, to_probabilities

_MAX_ITERATIONS = 1000
_MAX_WEIGHTS_FOR_LBFGS = 3_000_000  # It holds some thirty numbers for each, which is 0.7 GB here.


def fit_logistic(matrix: sparse.csr_matrix, labels: NDArray, prior_variance: float) -> LogisticRegression:
    """Fit logistic regression with a Gaussian prior to features that are 0 or 1.

    L-BFGS solves it, unless there are too many weights. Then we solve the same problem in a smaller form. Features
    that occur in exactly the same rows get equal weights, so n of them act as one feature whose value is √n.
    """
    classes = len(np.unique(labels))
    if classes == 2 or classes * matrix.shape[1] <= _MAX_WEIGHTS_FOR_LBFGS:
        return LogisticRegression(C=prior_variance, max_iter=_MAX_ITERATIONS).fit(matrix, labels)

    _, kept, group_of, sizes = np.unique(
        _first_equal_column(matrix), return_index=True, return_inverse=True, return_counts=True
    )
    scale = np.sqrt(sizes).astype(np.float32)
    merged = matrix[:, kept].astype(np.float32) @ sparse.diags(scale)
    model = LogisticRegression(C=prior_variance, max_iter=_MAX_ITERATIONS, solver="newton-cg").fit(merged, labels)
    model.coef_ = (model.coef_ / scale).T[group_of].T  # In this layout, predicting needs no transposed copy.
    model.n_features_in_ = matrix.shape[1]
    return model


@dataclass(frozen=True)
class EachLabel:
    """A logistic regression for each of several labels. Its names are scikit-learn's, so that it can stand in."""

    coef_: np.ndarray
    intercept_: np.ndarray

    @classmethod
    def fit(cls, matrix: sparse.csr_matrix, labels: NDArray[np.bool_], prior_variance: float) -> "EachLabel":
        """A label that all rows have, or none, keeps its share of the rows as its probability."""
        weights, intercepts = np.zeros((matrix.shape[1], labels.shape[1])), base_log_odds(labels)
        for label in np.flatnonzero(labels.any(axis=0) & ~labels.all(axis=0)):
            model = fit_logistic(matrix, labels[:, label], prior_variance)
            weights[:, label], intercepts[label] = model.coef_[0], model.intercept_[0]
        return cls(weights.T, intercepts)

    @property
    def classes_(self) -> np.ndarray:
        return np.arange(len(self.coef_))

    def predict_proba(self, matrix: sparse.csr_matrix) -> NDArray[np.floating]:
        return to_probabilities(matrix @ self.coef_.T + self.intercept_, several=True)


def _first_equal_column(matrix: sparse.csr_matrix) -> NDArray[np.intp]:
    """For each column, find the first one that occurs in the same rows."""
    by_column = matrix.tocsc()
    first: dict[bytes, int] = {}
    bounds = zip(by_column.indptr[:-1], by_column.indptr[1:], strict=True)
    rows = (by_column.indices[start:stop].tobytes() for start, stop in bounds)
    return np.fromiter((first.setdefault(key, column) for column, key in enumerate(rows)), np.intp)
