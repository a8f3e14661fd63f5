"""Every learner, on rows with several labels or none."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import study
from study.learners.saved import save_with_rule
from study.metrics.decision import DecisionRule
from study.samples import Labels

CLASSES = ["absent", "cell", "gene", "rat", "the"]
LEARNERS = {
    "embedding": lambda tiny: study.Embedding(encoder=tiny()),
    "maxent": lambda tiny: study.Maxent(),
    "sklearn": lambda tiny: study.Sklearn(estimator=make_pipeline(CountVectorizer(), LinearSVC())),
    "transformer": lambda tiny: study.Transformer(
        model=tiny(), learning_rate=3e-3, max_epochs=25, dropout=0, shuffle_by="content"
    ),
}


def rows(count):
    """A row's labels are the classes that its text names. Every row has `the`, and none has `absent`."""
    sets = [["the", *(name for bit, name in enumerate(CLASSES[1:4]) if row >> bit & 1)] for row in range(count)]
    return [study.Sample(" ".join([f"w{row % 7}", *own]), own) for row, own in enumerate(sets)]


@pytest.mark.parametrize("kind", LEARNERS)
def test_it_learns_each_label_and_a_saved_model_follows_its_rule(tiny, tmp_path, kind):
    learner = LEARNERS[kind](tiny)
    train, test = (learner.encode(study.to_table(rows(count), CLASSES), tmp_path) for count in (64, 8))
    fitted = learner.fit(train, test, objective="macro_f1", seed=0, on_epoch=lambda *_: None)
    probabilities = fitted.predict(test)
    assert np.array_equal(probabilities > 0.5, Labels.of(test["label"]).numbers) and fitted.validation_score == 1
    if not learner.can_save:
        return
    offsets = [0, -30, 0.5, 0, 0]
    save_with_rule(fitted, DecisionRule(offsets, several=True), folder := tmp_path / "model")
    assert json.loads((folder / "nearpair.json").read_text())["format_version"] == 3
    texts = [row.text for row in rows(8)]
    found = study.predict(folder, pd.DataFrame({"text": [*texts, " "]}))
    assert found["predicted"].tolist() == [*([name for name in row.label if name != "cell"] for row in rows(8)), None]
    assert found["probability"][4] == pytest.approx(probabilities[4, 3:], abs=1e-4)
    if kind == "transformer":
        from transformers import pipeline

        piped = pipeline("text-classification", str(folder), top_k=None)(texts)
        scores = [[{each["label"]: each["score"] for each in own}[name] for name in CLASSES] for own in piped]
        assert scores == pytest.approx(expit(logit(probabilities) + offsets), abs=1e-4)


def test_a_table_keeps_its_sets_whatever_their_order():
    samples = [study.Sample("a", ["y", "x", "y"]), study.Sample("b", []), study.Sample("c", np.array(["z"], object))]
    table = study.to_table(samples)
    assert samples[0] == study.Sample("a", {"x", "y"}) and study.samples.to_samples(table) == samples
    assert Labels.of(table[1:]["label"]).numbers.tolist() == [[False] * 3, [False, False, True]]
    assert Labels.of(table["label"]).names().tolist() == [("x", "y"), (), ("z",)]
    with pytest.raises(study.InputError, match="every row's label should be a list"):
        study.to_table([*samples, study.Sample("d", "x")])
    with pytest.raises(study.InputError, match="list of names"):
        study.Sample("a", [0, 1])
