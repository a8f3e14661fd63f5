"""Comparisons, and what can be done with a study once it is stored."""

import json
import shutil

import numpy as np
import optuna
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import study as nearpair
from study.engine.plans.comparison import ComparisonPlan
from study.engine.plans.composing import ComposingPlan
from study.ledger.locks import study_lock
from study.ledger.storage import storage_url
from study.space.cells import cells_of
from study.space.loading import load_space
from study.space.whole_file import on_curves
from study.tasks.base import Folders
from tests.axes import made_up
from tests.classes import families

CLEAN = families(400, most_edits=0)
NOISY = CLEAN.assign(label=np.where(CLEAN.index % 4, CLEAN["label"], "cold"))
SPACE = """
task: {kind: table, train: rows.csv, original: is_original}
learner: {kind: maxent, prior_variance: 100}
baseline: {train_size: 120}
seeds: 3
keep_models: true
whole_file: false
experiments:
  fixes: {relabelled: [0, 20]}
  other: {affable_share: [0, 0.1]}
"""

pytestmark = pytest.mark.usefixtures("no_browser", "one_core")


def test_versions_are_judged_by_the_test_rows_where_seeds_cannot_vary(tmp_path):
    test = families(400, seed=1, most_edits=0)
    found = nearpair.compare(NOISY, CLEAN, pd.concat([NOISY, test[:1]]), test=test, learner="maxent", home=tmp_path)
    gain, none = found.windows.query("metric == 'macro_f1'").to_dict("records")
    scores = found.trials.set_index("version")["macro_f1"]
    assert (gain["verdict"], none["verdict"]) == ("gain", "none") and pd.isna(none["reason"])
    assert 0 < gain["peak_gain_min"] < gain["peak_gain"] == pytest.approx(scores[2] - scores[1])
    assert "table 2 raises macro-F1" in found.finding and found.findings.curves[0].effects["macro_f1"].from_rows
    assert " of the 400 test rows, which leak" in found.finding
    with pytest.raises(nearpair.InputError, match="run on DataFrames"):
        nearpair.run(found.name, home=tmp_path)


def test_relabelling_mends_the_training_set_alone(tmp_path):
    space = {"task": {"kind": "table", "train": NOISY}, "learner": {"kind": "maxent"}, "seeds": 1}
    space |= {"baseline": {"train_size": 250}, "experiments": {"fixes": {"relabelled": [0, 10, 30]}}}
    plan = ComposingPlan(*load_space(space), Folders(tmp_path))
    base, *fixed = (set(plan.compose(cell).samples) for cell in cells_of(on_curves(plan.points)))
    few, more = (each - base for each in fixed)
    assert (len(few), len(more)) == (10, 30) and few < more
    assert sum(sample.text.endswith(sample.label) for sample in more) >= 24
    given = dict(zip(NOISY["text"], NOISY["label"], strict=True))
    assert all(given[row["text"]] == row["label"] for row in plan.data.tests["test"].to_pylist())


def test_keep_models_refuses_a_learner_that_cannot_be_kept(tmp_path):
    estimator = make_pipeline(CountVectorizer(), LogisticRegression())
    with pytest.raises(nearpair.InputError, match="only embedding, maxent and transformer can be kept"):
        nearpair.compare(
            NOISY,
            CLEAN,
            test=families(50, seed=1, most_edits=0),
            learner=nearpair.Sklearn(estimator=estimator),
            set={"keep_models": True},
            home=tmp_path,
        )


def test_a_stored_studys_whole_life(study, tmp_path, monkeypatch):
    frame, home = families(300), tmp_path / "storage"
    frame["label"] = np.where(frame.index % 7, frame["label"], "cold")
    (tmp_path / "sub").mkdir()
    frame.to_csv(tmp_path / "sub/rows.csv", index=False)
    (tmp_path / "sub/mine.yaml").write_text(SPACE)
    first = study("launch", "sub/mine.yaml", "--experiment", "fixes")
    assert first.returncode == 0 and "Models: storage/checkpoints/mine-" in first.stdout, first.stderr
    assert len(nearpair.predict(next(home.glob("checkpoints/*/trial-0")), frame)) == len(frame)

    monkeypatch.chdir(home)  # Paths start from where the study was launched.
    (name,) = nearpair.status(home=home)["name"]
    shutil.copy(tmp_path / "sub/mine.yaml", tmp_path / "sub/copy.yaml")
    assert nearpair.dry_run(tmp_path / "sub/copy.yaml", home=home).complete == 6
    again = nearpair.dry_run(home / "reports" / name / "study.yaml", home=tmp_path / "elsewhere")
    assert len(again.cells) == 6 and {cell["relabelled"] for cell in again.cells} == {0, 20}

    url, renamed = storage_url(home), "../my study"
    optuna.copy_study(from_study_name=name, from_storage=url, to_storage=url, to_study_name=renamed)
    optuna.delete_study(study_name=name, storage=url)
    assert nearpair.dry_run(tmp_path / "sub/mine.yaml", home=home).complete == 6
    found = nearpair.run(renamed, set={"seeds": 4}, home=home)
    assert found.name == renamed and len(found.predictions()["trial"].unique()) == 8
    assert found.report.parent.parent == home / "reports"

    composed = nearpair.compose(study=renamed, home=home, size=150)
    assert len(composed.frame) == 150 and list(composed.frame.columns) == list(frame.columns)
    assert nearpair.audit(composed.frame, against=found.predictions(texts=True)).against.test.count == 0
    assert ("baseline" in composed.why) == found.windows.query("metric == 'macro_f1'")["verdict"].ne("gain").all()

    (listed,) = json.loads(study("status", "--json").stdout)
    assert (listed["finished"], listed["learner"], listed["finding"]) == (8, "maxent", found.finding)
    frame[1:].to_csv(tmp_path / "sub/rows.csv", index=False)
    for refused in (lambda: nearpair.run(renamed, home=home), lambda: nearpair.compose(study=renamed, home=home)):
        with pytest.raises(nearpair.InputError, match="What differs: the training data"):
            refused()

    with study_lock(url, renamed):
        for refused in (lambda: nearpair.delete(renamed, home), lambda: nearpair.clear_cache(home)):
            with pytest.raises(nearpair.InputError, match="being run"):
                refused()
    assert nearpair.status(home=home)["disk_bytes"][0] == listed["disk_bytes"] > 5e6
    assert study("delete", renamed, "--cache", "--yes").returncode == 0
    assert [path.name for path in home.rglob("[!.]*") if path.is_file()] == ["studies.db"]
    assert nearpair.status(home=home).empty


def test_a_comparison_is_known_by_what_its_files_hold(tmp_path):
    def name(folder, *frames):
        paths = [tmp_path / f"{folder}{number}.csv" for number in range(len(frames))]
        for frame, path in zip(frames, paths, strict=True):
            frame.to_csv(path, index=False)
        space = {"task": {"kind": "versions", "files": paths[1:], "test": paths[0]}, "learner": {"kind": "maxent"}}
        return ComparisonPlan(*load_space(space), Folders(tmp_path)).name

    test = families(50, seed=1, most_edits=0)
    assert name("a", test, NOISY, CLEAN) == name("b", test, NOISY, CLEAN) != name("c", test, CLEAN, NOISY)


def test_a_version_that_scores_higher_and_risks_next_to_nothing_may_be_used(tmp_path):
    rows = made_up.table(1500, 0)[["text", "label"]]

    def page(first, second):
        found = nearpair.compare(rows[:first], rows[:second], test=rows[500:], learner="maxent", home=tmp_path)
        return found.report.read_text()

    assert "You can use table 2 just as well" in page(40, 60)
    assert "just as well" not in page(60, 40)
