"""The default model's macro-F1 beside what scikit-learn gives in five lines, and beside SetFit and model2vec."""

import sys
import tempfile
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegressionCV
from sklearn.metrics import f1_score, make_scorer

import study
from benchmarks import _corpora
from study.files import digest

ENCODER = study.Embedding().encoder
STATIC_ENCODER = "minishlab/potion-base-8M"
DRAWS = 10


@cache
def sentence_transformer() -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(ENCODER)


def stock_embeddings(texts: Sequence[str], folder: Path) -> np.ndarray:
    """By sentence-transformers, kept in a folder."""
    if not (path := folder / f"stock-{digest(list(texts))[:20]}.npy").exists():
        folder.mkdir(parents=True, exist_ok=True)
        np.save(path, sentence_transformer().encode(list(texts), batch_size=16))
    return np.load(path)


def cross_validated() -> LogisticRegressionCV:
    """Set for macro-F1, as an engineer who is judged by it would."""
    options = {
        "scoring": make_scorer(f1_score, average="macro", zero_division=0),
        "class_weight": "balanced",
        "max_iter": 300,
    }
    return LogisticRegressionCV(Cs=[0.1, 1, 10, 100], cv=3, l1_ratios=[0], use_legacy_attributes=False, **options)


def tf_idf(rows: int) -> TfidfVectorizer:
    """Words and word pairs. On many rows, terms that only one has add nothing but time."""
    return TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, min_df=1 if rows < 2000 else 2)


def compare(name: str, data: Path, home: Path, static: Callable[[Sequence[str]], np.ndarray] | None) -> dict[str, Any]:
    """Each model's score at ten rows a class, as the mean of a few draws, and on the whole corpus."""
    train, test = _corpora.corpus(name, data)
    texts = [column for column in _corpora.TEXTS if column in train]
    encoders = {"minilm": lambda own: stock_embeddings(own, home)} | ({"model2vec": static} if static else {})
    vectors = {
        model: [_joined([encode(rows[column].tolist()) for column in texts]) for rows in (train, test)]
        for model, encode in encoders.items()
    }

    test = _corpora.without_leaking_rows(train, test)

    def scores(rows: pd.DataFrame) -> dict[str, float]:
        with tempfile.TemporaryDirectory() as out:
            found = {"ours": study.train(rows, texts, out=out, test=test, home=home).scores["score"][0]}
        words = [tf_idf(len(rows)).fit(rows[column]) for column in texts]
        matrices = (
            sparse.hstack([own.transform(part[column]) for own, column in zip(words, texts, strict=True)], "csr")
            for part in (rows, test)
        )
        features = {"tf_idf": matrices} | {
            model: (own[0][rows.index], own[1][test.index]) for model, own in vectors.items()
        }
        names, numbers = np.unique(rows["label"], return_inverse=True)
        with warnings.catch_warnings(action="ignore"):
            for model, (fitted_on, scored_on) in features.items():
                found[model] = _macro_f1(test, names[cross_validated().fit(fitted_on, numbers).predict(scored_on)])
        return found

    whole = scores(train)
    few = pd.DataFrame([scores(_corpora.ten_a_class(train, seed)) for seed in range(DRAWS)]).mean().to_dict()
    result = {"ten_a_class": _with_lead(few), "whole": _with_lead(whole) | {"rows": len(train)}}
    print(name, result, file=sys.stderr)
    return result


def static_encoder() -> tuple[Callable[[Sequence[str]], np.ndarray] | None, str]:
    """model2vec's own model or, where that cannot be had, one that it distils from MiniLM. Also says which."""
    try:
        from model2vec import StaticModel
        from model2vec.distill import distill
    except ImportError as error:
        return None, f"not run: {error}"
    try:
        return StaticModel.from_pretrained(STATIC_ENCODER, force_download=False).encode, STATIC_ENCODER
    except Exception:  # The Hub's client has many errors.
        return distill(ENCODER).encode, f"distilled from {ENCODER}"


def setfit(data: Path, home: Path) -> dict[str, Any] | str:
    """On one draw of ten rows a class from PhraseBank, since it takes minutes on a CPU."""
    try:
        from datasets import Dataset
        from setfit import SetFitModel, Trainer, TrainingArguments
    except ImportError as error:
        return f"not run: {error}"
    train, test = _corpora.corpus("phrasebank", data)
    test = _corpora.without_leaking_rows(train, test)
    rows, model = _corpora.ten_a_class(train, 0), SetFitModel.from_pretrained(ENCODER)
    with tempfile.TemporaryDirectory() as out:
        ours = study.train(rows, out=out, test=test, home=home).scores["score"][0]
        arguments = TrainingArguments(output_dir=out, save_strategy="no", report_to="none", show_progress_bar=False)
        Trainer(model, arguments, Dataset.from_dict(rows.to_dict("list"))).train()
    return {
        "ours": round(100 * ours, 1),
        "setfit": round(100 * _macro_f1(test, model.predict(test["text"].tolist())), 1),
    }


def _joined(parts: list[np.ndarray]) -> np.ndarray:
    """For a pair, the features of Sentence-BERT's own classifier."""
    return np.hstack(parts if len(parts) == 1 else [*parts, np.abs(parts[0] - parts[1])])


def _macro_f1(test: pd.DataFrame, predicted: Any) -> float:
    return f1_score(test["label"], predicted, labels=test["label"].unique(), average="macro", zero_division=0)


def _with_lead(scores: dict[str, float]) -> dict[str, float]:
    lead = scores["ours"] - max(scores["tf_idf"], scores["minilm"])
    return {name: round(100 * float(score), 1) for name, score in (scores | {"lead": lead}).items()}
