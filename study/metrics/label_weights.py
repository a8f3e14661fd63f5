"""Small logistic regressions, one for each of several labels, that borrow strength from each other.

Shapes: N rows, C labels, K features.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

_STEPS = 30
_CLOSE_ENOUGH = 1e-3
_LONGEST_STEP = 0.5


def fit_label_weights(
    features_CKN: np.ndarray,
    offsets_C: np.ndarray,
    labels_CN: np.ndarray,
    weights_N: np.ndarray,
    usual: Sequence[float],
    spreads: tuple[Sequence[float], Sequence[float]],
) -> np.ndarray:
    """Fit a weight for each label and feature. A label with few rows keeps close to what suits all the labels.

    Args:
        features_CKN: What each label's logit is a weighted sum of.
        offsets_C: What is added to that sum.
        labels_CN: Whether each row has each label.
        weights_N: How many times each row counts.
        usual: The weights to expect before any row is seen.
        spreads: How far the weights of all labels may lie from those, and how far each label's own from the shared.
    """
    values_CK = np.tile(np.array(usual, np.float32), (len(labels_CN), 1))
    for shared, spread in zip((True, False), spreads, strict=True):
        start_CK, precision_K = values_CK.copy(), np.array(spread) ** -2.0
        for _ in range(_STEPS):
            found_CN = expit((values_CK[:, None] @ features_CKN)[:, 0] + offsets_C[:, None].astype(np.float32))
            weighted_CKN = features_CKN * weights_N.astype(np.float32)
            gradient_CK = (weighted_CKN @ (found_CN - labels_CN)[..., None])[..., 0]
            weighted_CKN *= (found_CN * (1 - found_CN))[:, None]
            hessian_CKK = weighted_CKN @ features_CKN.transpose(0, 2, 1)
            if shared:
                gradient_CK, hessian_CKK = gradient_CK.sum(axis=0), hessian_CKK.sum(axis=0)
            gradient_CK = gradient_CK + precision_K * (values_CK - start_CK)
            step_CK = np.linalg.solve(hessian_CKK + np.diag(precision_K), gradient_CK[..., None])[..., 0]
            values_CK -= step_CK / np.maximum(1, np.abs(step_CK).max(axis=1, keepdims=True) / _LONGEST_STEP)
            if np.abs(step_CK).max() < _CLOSE_ENOUGH:
                break
    return values_CK
