"""How well one trained model does: its scores on a test set, and its F1 on each class."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from study.metrics import kinds
from study.metrics.decision import DecisionRule, Evidence
from study.metrics.prediction import Prediction
from study.metrics.resamples import Resamples
from study.metrics.tally import Tally, Weights
from study.samples import Labels


def with_intervals(rows: Evidence, rule: DecisionRule, groups: np.ndarray | None = None) -> pd.DataFrame:
    """The usual scores of the labels that the rule gives, each with its 95% interval over resampled rows or groups."""
    metrics = [
        each for each in kinds.usual_metrics(rows.labels.positive is not None) if each is not kinds.BEST_THRESHOLD_F1
    ]
    resamples, table = Resamples(rows.labels, groups), []
    whole, resampled = (_tally(rows, rule, each) for each in (_equal(rows), resamples))
    for metric in metrics:
        score, scores = metric.scores(whole)[0], metric.scores(resampled)
        if groups is None:
            ends = np.quantile(scores, [0.025, 0.975])
        else:  # Groups may be few, and percentiles would then be too close.
            ends = np.clip(score + stdtrit(resamples.freedom, [0.025, 0.975]) * scores.std(), 0, 1)
        table.append((metric.name, score, *ends))
    return pd.DataFrame(table, columns=["metric", "score", "low", "high"])


def by_class(rows: Evidence, rule: DecisionRule) -> pd.DataFrame:
    """Each class that has rows, the weakest first, with the wrong label that its rows get most often."""
    labels, predicted, table = rows.labels, rule.predict(rows.probabilities), []
    for number in np.flatnonzero(labels.counts()).tolist():
        own, given = labels.numbers == number, predicted == number
        pair = Prediction(lambda: np.empty(0), given.astype(int), ("rest", "own"), 1)
        mistakes = predicted[own & ~given]
        mistaken_for = labels.classes[int(np.bincount(mistakes).argmax())] if len(mistakes) else None
        f1 = kinds.PLAIN_F1.scores(Tally(own.astype(int), pair, _equal(rows)))[0]
        table.append((labels.classes[number], int(own.sum()), f1, mistaken_for))
    frame = pd.DataFrame(table, columns=["class", "rows", "f1", "mistaken_for"])
    return frame.sort_values("f1", kind="stable", ignore_index=True)


def evidence(names: Sequence[str], probabilities: np.ndarray, classes: Sequence[str], positive: str | None) -> Evidence:
    """Rows' labels beside a model's probabilities. A label that the model does not know gets a column of zeros."""
    number_of = {name: number for number, name in enumerate(dict.fromkeys([*classes, *names]))}
    columns = np.pad(probabilities, [(0, 0), (0, len(number_of) - len(classes))])
    numbers = np.array([number_of[name] for name in names], np.intp)
    return Evidence(Labels(numbers, list(number_of), None if positive is None else number_of[positive]), columns)


def _equal(rows: Evidence) -> Weights:
    return Weights(np.ones(len(rows.probabilities)))


def _tally(rows: Evidence, rule: DecisionRule, weights: Weights) -> Tally:
    labels = rows.labels
    prediction = Prediction(rows.probabilities, rule.predict(rows.probabilities), labels.classes, labels.positive)
    return Tally(labels.numbers, prediction, weights)
