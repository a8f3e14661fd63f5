"""Rows with several labels, from a table to a study's report and a model's predictions."""

import json
import random

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score
from sklearn.preprocessing import MultiLabelBinarizer

import study
from study.analysis.bootstrap import Bootstrap
from study.ledger.predictions import Artifacts
from study.metrics.decision import Evidence, tune
from study.metrics.kinds import MACRO_F1
from study.metrics.stored import StoredPrediction
from study.samples import Labels
from tests.axes import made_up
from tests.cli.running import run  # noqa: F401

SHARES = {"red": 0.5, "green": 0.25, "blue": 0.1}
as_matrix = MultiLabelBinarizer(classes=list(SHARES)).fit([]).transform


def table(count=400, seed=0):
    """Two words tell each of a row's labels. A third of the rows have none, and `cheap` lacks every `blue`."""
    rng, rows = random.Random(seed), []
    for number in range(count):
        labels = [name for name, share in SHARES.items() if rng.random() < share]
        words = [f"w{rng.randrange(300)}" for _ in range(8)] + [f"{name}{rng.randrange(8)}" for name in labels * 2]
        rows.append(
            (" ".join(words), labels, [name for name in labels if name != "blue"], "people" if number % 4 else "gpt")
        )
    return pd.DataFrame(rows, columns=["text", "label", "cheap", "source"])


@pytest.fixture(autouse=True)
def no_figures(monkeypatch):
    monkeypatch.setenv("BROWSER_PATH", "/absent")


def test_a_study_finds_the_label_that_a_cheap_source_lacks(tmp_path):
    settings = {"objective": "tuned_macro_f1", "seeds": 4, "experiments": {"cheap": {"cheap": [0, 1]}}}
    task = {"test": table(400, 1)}
    found = study.run(
        made_up.space(table(), ["cheap"], task, baseline={"train_size": 250}, whole_file=False, **settings),
        home=tmp_path,
    )
    changes = found.findings.curves[0].by_class.changes.set_index("class")
    assert changes.verdict["blue"] == "harm" and changes.f1["blue"] == 0 and changes.f1_before.min() > 0.9
    assert changes.delta.drop("blue").abs().max() < 0.01
    bootstrap, rows = Bootstrap(found.findings.results.predictions["test"]), found.predictions().groupby("trial")
    for trial in found.trials.itertuples():
        true, plain, tuned = (as_matrix(rows.get_group(trial.trial)[name]) for name in ("label", "predicted", "tuned"))
        assert trial.micro_f1 == pytest.approx(f1_score(true, plain, average="micro"))
        assert trial.tuned_macro_f1 == pytest.approx(f1_score(true, tuned, average="macro"))
        for metric in ("tuned_macro_f1", "tuned_micro_f1", "roc_auc", "log_loss"):
            assert bootstrap.scores(trial.trial, metric).mean() == pytest.approx(getattr(trial, metric), abs=0.01)
    assert "each with any of 3 labels" in next(tmp_path.rglob("report.html")).read_text()


def test_axes_shape_sets_of_such_rows(tmp_path):
    frame = table()
    plan = made_up.plan(tmp_path, frame, ["made", "noise"])
    own, _ = made_up.drawn(plan)
    noisy, measured = made_up.drawn(plan, noise=0.3)
    changed = [set(noisy[row]) ^ set(own[row]) for row in own if noisy[row] != own[row]]
    assert len(changed) == 30 == 100 * measured["noise"] and set(map(len, changed)) == {1, 2}
    assert (frame["source"][list(made_up.drawn(plan, made=0.4)[0])] == "gpt").sum() == 40
    assert own.keys() < made_up.drawn(plan, train_size=120)[0].keys()


def test_a_small_set_has_its_share_of_the_rows_whose_labels_no_other_row_has():
    frame = table(300)
    frame["label"] = [[*own, f"tag{row}"] if row % 2 else own for row, own in enumerate(frame["label"])]
    assert 15 < sum(study.compose(frame, size=50).frame.index % 2) < 35


def test_an_edit_is_h_adversarial_where_the_sets_differ():
    originals = table(100)
    edits = originals.assign(text=originals["text"] + " too")
    edits["label"] = [[*own, "other"] if row % 2 else own[::-1] for row, own in enumerate(edits["label"])]
    both = pd.concat([originals, edits], ignore_index=True)
    chosen = study.compose(both, size=60, adversarial_share=0.2, affable_share=0.1).frame.index % 100
    assert sorted(chosen[chosen.duplicated()] % 2) == [0] * 6 + [1] * 12


class OneLabel(study.Maxent):
    several_labels = False


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"axes": ["balance"]}, "balance sets the class mix, and rows with several labels have none"),
        ({"axes": [], "objective": "mcc"}, "several labels have no mcc"),
        ({"axes": [], "learner": OneLabel()}, "OneLabel does not take"),
    ],
)
def test_what_has_no_meaning_is_refused_with_the_reason(tmp_path, settings, reason):
    with pytest.raises(study.InputError, match=reason):
        study.run(made_up.space(table(300), **settings), home=tmp_path)


def test_stored_predictions_do_not_grow_with_the_labels(tmp_path):
    rng, rows, classes = np.random.default_rng(0), 500, 1000
    labels = Labels(rng.random((rows, classes)) < 3 / classes, list(map(str, range(classes))))
    scored = Evidence(labels, 1 / (1 + np.exp(6 - 3 * labels.numbers - rng.normal(size=(rows, classes)))))
    stored = StoredPrediction.of(scored, tune(MACRO_F1, scored))
    (artifacts := Artifacts(f"sqlite:///{tmp_path}/study.db", tmp_path)).write_predictions("s", "0", {"test": stored})
    assert stored.given(tuned=True).sum() > rows and next(artifacts.folder.iterdir()).stat().st_size < 30 * rows


def test_train_scores_what_predict_writes_in_each_form(run):  # noqa: F811
    test = table(150, 1)
    test.at[0, "label"] = ["new"]
    for name, frame in (("train", table(120)), ("test", test)):
        study.write_table(frame, f"{name}.jsonl")
    found = json.loads(run("train train.jsonl --test test.jsonl --learner maxent --out m --json").out)
    for suffix in ("csv", "jsonl", "parquet"):
        run(f"predict m test.jsonl --out out.{suffix}")
    given = pd.read_json("out.jsonl", lines=True)["predicted"].tolist()
    assert given == list(map(list, pd.read_parquet("out.parquet")["predicted"])) and {0, 1, 2} <= set(map(len, given))
    assert pd.read_csv("out.csv", keep_default_na=False)["predicted"].tolist() == list(map("|".join, given))
    each = pd.DataFrame(found["by_class"])
    true, predicted = map(MultiLabelBinarizer(classes=each["class"]).fit([]).transform, (test["label"], given))
    assert each["f1"].tolist() == pytest.approx(f1_score(true, predicted, average=None), abs=1e-8)
    assert (each["low"] <= each["f1"]).all() and (each["f1"] <= each["high"]).all() and each["high"][0] > 0.5
    for kind in ("macro", "micro"):
        score = found["scores"][f"{kind}_f1"]
        assert score["min"] < score["value"] == pytest.approx(f1_score(true, predicted, average=kind))


def test_init_cuts_folds_from_the_file_and_its_study_runs(run):  # noqa: F811
    study.write_table(table(120)[["text", "label"]], "train.jsonl")
    assert "all 3 labels" in run("init train.jsonl --out space.yaml").err
    found = study.run("space.yaml", profile="maxent", set={"seeds": 1, "task.test_folds": 2})
    assert found.findings.results.folds == 2 and (found.trials["tuned_micro_f1"] > 0).all()


def test_one_of_the_labels_can_be_the_positive_class(tmp_path):
    trained = study.train(table(150), out=tmp_path, test=table(80, 1), positive="green", learner="maxent")
    assert trained.classes == ["green", "not green"] and trained.scores.set_index("metric")["score"]["f1"] > 0.8
