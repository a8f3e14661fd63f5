"""The release eae9944: its studies keep their names, sets and scores, and what it stored opens whole.

That release wrote `pins.json`, the `.sql` dumps and the CSV files of `report/`. Never edit them.
"""

import json
import shutil

import pytest

from tests.released.pins import CORPORA, FOLDER, OWN_DATA, genes_name, plan_of, scores_of, sets_of

PINS = json.loads((FOLDER / "pins.json").read_text())


@pytest.mark.parametrize("profile", OWN_DATA)
def test_names_sets_and_scores(profile, tmp_path):
    plan, pinned = plan_of(profile, tmp_path), PINS[profile]
    assert (plan.name, sets_of(plan)) == (pinned["name"], pinned["sets"])
    for ours, theirs in zip(scores_of(plan), pinned["scores"], strict=True):
        assert {name: ours[name] for name in theirs} == pytest.approx(theirs, abs=1e-3)


@pytest.mark.parametrize("profile", CORPORA)
def test_names_and_sets_on_the_corpora(profile, corpus, tmp_path):
    plan = plan_of(profile, tmp_path, corpus(CORPORA[profile]).parent)
    assert {"name": plan.name, "sets": sets_of(plan)} == PINS[profile]


def test_the_gene_study_keeps_its_name(corpus, tmp_path):
    assert genes_name(tmp_path, corpus("genenorm").parent) == PINS["genes"]["name"]


def test_a_new_method_of_training_makes_another_study(tmp_path, monkeypatch):
    monkeypatch.setattr("study.learners.maxent.Maxent.method_version", lambda self: 2)
    plan = plan_of("table", tmp_path)
    assert plan.name != PINS["table"]["name"]
    assert plan.description.fingerprints["methods"] == {"training": 2}


def test_so_does_a_file_whose_sets_held_conflicts(tmp_path, monkeypatch):
    rows = shutil.copy(FOLDER / "rows.csv", tmp_path)
    with (tmp_path / "rows.csv").open("a") as file:
        file.writelines(f"twin {n} of {n} and {n},{label},\n" for n in range(20) for label in ("yes", "no"))
    plan = plan_of("table", tmp_path, overrides=[f"task.train={rows}"])
    assert plan.description.fingerprints["methods"] == {"composing": 2}
    monkeypatch.setattr("study.axes.composer.method_version", lambda *_: 1)
    assert plan_of("table", tmp_path, overrides=[f"task.train={rows}"]).name != plan.name
