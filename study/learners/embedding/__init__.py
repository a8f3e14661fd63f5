"""The default learner: a frozen sentence encoder's embeddings beside TF-IDF, under a linear head."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar, Literal

import numpy as np
import pyarrow as pa
from pydantic import Field

from study.errors import InputError
from study.files import digest, file_digest
from study.learners.base import Checkpointing, Learner, OnEpoch, Saveable
from study.learners.devices import importing_quickly
from study.learners.embedding.pooling import Pooling, Usage, usage_of
from study.learners.saved import Manifest
from study.learners.transformer import checkpoint
from study.metrics.scoring import objective_score
from study.pairs.words import Words
from study.samples import BATCH_ROWS, TEXT_COLUMNS, Labels, classes_of

__all__ = ["Embedding"]

_CACHE_FORMAT = 1


class Embedding(Learner):
    """A strong model in seconds. Each text is encoded once, and only a linear head is trained.

    Its arguments are the fields below. It chooses its regularisation by cross-validation on the training rows.

    Example:
        >>> learner = study.Embedding(encoder="sentence-transformers/all-MiniLM-L6-v2")
    """

    all_classes: ClassVar[bool] = True
    several_labels: ClassVar[bool] = True
    can_save: ClassVar[bool] = True
    deterministic: ClassVar[bool] = True
    encoding_is_costly: ClassVar[bool] = True
    cross_validates: ClassVar[bool] = True
    kind: Literal["embedding"] = "embedding"
    encoder: str = Field(default="sentence-transformers/all-MiniLM-L6-v2", min_length=1)
    """The sentence encoder: its name on the Hugging Face Hub, or a folder."""
    pooling: Pooling | None = None
    """How its tokens' vectors become one. Unset, as the encoder's own files say, or else their mean."""
    prefix: str | None = None
    """Put before every text. Unset, the encoder's own, such as `query: ` for E5."""
    max_length: int | None = Field(default=None, ge=8)
    """The most tokens that the encoder reads of a text. Unset, its own limit. TF-IDF reads the whole text."""
    precision: Literal["auto", "fp32"] = "auto"
    """`auto` is fp16 on a GPU, int8 on a CPU with AVX-512 VNNI, and fp32 on other CPUs."""
    words: Words = "tokens"
    """What a word is, as for the rates."""

    def fingerprint(self) -> str:
        usage = self._usage()
        dense = [(file_digest(layer.weights), layer.activation) for layer in usage.dense]
        return digest(checkpoint.fingerprint(self.encoder), vars(usage) | {"dense": dense})

    def encode(self, samples: pa.Table, cache: Path, markers: Sequence[str] = ()) -> pa.Table:
        content = self.fingerprint()
        return self._encoded(samples, content, self._cache_folder(cache, content, markers), markers)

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
        from study.learners.embedding.model import Model

        labels = Labels.of(train["label"], classes_of(train, validation))
        model, out_of_fold = Model.fit(train, labels)

        def predict(encoded: pa.Table) -> np.ndarray:
            return labels.as_given(model.probabilities(encoded, len(labels.classes)))

        def save(folder: Path) -> None:
            pinned = {"encoder": checkpoint.pinned(self.encoder), "prefix": self._usage().prefix}
            manifest = Manifest(self.model_dump(mode="json") | pinned, labels.classes, several=labels.several)
            with manifest.saving(folder) as scratch:
                model.save(scratch, self.fingerprint())

        score = objective_score(validation["label"], predict(validation), objective)
        on_epoch(1, score)
        return Saveable(predict, score, best_epoch=1, epochs=1, save=save, out_of_fold=labels.as_given(out_of_fold))

    def chooses_by_validation(self) -> bool:
        return False

    def load(self, folder: Path, classes: Sequence[str]) -> Callable[[pa.Table], np.ndarray]:
        return self.load_cached(folder, classes, None)

    def load_cached(self, folder: Path, classes: Sequence[str], cache: Path | None) -> Callable[[pa.Table], np.ndarray]:
        from study.learners.embedding.model import Model

        model, content = Model.load(folder)
        try:
            found = self.fingerprint()
        except InputError as error:
            raise InputError(
                f"The model in {folder} needs its encoder, {self.encoder}, which is not on this machine and cannot be "
                "downloaded. Connect to the network once, or copy the encoder to a folder and put that folder's path "
                f'under "encoder" in the model\'s nearpair.json. ({str(error).partition(". ")[0]}.)'
            ) from error
        if found != content:
            raise InputError(
                f"The encoder {self.encoder} is not the one that the model in {folder} was trained with. Put its "
                "earlier files back, or train again."
            )
        kept = cache and self._cache_folder(cache, content, ())
        return lambda samples: model.probabilities(self._encoded(samples, content, kept, ()), len(classes))

    def _cache_folder(self, cache: Path, content: str, markers: Sequence[str]) -> Path:
        return cache / f"embeddings-{digest(_CACHE_FORMAT, content, self.precision, list(markers))[:24]}"

    def _usage(self) -> Usage:
        """The encoder's own usage, with any settings that replace it."""
        try:
            usage = usage_of(self.encoder)
        except checkpoint.UnloadableError as error:
            raise InputError(
                f"Cannot load the encoder {self.encoder!r}: {error.reason}. Its first use needs the network. Without "
                "one, name a folder that holds an encoder as learner.encoder, or use the learner maxent, which "
                "downloads nothing."
            ) from error
        return replace(
            usage,
            pooling=(self.pooling,) if self.pooling else usage.pooling,
            prefix=usage.prefix if self.prefix is None else self.prefix,
            max_length=self.max_length or usage.max_length,
        )

    def _encoded(self, samples: pa.Table, content: str, folder: Path | None, markers: Sequence[str]) -> pa.Table:
        from study.learners.embedding import cache
        from study.learners.embedding.features import VECTOR_COLUMNS
        from study.learners.embedding.terms import term_columns

        columns = [samples[name].to_pylist() or [""] for name in TEXT_COLUMNS if name in samples.column_names]
        texts = [text for column in columns for text in column]
        vectors = cache.embeddings(texts, folder, partial(self._embed, content, markers))
        encoded = pa.concat_tables(
            pa.table(term_columns([column[start : start + BATCH_ROWS] for column in columns], self.words))
            for start in range(0, len(columns[0]), BATCH_ROWS)
        ).combine_chunks()
        for name, own in zip(VECTOR_COLUMNS, np.split(vectors, len(columns)), strict=False):
            encoded = encoded.append_column(name, cache.to_column(own))
        return encoded.slice(0, len(samples)).append_column("label", samples["label"])

    def _embed(self, content: str, markers: Sequence[str], texts: Sequence[str]) -> np.ndarray:
        """torch is imported only here, so a command whose texts are all cached starts at once."""
        with importing_quickly():
            from study.learners.embedding import encoder

        return encoder.load(self.encoder, self._usage(), self.precision == "fp32", content)(texts, markers)
