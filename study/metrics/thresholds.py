"""A threshold for each of several labels. Shapes: N rows, C labels.

A label with five rows cannot choose its own threshold: the best on those rows is luck. So we calibrate all labels
together, and read each threshold from the F1 that the calibrated probabilities lead us to expect. The best threshold
is half the best F1 (Lipton, Elkan and Naryanaswamy 2014).
"""

import numpy as np
from scipy.special import expit, logit

from study.metrics import kinds
from study.metrics.base import Metric
from study.metrics.label_weights import fit_label_weights
from study.metrics.prediction import Prediction
from study.samples import Labels

_LEAST_PROBABILITY = 1e-7
_SPREADS = (0.6, 1.0), (0.2, 0.3)
"""The prior's deviations of the slope and the shift: those that all labels share, and each label's own."""
_LEAST_SLOPE = 0.1
_MOST_GIVEN = 2
"""A label is given to at most this many times its share of the rows.

F1 alone would give a rare label that the model cannot find to every row, for a gain of nearly nothing.
"""
_CLEAR_OF_TIES = 1.01
_SHARED_THRESHOLDS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9)
_COST_OF_TUNING = 0.5


def tuned_offsets(metric: Metric, labels: Labels, probabilities_NC: np.ndarray, weights_N: np.ndarray) -> np.ndarray:
    """Find what to add to each label's log-odds, so that the labels above 0 score best by the metric."""
    clipped_CN = np.clip(probabilities_NC.T, _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY, dtype=float, order="C")
    centres_C = logit(np.average(clipped_CN, axis=1, weights=weights_N))
    evidence_CN = (logit(clipped_CN) - centres_C[:, None]).astype(np.float32)
    features_C2N = np.stack([evidence_CN, np.ones_like(evidence_CN)], axis=1)
    starts_C = logit(_plausible(expit(centres_C), weights_N @ labels.numbers, weights_N.sum()))
    slopes_C, shifts_C = fit_label_weights(features_C2N, starts_C, labels.numbers.T, weights_N, (1, 0), _SPREADS).T
    slopes_C = np.maximum(slopes_C, _LEAST_SLOPE)
    calibrated_CN = expit(slopes_C[:, None] * evidence_CN + (starts_C + shifts_C)[:, None])

    def offsets_at(thresholds: np.ndarray | float) -> np.ndarray:
        return -centres_C - (logit(thresholds) - starts_C - shifts_C) / slopes_C

    def score(offsets_C: np.ndarray) -> float:
        given = Prediction(probabilities_NC, probabilities_NC > expit(-offsets_C), labels.classes)
        return metric.sign * metric.score(labels.numbers, given, weights_N)

    plain = getattr(metric, "plain", metric)
    if plain is kinds.MICRO_F1:
        return offsets_at(_threshold(calibrated_CN.ravel(), np.tile(weights_N, len(centres_C))))
    by_label_C = offsets_at(np.array([_threshold(own_N, weights_N) for own_N in calibrated_CN]))
    if plain is kinds.MACRO_F1:
        return by_label_C
    # No formula is known for other metrics, so a few rules are tried on the rows themselves.
    best_C, none_C = max([*map(offsets_at, _SHARED_THRESHOLDS), by_label_C], key=score), np.zeros(len(centres_C))
    return best_C if score(best_C) - score(none_C) > _COST_OF_TUNING / weights_N.sum() else none_C


def _plausible(shares_C: np.ndarray, counts_C: np.ndarray, rows: float) -> np.ndarray:
    """Move the model's share of each label to within chance of its count.

    A label that the model has never seen would otherwise move the calibration that all labels share.
    """
    least_C, most_C = np.maximum(np.sqrt(counts_C) - 1, 0) ** 2, (np.sqrt(counts_C) + 2) ** 2
    return np.clip(shares_C, least_C / rows, most_C / rows)


def _threshold(calibrated_N: np.ndarray, weights_N: np.ndarray) -> float:
    """The threshold with the best expected F1, among those that do not give the label to too many rows."""
    order = np.argsort(-calibrated_N)
    given_N, hits_N = np.cumsum(weights_N[order]), np.cumsum((weights_N * calibrated_N)[order])
    allowed = np.searchsorted(given_N, _MOST_GIVEN * hits_N[-1], side="right")
    first_refused = calibrated_N[order[allowed]] if allowed < len(order) else 0.0
    half_f1 = np.max(hits_N / (given_N + hits_N[-1]))
    return float(np.clip(max(half_f1, _CLEAR_OF_TIES * first_refused), _LEAST_PROBABILITY, 0.5))
