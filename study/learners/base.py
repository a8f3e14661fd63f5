"""What the engine asks of a learner."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from study.settings import Settings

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
    """The model that a fit keeps, with its validation score and the epoch at which it stood."""

    predict: Callable[[pa.Table], NDArray[np.floating]]
    """The probability of the positive class for each row of an encoded table, in order."""
    validation_score: float
    best_epoch: int
    epochs: int


class Learner(Settings, ABC):
    """The `learner` block of a search space, and the training that it describes.

    Importing a learner's module is cheap: heavy libraries are imported by the methods that need them.
    """

    def method_version(self) -> int:
        """Raised by a change to training that gives these settings other results, so that no study mixes the two."""
        return 1

    @abstractmethod
    def fingerprint(self) -> str:
        """A hash of any pretrained files. Raises `InputError` if they cannot be loaded."""

    @abstractmethod
    def encode(self, samples: pa.Table, cache: Path, markers: Sequence[str] = ()) -> pa.Table:
        """Samples in the form that `fit` and `predict` read: row for row, with `label`, cached by content.

        A text that must be shortened keeps every one of `markers` that it holds.
        """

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
        """Train on encoded tables, and keep the epoch whose validation metric `objective` is highest."""

    @abstractmethod
    def estimate_seconds(self, train: pa.Table, validation: pa.Table, tests: Sequence[pa.Table]) -> tuple[float, float]:
        """The least and the most time that one trial takes, as patience allows, from a few timed steps."""

    @abstractmethod
    def gpu_share(self) -> float:
        """The fraction of a GPU that one trial needs; 0 if it cannot use one."""
