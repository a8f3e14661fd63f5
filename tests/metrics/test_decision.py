"""The tuned rule, on simulated models whose true probabilities are known."""

import json

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import softmax

from study.metrics import calibration
from study.metrics.base import Metric
from study.metrics.decision import DecisionRule, Evidence, tune
from study.metrics.kinds import METRICS
from study.metrics.scoring import scores_of
from study.samples import Labels


def drawn(rng, rows, mix, learnt=None, signal=1.5, sureness=1.0):
    """Rows of one class mix, as a model sees them that has learnt another. At a `sureness` of 1 it is calibrated."""
    numbers = rng.choice(len(mix), rows, p=mix)
    logits = signal * (signal * np.eye(len(mix))[numbers] + rng.normal(size=(rows, len(mix))))
    labels = Labels.of(numbers, () if len(mix) == 2 else list(map(str, range(len(mix)))))
    return Evidence(labels, softmax(sureness * logits + np.log(learnt or mix), axis=1))


def gain(name, rule, test):
    metric = METRICS[name]
    return scores_of([metric], test, rule)[name] - scores_of([metric], test)[name]


@pytest.mark.parametrize(
    ("name", "mix"), [("tuned_f1", [0.95, 0.05]), ("tuned_macro_f1", [0.7, 0.15, 0.08, 0.04, 0.03])]
)
def test_it_gains_where_a_class_is_rare(name, mix):
    rng, model = np.random.default_rng(0), {"mix": mix, "signal": 1.2, "sureness": 0.5}
    test = drawn(rng, 20_000, **model)
    assert np.mean([gain(name, tune(METRICS[name], drawn(rng, 200, **model)), test) for _ in range(10)]) > 0.1


@pytest.mark.parametrize("rows", [5, 20, 100])
@pytest.mark.parametrize("classes", [2, 4, 30])
def test_it_does_not_lose_where_the_plain_rule_is_the_best(rows, classes):
    rng, mix = np.random.default_rng(0), [1 / classes] * classes
    test = drawn(rng, 20_000, mix)
    for name in ("tuned_accuracy", "tuned_macro_f1"):
        assert np.mean([gain(name, tune(METRICS[name], drawn(rng, rows, mix)), test) for _ in range(20)]) > -0.003


def test_it_is_tuned_for_a_stated_class_mix():
    rng, ours, theirs = np.random.default_rng(0), [0.75, 0.25], [0.95, 0.05]
    sets, test = [drawn(rng, 400, ours) for _ in range(10)], drawn(rng, 20_000, theirs, learnt=ours)
    weighted, unweighted = (
        np.mean([gain("tuned_f1", tune(METRICS["f1"], validation, mix=mix), test) for validation in sets])
        for mix in (theirs, None)
    )
    plain, best = scores_of([METRICS["f1"], METRICS["best_threshold_f1"]], test).values()
    assert weighted > (best - plain) / 2 > 0 > unweighted


def test_out_of_fold_rows_help_few_validation_rows_and_take_their_class_mix():
    rng, rare, even, metric = np.random.default_rng(0), [0.9, 0.1], [0.5, 0.5], METRICS["accuracy"]
    test = drawn(rng, 20_000, rare, learnt=even)
    few = [drawn(rng, 30, rare, learnt=even) for _ in range(10)]
    alone = np.mean([gain("tuned_accuracy", tune(metric, each), test) for each in few])
    helped = np.mean([gain("tuned_accuracy", tune(metric, each, drawn(rng, 2000, even)), test) for each in few])
    assert helped > max(alone, 0.06)


def test_it_is_tuned_for_a_users_metric_in_its_direction():
    class Cost(Metric):
        lower_is_better = tuned = True

        def score(self, labels, prediction, weights):
            return np.average((prediction.predicted != labels) * np.where(labels, 1, 0.1), weights=weights)

    rule = tune(Cost(), drawn(np.random.default_rng(0), 5000, [0.5, 0.5]))
    assert rule.offsets[1] - rule.offsets[0] == pytest.approx(np.log(10), abs=0.3)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(40))
def test_any_rows_give_a_rule_that_json_can_hold(seed):
    rng = np.random.default_rng(seed)
    classes, rows = rng.integers(2, 6), rng.choice([0, 1, 2, 10, 200])
    evidence = drawn(rng, rows, [1 / classes] * classes, signal=rng.choice([0, 1, 50]), sureness=rng.choice([-1, 1, 9]))
    mix = rng.dirichlet([0.1] * classes) if seed % 2 else None
    rule = tune(METRICS["macro_f1"], evidence, evidence if seed % 3 else None, mix)
    assert (
        DecisionRule(json.loads(json.dumps(list(rule.offsets), allow_nan=False)))
        .predict(evidence.probabilities)
        .tolist()
        == rule.predict(evidence.probabilities).tolist()
    )


def test_the_plain_rule_gives_a_tie_to_the_negative_class():
    probabilities = Labels.of([True]).columns([0.5, np.nextafter(0.5, 1), 0.2])
    assert DecisionRule().predict(probabilities).tolist() == [0, 1, 0]


def test_calibration_finds_the_slope_and_the_optimum_that_scipy_finds():
    rows = drawn(np.random.default_rng(0), 20_000, [0.6, 0.3, 0.1], sureness=0.5)
    logs, labels = np.log(rows.probabilities), rows.labels.numbers
    found = calibration.calibrate(calibration.WeightedRows(logs, labels, np.ones(len(labels))))

    def loss(values):
        return -calibration.log_softmax(values[0] * logs + values[1:])[np.arange(len(labels)), labels].mean()

    assert found.slope == pytest.approx(2, abs=0.1)
    assert loss(np.append(found.slope, found.shifts)) == pytest.approx(minimize(loss, np.ones(4)).fun, abs=1e-5)


def test_noisy_out_of_fold_labels_do_not_outvote_the_validation_rows():
    rng, mix, metric = np.random.default_rng(0), [0.9, 0.1], METRICS["f1"]
    test, validation, folds = (drawn(rng, rows, mix) for rows in (20_000, 400, 20_000))
    noisy = Evidence(Labels.of(folds.labels.numbers ^ (rng.random(20_000) < 0.3)), folds.probabilities)
    assert (
        gain("tuned_f1", tune(metric, validation, noisy), test)
        > gain("tuned_f1", tune(metric, validation), test) - 0.01
    )
