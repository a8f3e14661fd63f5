import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

import study
from study.formats.table import _reader, read_parts
from study.formats.table_writer import write_parts
from study.labelling.model_scores import evidence, with_intervals
from study.metrics.decision import DecisionRule
from tests.classes import families
from tests.learners.conftest import tiny  # noqa: F401

STORED = Path(__file__).parent / "stored"
TRAIN, TEST = families(100, 2, 0), families(60, 2, 1)


def noisy(frame, classes):
    return frame.assign(label=np.where(frame.index % 5, frame["label"], classes))


@pytest.mark.parametrize("other", ["mild", "007"])
def test_a_saved_maxent_predicts_what_was_scored(tmp_path, other):
    test = noisy(TEST, other)
    trained = study.train(noisy(TRAIN, other), out=tmp_path / "model", test=test, learner="maxent")
    found = study.predict(tmp_path / "model", test.drop(columns="label"))
    assert list(found.columns) == ["text", "family", "is_original", "predicted", "probability"]
    assert trained.scores["score"][0] == pytest.approx(f1_score(test["label"], found["predicted"], average="macro"))
    assert trained.scores["low"][0] < trained.scores["score"][0] < trained.scores["high"][0] < 1
    assert sorted(path.name for path in (tmp_path / "model").iterdir()) == [
        "maxent.npz",
        "nearpair.json",
        "training-rows.npz",
    ]


@pytest.mark.parametrize("settings", [{}, {"frozen_layers": 1}, {"average_share": 0}])
def test_a_transformer_gives_the_same_in_a_pipeline(tiny, tmp_path, settings):  # noqa: F811
    from transformers import pipeline

    trained = study.train(TRAIN, out=tmp_path / "m", learner=tiny(), set={"max_epochs": 1, "max_length": 8} | settings)
    assert (trained.rows < len(TRAIN)) == ("average_share" in settings)
    ours = study.predict(tmp_path / "m", TEST[:5])
    theirs = pipeline("text-classification", str(tmp_path / "m"))(TEST["text"][:5].tolist(), truncation=True)
    assert ours["predicted"].tolist() == [each["label"] for each in theirs]
    assert ours["probability"].tolist() == pytest.approx([each["score"] for each in theirs], abs=1e-5)


def test_a_saved_embedding_model_still_predicts_the_same():
    expected = study.read_table(STORED / "embedding-1.csv")
    found = study.predict(STORED / "embedding-1", expected[["premise", "hypothesis"]])
    assert found["predicted"].tolist() == expected["predicted"].tolist()
    assert found["probability"].tolist() == pytest.approx(expected["probability"].astype(float).tolist(), abs=1e-3)


def test_a_model_of_format_1_still_predicts_the_same():
    expected = study.read_table(STORED / "expected.csv")
    found = study.predict(STORED / "maxent-1", expected[["premise", "hypothesis"]])
    assert found["predicted"].tolist() == expected["predicted"].tolist()
    assert found["probability"].tolist() == pytest.approx(expected["probability"].astype(float).tolist(), abs=2e-6)


def test_a_later_or_damaged_model_is_refused(tmp_path):
    model = shutil.copytree(STORED / "maxent-1", tmp_path / "model")
    np.savez(model / "maxent.npz", features=np.array([print]))
    with pytest.raises(study.InputError, match="maxent.npz cannot be read"):
        study.predict(model, TEST)
    (model / "nearpair.json").write_text(json.dumps({"format_version": 4}))
    with pytest.raises(study.InputError, match="format 4, from a later"):
        study.predict(model, TEST)


def test_training_spares_a_users_folder_and_says_when_the_test_set_leaks(tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(study.InputError, match="other files"):
        study.train(TRAIN, out=tmp_path)
    leaking = study.train(TRAIN, out=tmp_path / "m", test=TRAIN, learner="maxent")
    assert leaking.scores is None and "leaves too few to score" in leaking.notices[-1]
    assert study.predict(tmp_path / "m", pd.DataFrame({"Text": [" ", "cold"]}))["predicted"].isna().tolist() == [
        True,
        False,
    ]


def test_intervals_hold_the_truth_about_19_times_in_20():
    rng, labels = np.random.default_rng(0), np.repeat(["a", "b", "c"], [150, 100, 50])
    held, classes = 0, ["a", "b", "c", "other"]
    for _ in range(150):
        predicted = np.where(rng.random(300) < 0.8, labels, "other")
        rows = evidence(labels, 1.0 * (predicted[:, None] == classes), classes, None)
        _, _, low, high = with_intervals(rows, DecisionRule()).iloc[1]
        held += low <= 0.8 <= high
    assert 135 <= held < 150


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl", ".csv.gz", ".parquet"])
def test_a_table_read_and_written_in_parts_is_the_same(tmp_path, monkeypatch, suffix):
    frame = TRAIN.assign(text=TRAIN["text"] + ' "a,\nb"').astype(str)
    study.write_table(frame, source := tmp_path / f"in{suffix}")
    monkeypatch.setattr(_reader, "_WHOLE_BYTES", 0)
    monkeypatch.setattr(_reader, "_PART_ROWS", 50)
    parts = [part for part, _ in read_parts(source, None, True)]
    write_parts(parts, tmp_path / f"out{suffix}")
    assert len(parts) > 3 and study.read_table(tmp_path / f"out{suffix}").equals(study.read_table(source))
