"""A saved model's F1 on rows with several labels, beside a logistic regression for each label from scikit-learn."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, precision_recall_curve
from sklearn.preprocessing import MultiLabelBinarizer, StandardScaler

import study
from benchmarks import _corpora, _model_scores
from study.learners.embedding.cache import from_column
from study.metrics.decision import Evidence, tune
from study.metrics.kinds import MACRO_F1
from study.samples import Labels

PUBLISHED = {"model2vec": 44, "bert_base": 46}
_STRENGTHS = {"tf_idf": (1, 10), "minilm": (0.001, 0.01)}
_SIZES, _DRAWS, _SCORED_ROWS = (200, 1000, 4000), 3, 10_000


def compare(train_file: Path, test_file: Path, model: Path, home: Path) -> dict[str, Any]:
    """Every score is computed by scikit-learn. The MiniLM baseline reads the embeddings that the model read."""
    train, test = (pd.read_json(file, lines=True) for file in (train_file, test_file))
    binarised = MultiLabelBinarizer().fit(train["labels"])
    labels, expected = (binarised.transform(rows["labels"]) for rows in (train, test))
    given = {"ours": binarised.transform(study.predict(model, test)["predicted"])}
    words, vectors = (
        _model_scores.tf_idf(len(train)).fit(train["text"]),
        [_embedded(rows, home) for rows in (train, test)],
    )
    features = {
        "tf_idf": [words.transform(rows["text"]) for rows in (train, test)],
        "minilm": list(map(StandardScaler().fit(vectors[0]).transform, vectors)),
    }
    for name, (seen, new) in features.items():
        given[name] = _by_each_label(seen, labels, new, _STRENGTHS[name])
    unleaked = _corpora.without_leaking_rows(train.assign(label=True), test.assign(label=True)).index
    found = {name: _scores(expected, own) for name, own in given.items()}
    return found | {"ours_without_leaks": _scores(expected[unleaked], given["ours"][unleaked]), "published": PUBLISHED}


def rules(train_file: Path, home: Path) -> dict[str, Any]:
    """What the tuned rule gains on small training sets, as a mean of a few draws, scored on other training rows."""
    rows, learner, found = pd.read_json(train_file, lines=True), study.Embedding(), {}
    encoded = learner.encode(study.to_table(list(map(study.Sample, rows["text"], rows["labels"]))), home / "cache")
    supply, scored = encoded[:-_SCORED_ROWS], encoded[-_SCORED_ROWS:]
    expected = Labels.of(scored["label"]).numbers
    for size in _SIZES:
        scores = defaultdict(list)
        for seed in range(_DRAWS):
            train = supply.take(np.random.default_rng(seed).permutation(len(supply))[:size])
            fitted = learner.fit(train, train[:64], objective="macro_f1", seed=0, on_epoch=lambda *_: None)
            assert fitted.out_of_fold is not None
            seen, new = Evidence(Labels.of(train["label"]), fitted.out_of_fold), fitted.predict(scored)
            columns = zip(seen.labels.numbers.T, seen.probabilities.T, strict=True)
            cuts = [_best_cut(own, given)[1] if own.any() else 0.5 for own, given in columns]
            tuned = tune(MACRO_F1, out_of_fold=seen).predict(new)
            for name, given in {"plain": new > 0.5, "search": new >= cuts, "tuned": tuned}.items():
                scores[name].append(_scores(expected, given))
        found[f"{size} rows"] = {name: pd.DataFrame(own).mean().round(1).to_dict() for name, own in scores.items()}
    return found


def _best_cut(has: np.ndarray, found: np.ndarray) -> tuple[float, float]:
    """The best F1 on these rows, and the threshold that gives it."""
    precision, recall, cuts = precision_recall_curve(has, found)
    scores = (2 * precision * recall / (precision + recall + 1e-12))[:-1]
    return scores.max(), cuts[scores.argmax()]


def _embedded(rows: pd.DataFrame, home: Path) -> np.ndarray:
    table = study.to_table([study.Sample(text, True) for text in rows["text"]])
    return from_column(study.Embedding().encode(table, home / "cache")["embedding"]).astype(np.float32)


def _by_each_label(seen: Any, labels: np.ndarray, new: Any, strengths: tuple[float, ...]) -> np.ndarray:
    """Choose C and each label's threshold on a quarter of the training rows, and then fit to them all."""
    is_held_out = np.arange(len(labels)) % 4 == 0

    def fitted(strength: float, rows: Any) -> list[LogisticRegression]:
        return [LogisticRegression(C=strength, max_iter=300).fit(seen[rows], own[rows]) for own in labels.T]

    def best_cut(model: LogisticRegression, own: np.ndarray) -> tuple[float, float]:
        return _best_cut(own[is_held_out], model.decision_function(seen[is_held_out]))

    tried = {each: np.array(list(map(best_cut, fitted(each, ~is_held_out), labels.T))) for each in strengths}
    strength = max(tried, key=lambda each: tried[each][:, 0].mean())
    logits = np.column_stack([model.decision_function(new) for model in fitted(strength, slice(None))])
    return logits >= tried[strength][:, 1]


def _scores(expected: np.ndarray, given: np.ndarray) -> dict[str, float]:
    scores = {f"{kind}_f1": f1_score(expected, given, average=kind, zero_division=0) for kind in ("macro", "micro")}
    return {name: round(100 * float(score), 1) for name, score in scores.items()}
