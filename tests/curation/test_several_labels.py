"""Auditing, cleaning and splitting a table whose rows have several labels."""

import random
from collections import Counter

import pandas as pd
import pytest

import study
from study.curation.leaks import without_leaks
from study.formats.doubts import DoubtError
from study.formats.labelled import labelled
from study.label_sets import LabelSet, count_names
from study.reports.audit.page import write_audit

NEAR = study.Nearness()


def drawn(seed, rows, names=12):
    rng = random.Random(seed)
    sets = [
        [f"tag {number}" for number in range(names) if rng.random() < 0.5 / (1 + number) ** 1.5] for _ in range(rows)
    ]
    return pd.DataFrame({"text": [f"{rng.random()} {rng.random()}" for _ in sets], "labels": sets})


@pytest.mark.parametrize("seed", range(3))
def test_each_labels_rates_are_those_counted_pair_by_pair(seed):
    rng, frame = random.Random(seed), drawn(seed, 60, names=3)
    frame["text"] = texts = [" ".join(rng.choices("ab", k=6)) for _ in range(60)]
    sets, found = list(map(set, frame["labels"])), study.audit(frame)
    pairs = study.near_pairs(texts, nearness=NEAR)
    pairs = list(zip(pairs.reference.tolist(), pairs.other.tolist(), strict=True))
    for name, target, count, of, _ in found.adversarial.itertuples(index=False):
        assert (target, of) == (f"not {name}", sum(name in own for own in sets))
        assert count == len({other for first, other in pairs if name in sets[first] - sets[other]})
    for name, count, *_ in found.affable.itertuples(index=False):
        assert count == len({a for a, b in pairs if b > a and name in sets[a] and sets[a] == sets[b]})
    for kind, first, other in found.pairs[["kind", "reference_row", "other_row"]].to_numpy():
        assert (kind == "h-adversarial") == (sets[first - 1] != sets[other - 1])
    assert len(found.affable) == 3 and found.adversarial["count"].all()


def test_an_audit_counts_the_labels_and_which_go_together(tmp_path):
    sets = [["<b>", "a"], ["a", "<b>"], ["a"], ["a", "c"], []]
    frame = pd.DataFrame({"text": ["one", "one", "two", "three", "two"], "labels": sets})
    found = study.audit(frame, against=pd.DataFrame({"text": ["one"], "labels": [["A"]]}))
    assert found.label_counts.labels.to_numpy().tolist() == [["a", 4, 0.8, 1], ["<b>", 2, 0.4, 0], ["c", 1, 0.2, 0]]
    assert found.to_dict()["together"][0] == {"label": "<b>", "other": "a", "rows": 2, "share": 1, "lift": 1.25}
    assert found.conflicts["label"].tolist() == ["a", "[]"] and found.against.pairs["other_label"].tolist() == ["a"]
    page = write_audit(found, [], ("a.csv", "b.csv"), tmp_path).read_text()
    assert "none in 1, one in 1, two in 3" in page and '<td class="label">&lt;b&gt;</td><td class="label">a<' in page


@pytest.mark.parametrize("seed", range(3))
def test_a_split_balances_every_label_and_rare_ones_too(seed):
    frame = drawn(seed, 600)
    parts, total = study.split(frame, test=0.2, validation=0.1, seed=seed), Counter(frame["labels"].explode().dropna())
    assert min(total.values()) < 10 and sorted([*parts.train.index, *parts.test.index, *parts.validation.index]) == [
        *frame.index
    ]
    for part, share in (("train", 0.7), ("test", 0.2), ("validation", 0.1)):
        counts = count_names(map(LabelSet, (rows := getattr(parts, part))["labels"]))
        assert all(abs(counts[name] - share * total[name]) <= 2 for name in total)
        assert abs(len(rows) - share * 600) <= 5 and parts.counts[part].to_dict() == {
            name: counts[name] for name in total
        }
    assert not parts.test.index.equals(study.split(frame, test=0.2, validation=0.1, seed=9).test.index)


def test_a_group_that_shares_some_labels_is_noticed_and_kept_together():
    frame = drawn(0, 300).assign(thread=[row // 6 for row in range(300)], chance=[row % 50 for row in range(300)])
    study.split(frame)
    frame["labels"] = [[*own, f"topic {row // 6 % 5}"] for row, own in enumerate(frame["labels"])]
    with pytest.raises(DoubtError, match="'thread' looks like a group"):
        study.split(frame)
    parts = study.split(frame, group="thread")
    assert set(parts.train["thread"]).isdisjoint(parts.test["thread"]) and 48 <= len(parts.test) <= 72


def test_leaks_name_the_labels_that_are_lost():
    test = [study.Sample(text, own) for text, own in (("one", ["a", "b"]), ("two", ["a"]), ("three", ["a", "c"]))]
    kept, notes = without_leaks("the test set", test, {"training": test[:1]}, NEAR, "epsilon")
    assert kept == test[1:] and "the classes ['b']" in notes[0]


def fixes(*lines):
    return pd.DataFrame(lines, columns=["row", "label", "suggested", "text"])


ROWS = pd.DataFrame({"text": ["one", "two", "one", "one"], "tags": ["b;a", "c", "a;b", "a"]})
OPTIONS = {"label": "tags", "label_separator": ";"}


def test_clean_compares_whole_sets():
    cleaned = study.clean(ROWS, drop=["duplicates", "conflicts"], **OPTIONS)
    assert cleaned.frame["tags"].tolist() == ["b;a", "c"]
    assert cleaned.changes[["change", "label"]].to_numpy().tolist() == [["duplicate", "a|b"], ["conflict", "a"]]


def test_fixes_add_and_remove_labels():
    lines = [
        (1, "a|b", "Add C", "one"),
        (1, "a|b", "remove a", "one"),
        (2, "c", "remove c", "two"),
        (4, "a", "", "one"),
    ]
    cleaned = study.clean(ROWS, fixes=fixes(*lines), **OPTIONS)
    assert cleaned.frame["tags"].tolist() == ["b;c", "[]", "a;b", "a"]
    assert cleaned.changes["new_label"].tolist() == ["b|c", "[]"]


@pytest.mark.parametrize(
    ("label", "suggested", "message"),
    [
        ("a|b", "c", "write `add LABEL` or `remove LABEL`"),
        ("a|b", "add a", "has it already"),
        ("a|b", "remove c", "does not have it"),
        ("a|b", "add d", "which no row has"),
        ("a", "add c", "do not belong to this table"),
    ],
)
def test_a_fix_that_cannot_be_meant_is_refused(label, suggested, message):
    with pytest.raises(study.InputError, match=message):
        study.clean(ROWS, fixes=fixes((1, label, suggested, "one")), **OPTIONS)


def test_the_row_that_stays_for_a_task_has_the_majoritys_labels():
    sets = [["a", "b"], ["b", "c"], ["a", "c"]]
    frame = pd.DataFrame({"id": 1, "annotation_id": [1, 2, 3], "text": "one", "label": sets})
    assert study.clean(frame, drop="duplicates").frame["label"].tolist() == [["a", "b", "c"]]


@pytest.mark.parametrize("as_columns", [False, True])
def test_picked_rows_join_a_table_in_its_form(as_columns):
    first = drawn(0, 50, names=2)
    names = ["tag 0", "tag 1"] if as_columns else None
    if as_columns:
        first = first.assign(**{name: [int(name in own) for own in first["labels"]] for name in names})[
            ["text", *names]
        ]
    picked = pd.DataFrame({"text": ["x", "y", "z"], "label": ["tag 1|Tag 0", "", "[]"], "picked_by": "study pick"})
    train = labelled(study.split([first, picked], label=names).train, label=names)
    assert (train.texts[-2:], train.labels[-2:]) == ([("x",), ("z",)], [("tag 0", "tag 1"), ()])
