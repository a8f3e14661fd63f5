"""What the engine asks of a learner."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import ClassVar

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray

from study.errors import InputError
from study.samples import BATCH_ROWS
from study.settings import Pluggable

OnEpoch = Callable[[int, float], None]
"""Hears each finished epoch, counted from 1, and its validation score."""


@dataclass(frozen=True)
class Checkpointing:
    """How a fine-tune outlives its process."""

    resume_from: Path | None
    """A file written for the same cell, to go on from as if nothing had happened."""
    offer: Callable[[Callable[[Path], None]], None]
    """Takes, after each epoch, a function that writes the state to a file, and calls it if a checkpoint is due."""


@dataclass(frozen=True)
class Fitted:
    """What `Learner.fit` gives: the model that it keeps.

    Args:
        predict: See below.
        validation_score: That model's score on the validation set.
        best_epoch: The epoch at which it stood, from 1.
        epochs: How many were trained.
        out_of_fold: See below.

    Example:
        >>> study.Fitted(predict, validation_score=0.8, best_epoch=1, epochs=1)
    """

    predict: Callable[[pa.Table], NDArray[np.floating]]
    """For each row of an encoded table, the probability of the positive class, or a column for each named class."""
    validation_score: float
    best_epoch: int
    epochs: int
    out_of_fold: NDArray[np.floating] | None = field(default=None, kw_only=True, compare=False)
    """Optional: each training row's probabilities from a model that was trained without it, shaped as `predict` gives
    them. The decision rule is then tuned on these as well as on the validation rows."""


@dataclass(frozen=True)
class Saveable(Fitted):
    """A model that can be kept."""

    save: Callable[[Path], None]
    """Writes a folder that `study predict` reads."""


class Learner(Pluggable, ABC):
    """The `learner` block of a search space, and the training that it describes.

    A subclass declares its settings as fields, and defines `fit`. Importing its module should be cheap: leave heavy
    libraries to the methods that need them.

    Example:
        >>> class Prior(study.Learner):
        ...     def fit(self, train, validation, *, objective, seed, on_epoch, checkpointing=None):
        ...         def predict(rows):
        ...             return np.full(len(rows), train["label"].to_numpy().mean())
        ...
        ...         score = study.score(validation["label"], predict(validation))[objective]
        ...         return study.Fitted(predict, score, best_epoch=1, epochs=1)
    """

    all_classes: ClassVar[bool] = False
    """Whether it also takes named classes. `label` is then a dictionary column, in the order of `predict`'s columns."""
    several_labels: ClassVar[bool] = False
    """Whether it also takes several labels a row. `label` then holds lists, and each column is one label's chance."""

    can_save: ClassVar[bool] = False
    """Whether what `fit` gives has `save(folder)`, for `keep_models`."""
    deterministic: ClassVar[bool] = False
    """Whether the seed makes no difference to what it learns from given rows."""
    encoding_is_costly: ClassVar[bool] = False
    """Whether `encode` caches text by text, so that `train` and a search give it the home's cache too."""
    cross_validates: ClassVar[bool] = False
    """Whether what `fit` gives has `out_of_fold`, so that its decision rule needs no validation rows."""

    def method_version(self) -> int:
        """Raised by a change to training that gives these settings other results, so that no study mixes the two."""
        return 1

    def fingerprint(self) -> str:
        """A hash of any files that it reads, such as pretrained weights. Raises `InputError` if one is not there."""
        return ""

    def encode(self, samples: pa.Table, cache: Path, markers: Sequence[str] = ()) -> pa.Table:
        """Samples in the form that `fit` and `predict` read: row for row, with `label`. By default, as they are.

        It is called once for all cells, and may keep files in `cache`. A text that must be shortened keeps every one
        of `markers` that it holds.
        """
        return samples

    @abstractmethod
    def fit(
        self,
        train: pa.Table,
        validation: pa.Table,
        *,
        objective: str,
        seed: int,
        on_epoch: OnEpoch,
        checkpointing: Checkpointing | None = None,
    ) -> Fitted:
        """Train on encoded tables, drawing from `seed`. Tell `on_epoch` each epoch's validation `objective`.

        `objective` is a metric's name, and a key of what `study.score` gives. Lower is better for a loss.
        """

    def estimate_seconds(self, train: pa.Table, validation: pa.Table, tests: Sequence[pa.Table]) -> tuple[float, float]:
        """The least and the most time that one trial takes. By default a whole fit is timed."""
        fit = partial(self.fit, train, validation, objective="accuracy", seed=0, on_epoch=lambda epoch, score: None)
        fit()  # The first fit pays for imports.
        start = time.perf_counter()
        fitted = fit()
        seconds = time.perf_counter() - start
        for test in filter(len, tests):
            start = time.perf_counter()
            timed = len(fitted.predict(test.slice(0, BATCH_ROWS)))
            seconds += (time.perf_counter() - start) * len(test) / timed
        return seconds, seconds

    def chooses_by_validation(self) -> bool:
        """Whether the validation set can change the model that `fit` gives."""
        return True

    def load(self, folder: Path, classes: Sequence[str]) -> Callable[[pa.Table], NDArray[np.floating]]:
        """What a saved model predicts for a table of samples: a column for each of its classes."""
        raise InputError(f"{type(self).__name__} cannot load a model. Train embedding, maxent or a transformer.")

    def load_cached(
        self, folder: Path, classes: Sequence[str], cache: Path | None
    ) -> Callable[[pa.Table], NDArray[np.floating]]:
        """`load`, for a model that may keep the texts that it encodes in `cache`, as `encode` does."""
        return self.load(folder, classes)

    def gpu_share(self) -> float:
        """The fraction of a GPU that one trial needs; 0 if it cannot use one."""
        return 0.0

    def device(self, gpu: bool) -> str:
        """The name of what it trains on in this process, which was given a GPU or not. Raises `InputError` if unfit."""
        return "gpu" if gpu and self.gpu_share() else "cpu"

    def notes(self) -> list[str]:
        """What a report's reader must know about how it trains."""
        return []


def to_probabilities(logits: np.ndarray, several: bool) -> NDArray[np.floating]:
    """Turn a column of logits for each class into probabilities. With several labels a row, each stands by itself."""
    from scipy.special import expit, softmax

    return expit(logits) if several else softmax(logits, axis=1)


def base_log_odds(labels: np.ndarray) -> np.ndarray:
    """The log-odds of each of several labels before any text is read. They are finite for a label that no row has."""
    rows = labels.sum(axis=0)
    return np.log((rows + 0.5) / (len(labels) - rows + 0.5))


def for_every_class(probabilities: NDArray[np.floating], known: ArrayLike, classes: int) -> NDArray[np.floating]:
    """Place the columns of the `known` class numbers among zeros for the classes that a training set lacked."""
    whole = np.zeros((len(probabilities), classes))
    whole[:, np.asarray(known, int)] = probabilities
    return whole
