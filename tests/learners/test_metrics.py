import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from study.learners import metrics
from study.learners.metrics import METRICS, collapsed, score


def test_scores_that_can_be_checked_by_eye():
    scores = score([True, False, True, True, False], [0.9, 0.8, 0.5, 0.2, 0.1])
    expected = {"precision": 1 / 2, "recall": 1 / 3, "f1": 0.4, "accuracy": 0.4, "average_precision": 29 / 36}
    assert scores == pytest.approx(expected)
    assert tuple(scores) == METRICS and {type(value) for value in scores.values()} == {float}


@pytest.mark.filterwarnings("error")
def test_undefined_scores_are_zero():
    assert score([False, False], [0.1, 0.2]) == dict.fromkeys(METRICS, 0.0) | {"accuracy": 1.0}


def test_collapsed():
    assert collapsed([0.1, 0.5]) and collapsed([0.6, 0.9]) and not collapsed([0.4, 0.6])


@given(st.lists(st.tuples(st.booleans(), st.sampled_from([0, 0.2, 0.5, 0.7, 1])), min_size=1))
def test_best_threshold_f1_is_the_best_f1_of_any_threshold(rows):
    labels, probabilities = map(np.array, zip(*rows, strict=True))
    each = [metrics.score(labels, probabilities >= threshold)["f1"] for threshold in set(probabilities)]
    assert metrics.diagnose(labels, probabilities)["best_threshold_f1"] == pytest.approx(max(each))
