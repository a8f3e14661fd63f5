"""A user's code is part of a study's name, and its errors are shown by its own line."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import study
from study import user_code
from study.engine.plans.composing import ComposingPlan
from study.space.loading import load_space
from study.tasks.base import Folders
from tests.api.test_run import OWN

MINE = (Path(__file__).parents[1] / "api/mine.py").read_text()


@pytest.fixture
def name_of(tmp_path):
    def name(source=MINE, *overrides):
        (tmp_path / "mine.py").write_text(source)
        (tmp_path / "own.yaml").write_text(OWN)
        return ComposingPlan(*load_space(tmp_path / "own.yaml", None, overrides), Folders(tmp_path)).name

    return name


def test_code_and_settings_are_in_the_name_even_within_one_process(name_of):
    estimator = "learner={kind: sklearn, estimator: 'mine:pipeline'}"
    edited = MINE.replace("SMOOTHING = 1", "SMOOTHING = 2")
    names = [name_of(), name_of(edited), name_of(MINE, "learner.sharpness=3"), name_of(MINE, estimator)]
    assert len(set(names)) == 4 and name_of() == names[0]
    name_of(edited)
    assert sys.modules["mine"].SMOOTHING == 2


def in_a_notebook(source, made):
    scope = {"__name__": "__main__", "make_pipeline": make_pipeline, "Tfidf": TfidfVectorizer}
    exec(source, scope)
    return user_code.fingerprint(eval(made, scope))


@pytest.mark.parametrize(
    ("made", "old", "new"),
    [
        ("Bayes()", "SMOOTHING = 1", "SMOOTHING = 2"),
        ("Bayes()", "text.split()", "text.lower().split()"),
        ("Bayes()", "sharpness: float = 1.0", "sharpness: float = 2.0"),
        ("Colours()", '"red", "blue"', '"red", "green"'),
        ("pipeline()", "text.split()", "text.split()[:5]"),
        ("pipeline()", "SGDClassifier())", "SGDClassifier(alpha=0.1))"),
    ],
)
def test_code_with_no_file_counts_by_what_it_does(made, old, new):
    assert old in MINE
    assert in_a_notebook(MINE, made) == in_a_notebook(f"\n\n# Moved down.\n{MINE}\nunused = 1", made)
    assert in_a_notebook(MINE, made) != in_a_notebook(MINE.replace(old, new), made)


def test_a_fingerprint_is_the_same_in_every_process(tmp_path):
    shown = "from study import user_code\nprint(user_code.fingerprint([Bayes(), Colours(), pipeline()]))"
    code = f"{MINE}\nSMOOTHING = {{'a', 'b', 'c'}}\n{shown}"
    (tmp_path / "script.py").write_text(code)
    runs = [subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True) for _ in "ab"]
    assert runs[0].stdout == runs[1].stdout != "", runs[0].stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "rows: int = 300",
            "rows: int = 0",
            r"ZeroDivisionError: .* \(at mine.py, line \d+: rng = random.Random\(1 / self",
        ),
        ("SMOOTHING = 1", "SMOOTHING = = 1", r"own.yaml:2:8: task.kind: .*SyntaxError.*line 10: SMOOTHING = = 1"),
        ("def fit(", "def train(", "Bayes must define fit"),
        ("class Bayes", "class Naive", "has no attribute 'Bayes'"),
    ],
)
def test_an_error_names_the_users_line(name_of, tmp_path, old, new, message):
    name_of()
    (tmp_path / "mine.py").write_text(MINE.replace(old, new))
    with pytest.raises(study.InputError, match=message):
        study.run(tmp_path / "own.yaml", home=tmp_path)


class Plain:
    """No estimator of scikit-learn's. It lists its classes in the other order."""

    random_state, classes_ = None, [1, 0]

    def fit(self, texts, labels):
        assert self.random_state is not None

    def predict_proba(self, texts):
        return [[0.9, 0.1] if "gene" in text else [0.2, 0.8] for text in texts]


def fitted(estimator, seed=0):
    table = study.to_table([study.Sample((f"w{n}", "gene" if n % 2 else "rat"), n % 2) for n in range(30)])
    found = study.Sklearn(estimator=estimator).fit(table, table, objective="f1", seed=seed, on_epoch=lambda *_: None)
    return found.validation_score, found.predict(table)


@pytest.mark.parametrize("last", [LogisticRegression(), LinearSVC(), None])
def test_any_estimator_on_texts_will_do(last):
    score, probabilities = fitted(Plain() if last is None else make_pipeline(TfidfVectorizer(), last))
    assert score == 1 and ((probabilities > 0) & (probabilities < 1)).all()


def test_each_trial_has_its_own_seeded_clone():
    pipeline = make_pipeline(TfidfVectorizer(), SGDClassifier(random_state=7))
    first, again, other = (fitted(pipeline, seed)[1] for seed in (0, 0, 1))
    assert np.array_equal(first, again) and not np.array_equal(first, other)
    assert not hasattr(pipeline[-1], "coef_") and pipeline[-1].random_state == 7


def test_an_estimator_without_a_vectoriser_is_told_so():
    with pytest.raises(study.TrainingError, match="Put a vectoriser before it"):
        fitted(LogisticRegression())
