"""What a table's rows may be used for, in a study with declared axes."""

import json

import pandas as pd
import pytest

from study.errors import InputError
from study.pairs.links import links
from study.samples import to_samples
from study.space.cells import cells_of
from study.space.whole_file import on_curves
from tests.axes.made_up import AXES, drawn, plan, table

FRAME = table()


def held_out(made):
    return [sample for rows in (made.data.validation, *made.data.tests.values()) for sample in to_samples(rows)]


def test_held_out_rows_have_the_users_label_and_lie_outside_the_slices(tmp_path):
    frame = FRAME.copy()
    frame.loc[frame.index % 3 > 0, "label"] = None
    trusted = frame[frame.source == "people"].dropna()
    found = {(sample.text, sample.label) for sample in held_out(plan(tmp_path, frame))}
    assert len(found) > 50 and found <= set(zip(trusted.text, trusted.label, strict=True))


@pytest.mark.parametrize("given", [False, True], ids=["held out from train", "given files"])
def test_no_training_row_is_near_a_held_out_one(tmp_path, given):
    test, validation = table(100, 0, seed=1), table(50, 0, seed=2)
    copies = pd.concat([FRAME[:600], test, validation]).assign(text=lambda rows: rows.text + " too")
    unlabelled = copies.assign(label=None, text=copies.text + " again")
    frame = pd.concat([FRAME, test[:30], copies.assign(source="gpt"), unlabelled], ignore_index=True)
    made = plan(tmp_path, frame, task={"test": test, "validation": validation} if given else {})
    training = [row.text for row in made.data.rows]
    assert not len(links(training, [sample.text for sample in held_out(made)], made.space.near, "They"))
    assert len(training) > 1400 and any("nearly repeat" in note for note in made.description.notes)
    assert {sample.text for sample in made.data.pool.samples} <= set(training)


def test_a_test_file_is_scored_outside_the_slices_and_then_on_each(tmp_path):
    test = table(80, 40, seed=1)
    tests = plan(tmp_path, FRAME, task={"test": test}).data.tests
    assert {name: rows["text"].to_pylist() for name, rows in tests.items()} == {
        "test": test.text[:80].tolist(),
        "test made": test.text[80:].tolist(),
    }
    assert list(tests) == ["test", "test made"]
    assert list(plan(tmp_path, FRAME, task={"test": test[["text", "label"]]}).data.tests) == ["test"]
    assert len(plan(tmp_path, FRAME, task={"validation": test}).data.validation) == 80


def test_second_labels_may_be_spelt_otherwise_or_marked_as_missing(tmp_path):
    clean = FRAME.assign(cheap=FRAME.cheap.where(FRAME.index % 4 > 0))
    brought = clean.assign(cheap=(" " + clean.cheap.str.upper()).fillna("N/A"))
    assert drawn(plan(tmp_path, brought), cheap=0.5) == drawn(plan(tmp_path, clean), cheap=0.5)


def test_numbered_labels_match_a_column_with_gaps(tmp_path):
    numbers = {"red": 0, "green": 1, "blue": 2}
    frame = FRAME.assign(label=FRAME.label.map(numbers), cheap=FRAME.cheap.map(numbers).where(FRAME.index % 2 > 0))
    assert set(drawn(plan(tmp_path, frame), cheap=1)[0].values()) == {"0", "1", "2"}


@pytest.mark.parametrize("task", [{}, {"positive": "red"}])
def test_an_unknown_second_label_is_an_error_that_lists_the_values(tmp_path, task):
    frame = FRAME.copy()
    frame.loc[[3, 9], "cheap"] = ["purple", "I cannot say"]
    with pytest.raises(InputError, match="'cheap' has values .*'I cannot say', 'purple'"):
        plan(tmp_path, frame, task=task)
    plan(tmp_path, frame, task={**task, "no_label": ["purple", "i cannot say"]})


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (FRAME.drop(columns="cheap"), "cheap.*source"),
        (FRAME.assign(cheap=None), "No row has a label in the column 'cheap'"),
        (FRAME.replace({"gpt": "gpt4"}), "No row has 'GPT' in the column 'source'.*gpt4"),
        (FRAME.assign(source="gpt"), "outside the slices"),
    ],
)
def test_a_table_that_cannot_serve_an_axis_is_refused(tmp_path, frame, message):
    with pytest.raises(InputError, match=message):
        plan(tmp_path, frame)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"axes": [], "experiments": {"a": {"noise": [0, 0.1]}}}, r"experiments\.a\.noise: this axis is not declared"),
        ({"experiments": {"a": {"chep": [0, 1]}}}, "Did you mean 'cheap'"),
        ({"experiments": {"a": {"cheap": [0, 2]}}}, r"experiments\.a\.cheap\.1: .* equal to 1"),
        ({"experiments": {"a": {"arms": ["chep"]}}}, "no arm 'chep'. Did you mean 'cheap'"),
        ({"experiments": {"a": {"arms": ["cheap"], "noise": [0.1]}}}, "takes its values from them"),
        ({"baseline": {"train_size": 50, "made": -1}}, r"baseline\.made"),
    ],
)
def test_a_mistake_in_the_space_has_its_place(tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        plan(tmp_path, FRAME, **settings)


def test_an_axis_cannot_take_a_columns_name(tmp_path, monkeypatch):
    monkeypatch.setitem(AXES, "seed", {"kind": "noise"})
    with pytest.raises(InputError, match=r"axes\.seed: .* Choose another"):
        plan(tmp_path, FRAME, ["seed"])


def test_the_fingerprint_covers_what_the_axes_read_and_no_more(tmp_path):
    def name(frame=FRAME, *axes, **settings):
        return plan(tmp_path, frame, *axes, **settings).name

    assert name() == name(FRAME.assign(remark="x")) == name(experiments={"a": {"cheap": [0, 1]}}, seeds=4)
    others = [
        name(FRAME.assign(cheap=FRAME.label)),
        name(FRAME.assign(text=FRAME.text.where(FRAME.source == "people", FRAME.text + " x"))),
        name(FRAME, ["cheap", "made"]),
        name(baseline={"train_size": 100, "noise": 0.1}),
        name(experiments={"a": {"affable_share": [0]}}),
    ]
    assert len({name(), *others}) == 6


@pytest.mark.parametrize("axes", [[], ["noise"]], ids=["sizes alone", "a declared axis"])
@pytest.mark.parametrize("task", [{}, {"positive": "red"}], ids=["all classes", "a positive class"])
def test_a_study_without_near_pair_axes_neither_fails_on_near_pairs_nor_mentions_them(tmp_path, axes, task):
    frame = table(300, 0, weights=(1, 1))
    turned = frame.assign(text=frame.text + " not", label=frame.label.map({"red": "green", "green": "red"}))
    for sizes in ([100, 150], [100, 400]):
        made = plan(tmp_path, pd.concat([frame, turned]), axes, task, experiments={"a": {"train_size": sizes}})
        assert [len(made.compose(cell).samples) for cell in cells_of(on_curves(made.points))] == sizes * 2
        shown = json.dumps({key: value for key, value in vars(made.description).items() if key != "fingerprints"})
        assert not any(word in shown for word in ("adversarial", "affable", "near pair", "class_mix_shift"))


def test_an_edit_in_a_slice_is_a_row_of_the_slice_and_is_never_held_out(tmp_path):
    real = table(made=0).assign(original=True)
    edits = real.assign(text=real.text + " too", source="gpt", original=False)
    made = plan(tmp_path, pd.concat([real, edits], ignore_index=True), task={"original": "original"})
    assert not any(sample.text.endswith(" too") for sample in held_out(made))
    assert made.composer.supply("made") == len(made.data.pool.samples)


def test_a_training_file_that_is_its_own_test_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="600 of the 600 rows .* nearly repeat a validation or test row"):
        plan(tmp_path, FRAME, task={"test": FRAME})
