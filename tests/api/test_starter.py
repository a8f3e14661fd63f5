import random

import pytest
import yaml

import study
from study.engine.plans.kinds import plan_of
from study.space.cells import cells_of
from study.space.loading import load_space
from study.space.whole_file import on_curves
from study.tasks.base import Folders
from tests.axes.made_up import table


def written(folder, frame, **options):
    frame.to_csv(folder / "rows.csv", index=False)
    found = study.init(folder / "rows.csv", folder / "rows.yaml", **options)
    return yaml.safe_load(found.path.read_text()), " ".join(found.notices)


def assert_within_reach(folder):
    """A learner with a validation set has the fewest rows. The last seed is one that few folds were tried with."""
    plan = plan_of(*load_space(folder / "rows.yaml", "maxent", ["seeds=[9]"]), Folders(folder))
    for cell in cells_of(on_curves(plan.points)):
        assert {len(each.samples) for each in plan.compose_folds(cell)} == {cell["train_size"]}


def test_each_axis_is_a_curve_at_nearly_all_the_rows(tmp_path):
    space, _ = written(tmp_path, table(made=450), labels_from="CHEAP", rows_where={"source": "gpt"})
    assert space["axes"] == {
        "cheap": {"kind": "labels", "column": "cheap"},
        "gpt": {"kind": "rows", "column": "source", "value": "gpt"},
    }
    assert space["experiments"] == {
        "cheap": {"cheap": [0, 0.25, 0.5, 0.75, 1]},
        "gpt": {"gpt": [0, 0.25, 0.5, 0.75, 1]},
        "size": {"train_size": [53, 107, 215, 430]},
    }
    assert (space["task"]["folds"], space["task"]["validation_share"], space["seeds"]) == (5, "auto", 10)
    assert (space["learner"], space["objective"]) == ({"kind": "embedding"}, "tuned_macro_f1")
    assert "advers" not in (tmp_path / "rows.yaml").read_text()


@pytest.mark.parametrize("profile", [None, "maxent", "tiny", "frozen", "full"])
def test_every_profile_loads(tmp_path, profile):
    written(tmp_path, table(200, 0, (1, 1)), labels_from="cheap")
    space = load_space(tmp_path / "rows.yaml", profile).space
    assert space.learner.kind == {None: "embedding", "maxent": "maxent"}.get(profile, "transformer")
    assert space.objective == "tuned_f1"
    assert (len(space.seeds), space.task.test_folds) == ((5, 1) if space.learner.kind == "transformer" else (10, None))


def test_a_large_file_scores_fewer_folds_and_a_test_file_needs_none(tmp_path):
    space, said = written(tmp_path, table(2600, 0))
    assert space["task"]["test_folds"] == 4 and list(space["experiments"]) == ["size"] and "too few near pairs" in said
    (tmp_path / "rows.yaml").unlink()
    table(100, 0, seed=1).to_csv(tmp_path / "test.csv", index=False)
    space, _ = written(tmp_path, table(200, 0), test=tmp_path / "test.csv")
    assert "folds" not in space["task"] and space["baseline"] == {"train_size": 180}


@pytest.mark.parametrize("seed", range(6))
def test_every_value_is_within_reach_however_scarce_the_rows(tmp_path, seed):
    rng = random.Random(seed)
    frame = table(rng.choice([150, 400]), rng.choice([12, 60, 300]), rng.choice([(1, 1), (6, 3, 1)]), seed)
    frame.loc[frame.sample(frac=rng.choice([0, 0.5, 0.95]), random_state=seed).index, "cheap"] = ""
    space, _ = written(tmp_path, frame, labels_from="cheap", rows_where="source=gpt")
    assert {"cheap", "gpt"} & space["experiments"].keys()
    assert_within_reach(tmp_path)


def test_few_trusted_labels_beside_many_cheap_ones_grow_past_the_trusted(tmp_path):
    frame = table(1200, 0)
    frame.loc[150:, "label"] = ""
    space, _ = written(tmp_path, frame, labels_from="cheap")
    assert space["experiments"]["growth"]["train_size"][-1] >= 1000
    assert_within_reach(tmp_path)


def test_axes_go_beside_the_near_pairs_of_edits(tmp_path):
    frame = table(400, 0, (1, 1))
    edits = frame[:250].assign(text=frame["text"] + " not", label=frame["label"].map({"red": "green", "green": "red"}))
    edits[["text", "label"]].to_csv(tmp_path / "edits.csv", index=False)
    space, _ = written(tmp_path, frame, labels_from="cheap", variants=tmp_path / "edits.csv")
    assert {"adversarial", "cheap", "size"} <= space["experiments"].keys()
    assert_within_reach(tmp_path)


@pytest.mark.parametrize(("value", "name"), [("no", "no"), ("a: {b}, #c", "a: {b}, #c"), ("random", "source_random")])
def test_any_value_can_name_a_slice(tmp_path, value, name):
    space, _ = written(tmp_path, table(200, 100).replace({"gpt": value}), rows_where=f"source={value}")
    assert space["axes"] == {name: {"kind": "rows", "column": "source", "value": value}}
    assert_within_reach(tmp_path)


def test_columns_that_could_be_axes_are_pointed_out(tmp_path):
    frame = table(150, 50, (1, 1)).replace({"red": "1", "green": "0"})
    frame = frame.assign(flag=frame.index % 2, id=frame.index, named=frame["label"].map({"1": "good", "0": "bad"}))
    _, said = written(tmp_path, frame.assign(copy=frame["label"]))
    assert "--labels-from cheap" in said and "--rows-where source=gpt" in said
    assert said.count("looks like") == 2


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"labels_from": "label"}, "your own labels"),
        ({"labels_from": "chaep"}, "Did you mean 'cheap'"),
        ({"labels_from": "source"}, "no class of the label column: 'gpt', 'people'"),
        ({"rows_where": "source"}, "a column and a value"),
        ({"rows_where": "source=gtp"}, "No row has 'gtp'"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, options, said):
    with pytest.raises(study.InputError, match=said):
        written(tmp_path, table(100, 20), **options)
    assert not (tmp_path / "rows.yaml").exists()
