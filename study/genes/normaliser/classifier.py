"""The maximum-entropy classifier that says whether a match is right."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from study.errors import TrainingError
from study.genes.normaliser.features import Features
from study.genes.normaliser.scores import Pair, pairs_of

_LEAST_INSTANCES = 2
# The solver's own default for the dual problem, which it solves in a third of the time of the primal.
_TOLERANCE = 0.1


class Classifier(NamedTuple):
    """A weight for each column of a matrix."""

    weights: NDArray[np.float64]
    bias: float

    def probabilities(self, matrix: sparse.csr_matrix) -> NDArray[np.float64]:
        """For each row, the probability that its match is right."""
        return expit(matrix @ self.weights + self.bias)


def known_features(instances: pa.Table, views: Sequence[str] = Features._fields) -> NDArray[np.int32]:
    """The features that are worth a column, in order."""
    counts = pc.value_counts(pa.concat_arrays([instances[view].combine_chunks().flatten() for view in views]))
    return np.sort(counts.field("values").to_numpy()[counts.field("counts").to_numpy() >= _LEAST_INSTANCES])


def matrix_of(instances: pa.Table, known: NDArray, views: Sequence[str] = Features._fields) -> sparse.csr_matrix:
    """A row for each instance and a column for each known feature."""
    total = sparse.csr_matrix((len(instances), len(known)))
    for view in views:
        lists = instances[view].combine_chunks()
        columns = pc.index_in(lists.flatten(), pa.array(known))
        kept = np.concatenate([[0], columns.is_valid().to_numpy(zero_copy_only=False).cumsum()])
        offsets = lists.offsets.to_numpy()
        starts = kept[offsets - offsets[0]]
        total += sparse.csr_matrix((np.ones(kept[-1]), columns.drop_null().to_numpy(), starts), shape=total.shape)
    return total


def labels_of(instances: pa.Table, key: Collection[Pair]) -> NDArray[np.int64]:
    """1 for each instance whose gene is in the key for its document."""
    return np.array([pair in key for pair in pairs_of(instances)], dtype=np.int64)


def weights_of(instances: pa.Table, extended: bool) -> NDArray[np.float64]:
    """The paper counts every instance. The extended system counts each pair of a document and a gene once, as scores
    do, or it would learn mostly from the few genes that each abstract repeats."""
    if not extended:
        return np.ones(len(instances))
    pairs = pc.binary_join_element_wise(instances["document"], instances["gene"], "\t").combine_chunks()
    numbers = pairs.dictionary_encode().indices.to_numpy()
    return 1 / np.bincount(numbers)[numbers]


def fit(matrix: sparse.csr_matrix, labels: NDArray, weights: NDArray, prior_variance: float) -> Classifier:
    """The most probable weights under a Gaussian prior."""
    check_labels(matrix, labels)
    model = LogisticRegression(
        C=prior_variance, solver="liblinear", dual=True, tol=_TOLERANCE, max_iter=1000, random_state=0
    ).fit(matrix, labels, weights)
    return Classifier(model.coef_[0], float(model.intercept_[0]))


def check_labels(matrix: sparse.csr_matrix, labels: NDArray) -> None:
    """Refuse instances from which nothing can be learnt."""
    if len(np.unique(labels)) < 2 or not matrix.nnz:
        raise TrainingError(
            f"Of {len(labels):,} matches in the training abstracts, {labels.sum():,} are in the gene list; training "
            "needs both right and wrong ones. Check that the lexicon and the gene list use the same ids."
        )
