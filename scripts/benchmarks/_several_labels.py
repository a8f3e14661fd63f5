"""A saved model's F1 on rows with several labels, beside a logistic regression for each label from scikit-learn."""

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

PUBLISHED = {"model2vec": 44, "bert_base": 46}
_STRENGTHS = {"tf_idf": (1, 10), "minilm": (0.001, 0.01)}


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


def _embedded(rows: pd.DataFrame, home: Path) -> np.ndarray:
    table = study.to_table([study.Sample(text, True) for text in rows["text"]])
    return from_column(study.Embedding().encode(table, home / "cache")["embedding"]).astype(np.float32)


def _by_each_label(seen: Any, labels: np.ndarray, new: Any, strengths: tuple[float, ...]) -> np.ndarray:
    """Choose C and each label's threshold on a quarter of the training rows, and then fit to them all."""
    is_held_out = np.arange(len(labels)) % 4 == 0

    def fitted(strength: float, rows: Any) -> list[LogisticRegression]:
        return [LogisticRegression(C=strength, max_iter=300).fit(seen[rows], own[rows]) for own in labels.T]

    def best_cut(model: LogisticRegression, own: np.ndarray) -> tuple[float, float]:
        precision, recall, cuts = precision_recall_curve(own[is_held_out], model.decision_function(seen[is_held_out]))
        scores = (2 * precision * recall / (precision + recall + 1e-12))[:-1]
        return scores.max(), cuts[scores.argmax()]

    tried = {each: np.array(list(map(best_cut, fitted(each, ~is_held_out), labels.T))) for each in strengths}
    strength = max(tried, key=lambda each: tried[each][:, 0].mean())
    logits = np.column_stack([model.decision_function(new) for model in fitted(strength, slice(None))])
    return logits >= tried[strength][:, 1]


def _scores(expected: np.ndarray, given: np.ndarray) -> dict[str, float]:
    scores = {f"{kind}_f1": f1_score(expected, given, average=kind, zero_division=0) for kind in ("macro", "micro")}
    return {name: round(100 * float(score), 1) for name, score in scores.items()}
