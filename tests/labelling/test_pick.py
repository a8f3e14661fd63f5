# ruff: noqa: F811
import json
import random
import shlex
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import study
from study.formats.stacking import stack_tables
from study.labelling.known_rows import text_hashes
from study.labelling.picking import shortlist
from tests.cli.running import run  # noqa: F401


def texts(count, cue, seed):
    rng = random.Random(seed)
    return [f"{' '.join(f'word{rng.randrange(300)}' for _ in range(8))} {cue}".strip() for _ in range(count)]


TRAIN = pd.DataFrame({"Review": texts(40, "good", 1) + texts(40, "bad", 2), "Mood": ["up"] * 40 + ["down"] * 40})
EASY, HARD = texts(100, "good", 3) + texts(100, "bad", 4), texts(40, "", 5)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return study.train(TRAIN, label="Mood", learner="maxent", out=tmp_path_factory.mktemp("pick") / "model").folder


def test_it_picks_the_rows_that_the_model_is_unsure_of_with_all_their_columns(model):
    table = pd.DataFrame({"id": range(240), "review": EASY + HARD})
    picked = study.pick(model, table, 10)
    assert list(picked) == ["id", "review", "label", "picked_by"] and set(picked["label"]) == {""}
    assert len(picked) == 10 and set(picked["review"]) <= set(HARD) and list(picked["id"]) == list(picked.index)
    assert study.predict(model, picked)["probability"].is_monotonic_increasing
    assert len(stack_tables([TRAIN, picked.assign(label="up")], label="Mood")) == 90


@pytest.mark.parametrize("seed", range(4))
def test_no_pick_repeats_another_or_a_row_that_is_trained_on_labelled_or_excluded(model, seed, monkeypatch):
    monkeypatch.setattr("study.labelling.picking._PART_ROWS", 37)
    monkeypatch.setattr(shortlist, "_LEAST_WAITING", 0)
    rng, spellings = random.Random(seed), [str, str.upper, lambda text: f" {text.replace(' ', '  ')}!"]
    rows = [(rng.choice(spellings)(text), rng.choice(["", "-", "N/A"])) for text in [*HARD, *TRAIN["Review"], ""] * 3]
    rows += [(text, "up") for text in HARD[:5]]
    table = pd.DataFrame(rng.sample(rows, len(rows)), columns=["text", "mood"])
    picked = study.pick(model, table, 200, exclude=pd.DataFrame({"text": HARD[5:10]}))
    found = [" ".join(text.lower().strip("!").split()) for text in picked["Review"]]
    assert sorted(filter(None, found)) == sorted(HARD[10:])
    assert picked.attrs["passed_over"]["repeat a training row"] == 240


def test_near_copies_of_one_template_do_not_fill_the_picks(model, monkeypatch):
    monkeypatch.setattr(shortlist, "_LEAST_WAITING", 0)
    template = [f"your order number {number} has left our warehouse today" for number in range(500)]
    picked = study.pick(model, pd.DataFrame({"text": template + EASY}), 20)
    assert len(picked) == 20 and picked["Review"].isin(template).sum() == 1
    assert len(study.pick(model, pd.DataFrame({"text": template}), 20)) == 20


def test_the_picks_are_spread_over_kinds_of_text(model):
    rng = random.Random(0)
    kinds = [[f"{letter * 4}{other}" for other in "abcdefghijkl"] for letter in "qxz"]
    table = pd.DataFrame({"text": [" ".join(rng.sample(words, 6)) for words in kinds for _ in range(3)]})
    assert sorted(text[0] for text in study.pick(model, table, 3)["Review"]) == ["q", "x", "z"]


def test_a_model_holds_hashes_that_never_change_and_no_text(model):
    assert text_hashes([("A good film.",), ("a  GOOD film",), ("a good", "film")]).tolist() == [
        7598411038392136045
    ] * 2 + [3021640067805757037]
    assert not any(TRAIN["Review"][0].encode() in path.read_bytes() for path in model.iterdir())


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_memory_does_not_grow_with_the_file(model, tmp_path, monkeypatch, suffix):
    monkeypatch.setattr("study.formats.table._reader._WHOLE_BYTES", 0)
    monkeypatch.setattr("study.formats.table._reader._PART_ROWS", 50)
    monkeypatch.setattr(shortlist, "_LEAST_WAITING", 0)
    peaks = []
    for count in (10, 200, 600):
        rows = pd.DataFrame({"text": texts(count, "", count), "other": [f"{row:>10000}" for row in range(count)]})
        study.write_table(rows, path := tmp_path / f"{count}.{suffix}")
        tracemalloc.start()
        assert study.pick(model, path, 3).attrs["rows"] == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] - peaks[1] < 400 * 10_000 / 4


def test_a_model_with_no_record_says_so_and_a_labelled_table_is_refused(model):
    stored = Path(__file__).parent / "stored/maxent-1"
    assert "--exclude" in study.pick(stored, pd.DataFrame({"premise": HARD, "hypothesis": "so"}), 2).attrs["notices"][0]
    with pytest.raises(study.InputError, match="80 have a label"):
        study.pick(model, TRAIN, 2)


@pytest.mark.parametrize(
    ("out", "options"),
    [("a.csv", "--label Mood"), ("a.xlsx", "--label Mood"), ("a.csv", "--no-header --text 1 --label 2")],
)
def test_a_partly_labelled_file_comes_back_beside_the_first(run, out, options):
    TRAIN.to_csv("first.csv", index=False, header="--no-header" not in options)
    pd.DataFrame({"body": [f"={text}" for text in HARD[:10]]}).to_csv("new.csv", index=False)
    assert run(f"train first.csv {options} --learner maxent --out model").code == 0
    _, *following = shlex.split(run(f"pick model new.csv -n 10 --out {out}").err.splitlines()[-1])
    assert "No row has a label yet" in run(" ".join(following)).err
    picked = study.read_table(out)
    assert {text[:2] for text in picked.iloc[:, 0]} == {"'=" if out == "a.csv" else "=w"}
    study.write_table(picked.assign(label=["UP", "down ", "up", "down"] + [""] * 6), out)
    assert "other content" in run(f"pick model new.csv -n 10 --out {out}").err
    done = run(" ".join(following))
    assert "Trained on 84 rows of 2 classes" in done.out and "The other 6 are left out" in done.err
    assert "4 that repeat a training row" in run("pick model new.csv -n 10 --out again.csv").err


def test_label_studios_export_comes_back(run):
    TRAIN.set_axis(["Review Text", "label"], axis=1).to_csv("first.csv", index=False)
    pd.DataFrame({"id": range(6), "review text": HARD[:6], "at": pd.Timestamp(0)}).to_parquet("new.parquet")
    run("train first.csv --learner maxent --out model")
    assert run("pick model new.parquet -n 6 --out tasks.json --format label-studio").code == 0
    assert 'value="$review_text"' in Path("tasks.xml").read_text()
    tasks = json.loads(Path("tasks.json").read_text())
    votes = [["up"], ["down", "down", "up"], ["up", "down"], [], [], []]
    for number, (task, own) in enumerate(zip(tasks, votes, strict=True), 1):
        results = [{"from_name": "label", "type": "choices", "value": {"choices": [name]}} for name in own]
        task |= {"id": number, "annotations": [{"result": [result]} for result in results]}
    Path("export.json").write_text(json.dumps(tasks))
    whole = stack_tables([study.read_table("first.csv"), study.read_table("export.json")])
    assert whole[["Review Text", "label", "picked_by"]][80:].to_numpy().tolist() == [
        [tasks[0]["data"]["review_text"], "up", "study pick"],
        [tasks[1]["data"]["review_text"], "down", "study pick"],
    ]
    assert "Trained on 82 rows" in run("train first.csv export.json --learner maxent --out model").out


@pytest.mark.parametrize("options", ["--label tags --label-separator ;", "--label good --label new"])
def test_rows_with_several_labels_are_picked_and_come_back(run, options):
    rows = pd.DataFrame({"text": texts(30, "good", 1) + texts(30, "new", 2) + texts(30, "good new", 3)})
    rows = rows.assign(good=np.repeat([1, 0, 1], 30), new=np.repeat([0, 1, 1], 30))
    rows = rows.assign(tags=np.repeat(["good", "new", "good;new"], 30))
    rows.to_csv("first.csv", index=False)
    labelled = pd.DataFrame({"text": HARD[10:12], "good": "1", "new": "0", "tags": "good"})
    pd.concat([labelled, pd.DataFrame({"text": HARD[:10] + texts(50, "good new", 4)})]).to_csv("new.csv", index=False)
    run(f"train first.csv {options} --learner maxent --out model")
    run("pick model new.csv -n 3 --out tasks.json --format label-studio")
    assert 'choice="multiple"' in Path("tasks.xml").read_text()
    done, picked = run("pick model new.csv -n 4 --out a.csv"), study.read_table("a.csv")
    assert "2 that have a label" in done.err and picked["text"][0] in HARD[:10]
    study.write_table(picked.assign(label=["new|good", "[]", "new", ""]), "a.csv")
    assert "Trained on 93 rows" in run(shlex.split(done.err.splitlines()[-1])[1:]).out


def test_labels_that_the_first_table_lacks_are_pointed_out():
    def back(*labels):
        later = pd.DataFrame({"Review": HARD[: len(labels)], "label": labels, "picked_by": "study pick"})
        return stack_tables([TRAIN, later], label="Mood")

    assert "Did you mean 'down'?" in back("up", "donw").attrs["notices"][0]
    with pytest.raises(study.InputError, match="Table 2: None of its labels"):
        back("0", "1")


def test_picked_rows_are_never_scored(tmp_path):
    picked = pd.DataFrame({"Review": HARD, "Mood": ["up", "down"] * 20, "Picked by": "study pick"})
    parts = study.split([TRAIN, picked], label="Mood", test=0.25, validation=0.1)
    assert set(HARD) <= set(parts.train["Review"]) and (len(parts.test), len(parts.validation)) == (20, 8)
    with pytest.raises(study.InputError, match="too few to hold out"):
        study.split(picked, label="Mood")

    options = {"label": "Mood", "learner": "maxent", "out": tmp_path / "model"}
    assert study.train([TRAIN, picked], positive="up", **options).by_class["rows"].sum() == len(TRAIN)
    ordinary = pd.DataFrame({"Review": EASY, "Mood": np.repeat(["up", "down"], 100)})
    assert study.train(TRAIN, test=pd.concat([ordinary, picked]), **options).by_class["rows"].sum() == len(EASY)
    with pytest.raises(study.InputError, match="Every row of the test set was chosen"):
        study.train(TRAIN, test=picked, **options)
