import pickle

import numpy as np
import pytest

from study.errors import InputError
from study.metrics.kinds import METRICS
from study.metrics.scoring import MetricName, collapsed, objective_score, score
from study.samples import Labels, Sample, to_table


def test_scores_that_can_be_checked_by_eye():
    scores = score([True, False, True, True, False], [0.9, 0.8, 0.5, 0.2, 0.1])
    expected = {"precision": 1 / 2, "recall": 1 / 3, "f1": 0.4, "accuracy": 0.4, "average_precision": 29 / 36}
    assert {name: scores[name] for name in expected} == pytest.approx(expected)
    assert scores["roc_auc"] == pytest.approx(4 / 6) and {type(value) for value in scores.values()} == {float}


@pytest.mark.filterwarnings("error")
def test_undefined_scores_are_zero_and_an_undefined_ranking_is_chance():
    scores = score([False, False], [0.1, 0.2])
    assert [scores[name] for name in ("precision", "recall", "f1", "average_precision", "mcc")] == [0] * 5
    assert (scores["accuracy"], scores["roc_auc"]) == (1, 0.5)


def test_collapsed():
    columns = Labels.of([True]).columns
    assert collapsed(columns([0.1, 0.5])) and collapsed(columns([0.6, 0.9])) and not collapsed(columns([0.4, 0.6]))


def test_two_named_classes_score_as_true_and_false_do():
    rng = np.random.default_rng(0)
    truth, positive = rng.random(50) < 0.3, rng.random(50)
    named = to_table([Sample("text", "yes" if label else "no") for label in truth])["label"]
    by_name = score(named, np.column_stack([1 - positive, positive]))
    assert by_name == pytest.approx({name: score(truth, positive)[name] for name in by_name}) and "f1" not in by_name


def test_no_score_is_tuned_on_the_rows_given_unless_it_is_a_fits_objective():
    rng = np.random.default_rng(0)
    truth = rng.random(500) < 0.1
    low = 1 / (1 + np.exp(4 - 2 * truth - rng.normal(0, 0.7, 500)))
    scores, objective = score(truth, low), pickle.loads(pickle.dumps(MetricName.of(METRICS["tuned_f1"])))
    assert not {"tuned_f1", "best_threshold_f1"} & set(scores)
    assert scores[objective] == objective_score(truth, low, "tuned_f1") > 0.6 > 0.1 > scores["f1"]


@pytest.mark.parametrize(
    ("labels", "probabilities", "message"),
    [
        (["a", "b"], [0.1, 0.9], "a column of probabilities for each class"),
        ([0, 3], [[1, 0, 0], [0, 1, 0]], "numbers from 0 to 2"),
        ([True, False], [0.5], "one probability each"),
    ],
)
def test_labels_and_probabilities_that_do_not_match_are_refused(labels, probabilities, message):
    with pytest.raises(InputError, match=message):
        score(labels, probabilities)


def test_scores_can_be_the_metrics_of_a_trainer():
    from transformers.trainer_utils import denumpify_detensorize

    scores = score([True, False, True], [0.9, 0.8, 0.6])
    assert denumpify_detensorize(scores) == scores
