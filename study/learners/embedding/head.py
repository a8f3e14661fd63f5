"""The linear head: logistic regressions under a few priors, blended by how well they predict rows that they left out.

The blend chooses the regularisation and the balance of embeddings and words, from training rows alone. A blend of
linear models is itself one. Shapes: N rows, C classes, M members of the blend.
"""

from dataclasses import dataclass

import numpy as np

from study.learners.embedding.features import Features
from study.learners.embedding.folds import fold_numbers
from study.learners.embedding.losses import OneClass, sigmoid, softmax
from study.learners.embedding.solver import Prior, Problem

PRIORS = (Prior(dense=2, sparse=1), Prior(dense=0.1, sparse=30))
"""One member leans on the embeddings, and the other on the words."""
_USUAL_SHARES = (1.5, 0.15)
LEAST_SHARE = np.float32(0.02)
_TRUST = 4.0
"""How firmly the blend keeps to its usual shares. It counts where rows are few."""
FOLDS = 3
_TOLERANCE = 3e-4
LOGITS_AT_ONCE = 2_000_000
"""Larger sets have their folds fitted one after another, to bound the memory."""


@dataclass(frozen=True)
class Head:
    """Weights with a column for each class."""

    dense: np.ndarray
    sparse: np.ndarray
    intercepts: np.ndarray

    def probabilities(self, features: Features, several: bool = False) -> np.ndarray:
        """A row for each row, and a column for each class."""
        logits_NC = features.dense @ self.dense + features.sparse @ self.sparse + self.intercepts
        return (sigmoid if several else softmax)(logits_NC.T.astype(float, order="C")).T


def fit_head(
    features: Features, labels: np.ndarray, classes: int, groups: np.ndarray | None = None
) -> tuple[Head, np.ndarray]:
    """The head, and each training row's probabilities from fits that left it out. Every class must have a row."""
    problem, loss, rows = Problem(features), OneClass(labels, classes), len(labels)
    fold_N = fold_numbers(features.sparse, labels, FOLDS, groups)
    used_FN = fold_N != np.arange(FOLDS + 1)[:, None]  # The last fit uses every row.
    at_once = max(1, LOGITS_AT_ONCE // (max(rows, features.sparse.shape[1] // 4) * classes))
    left_out_MCN, members = np.zeros((len(PRIORS), classes, rows), np.float32), []
    for prior, left_out_CN in zip(PRIORS, left_out_MCN, strict=True):
        for start in range(0, len(used_FN), at_once):
            solution = problem.solve(loss, prior, used_FN[start : start + at_once], _TOLERANCE)
            for used_N, logits_CN in zip(used_FN[start:], solution.logits_FCN, strict=False):
                left_out_CN[:, ~used_N] = logits_CN[:, ~used_N]
        members.append((solution.dense_FCD[-1], solution.sparse_FCS[-1]))

    counts_C = np.bincount(labels, minlength=classes)
    log_prior_C = np.log(counts_C / rows).astype(np.float32)
    left_out_MCN -= log_prior_C[:, None]
    # A row whose class lies wholly in its own fold could not be predicted, and says nothing of the members.
    telling_N = np.bincount(fold_N * classes + labels)[fold_N * classes + labels] < counts_C[labels]
    shares_M = _blend(left_out_MCN[:, :, telling_N], log_prior_C, labels[telling_N])
    dense_CD, sparse_CS = (np.tensordot(shares_M, np.stack(part), 1) for part in zip(*members, strict=True))
    intercepts_C = dense_CD[:, -1] + (1 - shares_M.sum()) * log_prior_C
    head = Head(dense_CD[:, :-1].T, problem.term_weights(sparse_CS), intercepts_C)
    return head, softmax(np.tensordot(shares_M, left_out_MCN, 1) + log_prior_C[:, None]).T


def _blend(evidence_MCN: np.ndarray, log_prior_C: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The members' shares with the least log loss, by Newton's method. They need not add up to 1."""
    usual_M = np.array(_USUAL_SHARES, np.float32)
    shares_M, own_M = usual_M.copy(), evidence_MCN[:, labels, np.arange(len(labels))].sum(axis=1)
    for _ in range(30):
        probabilities_CN = softmax(np.tensordot(shares_M, evidence_MCN, 1) + log_prior_C[:, None])
        weighted_MCN = evidence_MCN * probabilities_CN
        means_MN = weighted_MCN.sum(axis=1)
        gradient_M = means_MN.sum(axis=1) - own_M + _TRUST * (shares_M - usual_M)
        hessian_MM = np.tensordot(weighted_MCN, evidence_MCN, ((1, 2), (1, 2))) - means_MN @ means_MN.T
        hessian_MM += _TRUST * np.eye(len(usual_M), dtype=np.float32)
        free_M, step_M = (shares_M > LEAST_SHARE) | (gradient_M < 0), np.zeros_like(shares_M)
        step_M[free_M] = np.linalg.solve(hessian_MM[np.ix_(free_M, free_M)], gradient_M[free_M])
        shares_M = np.maximum(shares_M - step_M / max(1, 4 * np.abs(step_M).max()), LEAST_SHARE)
        if np.abs(step_M).max() < 0.003:
            break
    return shares_M
