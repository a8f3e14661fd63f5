import random

import pandas as pd
import pytest

import study
from study.curation.leaks import leaks_kept
from study.samples import to_samples
from study.tasks.base import Folders
from study.tasks.table import Table

pytestmark = pytest.mark.usefixtures("no_browser", "one_core")


def rows(count, seed):
    """Texts whose first word hints at the label, and whose other words can only be learned by heart."""
    rng = random.Random(seed)
    labels = [rng.choice(["yes", "no"]) for _ in range(count)]
    cues = [label if rng.random() < 0.7 else rng.choice(["yes", "no"]) for label in labels]
    texts = [" ".join([cue, *(f"w{rng.randrange(10**6)}" for _ in range(11))]) for cue in cues]
    return pd.DataFrame({"text": texts, "label": labels})


TRAIN, TEST = rows(200, 0), rows(200, 1)
LEAKING = pd.concat([TRAIN, TEST[:80].assign(text=TEST["text"][:80] + " indeed")], ignore_index=True)


def test_a_version_gains_nothing_by_leaking(tmp_path):
    result = study.compare(TRAIN, LEAKING, test=TEST, learner="maxent", home=tmp_path)
    clean = study.compare(TRAIN, LEAKING, test=TEST[80:], learner="maxent", home=tmp_path / "clean")
    assert result.trials["macro_f1"].tolist() == clean.trials["macro_f1"].tolist()
    assert "Left out 80 of the 200 test rows" in result.finding


def test_train_scores_only_the_rows_that_do_not_leak(tmp_path):
    whole, clean = (study.train(LEAKING, out=tmp_path, test=test, learner="maxent") for test in (TEST, TEST[80:]))
    pd.testing.assert_frame_equal(whole.scores, clean.scores)
    assert whole.notices[0].startswith("Left out 80 of the 200 rows of the test set")
    assert not study.train(LEAKING, out=tmp_path, test=TEST, learner="maxent", epsilon=0.01).notices


def test_where_most_rows_leak_the_rest_are_scored_unless_they_are_too_few(tmp_path):
    assert "under half" in study.train(LEAKING, out=tmp_path / "m", test=TEST[:120], learner="maxent").notices[0]
    with pytest.raises(study.InputError, match="80 of the 90 rows .* table 2, which leaves too few"):
        study.compare(TRAIN, LEAKING, test=TEST[:90], learner="maxent", home=tmp_path)


@pytest.mark.parametrize(("corpus", "scored"), [("phrasebank", 200), ("mine", 120)])
def test_only_a_published_test_set_stays_whole(tmp_path, corpus, scored):
    (tmp_path / corpus).mkdir()
    LEAKING.to_csv(tmp_path / corpus / "train.csv", index=False)
    TEST.to_csv(tmp_path / corpus / "test.csv", index=False)
    task = Table(corpus=corpus, train="train.csv", test="test.csv")
    assert len(to_samples(task.load(Folders(tmp_path, tmp_path), study.Nearness()).tests["test"])) == scored


@pytest.mark.parametrize("test_rows", [200, 90])
def test_a_study_that_was_stored_with_its_leaks_resumes(tmp_path, test_rows):
    LEAKING.to_csv(train := tmp_path / "train.csv", index=False)
    TEST[:test_rows].to_csv(test := tmp_path / "test.csv", index=False)
    space = {
        "task": {"kind": "table", "train": str(train), "test": str(test)},
        "learner": {"kind": "maxent"},
        "baseline": {"train_size": 40},
        "seeds": 1,
        "experiments": {"size": {"train_size": [40, 80]}},
    }
    with leaks_kept():
        name = study.run(space, home=tmp_path).name
    assert study.run(name, home=tmp_path).name == study.run(space, home=tmp_path).name == name
    assert len(study.compose(study=name, home=tmp_path).frame) >= 40


def test_a_comparison_that_was_stored_with_its_leaks_is_not_the_answer_to_a_new_one(tmp_path):
    files = [tmp_path / f"{name}.csv" for name in ("train", "leaking", "test")]
    for frame, file in zip((TRAIN, LEAKING, TEST), files, strict=True):
        frame.to_csv(file, index=False)
    with leaks_kept():
        old = study.compare(files[:2], test=files[2], learner="maxent", home=tmp_path)
    assert "flatters" in old.finding
    assert study.compare(files[:2], test=files[2], learner="maxent", home=tmp_path).name != old.name
    assert study.run(old.name, home=tmp_path).name == old.name
