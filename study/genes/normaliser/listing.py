"""Beyond the paper: learning from lists that hold only some of the genes that an abstract names.

A gene is listed if one of its matches is right and a curator then chose it. The two are fitted together, the choice
from the gene's salience. Prediction leaves the choice out, so a gene that is named in passing is not held to be wrong.
"""

from collections import Counter
from collections.abc import Collection

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from study.genes.normaliser.classifier import Classifier, check_labels, known_features, labels_of, matrix_of
from study.genes.normaliser.scores import Pair

_STEPS, _MAX_LISTED, _MAX_LOG_ODDS = 70, 6, 30


def fit_to_lists(matrix: sparse.csr_matrix, instances: pa.Table, key: Collection[Pair], prior: float) -> Classifier:
    """The most probable weights under a Gaussian prior of this variance. A gene's odds are the mean of its matches'."""
    check_labels(matrix, labels := labels_of(instances, key))
    phrases, pairs = _phrases(instances), _numbered(instances, "document", "gene")
    _, firsts, counts = np.unique(pairs, return_index=True, return_counts=True)
    listed, salient, size = labels[firsts], _salience(instances.take(firsts), key), matrix.shape[1]
    precision = np.concatenate([np.full(size, 1 / prior), [0], np.ones(salient.shape[1])])

    def loss(weights: NDArray) -> tuple[float, NDArray]:
        own, against = _odds(matrix @ weights[:size] + weights[size], phrases)
        odds = own / against
        total = np.bincount(pairs, odds)
        right, chosen = total / (total + counts), expit(salient @ weights[size + 1 :])
        both = np.clip(right * chosen, 1e-12, 1 - 1e-9)
        residual = (both - listed) / (1 - both)
        by_match = (residual * (1 - right) / total)[pairs] * odds
        passed = by_match / against  # What a match gains, its rivals lose.
        by_match -= own * (np.bincount(phrases, passed)[phrases] - passed)
        gradient = np.concatenate([by_match @ matrix, [by_match.sum()], (residual * (1 - chosen)) @ salient])
        penalty = precision * weights
        return penalty @ weights / 2 - np.log(np.where(listed, both, 1 - both)).sum(), gradient + penalty

    weights = minimize(loss, np.zeros(len(precision)), jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x
    return Classifier(weights[:size], float(weights[size]))


def shared_probabilities(classifier: Classifier, matrix: sparse.csr_matrix, instances: pa.Table) -> NDArray:
    """For each match the probability that it is right, given that a phrase names one of its genes or none."""
    own, against = _odds(matrix @ classifier.weights + classifier.bias, _phrases(instances))
    return own / (own + against)


def _odds(scores: NDArray, phrases: NDArray) -> tuple[NDArray, NDArray]:
    own = np.exp(np.clip(scores, -_MAX_LOG_ODDS, _MAX_LOG_ODDS))
    return own, 1 + (np.bincount(phrases, own)[phrases] - own)


def _phrases(instances: pa.Table) -> NDArray:
    return _numbered(instances, "document", "start", "end", "member")


def _numbered(instances: pa.Table, *columns: str) -> NDArray:
    return instances.select(columns).to_pandas().groupby(list(columns), sort=False).ngroup().to_numpy()


def _salience(pairs: pa.Table, key: Collection[Pair]) -> sparse.csr_matrix:
    """Make the features of how prominent a gene is. The list's length is one, as a long list leaves out less."""
    lengths = Counter(document for document, _ in key)
    length = np.eye(_MAX_LISTED + 1)[[min(lengths[name], _MAX_LISTED) for name in pairs["document"].to_pylist()]]
    own = matrix_of(pairs, known_features(pairs, ["salience"]), ["salience"])
    return sparse.hstack([own, length, np.ones((len(pairs), 1))], format="csr")
