import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import study
from study.axes.slices import Slice
from study.formats.doubts import DoubtError, unquestioned
from study.labelling.folds import fold_groups
from study.labelling.model_scores import evidence, with_intervals
from study.learners.embedding.folds import fold_numbers
from study.metrics.decision import DecisionRule
from study.samples import to_samples
from study.tasks.base import Folders
from study.tasks.table import Table

pytestmark = pytest.mark.usefixtures("no_browser", "one_core")


def topics(count, seed=0, size=10):
    """Each topic leans to one label, and has a word of its own. Half of the topics have misleading cues."""
    rng, rows = np.random.default_rng(seed), []
    for topic in (f"t{seed}x{number}" for number in range(count)):
        lean, honesty = rng.choice([0.1, 0.9]), rng.choice([0.4, 1.0])
        for is_yes in rng.random(size) < lean:
            cue = "good" if is_yes == (rng.random() < honesty) else "bad"
            words = [topic, cue, *(f"w{word}" for word in rng.integers(10**6, size=6))]
            rows.append((" ".join(words), "yes" if is_yes else "no", topic))
    return pd.DataFrame(rows, columns=["text", "label", "topic"])


TRAIN, TEST = topics(60), topics(30, seed=1, size=20)


def space(**task):
    return {
        "task": {"kind": "table", "train": TRAIN, **task},
        "learner": {"kind": "maxent"},
        "baseline": {"train_size": 50},
        "seeds": 2,
        "experiments": {"size": {"train_size": [50, 300]}},
    }


@pytest.mark.parametrize("command", ["split", "train", "compare", "suspects", "init", "run"])
def test_a_column_that_looks_like_a_group_stops_a_command_until_it_is_answered(command, tmp_path):
    TRAIN.to_csv(file := tmp_path / "topics.csv", index=False)
    maxent = {"learner": "maxent", "home": tmp_path}
    call = {
        "split": lambda **answer: study.split(TRAIN, **answer),
        "train": lambda **answer: study.train(TRAIN, out=tmp_path / "model", test=TEST, **maxent, **answer),
        "compare": lambda **answer: study.compare(TRAIN[:100], TRAIN, test=TEST, **maxent, **answer),
        "suspects": lambda **answer: study.suspects(TRAIN, 5, **maxent, **answer),
        "init": lambda **answer: study.init(file, tmp_path / f"{'-'.join(answer)}.yaml", **answer),
        "run": lambda **answer: study.run(space(**answer), home=tmp_path),
    }[command]
    with pytest.raises(DoubtError, match=r"--group topic .* --no-group"):
        call()
    with pytest.raises(study.InputError, match="not both|Keep one"):
        call(group="topic", no_group=True)
    with pytest.raises(study.InputError, match="no column 'tpic'"):
        call(group="tpic")
    call(group="Topic")
    call(no_group=True)


def test_other_columns_are_no_cause_to_stop():
    rng, yes = np.random.default_rng(0), (TRAIN["label"] == "yes").to_numpy()
    others = TRAIN.drop(columns="topic").assign(
        source=[f"s{number}" for number in 3 * yes + rng.integers(3, size=len(yes))],
        worker_id=rng.integers(100, size=len(yes)),
        confidence=(0.5 * yes + rng.random(len(yes)) / 2).round(2),
        fine_label=[f"{label}{rng.integers(20)}" for label in TRAIN["label"]],
        counts=[{"yes": int(10 * own + rng.integers(10))} for own in yes],
    )
    assert len(study.split(others).test) == 120
    classes = pd.DataFrame({"text": TRAIN["text"], "label": TRAIN["topic"], "gpt": TRAIN["topic"].str.upper()})
    assert len(study.split(classes).test) == 120
    with pytest.raises(DoubtError, match="'batch'"):
        study.split(others.assign(batch=TRAIN.index // 10))


def test_a_pair_id_and_a_stored_study_are_not_stopped(tmp_path):
    Table(train=TRAIN, pair_id="topic").load(Folders(tmp_path), study.Nearness())
    with unquestioned():
        name = study.run(space(), home=tmp_path).name
    assert study.run(space(), home=tmp_path).name == study.run(space(no_group=True), home=tmp_path).name == name


def test_a_study_holds_out_whole_groups_even_from_a_slice(tmp_path):
    frame = TRAIN.assign(source=np.where(TRAIN.index % 5, "own", "made"))
    axes = [Slice(column="source", value="made").named("made")]
    data = Table(train=frame, group="topic").load_for(Folders(tmp_path), study.Nearness(), axes)
    parts = [data.rows, to_samples(data.validation), to_samples(data.tests["test"])]
    seen = [{row.text.split()[0] for row in part} for part in parts]
    assert sum(map(len, seen)) == len(set.union(*seen)) == 60


def test_a_comparison_resamples_groups_also_when_it_is_opened_again(tmp_path):
    def width(**answer):
        versions = TRAIN.assign(label=np.where(TRAIN.index % 10, "no", "yes")), TRAIN
        name = study.compare(*versions, test=TEST, learner="maxent", home=tmp_path, **answer).name
        window = study.load(name, home=tmp_path).windows.query("metric == 'macro_f1'").iloc[0]
        return window["peak_gain_max"] - window["peak_gain_min"]

    assert width(group="topic") > 1.5 * width(no_group=True)


def test_train_says_when_test_groups_are_known_and_refuses_a_single_one(tmp_path):
    options = {"out": tmp_path, "learner": "maxent", "group": "topic"}
    assert "300 of the 300 rows" in study.train(TRAIN[::2], test=TRAIN[1::2], **options).notices[0]
    with pytest.raises(study.InputError, match="in one group"):
        study.train(TRAIN, test=TEST.assign(topic="one"), **options)


def test_folds_keep_groups_whole():
    texts, numbers = [(text,) for text in TRAIN["text"]], pd.factorize(TRAIN["topic"])[0]
    named = fold_groups(
        texts, list(TRAIN["label"]), 5, study.Nearness(), groups=dict(zip(texts, TRAIN["topic"], strict=True))
    )
    assert pd.factorize(pd.Series(named))[0].tolist() == numbers.tolist()
    folds = fold_numbers(sparse.eye_array(600, format="csr"), pd.factorize(TRAIN["label"])[0], 3, numbers)
    assert (pd.Series(folds).groupby(numbers).nunique() == 1).all() and np.bincount(folds).tolist() == [200] * 3


@pytest.mark.parametrize("count", [8, 40])
def test_intervals_over_groups_cover_the_truth_where_those_over_rows_do_not(count):
    rng, groups, covered = np.random.default_rng(0), np.arange(count).repeat(25), []
    for _ in range(150):
        labels, right = rng.integers(2, size=len(groups)), rng.random(len(groups)) < rng.beta(3.5, 1.5, count)[groups]
        rows = evidence(list(map(str, labels)), np.eye(2)[np.where(right, labels, 1 - labels)], ["0", "1"], None)
        found = [
            with_intervals(rows, DecisionRule(), each).set_index("metric").loc["accuracy"] for each in (groups, None)
        ]
        covered.append([each["low"] <= 0.7 <= each["high"] for each in found])
    by_group, by_row = np.mean(covered, axis=0)
    assert by_row < 0.8 and 0.9 <= by_group <= 0.99
