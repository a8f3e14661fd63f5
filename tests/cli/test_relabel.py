import os
import random
from pathlib import Path

import pandas as pd
import pytest

from study.errors import InputError
from study.formats.labelled import labelled
from study.formats.table import read_table
from study.labelling.suspects import cautions, suspects

CASES = Path(__file__).parents[1] / "cases"
TOPICS = {"fruit": "apple pear plum fig lime", "tool": "saw drill file axe vice", "bird": "owl wren crow tit jay"}
PLANTED = {4: "bird", 30: "tool", 77: "fruit"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("STUDY_HOME", str(tmp_path / "storage"))


@pytest.fixture
def frame():
    draw, truth = random.Random(0), list(TOPICS) * 40
    texts = [" ".join(draw.choices(TOPICS[label].split(), k=6)) for label in truth]
    return pd.DataFrame({"text": texts, "label": [PLANTED.get(row, label) for row, label in enumerate(truth)]})


@pytest.mark.parametrize("options", [{}, {"method": "bagging", "folds": 2}, {"method": "co-training"}, {"step": 1}])
@pytest.mark.parametrize("learner", ["embedding", "maxent"])
def test_every_method_finds_planted_errors_among_three_classes(frame, options, learner):
    found = suspects(labelled(frame), 3, learner=learner, **options).sort_values("row")
    expected = [[5, "bird", "tool"], [31, "tool", "fruit"], [78, "fruit", "bird"]]
    assert found[["row", "label", "suggested"]].to_numpy().tolist() == expected


def test_one_direction(frame):
    found = suspects(labelled(frame), 1000, to="Bird")
    assert (found["row"][0], set(found["suggested"]), len(found)) == (78, {"bird"}, (frame["label"] != "bird").sum())


def test_a_weak_suggestion_is_called_so_only_where_it_is_against_the_rows_own_label(frame):
    table = labelled(frame)
    assert "7 of them have a confidence under 0.5" in next(cautions(table, suspects(table, 10), None))
    assert not list(cautions(table, suspects(table, 10, to="bird"), "bird"))


def test_a_list_that_a_rare_label_fills_is_remarked_on(frame):
    table = labelled(frame.assign(label=["rare"] * 12 + ["usual"] * 108))
    found = pd.DataFrame({"label": ["rare"] * 10, "suggested": "usual", "confidence": 0.9})
    assert "100% of them have the label 'rare', against 10%" in next(cautions(table, found, None))


def test_a_stray_label_is_named_and_changes_no_suggestion():
    clean, stray = (labelled(read_table(CASES / f"relabel-{how}-stray-label.csv")) for how in ("no", "one"))
    pd.testing.assert_frame_equal(found := suspects(stray, 50), suspects(clean, 50))
    assert "'psoitive' is too rare to judge" in (notice := next(cautions(stray, found, None))) and "row 151" in notice


@pytest.mark.parametrize("rows", [2, 7])
def test_so_is_a_stray_label_of_several_rows_unless_it_is_asked_for(frame, rows):
    frame = pd.concat([frame, frame[: 3 * rows : 3].assign(label="frut")], ignore_index=True)
    found = suspects(frame, 50)
    assert "frut" not in {*found["suggested"]} and "rows 121, 122" in found.attrs["notices"][0]
    assert {*suspects(frame, 5, to="frut")["suggested"]} == {"frut"}


def test_a_list_that_suggests_a_rare_label_far_too_often_is_remarked_on(frame):
    table = labelled(frame.assign(label=["rare"] * 12 + ["usual"] * 108))
    found = pd.DataFrame({"label": ["usual"] * 30, "suggested": "rare", "confidence": 0.9})
    assert "30 of them suggest 'rare', which only 12 rows have" in next(cautions(table, found, None))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"label": "a"}, "Two labels"),
        ({"label": ["a"] * 119 + ["b"]}, "Two such labels"),
        ({"label": range(120)}, "too few rows"),
        ({"text": "a b"}, "distinct texts"),
    ],
)
def test_tables_with_nothing_to_learn_are_refused(frame, change, message):
    with pytest.raises(InputError, match=message):
        suspects(labelled(frame.assign(**change)), 3)


def test_the_command_counts_skipped_rows_and_leaves_its_input(frame, study, tmp_path):
    frame.loc[1, "label"], frame.loc[30, "text"] = "", "=" + frame["text"][30]
    frame.to_csv(source := tmp_path / "data.csv", index=False)
    before = source.read_bytes()
    assert study("relabel", source, "-k", 3, "--out", "suspects.csv").returncode == 0
    found = pd.read_csv(tmp_path / "suspects.csv")
    assert list(found) == ["row", "label", "suggested", "confidence", "text"]
    assert sorted(found["row"]) == [5, 31, 78] and found["confidence"].is_monotonic_decreasing
    assert found.set_index("row")["text"][31].startswith("'=")
    assert study("relabel", source, "-k", 3, "--out", "data.csv").returncode == 2
    assert source.read_bytes() == before
    assert study("relabel", source, "-k", 3, "--out", "suspects.txt").returncode == 0
    assert "\t'=" in (tmp_path / "suspects.txt").read_text()


def test_an_output_that_cannot_be_is_refused_before_the_input_is_read(study, tmp_path):
    os.mkfifo(tmp_path / "pipe.csv")
    for name, cause in {"pipe.csv": "a device or a pipe", "suspects.doc": "which format"}.items():
        assert cause in study("relabel", "missing.csv", "-k", 3, "--out", name).stderr
    assert (tmp_path / "pipe.csv").is_fifo()
