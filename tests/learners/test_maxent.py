import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from study.errors import TrainingError
from study.learners import maxent
from study.learners.logistic import fit_logistic
from study.learners.maxent import Maxent
from study.samples import Sample, to_table


def fitted_on(learner, encoded):
    return learner.fit(encoded, encoded, objective="accuracy", seed=0, on_epoch=lambda epoch, score: None)


def test_it_learns_a_rule_in_one_epoch_whatever_the_seed(fit):
    (first, test, heard), (second, _, _) = fit(Maxent(), count=80), fit(Maxent(), count=80, seed=1)
    assert heard == [(1, 1.0)] and first.epochs == first.best_epoch == 1
    np.testing.assert_array_equal(first.predict(test), second.predict(test))


def test_it_equals_a_plain_pipeline_across_parts(samples, tmp_path, monkeypatch):
    monkeypatch.setattr(maxent, "BATCH_ROWS", 7)
    learner, train, test = Maxent(prior_variance=3), samples(40), samples(20, 1, words=["rat", "unseen", "of"])
    plain = make_pipeline(CountVectorizer(ngram_range=(1, 2), binary=True), LogisticRegression(C=3))
    plain.fit(train["text"].to_pylist(), train["label"].to_pylist())
    ours = fitted_on(learner, learner.encode(train, tmp_path)).predict(learner.encode(test, tmp_path))
    np.testing.assert_allclose(ours, plain.predict_proba(test["text"].to_pylist())[:, 1], atol=1e-6)


def test_the_texts_of_a_pair_are_told_apart(tmp_path):
    pairs = to_table([Sample(("gene", "cell"), True), Sample(("cell", "gene"), False)])
    assert fitted_on(Maxent(), Maxent().encode(pairs, tmp_path)).validation_score == 1


def test_empty_texts_and_sets_are_scored(fit, tmp_path):
    fitted, _, _ = fit(Maxent())
    for rows in ([], [Sample(("",), True)]):
        assert len(fitted.predict(Maxent().encode(to_table(rows), tmp_path))) == len(rows)


def test_one_class_is_refused(tmp_path):
    with pytest.raises(TrainingError, match="both classes"):
        fitted_on(Maxent(), Maxent().encode(to_table([Sample(("gene",), True)]), tmp_path))


def test_the_estimate_is_one_time(samples, tmp_path):
    encoded = Maxent().encode(samples(20), tmp_path)
    least, most = Maxent().estimate_seconds(encoded, encoded, [encoded, encoded[:0]])
    assert least == most > 0


def test_the_settings_of_both_learners_import_nothing_heavy():
    code = "import sys, study.learners.maxent, study.learners.transformer; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "transformers", "sklearn", "ray", "optuna"} & set(loaded)


@pytest.mark.parametrize("keep", [0, 300, -7])
def test_a_cache_file_that_is_cut_off_is_made_again(samples, tmp_path, keep):
    expected = Maxent().encode(samples(50), tmp_path).to_pylist()
    (path,) = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:keep])
    assert Maxent().encode(samples(50), tmp_path).to_pylist() == expected


def test_the_solver_for_many_weights_finds_the_same_model(monkeypatch):
    rng = np.random.default_rng(0)
    labels = np.arange(120) % 12
    texts = [" ".join([f"k{label}", *(f"w{n}" for n in rng.integers(60, size=6))]) for label in labels]
    matrix = CountVectorizer(ngram_range=(1, 2), binary=True, dtype=float).fit_transform(texts)
    exact = LogisticRegression(C=2, tol=1e-9, max_iter=1000).fit(matrix, labels)
    monkeypatch.setattr("study.learners.logistic._MAX_WEIGHTS_FOR_LBFGS", 0)
    ours = fit_logistic(matrix, labels, 2)
    assert ours.solver == "newton-cg"
    np.testing.assert_allclose(ours.coef_, exact.coef_, atol=0.01)
    np.testing.assert_allclose(ours.predict_proba(matrix), exact.predict_proba(matrix), atol=0.005)


@pytest.mark.skipif(sys.platform != "linux", reason="reads its peak memory from /proc")
def test_a_thousand_classes_train_in_under_a_gigabyte(tmp_path):
    rows = Path(__file__).parents[1] / "cases/thousand-classes.csv"
    code = f"""
import study
rows = study.read_table({str(rows)!r})
print(len(study.train(rows, out={str(tmp_path / "model")!r}, learner="maxent").classes))
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    classes, kilobytes = map(int, done.stdout.split())
    assert classes == 1000 and kilobytes < 1_000_000
