"""How well one trained model does: its scores on a test set, and its F1 on each class."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import stdtrit

from study.label_sets import LabelSet, count_names
from study.metrics import kinds
from study.metrics.decision import DecisionRule, Evidence
from study.metrics.prediction import Prediction
from study.metrics.resamples import Resamples
from study.metrics.tally import Tally, Weights
from study.samples import Label, Labels, label_values, with_classes


def with_intervals(rows: Evidence, rule: DecisionRule, groups: np.ndarray | None = None) -> pd.DataFrame:
    """The usual scores of the labels that the rule gives, with 95% intervals over resampled rows or clusters."""
    usual = kinds.usual_metrics(rows.labels.positive is not None, rows.labels.several)
    metrics = [each for each in usual if each is not kinds.BEST_THRESHOLD_F1]
    resamples, table = Resamples(rows.labels, groups), []
    whole, resampled = (_tally(rows, rule, each) for each in (_equal(rows), resamples))
    for metric in metrics:
        score, counted = metric.scores(whole)[0], metric.rows_counted(rows.labels.counts(), rows.labels.positive)
        table.append((metric.name, score, *_interval(score, metric.scores(resampled), counted, resamples.freedom)))
    return pd.DataFrame(table, columns=["metric", "score", "low", "high"])


def _interval(score: float, resampled: np.ndarray, counted: float, freedom: int) -> tuple[float, float]:
    # A score of 0 or 1 is the same on every resample, so only the number of rows or groups tells how sure it is.
    variance, independent = resampled.var(), min(counted, freedom + 1)
    effective = score * (1 - score) / variance if variance > 1e-12 and 0 < score < 1 else max(1, independent)
    return _wilson(score, effective, stdtrit(freedom, 0.975))


def _wilson(score: float, rows: float, quantile: float) -> tuple[float, float]:
    """Give Wilson's interval for a share of so many independent rows."""
    added = quantile**2
    middle = (score * rows + added / 2) / (rows + added)
    margin = quantile * np.sqrt(score * (1 - score) * rows + added / 4) / (rows + added)
    return min(score, max(0.0, middle - margin)), max(score, min(1.0, middle + margin))


def by_class(rows: Evidence, rule: DecisionRule, groups: np.ndarray | None = None) -> pd.DataFrame:
    """Each class that has rows, the weakest first: its F1, its commonest wrong label, and the F1's 95% interval."""
    labels, tally = rows.labels, _tally(rows, rule, _equal(rows))
    confusions, names = labels.confusions(tally.prediction.predicted), np.array(labels.classes, object)
    resamples, scores = Resamples(labels, groups), kinds.PLAIN_F1.by_class(tally)[0]
    resampled = kinds.PLAIN_F1.by_class(_tally(rows, rule, resamples))
    # A few rows can agree on every resample by chance, so their number limits how sure a class's F1 is.
    quantile, counted = stdtrit(resamples.freedom, 0.975), labels.counts()
    ends = np.array(
        [
            [_interval(score, own, count, resamples.freedom), _wilson(score, 2 * count, quantile)]
            for score, own, count in zip(scores, resampled.T, counted, strict=True)
        ]
    )
    frame = pd.DataFrame(
        {
            "class": labels.classes,
            "rows": counted,
            "f1": scores,
            "mistaken_for": [names[own.argmax()] if own.any() else None for own in confusions],
            "low": ends[..., 0].min(axis=1),
            "high": ends[..., 1].max(axis=1),
        }
    )
    return frame[frame["rows"] > 0].sort_values("f1", kind="stable", ignore_index=True)


def evidence(
    given: Sequence[Label], probabilities: np.ndarray, classes: Sequence[str], positive: str | None
) -> Evidence:
    """Rows' labels beside a model's probabilities. A label that the model does not know gets a column of zeros."""
    labels = labels_of(given, list(dict.fromkeys([*classes, *count_names(given)])), positive)
    return Evidence(labels, np.pad(probabilities, [(0, 0), (0, len(labels.classes) - len(classes))]))


def labels_of(given: Sequence[Label], classes: Sequence[str], positive: str | None = None) -> Labels:
    """Number the rows' named labels."""
    kind = pa.list_(pa.string()) if len(given) and isinstance(given[0], LabelSet) else pa.string()
    numbers = label_values(with_classes(pa.table({"label": pa.array(given, kind)}), classes)["label"])
    return replace(Labels.of(numbers, classes), positive=None if positive is None else classes.index(positive))


def _equal(rows: Evidence) -> Weights:
    return Weights(np.ones(len(rows.probabilities)))


def _tally(rows: Evidence, rule: DecisionRule, weights: Weights) -> Tally:
    labels = rows.labels
    prediction = Prediction(rows.probabilities, rule.predict(rows.probabilities), labels.classes, labels.positive)
    return Tally(labels.numbers, prediction, weights)
