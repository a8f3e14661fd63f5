"""The linear head for several labels a row: the same blend as for one, with a yes or a no for each label.

Shapes: N rows, C labels, M members of the blend.
"""

import numpy as np

from study.learners.base import base_log_odds
from study.learners.embedding.features import Features
from study.learners.embedding.folds import fold_numbers
from study.learners.embedding.head import FOLDS, LEAST_SHARE, LOGITS_AT_ONCE, PRIORS, Head
from study.learners.embedding.losses import YesOrNo, sigmoid
from study.learners.embedding.solver import Problem
from study.metrics.label_weights import fit_label_weights
from study.samples import Labels

_USUAL = (0.7, 0.5, 0.3)
"""The members' shares and the shift of the intercept, where rows are too few to tell."""
_SPREADS = (0.5, 0.5, 0.5), (0.2, 0.2, 0.3)
_TOLERANCE = 1e-3


def fit_label_head(features: Features, labels: Labels, groups: np.ndarray | None = None) -> tuple[Head, np.ndarray]:
    """The head, and each training row's probabilities from fits that left it out."""
    problem, (rows, classes) = Problem(features), labels.numbers.shape
    fold_N = fold_numbers(features.sparse, labels.strata(), FOLDS, groups)
    used_FN = fold_N != np.arange(FOLDS + 1)[:, None]  # The last fit uses every row.
    at_once = max(1, LOGITS_AT_ONCE // (max(rows, features.sparse.shape[1] // 4) * len(used_FN)))
    base_C = base_log_odds(labels.numbers).astype(np.float32)
    evidence_CMN = np.ones((classes, len(PRIORS) + 1, rows), np.float32)
    dense_CMD = np.empty((classes, len(PRIORS), features.dense.shape[1] + 1), np.float32)
    sparse_CMS = np.empty((classes, len(PRIORS), problem.sparse_width), np.float32)
    for part in np.array_split(np.argsort(base_C, kind="stable"), -(-classes // at_once)):
        loss = YesOrNo(labels.numbers[:, part])
        for member, prior in enumerate(PRIORS):
            solution = problem.solve(loss, prior, used_FN, _TOLERANCE)
            evidence_CMN[part, member] = solution.logits_FCN[fold_N, :, np.arange(rows)].T - loss.start
            dense_CMD[part, member], sparse_CMS[part, member] = solution.dense_FCD[-1], solution.sparse_FCS[-1]
    dense_CMD[..., -1] -= base_C[:, None]

    shares_C1M = fit_label_weights(evidence_CMN, base_C, labels.numbers.T, np.ones(rows), _USUAL, _SPREADS)[:, None]
    shares_C1M[..., :-1] = np.maximum(shares_C1M[..., :-1], LEAST_SHARE)
    dense_CD, sparse_CS = ((shares_C1M[..., :-1] @ part)[:, 0] for part in (dense_CMD, sparse_CMS))
    head = Head(dense_CD[:, :-1].T, problem.term_weights(sparse_CS), base_C + dense_CD[:, -1] + shares_C1M[:, 0, -1])
    return head, sigmoid((shares_C1M @ evidence_CMN)[:, 0].T + base_C)
