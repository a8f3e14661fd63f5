"""`train` tunes a decision rule on training rows, and reports what the saved model really gives."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

import study
from study.metrics.decision import DecisionRule
from tests.learners.conftest import tiny  # noqa: F401


def rare(rows, seed):
    """One row in twelve is `spam`, and its words only hint at that."""
    rng = np.random.default_rng(seed)
    labels = rng.choice(["spam", "work", "home"], rows, p=[1 / 12, 7 / 12, 4 / 12])
    first = {"spam": 0, "work": 10, "home": 20}
    cues = [rng.integers(first[label], first[label] + 10, 2) if rng.random() < 0.7 else [] for label in labels]
    texts = [" ".join(f"w{n}" for n in rng.permutation([*own, *rng.integers(100, size=12)])) for own in cues]
    return pd.DataFrame({"text": texts, "label": labels})


TRAIN, TEST = rare(600, 0), rare(1500, 1)


@pytest.fixture(params=["maxent", "embedding"])
def train(request, tiny, tmp_path):  # noqa: F811
    changes = {"encoder": tiny()} if request.param == "embedding" else {}
    return lambda **options: study.train(
        TRAIN, learner=request.param, set=changes, out=tmp_path / "model", home=tmp_path, **options
    )


def test_the_rule_gains_on_rare_positives_and_the_scores_are_those_of_predict(train):
    trained = train(positive="SPAM", test=TEST)
    assert trained.classes == ["not spam", "spam"]
    found, truth = study.predict(trained.folder, TEST), TEST["label"] == "spam"
    tuned = found["predicted"] == "spam"
    plain = np.where(tuned, found["probability"], 1 - found["probability"]) > 0.5
    assert trained.scores.set_index("metric")["score"]["f1"] == pytest.approx(f1_score(truth, tuned))
    assert f1_score(truth, tuned) > f1_score(truth, plain) + 0.05


def test_the_test_rows_choose_nothing(train):
    manifests = [(train(test=test).folder / "nearpair.json").read_text() for test in (None, TEST, TEST[:50])]
    offsets = [json.loads(each)["offsets"] for each in manifests]
    assert offsets[0] and offsets[0] == offsets[1] == offsets[2]


def test_the_weakest_class_comes_first(train):
    test = TEST.assign(label=TEST["label"].mask(TEST.index < 5, "new"))
    trained = train(test=test)
    predicted = study.predict(trained.folder, test)["predicted"]
    assert trained.by_class["class"].tolist()[:2] == ["new", "spam"]
    expected = f1_score(test["label"], predicted, labels=trained.by_class["class"], average=None)
    assert trained.by_class["f1"].tolist() == pytest.approx(expected)
    assert trained.scores["score"][0] == pytest.approx(expected.mean())


def test_a_fine_tune_sets_rows_aside_for_its_rule_only_where_that_can_gain(tiny, tmp_path):  # noqa: F811
    options = {"learner": tiny(), "set": {"max_epochs": 1, "max_length": 16}, "out": tmp_path / "model"}
    uneven = study.train(TRAIN, **options)
    assert uneven.rows == 540 and "60 rows were set aside to tune the decision rule." in uneven.notices
    assert study.train(TRAIN.assign(label=TRAIN.index % 2), **options).rows == 600


def test_a_fine_tune_follows_its_rule_in_a_pipeline_too(tiny, tmp_path, monkeypatch):  # noqa: F811
    from transformers import pipeline

    monkeypatch.setattr("study.labelling.training.tune", lambda *_, **__: DecisionRule([-9, 0, -9]))
    trained = study.train(TRAIN[:40], learner=tiny(), set={"max_epochs": 1}, out=tmp_path / "model", test=TEST[:40])
    theirs = pipeline("text-classification", str(trained.folder))(TEST["text"][:40].tolist())
    assert {each["label"] for each in theirs} == set(study.predict(trained.folder, TEST[:40])["predicted"]) == {"spam"}
    assert trained.scores["score"][1] == np.mean(TEST["label"][:40] == "spam")


def test_the_command_trains_on_one_column_scores_on_another_and_prints_json(study, tmp_path):
    TRAIN.rename(columns={"label": "cheap"}).to_csv(tmp_path / "train.csv", index=False)
    TEST.assign(cheap="work").to_csv(tmp_path / "test.csv", index=False)
    line = [
        "train",
        "train.csv",
        "--label",
        "cheap",
        "--test",
        "test.csv",
        "--test-label",
        "label",
        "--learner",
        "maxent",
        "--out",
        "model",
    ]
    found = json.loads(study(*line, "--json").stdout)
    assert 0.5 < found["scores"]["macro_f1"]["min"] < found["scores"]["macro_f1"]["value"]
    assert found["scores"]["macro_f1"]["value"] < found["scores"]["macro_f1"]["max"]
    assert found["by_class"][0]["class"] == "spam"
    assert "weakest classes, by F1 on test.csv:\n  spam" in study(*line).stdout
    TEST.assign(cheap=TEST["label"]).to_csv(tmp_path / "test.csv", index=False)
    unnamed = [word for word in line if word not in ("--test-label", "label")]
    assert "against the test set's column 'cheap'" in study(*unnamed).stderr


OWN_METRIC = """
import numpy as np
import study

class MissedSpam(study.Metric):
    lower_is_better, percent, tuned = True, False, True

    def score(self, labels, prediction, weights):
        return np.average((prediction.predicted != labels) * np.where(labels == 1, 50, 1), weights=weights)
"""


@pytest.mark.parametrize("rest", ["other", "work"])
def test_a_model_from_a_study_has_the_rule_for_the_users_own_objective(tmp_path, monkeypatch, rest):
    """`spam` comes after one name for the rest, and before the other."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "missed.py").write_text(OWN_METRIC)
    train, test = (each.assign(label=np.where(each["label"] == "spam", "spam", rest)) for each in (TRAIN, TEST))
    space = {
        "task": {"kind": "table", "train": train, "positive": "spam"},
        "learner": {"kind": "maxent"},
        "objective": "missed:MissedSpam",
        "baseline": {"train_size": 100},
        "seeds": 1,
        "experiments": {"plain": {}},
    }
    ways = [{"study": study.run(space, home=tmp_path).name}, {"learner": "maxent", "positive": "spam"}]
    trained = [study.train(train, test=test, out=tmp_path / "model", home=tmp_path, **way) for way in ways]
    own, usual = (each.scores.set_index("metric")["score"]["recall"] for each in trained)
    assert own > usual + 0.1
