"""The decision rule: which class a row is given, tuned for a metric. Shapes: N rows, C classes.

The best of many thresholds on a few hundred rows is mostly luck. So we calibrate the probabilities first, choose one
parameter by the score that they lead us to expect, and shrink the result toward the plain rule where rows are few.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from study.metrics.base import Metric, ratio
from study.metrics.calibration import WeightedRows, calibrate, log_softmax
from study.metrics.prediction import Prediction
from study.samples import Labels

_LEAST_PROBABILITY = 1e-7
_LEAST_SLOPE = 0.1
_SOFTNESS = 0.1
_COST_OF_TUNING = 0.5
"""Luck alone seems to gain about this, over the number of rows."""
_OUT_OF_FOLD_ROWS = 50
"""Beside validation rows, all the out-of-fold rows together count as this many at most."""
_MOST_CELLS = 1_000_000
"""Rows times classes. More than this are sampled, since they would only take longer."""
_MOST_CELLS_OF_SEVERAL = 5_000_000


@dataclass(frozen=True)
class DecisionRule:
    """Gives a row the class whose log-probability plus offset is the highest. With no offsets it is the plain rule.

    With several labels a row, it gives each label whose log-odds plus offset are above 0.
    """

    offsets: Sequence[float] = ()
    """One for each class. They are all that a saved model needs to keep."""
    several: bool = False

    @classmethod
    def plain(cls, labels: Labels) -> "DecisionRule":
        """The likeliest class or, with several labels a row, each one above 0.5."""
        return cls((), labels.several)

    def predict(self, probabilities: np.ndarray) -> np.ndarray:
        """The rows' labels in the form of `Labels.numbers`, from a column of probabilities for each class."""
        if self.several:
            return probabilities > (1 / (1 + np.exp(self.offsets)) if len(self.offsets) else 0.5)
        return np.argmax(probabilities * np.exp(self.offsets) if len(self.offsets) else probabilities, axis=1)


@dataclass(frozen=True)
class Evidence:
    """Rows that a model was not trained on, with its probabilities for them: a column for each class."""

    labels: Labels
    probabilities: np.ndarray


def tune(
    metric: Metric,
    validation: Evidence | None = None,
    out_of_fold: Evidence | None = None,
    mix: Sequence[float] | None = None,
) -> DecisionRule:
    """Tune a rule for a metric of the predicted classes. With no rows to go by it is the plain rule.

    Args:
        metric: What the rule should be best at. `kinds.rule_metric` gives it for any objective.
        validation: Rows like those that the model will meet.
        out_of_fold: The training rows, each predicted by a model that was trained without it.
        mix: Each class's share of the rows that the model will meet. By default, its share of the validation rows.
    """
    sources = [each for each in (validation, out_of_fold) if each and len(each.probabilities)]
    if not sources:
        return DecisionRule(several=any(each.labels.several for each in (validation, out_of_fold) if each))
    if sources[0].labels.several:
        return _tune_thresholds(metric, sources)
    target_C = _likely_mix(*(each.labels.counts() for each in sources)) if mix is None else np.asarray(mix, float)
    rows = _joined(*(_weighted(source, target_C) for source in sources))
    if not rows.has_two_classes or (calibration := calibrate(rows)).slope < _LEAST_SLOPE:
        return DecisionRule()
    logits_NC = calibration.slope * rows.logs_NC
    expected_NC = rows.weights[:, None] * np.exp(calibration.apply(rows.logs_NC))
    expected_score = partial(_expected_score, metric, sources[0].labels, logits_NC, expected_NC)
    best_C = max(calibration.shifts + _leanings(expected_NC.sum(axis=0)), key=expected_score)
    gain = expected_score(best_C) - expected_score(np.zeros_like(best_C))
    if gain <= (luck := _COST_OF_TUNING / rows.weights.sum()):
        return DecisionRule()
    offsets_C = (1 - luck / gain) * best_C / calibration.slope
    return DecisionRule((offsets_C - offsets_C.max()).round(4).tolist())


def _tune_thresholds(metric: Metric, sources: Sequence[Evidence]) -> DecisionRule:
    """Tune for several labels a row. Such rows have no class mix to be weighted to."""
    from study.metrics.thresholds import tuned_offsets

    classes = sources[0].labels.classes
    most = max(1000, _MOST_CELLS_OF_SEVERAL // len(classes))
    rows = [np.random.default_rng(0).permutation(len(each.probabilities))[:most] for each in sources]
    labels = np.concatenate([each.labels.numbers[own] for each, own in zip(sources, rows, strict=True)])
    probabilities = np.concatenate([each.probabilities[own] for each, own in zip(sources, rows, strict=True)])
    weights = np.ones(len(labels))
    weights[len(rows[0]) :] = _OUT_OF_FOLD_ROWS / max(len(rows[-1]), _OUT_OF_FOLD_ROWS)
    offsets = tuned_offsets(metric, Labels(labels, classes), probabilities, weights)
    return DecisionRule(offsets.round(4).tolist() if offsets.any() else (), several=True)


def mix_weights(labels: np.ndarray, mix: ArrayLike) -> np.ndarray:
    """Row weights under which each class that has rows gets its share in `mix`."""
    return np.asarray(mix, float)[labels] / np.bincount(labels)[labels]


def _likely_mix(first_C: np.ndarray, second_C: np.ndarray | None = None) -> np.ndarray:
    """The class mix behind the first counts. It is that of the second, as far as chance explains their difference."""
    own_C = first_C / first_C.sum()
    if second_C is None:
        return own_C
    other_C = (second_C + 0.5) / (second_C + 0.5).sum()
    chi_square, by_chance = first_C.sum() * np.sum((own_C - other_C) ** 2 / other_C), len(own_C) - 1
    return own_C + by_chance / max(chi_square, by_chance) * (other_C - own_C)


def _weighted(source: Evidence, target_C: np.ndarray) -> WeightedRows:
    """Weight the rows to the target's class mix. The weights add up to the number of equal rows that they are worth."""
    rows = np.random.default_rng(0).permutation(len(source.probabilities))[: max(1000, _MOST_CELLS // len(target_C))]
    labels = source.labels.numbers[rows]
    logs_NC = np.log(np.maximum(source.probabilities[rows], _LEAST_PROBABILITY), dtype=float)
    weights = mix_weights(labels, target_C)
    return WeightedRows(logs_NC, labels, weights * ratio(weights.sum(), weights @ weights))


def _joined(first: WeightedRows, second: WeightedRows | None = None) -> WeightedRows:
    """Add the out-of-fold rows to the validation rows, with a limited say: their labels may be noisy or generated."""
    if second is None:
        return first
    limited = second._replace(weights=second.weights * _OUT_OF_FOLD_ROWS / max(second.weights.sum(), _OUT_OF_FOLD_ROWS))
    return WeightedRows(*map(np.concatenate, zip(first, limited, strict=True)))


def _leanings(rows_C: np.ndarray) -> np.ndarray:
    """The offsets to try on calibrated logits, the least first. They differ in one parameter."""
    if len(rows_C) == 2:  # Any threshold.
        tried = np.outer(np.arange(-20, 21) / 4, [0, 1])
    else:  # The rarer a class, the more it is favoured.
        tried = np.outer(np.arange(-2, 13) / 8, -np.log((rows_C + 0.5) / (rows_C.max() + 0.5)))
    return tried[np.argsort(np.abs(tried).sum(axis=1), kind="stable")]


def _expected_score(
    metric: Metric, labels: Labels, logits_NC: np.ndarray, expected_NC: np.ndarray, offsets_C: np.ndarray
) -> float:
    """The score of the confusion matrix that we expect, signed so that more is better.

    A row near the boundary counts partly on each side. The metric is given a row for each cell, weighted by its count.
    """
    confusions_CC = expected_NC.T @ np.exp(log_softmax((logits_NC + offsets_C) / _SOFTNESS))
    true, given = np.indices(confusions_CC.shape).reshape(2, -1)
    cells = Prediction(lambda: np.eye(len(offsets_C))[given], given, labels.classes, labels.positive)
    return metric.sign * metric.score(true, cells, confusions_CC.ravel())
