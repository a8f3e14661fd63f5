"""Maximum entropy: logistic regression with a Gaussian prior, on the presence of word n-grams."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Literal

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pydantic import Field

from study.errors import InputError, TrainingError
from study.files import digest
from study.learners.base import Checkpointing, Learner, OnEpoch, Saveable, for_every_class, to_probabilities
from study.learners.saved import Manifest
from study.metrics.scoring import objective_score
from study.pairs.words import Words, split_words
from study.samples import BATCH_ROWS, TEXT_COLUMNS, Labels, cached_table, classes_of, table_digest

_CACHE_FORMAT = 2
_FEATURES_A_TEXT = 2**30 - 1  # So many that n-grams rarely share one; those of a pair still fit in 32 bits.
_MAX_WEIGHTS = 30_000_000
_OVERLAP_STEPS = 10
_WEIGHTS = "maxent.npz"


class Maxent(Learner):
    """A linear model that trains in about a second, to try a whole grid first. Its arguments are the fields below.

    Example:
        >>> learner = study.Maxent(ngrams=1)
    """

    all_classes: ClassVar[bool] = True
    several_labels: ClassVar[bool] = True
    can_save: ClassVar[bool] = True
    deterministic: ClassVar[bool] = True
    kind: Literal["maxent"] = "maxent"
    ngrams: int = Field(default=2, ge=1, le=5)
    """The most words in a feature."""
    words: Words = "tokens"
    """What a word is, as for the rates."""
    prior_variance: float = Field(default=1.0, gt=0)
    """The variance of the Gaussian prior on each weight. A smaller one regularises more."""
    shared_words: bool = False
    """For text pairs, also see whether each word is in the first alone, the second alone or both, and their overlap."""

    def fingerprint(self) -> str:
        return digest(self.kind, 1)

    def encode(self, samples: pa.Table, cache: Path, markers: Sequence[str] = ()) -> pa.Table:
        recipe = _CACHE_FORMAT, self.ngrams, self.words, self.shared_words
        path = cache / f"ngrams-{digest(recipe, table_digest(samples))}.arrow"
        starts = range(0, max(len(samples), 1), BATCH_ROWS)
        return cached_table(path, lambda: (hashed(samples.slice(start, BATCH_ROWS), self) for start in starts))

    def fit(
        self,
        train: pa.Table,
        validation: pa.Table,
        *,
        objective: str,
        seed: int,
        on_epoch: OnEpoch,
        checkpointing: Checkpointing | None = None,
    ) -> Saveable:
        from study.learners.logistic import EachLabel, fit_logistic

        labels = Labels.of(train["label"], classes_of(train, validation))
        known = pa.array(np.unique(train["features"].combine_chunks().flatten()))
        if len(np.unique(labels.numbers)) < 2 or not len(known):
            raise TrainingError("The maxent learner needs words, and samples of both classes. Check the training set.")
        if (classes := len(labels.classes)) > 2 and classes * len(known) > _MAX_WEIGHTS:
            raise TrainingError(
                f"{classes:,} classes by {len(known):,} n-grams pass maxent's limit of {_MAX_WEIGHTS:,} weights. "
                "Lower learner.ngrams or the training size."
            )
        fit: Callable[..., Any] = EachLabel.fit if labels.several else fit_logistic
        model = fit(_matrix(train, known), labels.numbers, self.prior_variance)
        predict = partial(_predict, model, known, labels)
        score = objective_score(validation["label"], predict(validation), objective)
        on_epoch(1, score)

        def save(folder: Path) -> None:
            arrays = {"weights": model.coef_, "intercepts": model.intercept_, "classes": model.classes_.astype(int)}
            with Manifest(self.model_dump(mode="json"), labels.classes, several=labels.several).saving(
                folder
            ) as scratch:
                np.savez_compressed(scratch / _WEIGHTS, features=known.to_numpy(), **arrays)

        return Saveable(predict=predict, validation_score=score, best_epoch=1, epochs=1, save=save)

    def chooses_by_validation(self) -> bool:
        return False

    def load(self, folder: Path, classes: Sequence[str]) -> Callable[[pa.Table], NDArray[np.floating]]:
        try:
            with np.load(folder / _WEIGHTS, allow_pickle=False) as file:
                features, weights, intercepts, seen = (
                    file[n] for n in ("features", "weights", "intercepts", "classes")
                )
        except Exception as error:  # Each kind of damage has an error of its own.
            raise InputError(f"{folder / _WEIGHTS} cannot be read ({error}). Copy it again, or train again.") from error
        known, several = pa.array(features), Manifest.read(folder).several

        def predict(samples: pa.Table) -> NDArray[np.floating]:
            logits = _matrix(hashed(samples, self), known) @ weights.T + intercepts
            logits = logits if several or len(weights) > 1 else np.column_stack([np.zeros(len(logits)), logits])
            return for_every_class(to_probabilities(logits, several), seen, len(classes))

        return predict


def hashed(samples: pa.Table, settings: Maxent) -> pa.Table:
    """Each row's distinct n-grams as numbers. The two texts of a pair have numbers of their own."""
    from scipy import sparse
    from sklearn.feature_extraction.text import HashingVectorizer

    offsets, features = [0], []
    if len(samples):
        hasher = HashingVectorizer(
            tokenizer=partial(split_words, words=settings.words),
            token_pattern=None,
            ngram_range=(1, settings.ngrams),
            n_features=_FEATURES_A_TEXT,
            norm=None,
            alternate_sign=False,
        )
        texts = [samples[name].to_pylist() for name in TEXT_COLUMNS if name in samples.column_names]
        matrix = sparse.hstack([hasher.transform(column) for column in texts], format="csr")
        if settings.shared_words and len(texts) == 2:
            hasher.set_params(analyzer=partial(_compared, words=settings.words), tokenizer=None, ngram_range=(1, 1))
            compared = hasher.transform(list(zip(*texts, strict=True)))
            compared.resize(matrix.shape)
            matrix += compared
        offsets, features = matrix.indptr, matrix.indices
    lists = pa.LargeListArray.from_arrays(pa.array(offsets, pa.int64()), pa.array(features, pa.int32()))
    return pa.table({"features": lists, "label": samples["label"]})


def _compared(pair: tuple[str, str], words: Words) -> list[str]:
    """Capitals keep these features apart from n-grams, which are lower-cased."""
    first, second = (set(split_words(text.lower(), words)) for text in pair)
    places = {"FIRST": first - second, "SECOND": second - first, "BOTH": first & second}
    steps = range(_OVERLAP_STEPS * len(first & second) // max(len(second), 1))
    return [*(f"{place} {word}" for place, own in places.items() for word in own), *(f"OVERLAP {n}" for n in steps)]


def _matrix(encoded: pa.Table, known: pa.Array) -> Any:
    """A sparse matrix with a column for each n-gram of the training set."""
    import pyarrow.compute as pc
    from scipy import sparse

    features = encoded["features"].combine_chunks()
    columns = pc.index_in(features.flatten(), known)
    rows = pc.list_parent_indices(features).filter(columns.is_valid())
    places = rows.to_numpy(), columns.drop_null().to_numpy()
    return sparse.csr_matrix((np.ones(len(rows)), places), shape=(len(encoded), len(known)))


def _predict(model: Any, known: pa.Array, labels: Labels, encoded: pa.Table) -> NDArray[np.floating]:
    probabilities = np.empty((len(encoded), len(model.classes_)))
    for start in range(0, len(encoded), BATCH_ROWS):
        part = _matrix(encoded.slice(start, BATCH_ROWS), known)
        probabilities[start : start + BATCH_ROWS] = model.predict_proba(part)
    return labels.as_given(for_every_class(probabilities, model.classes_, len(labels.classes)))
