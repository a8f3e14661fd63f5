"""Every learner, on named classes."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import study

CLASSES = ["absent", "cell", "gene", "rat"]


def rows(count, names=CLASSES[1:]):
    return [study.Sample(f"w{row % 7} {names[row % len(names)]} the", names[row % len(names)]) for row in range(count)]


def fitted(learner, tmp_path, train, test, classes=CLASSES):
    train, test = (learner.encode(study.to_table(each, classes), tmp_path) for each in (train, test))
    found = learner.fit(train, test, objective="macro_f1", seed=0, on_epoch=lambda *_: None)
    return found, found.predict(test)


def transformer(tiny, family="bert", **settings):
    return study.Transformer(model=tiny(family), learning_rate=3e-3, max_epochs=12, dropout=0, **settings)


LEARNERS = {
    "maxent": lambda tiny: study.Maxent(),
    "probabilities": lambda tiny: study.Sklearn(estimator=make_pipeline(CountVectorizer(), LogisticRegression())),
    "decisions": lambda tiny: study.Sklearn(estimator=make_pipeline(CountVectorizer(), LinearSVC())),
    "tuned": transformer,
    "frozen": lambda tiny: transformer(tiny, frozen_layers=1),
    "stock": lambda tiny: transformer(tiny, "distilbert"),
}


@pytest.mark.parametrize("names", [CLASSES[1:], CLASSES[2:]])
@pytest.mark.parametrize("kind", LEARNERS)
def test_each_class_has_its_column_even_if_training_lacks_one(tiny, tmp_path, kind, names):
    found, probabilities = fitted(LEARNERS[kind](tiny), tmp_path, rows(60, names), rows(9, names))
    assert probabilities.shape == (9, 4) and np.allclose(probabilities.sum(axis=1), 1)
    assert [CLASSES[place] for place in probabilities.argmax(axis=1)] == [row.label for row in rows(9, names)]
    assert found.validation_score == 1


def test_a_kept_model_has_the_names_and_the_same_probabilities(tiny, tmp_path):
    from transformers import pipeline

    found, probabilities = fitted(transformer(tiny), tmp_path, rows(30), rows(1))
    found.save(tmp_path / "model")
    (scores,) = pipeline("text-classification", str(tmp_path / "model"), top_k=None)([rows(1)[0].text])
    assert {each["label"]: each["score"] for each in scores} == pytest.approx(
        dict(zip(CLASSES, probabilities[0], strict=True)), abs=1e-5
    )


def test_more_classes_than_a_byte_holds(tiny, tmp_path):
    names = list(map(str, range(300)))
    learner = study.Transformer(model=tiny(), max_epochs=1, shuffle_by="content")
    assert fitted(learner, tmp_path, rows(8, names[-8:]), rows(2, names), names)[1].shape == (2, 300)


def test_tables_that_number_classes_differently_are_refused(tmp_path):
    train, test = (study.Maxent().encode(study.to_table(each), tmp_path) for each in (rows(9), rows(2)))
    with pytest.raises(study.InputError, match="number their classes differently"):
        study.Maxent().fit(train, test, objective="accuracy", seed=0, on_epoch=print)


def test_scores_are_scikit_learns():
    rng = np.random.default_rng(0)
    labels, probabilities = rng.integers(0, 5, 200), rng.dirichlet(np.ones(5), 200)
    found, predicted = study.score(labels, probabilities), probabilities.argmax(axis=1)
    assert found["macro_f1"] == pytest.approx(f1_score(labels, predicted, average="macro"))
    assert found["accuracy"] == pytest.approx(accuracy_score(labels, predicted))


@pytest.mark.parametrize(("shared_words", "learns"), [(True, True), (False, False)])
def test_maxent_can_see_that_two_texts_share_words_that_it_never_met(tmp_path, shared_words, learns):
    def pairs(start):
        return [
            study.Sample((f"a{n} b{n}", f"{'ac'[n % 2]}{n} {'bd'[n % 2]}{n}"), ["same", "other"][n % 2])
            for n in range(start, start + 40)
        ]

    found, _ = fitted(study.Maxent(shared_words=shared_words), tmp_path, pairs(0), pairs(100), ["other", "same"])
    assert (found.validation_score == 1) == learns
