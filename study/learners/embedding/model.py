"""A trained embedding model: fitting it, predicting with it, and its file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from study.errors import InputError, TrainingError
from study.learners.base import for_every_class
from study.learners.embedding.features import Featuriser
from study.learners.embedding.head import Head, fit_head
from study.learners.embedding.label_head import fit_label_head
from study.samples import BATCH_ROWS, GROUP, Labels

FILE = "embedding.npz"
FORMAT_VERSION = 2
"""Format 2 is that of several labels a row. Any other model is still saved in format 1."""
_MOST_TERMS = 1_000_000
_MOST_WEIGHTS = 10_000_000
"""Terms times classes. With many classes, only the commonest terms are kept."""


@dataclass(frozen=True)
class Model:
    """Everything that is learned. The encoder is frozen, so it is no part of this."""

    featuriser: Featuriser
    head: Head
    known: np.ndarray
    """The numbers of the classes that the training set had."""
    several: bool = False

    @classmethod
    def fit(cls, train: pa.Table, labels: Labels) -> tuple["Model", np.ndarray]:
        """The model, and the training rows' out-of-fold probabilities."""
        known = np.flatnonzero(labels.counts())
        if (labels.numbers == labels.numbers[:1]).all():
            raise TrainingError("The embedding learner needs rows of two classes at least. Check the training set.")
        featuriser, features = Featuriser.fit(train, min(_MOST_TERMS, _MOST_WEIGHTS // len(known)))
        groups = train[GROUP].to_numpy() if GROUP in train.column_names else None
        if labels.several:
            present = Labels(labels.numbers[:, known], [labels.classes[number] for number in known.tolist()])
            head, out_of_fold = fit_label_head(features, present, groups)
        else:
            head, out_of_fold = fit_head(features, np.searchsorted(known, labels.numbers), len(known), groups)
        return cls(featuriser, head, known, labels.several), for_every_class(out_of_fold, known, len(labels.classes))

    def probabilities(self, encoded: pa.Table, classes: int) -> np.ndarray:
        """A column for each class. Rows are read a part at a time."""
        found, rows = np.zeros((len(encoded), classes)), 4 * BATCH_ROWS
        for start in range(0, len(encoded), rows):
            found[start : start + rows, self.known] = self.head.probabilities(
                self.featuriser(encoded.slice(start, rows)), self.several
            )
        return found

    def save(self, folder: Path, encoder_digest: str) -> None:
        """Write plain arrays, with no pickle."""
        arrays: dict[str, Any] = vars(self.featuriser) | vars(self.head) | {"known": self.known}
        np.savez(folder / FILE, format_version=2 if self.several else 1, encoder_digest=encoder_digest, **arrays)

    @classmethod
    def load(cls, folder: Path) -> tuple["Model", str]:
        """The model, and the hash of the encoder that it was trained with."""
        try:
            with np.load(folder / FILE, allow_pickle=False) as file:
                if (version := int(file["format_version"])) <= FORMAT_VERSION:
                    featuriser = Featuriser(file["terms"], file["idf"], file["mean"], file["scale"])
                    head = Head(file["dense"], file["sparse"], file["intercepts"])
                    return cls(featuriser, head, file["known"], version == 2), str(file["encoder_digest"])
        except Exception as error:  # Each kind of damage has an error of its own.
            raise InputError(f"{folder / FILE} cannot be read ({error}). Copy it again, or train again.") from error
        raise InputError(f"{folder / FILE} is in format {version}, from a later Nearpair. Upgrade.")
