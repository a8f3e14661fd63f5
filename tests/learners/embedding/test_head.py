"""The features, the solver and the blend, on made-up rows."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from study.learners.embedding import head
from study.learners.embedding.cache import to_column
from study.learners.embedding.features import Featuriser
from study.learners.embedding.folds import fold_numbers
from study.learners.embedding.losses import OneClass, YesOrNo, sigmoid, softmax
from study.learners.embedding.solver import Prior, Problem
from study.learners.embedding.terms import term_columns


def table(texts, vectors):
    return pa.table({**term_columns([texts], "tokens"), "embedding": to_column(vectors.astype(np.float16))})


def made_up(rows, seed, classes=3, in_words=1.0, in_vectors=1.0):
    """Rows whose class shows in their words that often, and in their vectors that strongly."""
    rng = np.random.default_rng(seed)
    labels = rng.permutation(rows) % classes
    cues = np.where(rng.random(rows) < in_words, labels, rng.integers(classes, size=rows))
    texts = [" ".join([f"c{cue}", *(f"w{n}" for n in rng.integers(500, size=8))]) for cue in cues]
    return table(texts, rng.normal(size=(rows, 64)) + in_vectors * np.eye(classes, 64)[labels]), labels


@settings(max_examples=40)
@given(st.lists(st.lists(st.sampled_from(["a", "B", "b", "好", "!"]), max_size=6), min_size=1, max_size=5))
def test_a_row_counts_its_own_words_and_pairs(rows):
    counts = term_columns([[" ".join(row) for row in rows]], "tokens")["counts"].to_pylist()
    for found, words in zip(counts, ([word.lower() for word in row] for row in rows), strict=True):
        assert sorted(found) == sorted(Counter([*words, *zip(words, words[1:], strict=False)]).values())


@pytest.mark.parametrize(("seed", "classes"), [(0, 2), (1, 3), (2, 7)])
def test_each_fit_is_scikit_learns_on_its_own_rows(seed, classes):
    encoded, labels = made_up(90, seed, classes, in_words=0.5)
    _, features = Featuriser.fit(encoded, 10**6)
    used = np.random.default_rng(seed).random((2, 90)) < 0.8
    problem = Problem(features)
    solution = problem.solve(OneClass(labels, classes), Prior(dense=2, sparse=9), used, tolerance=1e-10)
    scaled = sparse.hstack([features.dense * 2**0.5, features.sparse * 3, np.full((90, 1), 10**0.5)], "csr")
    for rows, dense, terms in zip(used, solution.dense_FCD, solution.sparse_FCS, strict=True):
        # For two classes scikit-learn fits one vector, which is the difference of our two.
        reference = LogisticRegression(C=2 if classes == 2 else 1, fit_intercept=False, tol=1e-9, max_iter=1000)
        expected = reference.fit(scaled[rows].astype(float), labels[rows]).predict_proba(scaled)
        logits = features.dense @ dense[:, :-1].T + dense[:, -1] + features.sparse @ problem.term_weights(terms)
        assert pytest.approx(expected, abs=2e-3) == softmax(logits.T).T


def test_each_of_several_labels_is_fitted_as_by_scikit_learn():
    encoded, labels = made_up(90, 0, classes=9, in_words=0.5)
    _, features = Featuriser.fit(encoded, 10**6)
    has, used = np.column_stack([labels < 6, labels == 0]), np.random.default_rng(0).random((1, 90)) < 0.8
    solution = Problem(features).solve(YesOrNo(has), Prior(dense=2, sparse=9), used, tolerance=1e-10)
    scaled = sparse.hstack([features.dense * 2**0.5, features.sparse * 3], "csr").astype(float)
    for own, logits in zip(has.T, solution.logits_FCN[0], strict=True):
        reference = LogisticRegression(tol=1e-9, max_iter=1000).fit(scaled[used[0]], own[used[0]])
        # Our intercept has a weak prior, and theirs has none.
        assert sigmoid(logits) == pytest.approx(reference.predict_proba(scaled)[:, 1], abs=0.02)


@pytest.mark.parametrize(("in_words", "in_vectors"), [(1, 0), (0, 5)])
def test_the_blend_leans_on_whichever_part_knows_the_labels(in_words, in_vectors):
    (train, labels), (test, truth) = (made_up(300, seed, 3, in_words, in_vectors) for seed in (0, 1))
    featuriser, features = Featuriser.fit(train, 10**6)
    fitted, _ = head.fit_head(features, labels, 3)
    assert np.mean(fitted.probabilities(featuriser(test)).argmax(axis=1) == truth) > 0.97


def test_labels_that_are_noise_give_no_confidence_and_no_out_of_fold_skill():
    (train, labels), (test, _) = (made_up(600, seed, 2, 0, 0) for seed in (0, 1))
    featuriser, features = Featuriser.fit(train, 10**6)
    fitted, out_of_fold = head.fit_head(features, labels, 2)
    assert np.mean(out_of_fold.argmax(axis=1) == labels) < 0.56
    assert fitted.probabilities(featuriser(test)).max(axis=1).mean() < 0.56


def test_folds_fitted_one_by_one_give_the_same_head(monkeypatch):
    encoded, labels = made_up(120, 0, in_words=0.5)
    features = Featuriser.fit(encoded, 10**6)[1]
    monkeypatch.setattr(head, "_TOLERANCE", 1e-9)
    together = head.fit_head(features, labels, 3)
    monkeypatch.setattr(head, "LOGITS_AT_ONCE", 1)
    apart = head.fit_head(features, labels, 3)
    assert apart[1] == pytest.approx(together[1], abs=5e-3)
    assert apart[0].probabilities(features) == pytest.approx(together[0].probabilities(features), abs=5e-3)


def test_near_copies_share_a_fold_and_folds_are_even():
    rng = np.random.default_rng(0)
    sources = [[f"w{n}" for n in rng.integers(3000, size=14)] for _ in range(90)]
    texts = [" ".join([*words[:6], edit, *words[6:]]) for words in sources for edit in ("good", "bad")]
    features = Featuriser.fit(table(texts, np.ones((180, 4))), 10**6)[1]
    folds = fold_numbers(features.sparse, np.arange(180) % 2, 3)
    assert (folds[::2] == folds[1::2]).all() and np.bincount(folds).tolist() == [60, 60, 60]
