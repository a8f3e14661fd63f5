"""Label columns that can be read in two ways stop a command until its user has chosen."""

import re
import shlex
from contextlib import nullcontext
from pathlib import Path

import pandas as pd
import pytest

import study
from study.cli import main
from study.formats.doubts import DoubtError, unquestioned
from study.formats.labelled import labelled

CASES = Path(__file__).parents[1] / "cases"


def table(labels, times=10):
    labels = labels.split() * times if isinstance(labels, str) else list(labels) * times
    texts = [f"w{row} x{row} y{row} about {label}" for row, label in enumerate(labels)]
    return pd.DataFrame({"text": texts, "label": labels})


@pytest.mark.parametrize(
    ("labels", "doubtful"),
    [
        ("0 1 -1", "-1"),
        ("0 1 -1.0", "-1.0"),
        ("a b Unknown", "Unknown"),
        ("a b None -", "None"),
        ("a b NA", "NA"),
        ("0 1 2 -100", "-100"),
        ("a b #VALUE!", "#VALUE!"),
    ],
)
def test_a_label_that_may_mean_none_is_either_once_the_user_says(labels, doubtful):
    rows = table(labels)
    with pytest.raises(DoubtError, match=re.escape(f"--no-label {shlex.quote(doubtful)}. To keep")):
        labelled(rows)
    left_out, kept = (labelled(rows, no_label=answer) for answer in (doubtful, ""))
    assert set(kept.labels) - set(left_out.labels) == {doubtful}
    assert not any("--no-label" in notice for notice in kept.notices)


def test_minus_one_is_the_opposite_of_one_beside_a_doubtful_label():
    with pytest.raises(DoubtError, match="The label 'unknown', on"):
        labelled(table("-1 1 unknown"))


def test_each_such_label_needs_an_answer():
    rows = table("a b -1 unknown")
    with pytest.raises(DoubtError, match="The label 'unknown', on 10 of the rows"):
        labelled(rows, no_label=-1)
    assert set(labelled(rows, no_label=[-1, ""]).labels) == {"a", "b", "unknown"}


@pytest.mark.parametrize(
    "labels",
    [
        ["-1", "1"],
        ["-2", "-1", "0", "1", "2"],
        ["none", "hate"],
        ["0", "0.5", "1"],
        [f"{half / 2:g}" for half in range(11)],
        list(map(str, range(77))),
        ["C#", "F#", "C", "#1"],
        ["FOOD#QUALITY", "FOOD#PRICE", "SERVICE#GENERAL"],
        ["Sports", "Sports, Outdoors", "Sci/Tech", "Tech"],
    ],
)
def test_plain_classes_raise_no_question(labels):
    assert set(labelled(table(labels)).labels) == set(labels)


@pytest.mark.parametrize(
    "labels",
    [
        "0.0 0.17 0.33 1.0",
        "0 0,17 0,33 0,1 1",
        "0% 17% 33% 100% n/a",
        "-0.8 -0.25 1e-05 0.4",
        " ".join(f"{step / 5:g}" for step in range(26)),
    ],
)
def test_scores_are_not_classes(labels):
    with pytest.raises(DoubtError, match="look like scores.*Make classes of them"):
        labelled(table(labels))


def test_the_case_of_scores(tmp_path):
    with pytest.raises(study.InputError, match="look like scores: 58 different numbers"):
        study.train(study.read_table(CASES / "continuous-scores.csv"), out=tmp_path / "model", learner="maxent")


@pytest.mark.parametrize(
    "labels",
    [
        ["0", "3", "17", "3,17"],
        ["a#a", "b#b", "a#b#a#b"],
        [["a"], ["a", "b"], ["b", "c"], ["a", "c"], ["b", "b"]],
    ],
)
def test_other_rows_of_several_labels_are_not_taken_for_votes(labels):
    with pytest.raises(DoubtError, match="several labels") if "3,17" in labels else nullcontext():
        assert labelled(table(labels)).several


def test_a_command_gives_both_answers_as_they_can_be_typed(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["audit", str(CASES / "no-label-minus-one.csv")])
    for answer, rows in zip(re.findall(r"add (--no-label \S+)\.", capsys.readouterr().err), (4, 6), strict=True):
        with pytest.raises(SystemExit, match="0"):
            main(["audit", str(CASES / "no-label-minus-one.csv"), "--json", *shlex.split(answer)])
        assert f'"rows": {rows}' in capsys.readouterr().out


def test_a_study_that_was_stored_with_such_a_class_resumes(tmp_path):
    table("a b unknown", times=50).to_csv(tmp_path / "rows.csv", index=False)
    space = {
        "task": {"kind": "table", "train": str(tmp_path / "rows.csv")},
        "learner": {"kind": "maxent"},
        "baseline": {"train_size": 30},
        "experiments": {"size": {"train_size": [30]}},
        "seeds": 1,
    }
    with pytest.raises(study.InputError, match="may mean that a row has no label"):
        study.dry_run(space, home=tmp_path)
    with unquestioned():
        name = study.run(space, home=tmp_path).name
    for source, changes in ((name, {}), (space, {}), (space, {"task.no_label": [""]})):
        forecast = study.dry_run(source, set=changes, home=tmp_path)
        assert (forecast.complete, forecast.cells) == (2, [])
    assert set(study.compose(study=name, home=tmp_path).frame["label"]) == {"a", "b", "unknown"}
    assert study.dry_run(tmp_path / "reports" / name / "study.yaml", home=tmp_path / "elsewhere").cells
    for source in (name, space):
        with pytest.raises(study.InputError, match="may mean that a row has no label"):
            study.dry_run(source, set={"task.test_share": 0.3}, home=tmp_path)


def test_a_no_label_value_that_only_second_labels_have_is_not_called_absent():
    rows = pd.DataFrame({"text": ["x", "y"], "label": ["a", "b"], "cheap": ["A", "Unsure"], "id": [0, 1]})
    assert labelled(rows, no_label="unsure").notices == []
    assert labelled(rows, no_label=["unsure", 0]).notices == ["No row has the label '0' that --no-label names."]
