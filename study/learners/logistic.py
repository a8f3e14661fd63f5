"""Fitting logistic regression to sparse features, in little memory even with many classes."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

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


def _first_equal_column(matrix: sparse.csr_matrix) -> NDArray[np.intp]:
    """For each column, find the first one that occurs in the same rows."""
    by_column = matrix.tocsc()
    first: dict[bytes, int] = {}
    bounds = zip(by_column.indptr[:-1], by_column.indptr[1:], strict=True)
    rows = (by_column.indices[start:stop].tobytes() for start, stop in bounds)
    return np.fromiter((first.setdefault(key, column) for column, key in enumerate(rows)), np.intp)
