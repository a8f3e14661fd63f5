import pickle
import random
from collections import Counter
from itertools import pairwise

import pytest

from study.axes.slices import Slice
from study.errors import UnreachableError
from tests.axes.made_up import drawn, plan, table

STEPS = (0, 0.1, 0.25, 0.5, 0.8, 1)
FRAME = table()


@pytest.fixture(scope="module", params=[{}, {"positive": "green"}], ids=["all classes", "a positive class"])
def study(request, tmp_path_factory):
    made = plan(tmp_path_factory.mktemp("home"), FRAME, task=request.param)
    return made, (lambda name: name == "green") if request.param else (lambda name: name)


def test_second_labels_change_the_label_and_keep_the_row(study):
    made, as_label = study
    first, changed = drawn(made)[0], []
    for share in STEPS:
        labels, measured = drawn(made, cheap=share)
        assert list(labels) == list(first) and measured["cheap"] == share
        changed.append({row for row in labels if labels[row] != first[row]})
    assert all(lower <= higher for lower, higher in pairwise(changed)) and changed[-1]
    assert labels == {row: as_label(FRAME.cheap[row]) for row in labels}
    assert first == {row: as_label(FRAME.label[row]) for row in first}


def test_a_slice_takes_its_share_and_a_larger_share_holds_a_smaller(study):
    sets = [set(drawn(study[0], made=share)[0]) for share in STEPS]
    inside = [{row for row in rows if FRAME.source[row] == "gpt"} for rows in sets]
    assert [len(rows) / 100 for rows in inside] == list(STEPS)
    assert all(lower <= higher for lower, higher in pairwise(inside))
    assert all(a - a_in >= b - b_in for (a, a_in), (b, b_in) in pairwise(zip(sets, inside, strict=True)))


def test_noise_changes_exactly_its_share_and_keeps_earlier_changes(study):
    first, wrong = drawn(study[0])[0], []
    for share in STEPS:
        labels, measured = drawn(study[0], noise=share)
        wrong.append({(row, label) for row, label in labels.items() if label != first[row]})
        assert len(wrong[-1]) / 100 == measured["noise"] == share
    assert all(lower <= higher for lower, higher in pairwise(wrong))


def test_balance_runs_from_the_files_mix_to_equal_classes(study):
    made = study[0]
    pool = Counter(sample.label for sample in made.data.pool.samples)
    for value in STEPS:
        labels, measured = drawn(made, balance=value, train_size=90)
        for label, count in Counter(labels.values()).items():
            assert abs(count - 90 * ((1 - value) * pool[label] / pool.total() + value / len(pool))) <= 1
        assert measured["balance"] == pytest.approx(value, abs=0.04)


def test_seeds_differ_and_a_set_does_not_depend_on_earlier_ones(study, tmp_path):
    made, values = study[0], {"cheap": 0.2, "made": 0.3, "noise": 0.1, "balance": 0.5}
    assert drawn(made, 0, **values)[0].keys() != drawn(made, 1, **values)[0].keys()
    cell = {**made.baseline, **values}
    assert pickle.loads(pickle.dumps(made.composer.for_workers())).compose(cell) == made.composer.compose(cell)


@pytest.mark.parametrize("arm", ["random", "cheap", "made", "noise", "balance"])
def test_an_arm_keeps_the_baselines_set_and_adds_its_kind(study, arm):
    made, as_label = study
    sets = [drawn(made, **made.axes.on_arm({**made.baseline, "train_size": n}, arm, 0.25))[0] for n in (100, 140, 180)]
    assert sets[0] == drawn(made)[0] and sets[0].items() <= sets[2].items() and sets[1].keys() < sets[2].keys()
    added = {row: label for row, label in sets[2].items() if row not in sets[0]}
    assert {FRAME.source[row] for row in added} == {"gpt" if arm == "made" else "people"}
    given = FRAME.cheap if arm == "cheap" else FRAME.label
    assert sum(label != as_label(given[row]) for row, label in added.items()) == (20 if arm == "noise" else 0)
    if arm == "balance":
        assert min(Counter(sets[2].values()).values()) / 180 > min(Counter(sets[0].values()).values()) / 100 + 0.1


def test_any_values_together_are_met_whichever_labels_are_missing(tmp_path):
    rng, frame, met = random.Random(0), FRAME.copy(), 0
    frame.loc[rng.sample(range(600), 300), "label"] = None
    frame.loc[rng.sample(range(600), 400), "cheap"] = None
    made = plan(tmp_path, frame)
    for seed in range(60):
        size = rng.randrange(20, 300)
        values = {name: rng.choice([0, rng.random() * 0.6]) for name in ("cheap", "made", "noise", "balance")}
        if made.composer.can_compose({**values, "train_size": size, "seed": seed}):
            measured, met = drawn(made, seed, train_size=size, **values)[1], met + 1
            assert all(abs(measured[name] - values[name]) <= 1 / size for name in ("cheap", "made", "noise"))
    assert 30 < met < 60


def test_few_own_labels_grow_by_many_cheap_ones(tmp_path):
    frame = table(made=0)
    frame.loc[100:, "label"] = None
    made = plan(tmp_path, frame, ["cheap"], baseline={"train_size": 70})
    start = drawn(made)[0]
    grown = drawn(made, **made.axes.on_arm({**made.baseline, "train_size": 570}, "cheap", 0))[0]
    assert grown == start | {row: frame.cheap[row] for row in range(100, 600)}
    assert not any("Left out" in note for note in made.description.notes)
    written = made.data.as_rows(made.composer.compose({**made.baseline, "cheap": 1}).samples)
    assert written.label.tolist() == written.cheap.tolist() and set(written.source) == {"people"}
    with pytest.raises(UnreachableError, match=r"takes 200 rows with your own label, and 70 are left.*raise cheap"):
        drawn(made, train_size=200)


def test_scarce_second_labels_can_all_be_used(tmp_path):
    frame = table(made=0)
    frame.loc[frame.index % 5 > 0, "cheap"] = None
    made = plan(tmp_path, frame, ["cheap"], baseline={"train_size": 400})
    supply = made.composer.supply("cheap")
    assert drawn(made, cheap=supply / 400)[1]["cheap"] == supply / 400
    with pytest.raises(UnreachableError, match=f"takes 200 rows labelled by cheap, and the data have {supply} "):
        drawn(made, cheap=0.5)


def test_a_refusal_gives_a_range_that_holds(tmp_path):
    made = plan(tmp_path, FRAME, baseline={"train_size": 300})
    with pytest.raises(UnreachableError, match=r"balance 1 .* 'blue' has only \d+ rows .* 0 to (0\.\d+):") as refusal:
        drawn(made, balance=1)
    most = float(str(refusal.value).split("0 to ")[1].split(":")[0])
    assert [made.composer.can_compose({**made.baseline, "balance": most + more}) for more in (0, 0.01)] == [True, False]
    with pytest.raises(UnreachableError, match="add up to more than 1"):
        drawn(made, cheap=0.6, made=0.6)


def test_the_positive_share_is_an_axis(tmp_path):
    made = plan(
        tmp_path,
        FRAME,
        [],
        {"positive": "green"},
        experiments={"mix": {"positive_share": [0.2, 0.5]}},
        whole_file=False,
    )
    assert {point.axis for point in made.points} == {"positive_share"}
    assert [made.compose(point.cell).facts["measured_positive_share"] for point in made.points[:2]] == [0.2, 0.5]


def test_rates_hold_among_the_ordinary_rows_beside_other_axes(tmp_path):
    frame = table(weights=(1, 1))
    edits = frame[:300].assign(text=frame.text[:300] + " not", label=frame.label.map({"red": "green", "green": "red"}))
    both = {"both": {"adversarial_share": [0, 0.2], "made": [0, 0.5]}}
    made = plan(tmp_path, frame, task={"variants": edits}, experiments=both)
    assert made.composer.compose({**made.baseline, "adversarial_share": 0.2}).measured["adversarial_share"] == 0.2
    measured = made.composer.compose({**made.baseline, "adversarial_share": 0.2, "made": 0.5}).measured
    assert (measured["adversarial_share"], measured["made"]) == (0.1, 0.5)


def test_relabelling_after_noise_mends_labels_and_each_is_measured(tmp_path):
    made = plan(tmp_path, FRAME, ["noise"], baseline={"train_size": 300})
    measured = drawn(made, noise=0.1, relabelled=15)[1]
    assert measured["relabelled"] == 15 and measured["noise"] < 0.07


def test_a_class_that_only_a_slice_has_is_noted_unless_a_test_file_has_it(tmp_path):
    frame = table()
    frame.loc[frame.label == "blue", "source"] = "gpt"
    plans = (plan(tmp_path, frame, ["made"], task) for task in ({}, {"test": table(100, 0, seed=1)}))
    assert ["have the labels ['blue']" in " ".join(each.description.notes) for each in plans] == [True, False]


@pytest.mark.parametrize(("value", "rows"), [("gpt", "gpt rows"), ("True", "rows whose made is True"), ("2", "is 2")])
def test_a_slice_named_by_a_mark_or_a_number_is_described_by_its_column(value, rows):
    assert Slice(column="made", value=value).named(value).words().title.endswith(rows)
