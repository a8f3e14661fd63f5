import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from study.labelling.folds import fold_groups
from study.labelling.relabel import BAGS, confidences, partition, relabel
from study.labelling.suspects import suspects
from study.learners.embedding import Embedding
from study.pairs.nearness import Nearness

LABELS = np.array([0, 0, 0, 0, 1, 1])
POSITIVE = np.array([0.9, 0.2, 0.6, 0.4, 0.05, 0.99])


def judge(labels):
    return np.column_stack([1 - POSITIVE, POSITIVE])


@given(st.lists(st.integers(0, 9), min_size=1, max_size=40), st.integers(2, 5), st.integers(0, 99))
def test_partitions_keep_documents_whole_and_are_even(documents, folds, seed):
    parts = partition(documents, np.arange(len(documents)) % 3, folds, seed)
    placed = set(zip(documents, parts, strict=True))
    assert len(placed) == len(set(documents))
    assert np.ptp(np.bincount([part for _, part in placed], minlength=folds)) <= 1


@pytest.mark.parametrize(
    ("method", "views"), [("self-training", [None]), ("bagging", [None] * BAGS), ("co-training", [0, 1])]
)
def test_no_row_is_judged_by_a_classifier_that_saw_its_partition(method, views):
    labels, parts, asked = np.arange(40) % 2, np.arange(40) // 3 % 2, []

    def classify(rows, own, others, view):
        assert set(parts[rows]).isdisjoint(parts[others]) and (own == labels[rows]).all() and len(set(own)) == 2
        asked.append((view, tuple(rows)))
        return np.column_stack([others + 1, others + 1]) / 100

    assert confidences(classify, labels, parts, method, 0)[:, 1] == pytest.approx(np.arange(1, 41) / 100)
    assert [view for view, _ in asked] == views * 2
    assert len(set(asked)) == len(asked)


def test_an_ensemble_ranks_by_the_product_of_its_confidences():
    by_view = np.array([[0.99, 0.5], [0.1, 0.5]])  # The first row has the higher mean and the lower product.

    def classify(rows, labels, others, view):
        return np.column_stack([1 - by_view[view, others], by_view[view, others]])

    judged = confidences(classify, np.zeros(2, int), np.arange(2), "co-training", 0)
    assert judged[:, 1] ** 2 == pytest.approx([0.099, 0.25])


def test_by_default_only_negatives_change():
    found = relabel(judge, LABELS, 99)
    assert (found.rows.tolist(), found.labels.tolist()) == ([0, 2, 3, 1], [1] * 4)
    assert len(relabel(judge, LABELS, 0).rows) == 0


def test_labels_may_change_either_way():
    found = relabel(judge, LABELS, 3, target=None)
    assert (found.rows.tolist(), found.labels.tolist()) == ([4, 0, 2], [0, 1, 1])
    assert found.confidences == pytest.approx([0.95, 0.9, 0.6])


def test_gated_rows_rank_above_all_others():
    gate = np.array([False, True, False, True, True, True])
    assert relabel(judge, LABELS, 3, gate=gate).rows.tolist() == [3, 1, 0]


def test_incremental_judges_again_with_the_new_labels_and_changes_no_row_twice():
    seen = []
    found = relabel(lambda labels: seen.append(labels.tolist()) or judge(labels), LABELS, 5, step=2, target=None)
    assert seen == [[0, 0, 0, 0, 1, 1], [1, 0, 0, 0, 0, 1], [1, 0, 1, 1, 0, 1]]
    assert found.rows.tolist() == [4, 0, 2, 3, 1]
    assert LABELS.tolist() == seen[0]


both_learners = pytest.mark.parametrize("learner", ["embedding", "maxent"])


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


def unbalanced(seed=0):
    """A common class and a rare one, each with words of its own among many shared ones."""
    rng = np.random.default_rng(seed)
    labels = np.array(["ham"] * 1300 + ["spam"] * 200)
    texts = [" ".join(f"{label * (rng.random() < 0.3)}{rng.integers(40)}" for _ in range(10)) for label in labels]
    return pd.DataFrame({"text": texts, "label": labels})


@both_learners
def test_a_rare_class_is_not_doubted_for_being_rare(learner, home):
    found = suspects(unbalanced(), 60, learner=learner, home=home)
    assert (found["label"] == "spam").mean() < 0.5 and found["confidence"].max() < 0.8


@pytest.mark.parametrize("wrong", [range(1300, 1330), range(100)], ids=["missed spam", "false spam"])
@both_learners
def test_errors_are_found_in_either_direction(wrong, learner, home):
    frame = unbalanced()
    frame.loc[wrong, "label"] = frame["label"].map({"ham": "spam", "spam": "ham"})
    assert suspects(frame, len(wrong), learner=learner, home=home)["index"].isin(wrong).mean() > 0.7


def test_a_row_is_not_judged_by_its_own_edit():
    rng, rows = np.random.default_rng(0), []
    for _ in range(150):
        shared = " ".join(f"w{number}" for number in rng.integers(2000, size=30))
        rows += [(f"{shared} {label}{rng.integers(12)}", label) for label in ("good", "bad")]
    frame = pd.DataFrame(rows, columns=["text", "label"])
    wrong = range(0, 300, 21)
    frame.loc[wrong, "label"] = frame["label"].map({"good": "bad", "bad": "good"})
    assert suspects(frame, len(wrong), learner="maxent")["index"].isin(wrong).mean() > 0.7


def test_a_template_is_spread_over_the_folds():
    orders = [(f"where is my order number {number}",) for number in range(15)]
    pair = [("the plot is very good",), ("the plot is very bad",)]
    groups = fold_groups([*orders, orders[0], *pair], ["order"] * 16 + ["good", "bad"], 5, Nearness())
    assert len(set(groups[:15])) == 15 and groups[15] == groups[0] and groups[16] == groups[17]


def test_the_default_learner_suggests_a_rare_label_only_on_evidence(home):
    frame = unbalanced()
    frame.loc[:11, "label"] = "hma"
    assert "hma" not in set(suspects(frame, 30, home=home)["suggested"])


def test_each_text_is_encoded_once_for_all_folds_and_calls(tmp_path, monkeypatch):
    encoded, embed = [], Embedding._embed
    monkeypatch.setattr(Embedding, "_embed", lambda *given: encoded.extend(given[-1]) or embed(*given))
    frame = unbalanced()[1260:1340]
    pd.testing.assert_frame_equal(*(suspects(frame, 4, step=2, home=tmp_path) for _ in range(2)))
    assert sorted(encoded) == sorted(frame["text"])


@pytest.mark.parametrize("options", [{}, {"learner": "google/bert_uncased_L-2_H-128_A-2"}])
def test_an_encoder_judges_words_that_occur_only_once(options, home):
    kinds = {
        "animal": "dog cat horse rabbit wolf lion tiger sheep goat monkey bear deer",
        "city": "paris london berlin madrid tokyo rome vienna moscow boston chicago dublin lisbon",
    }
    frame = pd.DataFrame(
        [(word, kind) for kind, words in kinds.items() for word in words.split()], columns=["text", "label"]
    )
    frame.loc[3, "label"] = "city"
    assert suspects(frame, 1, home=home, **options)["text"].tolist() == ["rabbit"]
