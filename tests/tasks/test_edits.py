"""The table task with every class, and with rows that are edits."""

from pathlib import Path

import pandas as pd
import pytest

import study
from study.engine.plans.composing import ComposingPlan
from study.samples import classes_of, to_samples
from study.space.cells import cells_of
from study.space.loading import load_space
from study.space.whole_file import on_curves
from study.tasks.base import Folders
from study.tasks.table import Table
from tests.classes import families

NEAR = study.Nearness()
FRAME = families(200)
ORIGINALS, EDITS = (FRAME[FRAME["is_original"] == side].drop(columns="is_original") for side in (True, False))


def load(**settings):
    return Table(**settings).load(Folders(Path("nowhere")), NEAR)


def plan(tmp_path, task, **space):
    return ComposingPlan(
        *load_space({"task": {"kind": "table", **task}, "learner": {"kind": "maxent"}, **space}), Folders(tmp_path)
    )


WAYS = [
    {"train": FRAME, "original": "is_original", "pair_id": "family"},
    {"train": FRAME, "original": "is_original"},
    {"train": ORIGINALS, "variants": EDITS.drop(columns="family")},
    {"train": ORIGINALS, "variants": [EDITS[:50], EDITS[50:]], "pair_id": "family"},
]


@pytest.mark.parametrize("way", WAYS)
def test_an_edit_follows_its_source(way):
    data, family = load(**way), dict(zip(FRAME["text"], FRAME["family"], strict=True))
    sides = {"train": data.pool.samples, "validation": to_samples(data.validation)}
    sides |= {name: to_samples(table) for name, table in data.tests.items()}
    ids = {name: {family[sample.text] for sample in side} for name, side in sides.items()}
    assert all({s.text for s in sides[name]} <= set(ORIGINALS["text"]) for name in ("train", "validation", "original"))
    assert {edit.text for edit in data.pool.edits} == set(EDITS["text"][EDITS["family"].isin(ids["train"])])
    assert {edit.text for edit in sides["edited"]} == set(EDITS["text"][EDITS["family"].isin(ids["original"])])
    assert f"Of {len(EDITS)} edits, training can use {len(data.pool.edits)}" in data.notes[-1]


def test_each_unusable_edit_is_counted_by_its_cause():
    long = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
    test = pd.DataFrame({"text": [" ".join(["a", "b", "c", "d", *long[4:]]), "far away"], "label": ["cold", "mild"]})
    train = pd.concat([ORIGINALS, pd.DataFrame([[" ".join(long), "cold", 900]], columns=ORIGINALS.columns)])
    good = [" ".join([*long[:-1], "x"]), "mild", 900]
    rows = [good, good, [" ".join(long).upper(), "mild", 900], ["quite another text", "mild", 900]]
    rows += [["an orphan", "mild", 901], [" ".join(["a", "b", *long[2:]]), "mild", 900]]
    held_out = {"test": test, "validation": test.assign(text=["nothing alike", "something else"])}
    data = load(train=train, pair_id="family", variants=pd.DataFrame(rows, columns=train.columns), **held_out)
    assert [edit.text for edit in data.pool.edits] == [good[0]]
    for cause in ("are not near", "have no source", "are near a row on the other", "have the same words", "repeat"):
        assert f" 1 {cause}" in data.notes[-1]


def test_most_rows_being_paired_is_said_unless_edits_are_named():
    assert any("measure pairing, and not the worth of edits" in note for note in load(train=FRAME).notes)
    assert any("measure pairing" in note for note in load(train=FRAME, positive="cold").notes)
    assert not any("pairing" in note for way in (WAYS[0], {"train": ORIGINALS}) for note in load(**way).notes)


@pytest.mark.parametrize("positive", [None, "cold"])
def test_the_baseline_has_no_edit_and_the_arm_adds_only_h_adversarials(tmp_path, positive):
    experiments = {"arms": {"train_size": [60, 80], "arms": ["random", "adversarial-only"]}}
    made = plan(
        tmp_path, WAYS[0] | {"positive": positive}, baseline={"train_size": 60}, seeds=1, experiments=experiments
    )
    base, larger, grown = (made.compose(cell).samples for cell in cells_of(on_curves(made.points)))
    assert {sample.text for sample in base + larger} <= set(ORIGINALS["text"])
    assert set(base) < set(grown) and {sample.text for sample in set(grown) - set(base)} <= set(EDITS["text"])
    found = study.shares([sample.text for sample in grown], [sample.label for sample in grown], NEAR)
    assert (found.adversarial.count, found.affable.count) == (20, 0)


def test_other_files_take_the_training_files_spelling_and_order_of_classes():
    test = pd.DataFrame({"text": ["a b", "c d", "e f"], "label": ["WARM", " mild", "icy"]})
    data = load(train=ORIGINALS, test=test)
    assert data.tests["test"]["label"].to_pylist() == ["warm", "mild", "icy"]
    assert classes_of(data.validation, data.tests["test"]) == ["cold", "icy", "mild", "warm"]
    assert any("no model can get 1 of its rows right" in note for note in data.notes)


def test_other_edits_are_another_study(tmp_path):
    space = {"baseline": {"train_size": 40}, "experiments": {"a": {"adversarial_share": [0, 0.1]}}}
    names = [
        plan(tmp_path, {"train": ORIGINALS, "variants": edits}, **space).name for edits in (EDITS, EDITS, EDITS[:99])
    ]
    assert names[0] == names[1] != names[2]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"train": FRAME, "original": "label"}, "should hold true or false, and data row 1"),
        ({"train": FRAME.assign(is_original=0), "original": "is_original"}, "no row is true"),
        ({"train": ORIGINALS, "variants": EDITS.assign(label="tepid")}, "labels that the training file lacks"),
        ({"train": ORIGINALS, "test": ORIGINALS.assign(label=ORIGINALS.index % 3)}, "on most of its rows"),
        ({"train": FRAME, "original": "is_original", "generator": "a:b"}, "Keep one"),
        ({"train": pd.DataFrame({"text": "a", "label": range(1001)})}, "limit is 1,000 classes"),
        ({"corpus": "snli-c", "train": "original/train.tsv"}, "Run `study fetch snli`"),
    ],
)
def test_a_refusal_names_its_cause(settings, cause):
    with pytest.raises(study.InputError, match=cause):
        load(**settings)


class TwoClasses(study.Learner):
    def fit(self, *_, **__):
        raise NotImplementedError


@pytest.mark.parametrize(
    ("positive", "space", "cause"),
    [
        (None, {"experiments": {"a": {"adversarial_rate": [0, 0.1]}}}, "use adversarial_share or affable_share"),
        ("cold", {"experiments": {"a": {"affable_share": [0, 0.1]}}}, "remove the positive class"),
        (None, {"objective": "f1"}, "f1 does not apply.* use one of macro_f1, accuracy"),
        (None, {"learner": TwoClasses()}, "TwoClasses is written for two classes"),
    ],
)
def test_settings_of_the_other_kind_of_study_are_refused(tmp_path, positive, space, cause):
    whole = {"baseline": {"train_size": 40}, "experiments": {"a": {}}} | space
    with pytest.raises(study.InputError, match=cause):
        plan(tmp_path, {"train": FRAME, "positive": positive}, **whole)


@pytest.mark.parametrize(("name", "folder", "rows"), [("cebab", "cebab", [272, 1417]), ("snli", "snli-c", [400, 1600])])
def test_a_shipped_study_can_be_composed(corpus, tmp_path, name, folder, rows):
    made = ComposingPlan(*load_space(name, None, ["learner.kind=maxent"]), Folders(tmp_path, corpus(folder).parent))
    assert {name: len(test) for name, test in made.data.tests.items()} == dict(
        zip(["original", "edited"], rows, strict=True)
    )
    assert all(map(made.can_compose, cells_of(made.points)))
