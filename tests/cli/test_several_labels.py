# ruff: noqa: F811
"""Several labels a row, by commands alone: the form of the file changes no result."""

import json
from pathlib import Path

import pandas as pd

import study
from study.formats.doubts import one_label_a_row, unquestioned
from study.formats.labelled import labelled
from tests.cli.running import CASES, run  # noqa: F401
from tests.labelling.test_label_changes import reviews

EMOTIONS = ["admiration", "gratitude", "love"]
FORMS = {
    "lists.jsonl": ("", {}),
    "joined.csv": ("--label-separator ;", {"label_separator": ";"}),
    "columns.parquet": (" ".join(f"--label {name}" for name in EMOTIONS), {"label": EMOTIONS}),
}


def ran(run, line):
    done = run(line)
    assert done.code == 0, done.err
    return done.out


def results(run, name):
    (flags, options), folder, suffix = FORMS[name], Path(name).stem, Path(name).suffix
    train, test = (f"{folder}/{part}{suffix}" for part in ("train", "test"))
    audit = json.loads(ran(run, f"audit {name} {flags} --json")) | {"label_column": None}
    ran(run, f"split {name} {flags} --out {folder}")
    advice = json.loads(ran(run, f"advise {train} {flags} --test {test} --learner maxent --name {folder} --json"))
    trained = json.loads(ran(run, f"train {train} --study {advice['study']} --test {test} --out {folder}/model --json"))
    ran(run, f"predict {folder}/model {test} --out {folder}/predicted.jsonl")
    held_out = study.read_table(test)
    assert list(held_out) == list(study.read_table(name))
    return {
        "audit": audit,
        "test": labelled(held_out, **options).labels,
        "advice": [advice[key] for key in ("rows", "score", "best", "options")],
        "scores": trained["scores"],
        "predicted": study.read_table(f"{folder}/predicted.jsonl")[["text", "predicted"]].to_numpy().tolist(),
    }


def test_goemotions_gives_equal_results_in_three_forms(run, corpus):
    rows = pd.read_json(corpus("goemotions/train.jsonl.gz"), lines=True, nrows=3000, dtype=False)
    rows = rows[rows["labels"].map(set(EMOTIONS).issuperset)][:200]
    study.write_table(rows, "lists.jsonl")
    study.write_table(rows.assign(labels=[";".join(own[::-1]) for own in rows["labels"]]), "joined.csv")
    marks = {name: [name in own for own in rows["labels"]] for name in EMOTIONS}
    study.write_table(rows[["text"]].assign(**marks), "columns.parquet")
    lists, joined, columns = (results(run, name) for name in FORMS)
    assert lists == joined == columns
    assert lists["audit"]["together"] and lists["scores"]["macro_f1"]["value"] > 0.6


def test_relabel_clean_and_compare_keep_the_form(run):
    truth, frame = reviews()
    frame["labels"] = frame["labels"].map(", ".join)
    study.write_table(frame[:160], "raw.csv")
    study.write_table(frame[160:][~frame["labels"][160:].str.contains(",")], "test.csv")
    assert "add --label-separator ," in run("audit raw.csv").err
    said = run("relabel raw.csv --label-separator , --learner maxent --folds 3 -k 2 --out suspects.csv").err
    ran(run, said.splitlines()[-1].removeprefix("  study "))
    assert study.read_table("fixed.csv")["labels"][:2].tolist() == ["food, price", "staff"]
    ran(run, "compare raw.csv fixed.csv --test test.csv --label-separator , --learner maxent")


def test_a_study_that_was_stored_with_joined_classes_resumes(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER_PATH", "/absent")
    space = {
        "task": {"kind": "table", "train": str(CASES / "joined-labels.csv")},
        "learner": {"kind": "maxent"},
        "baseline": {"train_size": 30},
        "experiments": {"size": {"train_size": [30]}},
        "seeds": 1,
    }
    with unquestioned(), one_label_a_row():
        stored = study.run(space, home=tmp_path)
    assert study.run(space, home=tmp_path).name == stored.name
    assert "urgent#pos" in set(stored.predictions()["label"])
