"""Suggesting one label to add or remove, where rows have several."""

import random

import pandas as pd
import pytest

import study
from study.formats.labelled import labelled
from study.label_sets import LabelSet
from study.labelling.suspects import cautions, suggestions

SHARES = {"food": 0.5, "price": 0.3, "staff": 0.3, "noise": 0.08}


def reviews(rows=240):
    """The true labels, and a table in which row 1 lacks one and row 2 has a wrong one."""
    rng = random.Random(0)
    sets = [["food", "price"], ["staff"]]
    sets += [[name for name, share in SHARES.items() if rng.random() < share] or ["food"] for _ in range(rows)]
    words = [[f"{name}{number}" for name in own for number in rng.sample(range(6), 5)] for own in sets]
    texts = [" ".join([*own, *(f"w{rng.randrange(99)}" for _ in range(8))]) for own in words]
    return list(map(LabelSet, sets)), pd.DataFrame({"text": texts, "labels": [["food"], ["staff", "price"], *sets[2:]]})


@pytest.mark.parametrize("options", [{}, {"method": "self-training", "step": 1}])
def test_the_wrong_labels_come_first_and_clean_puts_them_right(options):
    truth, frame = reviews()
    found = study.suspects(frame, 2, learner="maxent", folds=3, **options)
    lines = found.sort_values("row")[["row", "label", "suggested"]].to_numpy().tolist()
    assert lines == [[1, "food", "add price"], [2, "price|staff", "remove price"]] and found["confidence"].min() > 0.5
    assert labelled(study.clean(frame, fixes=found).frame).labels == truth


def test_a_rare_label_is_not_doubted_for_being_rare_and_a_stray_one_is_named():
    _, frame = reviews()
    frame.at[5, "labels"] = [*frame.at[5, "labels"], "nosie"]
    found = study.suspects(frame, 30, learner="maxent", folds=3)
    assert len(found[found["confidence"] > 0.5]) == 2
    said = list(cautions(labelled(frame), found, None))
    assert said[0] == "The label 'nosie' is too rare to judge. Check it yourself, in row 6."


def test_to_looks_only_for_rows_that_lack_the_label():
    found = study.suspects(reviews()[1], 5, learner="maxent", folds=2, to="PRICE")
    assert set(found["suggested"]) == {"add price"} and found["row"][0] == 1


def test_the_axis_relabelled_changes_one_label_of_a_row():
    truth, frame = reviews()
    ranked = suggestions(list(map(study.Sample, frame["text"], frame["labels"])), 0, "tokens")
    assert dict(ranked[:2]) == {0: truth[0], 1: truth[1]} and len(ranked) == len(frame)
