"""The folds of the head's cross-validation. Near copies stay together, or each would give the other's label away."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

_RARE_ROWS = 12
"""A term in at most this many rows is rare."""
_COPY_COSINE = 0.5
_ROWS_AT_ONCE = 8192


def fold_numbers(
    terms: sparse.csr_array, labels: np.ndarray, folds: int, given: np.ndarray | None = None
) -> np.ndarray:
    """Each row's fold. Every class is spread evenly. Any `given` groups stay together, if each fold can have one."""
    groups = _near_copies(terms)
    if given is not None and len(np.unique(given)) >= folds:
        _, given, sizes = np.unique(given, return_inverse=True, return_counts=True)
        groups = np.unique(np.where(sizes[given] > 1, -1 - given, groups), return_inverse=True)[1]
    firsts = np.lexsort((np.random.default_rng(0).random(len(labels)), labels))
    in_order = groups[firsts][np.sort(np.unique(groups[firsts], return_index=True)[1])]
    fold_of = np.empty(len(in_order), np.intp)
    fold_of[in_order] = np.arange(len(in_order)) % folds
    return fold_of[groups]


def _near_copies(terms: sparse.csr_array) -> np.ndarray:
    """A group number for each row. Rows are joined if they share most of their rare terms, which takes linear time."""
    rare = terms[:, np.flatnonzero(np.bincount(terms.indices, minlength=terms.shape[1]) <= _RARE_ROWS)]
    rare.data /= np.repeat(np.sqrt(rare.power(2).sum(axis=1)), np.diff(rare.indptr))
    turned = rare.T.tocsr()
    links = [
        rare[start : start + _ROWS_AT_ONCE] @ turned > _COPY_COSINE for start in range(0, rare.shape[0], _ROWS_AT_ONCE)
    ]
    return connected_components(sparse.vstack(links), directed=False)[1]
