"""Each metric against scikit-learn, with and without row weights."""

from functools import partial

import numpy as np
import pytest
from sklearn import metrics as reference

from study.metrics.base import Metric
from study.metrics.kinds import METRICS, applicable_metrics
from study.metrics.prediction import Prediction
from study.metrics.resamples import Resamples
from study.metrics.tally import Tally
from study.samples import Labels


def case(seed, classes, rows=None):
    """Probabilities are rounded, so that many tie. Two classes have a positive one on even seeds."""
    rng = np.random.default_rng(seed)
    numbers = np.append(
        np.arange(classes), rng.choice(classes, rows or rng.integers(40), p=rng.dirichlet([2] * classes))
    )
    raw = rng.integers(0, 4, (len(numbers), classes)) + np.eye(classes)[numbers] * rng.integers(0, 3, (len(numbers), 1))
    raw[raw.sum(axis=1) == 0] = 1
    probabilities = raw / raw.sum(axis=1, keepdims=True)
    labels = Labels.of(numbers, () if classes == 2 and seed % 2 == 0 else list("abcdefg"[:classes]))
    weights = rng.uniform(0.01, 3, len(numbers)) if seed % 3 else np.ones(len(numbers))
    return labels, Prediction(probabilities, probabilities.argmax(axis=1), labels.classes, labels.positive), weights


def expected(truth, prediction, weights):
    given, probabilities = prediction.predicted, prediction.probabilities
    counted = partial(reference.precision_recall_fscore_support, truth, given, sample_weight=weights, zero_division=0)
    found = dict(zip(("macro_precision", "macro_recall", "macro_f1"), counted(average="macro"), strict=False))
    found["accuracy"] = reference.accuracy_score(truth, given, sample_weight=weights)
    found["mcc"] = reference.matthews_corrcoef(truth, given, sample_weight=weights)
    found["log_loss"] = reference.log_loss(truth, probabilities, sample_weight=weights)
    ranked = probabilities[:, 1] if probabilities.shape[1] == 2 else probabilities
    found["roc_auc"] = reference.roc_auc_score(truth, ranked, sample_weight=weights, multi_class="ovr")
    if prediction.positive is not None:
        found |= zip(("precision", "recall", "f1"), counted(average="binary"), strict=False)
        found["average_precision"] = reference.average_precision_score(truth, ranked, sample_weight=weights)
        found["best_threshold_f1"] = max(
            reference.f1_score(truth, ranked >= threshold, sample_weight=weights) for threshold in set(ranked)
        )
    return found


@pytest.mark.parametrize("classes", [2, 3, 7])
def test_every_metric_agrees_with_scikit_learn(classes):
    for seed in range(30):
        labels, prediction, weights = case(seed, classes)
        theirs = expected(labels.numbers, prediction, weights)
        for metric in applicable_metrics(labels.positive is not None):
            ours = metric.score(labels.numbers, prediction, weights)
            assert ours == pytest.approx(theirs[metric.name.removeprefix("tuned_")], abs=1e-7), (metric.name, seed)


@pytest.mark.parametrize(("classes", "rows"), [(2, 150), (2, 3000), (7, 400)])
def test_all_resamples_at_once_give_what_each_gives_by_itself(classes, rows):
    labels, prediction, _ = case(0, classes, rows)
    resamples = Resamples(labels)
    some = [weights for weights, _ in zip(resamples, range(20), strict=False)]
    for metric in applicable_metrics(labels.positive is not None):
        each = [metric.score(labels.numbers, prediction, weights) for weights in some]
        at_once = metric.scores(Tally(labels.numbers, prediction, resamples))[:20]
        is_first_order = metric is METRICS["roc_auc"]
        np.testing.assert_allclose(at_once, each, atol=0.3 * np.std(each) if is_first_order else 1e-5)


def test_a_users_metric_gets_its_words_from_its_class_and_is_resampled_on_the_same_rows():
    class ErrorRate(Metric):
        lower_is_better = True

        def score(self, labels, prediction, weights):
            return np.average(prediction.predicted != labels, weights=weights)

    labels, prediction, _ = case(1, 3, 200)
    tally = Tally(labels.numbers, prediction, Resamples(labels))
    assert (ErrorRate().name, ErrorRate().title, ErrorRate().sign) == ("error_rate", "error rate", -1)
    np.testing.assert_allclose(ErrorRate().scores(tally), 1 - METRICS["accuracy"].scores(tally))
