"""Scoring a learner's probabilities: by every metric, or by the one that a fit is judged by."""

from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from study.errors import InputError
from study.metrics.base import Metric
from study.metrics.decision import DecisionRule, Evidence, mix_weights, tune
from study.metrics.kinds import BEST_THRESHOLD_F1, METRICS, applicable_metrics
from study.metrics.prediction import Prediction
from study.metrics.tally import Tally, Weights
from study.samples import Labels, classes_of


class MetricName(str):
    """A name that carries its metric, so that a learner's `objective` is a plain name even for a user's metric."""

    metric: Metric
    mix: Sequence[float] | None = None
    """Each class's share of the test set, where the task states it."""

    @classmethod
    def of(cls, metric: Metric, mix: Sequence[float] | None = None) -> Self:
        name = cls(metric.name)
        name.metric, name.mix = metric, mix
        return name


def metric_named(name: str) -> Metric:
    """The metric that a name carries, or else ours of that name."""
    if isinstance(name, MetricName):
        return name.metric
    if name not in METRICS:
        raise InputError(f"There is no metric {name!r}. Choose from {', '.join(METRICS)}.")
    return METRICS[name]


def score(labels: ArrayLike, probabilities: ArrayLike) -> dict[str, float]:
    """Every metric by name. One that is undefined, such as precision with no positive prediction, is 0.

    The `objective` that a learner's `fit` is given is always a key, even where it is a tuned score or your own.

    Args:
        labels: True for the positive class. For all classes, a table's `label` column, or each row's class number.
            For several labels a row, that column or a matrix of 0 and 1.
        probabilities: Of the positive class, which is predicted above 0.5. For all classes, a column for each, of
            which the highest is predicted, or for several labels each one above 0.5. The macro averages are over the
            classes that `labels` holds.

    Example:
        >>> study.score([True, False], [0.9, 0.2])["f1"]
        1.0
    """
    rows = evidence_of(labels, probabilities)
    metrics = applicable_metrics(rows.labels.positive is not None, rows.labels.several)
    scores = _Scores(scores_of([each for each in metrics if not each.tuned and each is not BEST_THRESHOLD_F1], rows))
    scores.rows = rows
    return scores


class _Scores(dict[str, float]):
    """It is built like any dict, since libraries such as transformers rebuild one from its type."""

    rows: Evidence | None = None

    def __missing__(self, name: str) -> float:
        if self.rows is None or not isinstance(name, MetricName):
            raise KeyError(name)
        return _objective_score(self.rows, name)


def objective_score(labels: ArrayLike, probabilities: ArrayLike, objective: str) -> float:
    """Score validation rows by the objective. For a tuned one, the rule is tuned on these rows."""
    return _objective_score(evidence_of(labels, probabilities), objective)


def _objective_score(rows: Evidence, objective: str) -> float:
    metric = metric_named(objective)
    check_applies(metric, rows.labels)
    mix = objective.mix if metric.tuned and isinstance(objective, MetricName) else None
    rule = tune(metric, rows, mix=mix) if metric.tuned else None
    weights = None if mix is None else Weights(mix_weights(rows.labels.numbers, mix))
    return scores_of([metric], rows, rule, weights)[metric.name]


def check_applies(metric: Metric, labels: Labels) -> None:
    """Refuse a metric that has no meaning for labels of this kind."""
    if not metric.applies(*(kind := (labels.positive is not None, labels.several))):
        choices = ", ".join(each.name for each in applicable_metrics(*kind) if each is not BEST_THRESHOLD_F1)
        if labels.several:
            raise InputError(f"Rows with several labels have no {metric.name}. Choose from {choices}.")
        other = "label with True and False" if metric.needs_positive else "give the rows lists of labels"
        raise InputError(f"These labels have no {metric.name}. Choose from {choices}, or {other}.")


def evidence_of(labels: ArrayLike, probabilities: ArrayLike) -> Evidence:
    """Pair labels with what a learner predicts for them, in either of the forms that `score` takes."""
    classes: Sequence[str] = ()
    is_named = isinstance(labels, pa.Array | pa.ChunkedArray) and bool(classes_of(pa.table({"label": labels})))
    if np.ndim(probabilities) == 2 and not is_named:
        classes = list(map(str, range(np.shape(probabilities)[1])))
    read = Labels.of(labels, classes)
    if (columns := read.columns(probabilities)).shape != (len(read.numbers), len(read.classes)):
        needs = "a column of probabilities for each class" if read.positive is None else "one probability each"
        raise InputError(f"These {len(read.numbers):,} labels need {needs}, not the shape {np.shape(probabilities)}.")
    return Evidence(read, columns)


def scores_of(
    metrics: Iterable[Metric], rows: Evidence, rule: DecisionRule | None = None, weights: Weights | None = None
) -> dict[str, float]:
    """Score the rows by each metric. Only tuned metrics follow `rule`."""
    found = weighted_scores(metrics, rows, rule, weights or Weights(np.ones(len(rows.probabilities))))
    if undefined := [name for name, scores in found.items() if not np.isfinite(scores[0])]:
        raise InputError(
            f"The metric {undefined[0]} is {found[undefined[0]][0]} here. A score must be a finite number."
        )
    return {name: float(scores[0]) for name, scores in found.items()}


def weighted_scores(
    metrics: Iterable[Metric], rows: Evidence, rule: DecisionRule | None, weights: Weights
) -> dict[str, np.ndarray]:
    """Each metric's score under each weighting of the rows, such as each of their `Resamples`."""
    labels, probabilities = rows.labels, rows.probabilities
    plain = Prediction(
        probabilities, DecisionRule.plain(labels).predict(probabilities), labels.classes, labels.positive
    )
    tuned = plain.with_predicted(rule.predict(probabilities)) if rule else plain
    of_plain, of_tuned = (Tally(labels.numbers, each, weights) for each in (plain, tuned))
    return {metric.name: metric.scores(of_tuned if metric.tuned else of_plain) for metric in metrics}


def collapsed(probabilities: np.ndarray, rule: DecisionRule | None = None) -> bool:
    """Whether every row is given the same labels, from a column of probabilities for each class."""
    predicted = (rule or DecisionRule()).predict(probabilities)
    return bool((predicted == predicted[:1]).all())
