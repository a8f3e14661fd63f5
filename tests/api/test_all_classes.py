"""A study of every class, by commands, from `init` to `audit --study`."""

import json

import pandas as pd
import pytest
import yaml
from sklearn.metrics import f1_score

import study as nearpair
from tests.classes import families
from tests.learners.conftest import tiny  # noqa: F401

pytestmark = pytest.mark.usefixtures("no_browser")


def test_from_a_file_to_a_report(study, tmp_path):
    frame = families(400)
    frame.loc[frame.index[::6], "label"] = "=odd <b>"
    frame.to_csv(tmp_path / "rows.csv", index=False)
    assert "all 4 classes" in study("init", "rows.csv", "--original", "is_original", "--pair-id", "family").stderr
    space = yaml.safe_load((tmp_path / "rows.yaml").read_text())
    assert "positive" not in space["task"] and {"adversarial", "affable", "size"} == set(space["experiments"])

    launch = study("launch", "rows.yaml", "--profile", "maxent", "--set", "seeds=2")
    assert launch.returncode == 0, launch.stderr
    found = nearpair.load("rows", tmp_path / "storage")
    trials, predictions = found.trials.set_index(["trial", "test_set"]), found.predictions()
    for axis in ("adversarial_share", "affable_share"):
        assert ((trials[axis] - trials[f"measured_{axis}"]).abs() * trials["train_size"]).max() <= 0.5
    drawn = trials[trials["sampling"].isna()]
    assert [sum(json.loads(counts).values()) for counts in drawn["class_counts"]] == drawn["train_size"].tolist()
    for key, rows in predictions.groupby(["trial", "test_set"]):
        assert trials.loc[key, "macro_f1"] == pytest.approx(f1_score(rows["label"], rows["predicted"], average="macro"))
    assert set(predictions["test_set"]) == {"original", "edited"}
    assert set(found.classes["class"]) == set(frame["label"]) >= set(found.changed["predicted_after"])

    (folder,) = (tmp_path / "storage/reports").iterdir()
    page = (folder / "report.html").read_text()
    assert "Classes at h-adversarial share" in page and "odd <b>" not in page
    assert "'=odd <b>" in set(pd.read_csv(folder / "confusions.csv")["label"])
    assert "h-adversarial share" in study("audit", "rows.csv", "--study", "rows").stdout


def test_a_search_over_shares_with_two_ranks_and_frozen_layers(tiny, tmp_path):  # noqa: F811
    space = {
        "task": {"kind": "table", "train": families(), "original": "is_original"},
        "learner": {"model": tiny(), "frozen_layers": 1, "max_epochs": 1},
        "baseline": {"train_size": 40},
        "mode": "search",
        "search": {"trials": 1, "adversarial_share": [0.1, 0.3]},
        "resources": {"ranks": 2},
        "seeds": 1,
        "keep_models": True,
        "whole_file": False,
    }
    found = nearpair.run(space, home=tmp_path)
    assert found.failed == 0 and "--adversarial-share" in found.advice[1] and "--positive" not in found.advice[1]
    config = json.loads(next(tmp_path.glob("checkpoints/*/trial-*/config.json")).read_text())
    assert list(config["id2label"].values()) == ["cold", "mild", "warm"]


def test_the_audit_advises_every_class_and_compose_takes_shares(study, tmp_path):
    frame = families(200)
    frame.assign(label=frame["label"] + (frame["family"] % 9).astype(str)).to_csv(tmp_path / "rows.csv", index=False)
    composed = study("compose", "rows.csv", "--size", 100, "--adversarial-share", 0.2, "--out", "set.csv")
    assert "in 27 of the 27 classes" in composed.stdout
    found = json.loads(study("audit", "set.csv", "--json").stdout)
    assert [share["count"] for share in found["shares"].values()] == [20, 0]
    assert len(found["advice_by_label"]) == 3 * 27
    assert all(repr(rate["label"]) in found["advice"][0] for rate in found["affable"])
