"""Metrics and the tuned rule, for rows with several labels."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics as reference

import study
from study.metrics import kinds
from study.metrics.decision import Evidence, tune
from study.metrics.resamples import Resamples
from study.metrics.scoring import scores_of, weighted_scores
from study.metrics.tally import Weights
from study.samples import Labels


def made_up(rows, shares, seed, skill=2.0, sureness=1.0):
    """A model whose scores tell a label's rows from the others by `skill` deviations, calibrated at sureness 1."""
    rng, shares = np.random.default_rng(seed), np.array(shares)
    has = rng.random((rows, len(shares))) < shares
    evidence = skill * (rng.normal(size=has.shape) + skill * (has - 0.5))
    labels = Labels(has, list(map(str, range(len(shares)))))
    return Evidence(labels, expit(sureness * evidence + np.log(shares / (1 - shares))))


def by_scikit_learn(rows, weights):
    true, found = rows.labels.numbers, rows.probabilities
    given, options = found > 0.5, {"sample_weight": weights}
    averaged = options | {"zero_division": 0, "average": "macro", "labels": np.flatnonzero(true.any(axis=0))}
    columns = [(true[:, label], found[:, label]) for label in range(true.shape[1])]
    return {
        "macro_f1": reference.f1_score(true, given, **averaged),
        "macro_precision": reference.precision_score(true, given, **averaged),
        "macro_recall": reference.recall_score(true, given, **averaged),
        "micro_f1": reference.f1_score(true, given, average="micro", **options),
        "accuracy": reference.accuracy_score(true, given, **options),
        "log_loss": np.mean([reference.log_loss(*own, labels=[False, True], **options) for own in columns]),
        "roc_auc": np.mean([reference.roc_auc_score(*own, **options) for own in columns if own[0].any()]),
    }


@pytest.mark.parametrize("seed", range(3))
def test_every_metric_agrees_with_scikit_learn_on_weighted_and_resampled_rows(seed):
    rows = made_up(120, [0.5, 0.2, 0.05, 1e-9], seed)
    rows.probabilities[:3, 3] = 0.9
    weights, metrics = np.random.default_rng(seed).random(120), kinds.applicable_metrics(False, several=True)
    found = scores_of(metrics, rows, None, Weights(weights))
    assert {name: found[name] for name in found if "tuned" not in name} == pytest.approx(by_scikit_learn(rows, weights))
    assert study.score(rows.labels.numbers.astype(int), rows.probabilities) == pytest.approx(
        by_scikit_learn(rows, None)
    )
    resamples = Resamples(rows.labels)
    expected, resampled = by_scikit_learn(rows, next(iter(resamples))), weighted_scores(metrics, rows, None, resamples)
    for name, score in expected.items():
        assert resampled[name][0] == pytest.approx(score, abs=0.02 if name == "roc_auc" else 1e-5)


def test_the_resamples_vary_as_new_test_sets_do():
    shares, metrics = [0.3, 0.2, 0.1, 0.05], [kinds.MACRO_F1, kinds.MICRO_F1]
    fresh = [scores_of(metrics, made_up(800, shares, seed)) for seed in range(200)]
    rows = made_up(800, shares, 200)
    for name, scores in weighted_scores(metrics, rows, None, Resamples(rows.labels)).items():
        assert scores.std() == pytest.approx(np.std([each[name] for each in fresh]), rel=0.25)


@pytest.mark.parametrize(("sureness", "gain"), [(0.6, 0.1), (1, 0.05), (1.6, -0.01)])
def test_the_rule_gains_on_labels_with_a_few_rows_and_beats_their_own_best_thresholds(sureness, gain):
    """At a sureness of 1.6 the plain rule happens to be the best, and little may be lost."""
    shares = np.geomspace(0.2, 0.005, 30)
    seen, new = (made_up(rows, shares, seed, sureness=sureness) for seed, rows in enumerate([300, 6000]))
    curves = [
        reference.precision_recall_curve(*own)
        for own in zip(seen.labels.numbers.T, seen.probabilities.T, strict=True)
        if own[0].any()
    ]
    searched = np.full(30, 0.5)
    searched[seen.labels.counts() > 0] = [at[np.argmax((p * r / (p + r + 1e-12))[:-1])] for p, r, at in curves]
    given = (
        tune(kinds.MACRO_F1, seen).predict(new.probabilities),
        new.probabilities >= searched,
        new.probabilities > 0.5,
    )
    ours, search, plain = (reference.f1_score(new.labels.numbers, each, average="macro") for each in given)
    assert ours > search + 0.02 and ours > plain + gain


@pytest.mark.parametrize("skill", [0, 0.2])
@pytest.mark.parametrize("metric", [kinds.MACRO_F1, kinds.MICRO_F1, kinds.ACCURACY])
def test_labels_that_the_model_cannot_find_are_not_given_to_every_row(metric, skill):
    seen, new = (made_up(1000, [0.01] * 50, seed, skill) for seed in range(2))
    assert tune(metric, out_of_fold=seen).predict(new.probabilities).mean() < 0.04


def test_a_label_that_the_model_never_saw_leaves_the_other_thresholds_alone():
    rows = made_up(1000, [0.3, *[0.01] * 20], 0)
    knowing = tune(kinds.MACRO_F1, rows).offsets
    rows.probabilities[:, 0] = 0
    rule = tune(kinds.MACRO_F1, rows)
    assert rule.offsets[1:] == pytest.approx(knowing[1:], abs=0.4) and not rule.predict(rows.probabilities)[:, 0].any()


def test_a_metric_for_another_kind_of_labels_is_refused():
    from study.metrics.scoring import objective_score

    rows = made_up(20, [0.5, 0.5], 0)
    with pytest.raises(study.InputError, match="several labels have no mcc. Choose from macro_f1, micro_f1"):
        objective_score(rows.labels.numbers, rows.probabilities, "mcc")
    with pytest.raises(study.InputError, match="no micro_f1"):
        objective_score([0, 1], [[0.4, 0.6]] * 2, "micro_f1")
