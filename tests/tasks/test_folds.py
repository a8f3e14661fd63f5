"""Cross-validation over a user's rows."""

import random
from collections import Counter
from typing import ClassVar

import numpy as np
import pandas as pd
import pytest

import study
from study.pairs.nearness import Nearness
from study.samples import to_samples
from study.space.cells import cells_of
from tests.axes.made_up import plan, space, table

FOLDS = {"folds": 4, "validation_share": "auto"}


class Memory(study.Learner):
    """Knows the label of any text whose first words it was trained on, and otherwise says red."""

    all_classes: ClassVar[bool] = True
    cross_validates: ClassVar[bool] = True
    deterministic: ClassVar[bool] = True

    def chooses_by_validation(self):
        return False

    def fit(self, train, validation, *, objective, seed, on_epoch, checkpointing=None):
        classes = train["label"].chunk(0).dictionary.to_pylist()
        known = {tuple(row.text.split()[:7]): row.label for row in to_samples(train)}

        def predict(rows):
            labels = [known.get(tuple(text.split()[:7]), "red") for text in rows["text"].to_pylist()]
            return np.eye(len(classes))[list(map(classes.index, labels))]

        return study.Fitted(predict, 1.0, 1, 1, out_of_fold=np.full((len(train), len(classes)), 1 / len(classes)))


def tangled(seed):
    """Rows with near copies, edits, generated copies and picked copies, some with only a second label."""
    rng, frame = random.Random(seed), table(160, 0, seed=seed)
    frame = frame.assign(user=[f"u{rng.randrange(60)}" for _ in frame.index], original=True, picked_by="")

    def copies(word, **columns):
        some = frame.sample(30, random_state=rng.randrange(999))
        return some.assign(text=some["text"] + f" {word}", **columns)

    others = table(20, 0, seed=seed + 99).assign(user=frame["user"][:20], original=True, picked_by="study pick")
    parts = [copies("too"), copies("not", original=False), copies("made", source="gpt"), copies("new", label="")]
    return pd.concat([frame, *parts, copies("hard", picked_by="study pick"), others], ignore_index=True), copies("so")


@pytest.mark.parametrize("seed", range(3))
def test_no_training_set_gives_away_a_row_that_its_fold_holds_out(tmp_path, seed):
    frame, variants = tangled(seed)
    frame = frame.assign(user="") if seed else frame
    task = FOLDS | {"original": "original", "variants": [variants[["text", "label"]]]}
    experiments = {"a": {"cheap": [0, 1]}, "b": {"made": [0.1]}, "c": {"affable_share": [0.1]}}
    task |= {"no_group": True} if seed else {"group": "user"}
    made = plan(tmp_path, frame, ["cheap", "made"], task, baseline={"train_size": 40}, experiments=experiments, seeds=1)
    cells, user_of = cells_of(made.points), dict(zip(frame["text"], frame["user"], strict=True))
    changes = {"", " +edits", " -edits", " +cheap", " -made"}
    assert {cell["sampling"] for cell in cells if "sampling" in cell} >= {
        f"whole file{change}" for change in changes - (set() if seed else {" +edits"})
    }
    picked, sets = set(frame["text"][frame["picked_by"] != ""]), list(map(made.compose_folds, cells))
    for place, fold in enumerate(made.data.folds):
        parts = [(made.data.validation, fold.held_out.validation)]
        parts += [(made.data.tests[name], rows) for name, rows in fold.held_out.tests.items()]
        unseen = {text for whole, rows in parts for text in whole["text"].to_pylist()[rows.start : rows.stop]}
        seen = {sample.text for each in sets for sample in each[place].samples}
        assert seen & picked and not unseen & picked
        near = Nearness().near
        assert not any(near(a, b) or near(b, a) for a in seen for b in unseen if a[:12] == b[:12])
        if not seed:
            cut = {user_of[text] for text in unseen if text in user_of and not text.endswith("not")}
            assert not cut & {user_of.get(text) for text in seen}


def test_every_row_is_scored_once_by_a_model_that_has_not_seen_it(tmp_path):
    frame = table(120, 0)
    frame = pd.concat([frame, frame.assign(text=frame["text"] + " too")], ignore_index=True)
    given = space(frame, ["cheap"], FOLDS, learner=Memory(), objective="accuracy", baseline={"train_size": 170})
    results = study.run(given, home=tmp_path).findings.results
    (predictions,) = results.predictions.values()
    assert sorted(predictions.texts(range(240))["text"]) == sorted(frame["text"])
    always_red = (frame["label"] == "red").mean()
    assert {*results.runs["accuracy"], *results.whole_file["accuracy"]} == {always_red}
    assert (results.owned_rows, results.folds, set(results.whole_file["value"])) == (240, 4, {180})


def test_pooled_predictions_are_those_of_each_folds_own_model_and_rule(tmp_path):
    frame = table(240, 0, (5, 1))
    frame["label"] = frame["cheap"]
    made = plan(tmp_path, frame, ["noise"], FOLDS | {"positive": "green"}, objective="tuned_f1", seeds=1)
    cell = made.points[0].cell
    workload = made.prepare([cell], print)
    pooled, encoded = workload.run(cell, print).predictions["test"], workload.models["maxent"]
    fits = [
        encoded.of_fold(fold).fit(workload.training_set(cell, place), cell, made.scoring, print, None)
        for place, fold in enumerate(workload.folds)
    ]
    assert len({tuple(fit.rule.offsets) for fit in fits}) > 1
    assert pooled.tuned.tolist() == [each for fit in fits for each in fit.rule.predict(fit.tests["test"].probabilities)]


def test_folds_keep_the_class_mix_and_are_the_same_for_every_learner(tmp_path):
    frame = table(200, 0)
    with_validation, without = (
        plan(tmp_path, frame, [], FOLDS, learner=each).data for each in ({"kind": "maxent"}, Memory())
    )
    assert with_validation.tests["test"] == without.tests["test"]
    assert [len(fold.pool.samples) for fold in without.folds] == [150] * 4
    assert all(130 < len(fold.pool.samples) < 140 for fold in with_validation.folds)
    labels = without.tests["test"]["label"].to_pylist()
    blues = [Counter(labels[start : start + 50])["blue"] for start in range(0, 200, 50)]
    assert max(blues) - min(blues) <= 1
    two = plan(tmp_path, frame, [], FOLDS | {"test_folds": 2}).data
    assert two.tests["test"] == without.tests["test"][:100]


def test_a_label_that_only_later_folds_train_on_is_part_of_the_study(tmp_path):
    frame = table(200, 0)
    before = plan(tmp_path, frame, ["cheap"], FOLDS)
    row = frame["text"] == before.data.tests["test"]["text"][0].as_py()
    frame.loc[row, "cheap"] = frame["cheap"][row].map({"red": "blue"}).fillna("red")
    assert plan(tmp_path, frame, ["cheap"], FOLDS).name != before.name


def test_a_file_of_picked_rows_stands_beside_the_first(tmp_path):
    picked = table(30, 0, seed=1)[["text", "label"]].assign(picked_by="study pick")
    data = plan(
        tmp_path, [table(200, 0).rename(columns={"text": "review"}), picked], [], FOLDS | {"text": "review"}
    ).data
    assert len(data.owned) == 230 and len(data.tests["test"]) == 200
    assert all(set(picked["text"]) <= {sample.text for sample in fold.pool.samples} for fold in data.folds)
    with pytest.raises(study.InputError, match="Every row was chosen"):
        plan(tmp_path, picked, [], FOLDS)


@pytest.mark.parametrize(
    ("task", "said"),
    [({"validation_share": 0}, "needs validation rows"), ({"folds": 3, "test_folds": 4}, "more than task.folds")],
)
def test_a_mistake_is_named(tmp_path, task, said):
    with pytest.raises(study.InputError, match=said):
        plan(tmp_path, table(200, 0), [], task)
