"""What a worker does with a cell of a near-pair study: take its training set, fit the learner, score the tests."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from study.axes.composer import Composer
from study.engine.plan import Outcome
from study.errors import TrainingError
from study.learners import metrics
from study.learners.base import Checkpointing, Learner, OnEpoch
from study.samples import classes_of, to_table
from study.space.cells import Cell


@dataclass(frozen=True)
class Encoded:
    """A study's samples as one learner reads them."""

    learner: Learner
    train: pa.Table
    """Every sample that any cell trains on, once."""
    validation: pa.Table
    tests: Mapping[str, pa.Table]

    def fit_and_score(
        self, train: pa.Table, cell: Cell, objective: str, on_epoch: OnEpoch, checkpointing: Checkpointing | None
    ) -> Outcome:
        """Train on `train`, then score each test set once."""
        own = {name.removeprefix("learner."): value for name, value in cell.items() if name.startswith("learner.")}
        fitted = self.learner.model_copy(update=own).fit(
            train,
            self.validation,
            objective=objective,
            seed=cell["seed"],
            on_epoch=on_epoch,
            checkpointing=checkpointing,
        )
        tests, log_odds = {}, {}
        for name, test in self.tests.items():
            predicted = _checked(fitted.predict(test), len(test), len(classes_of(test)))
            scores = metrics.score(test["label"], predicted) | metrics.diagnose(test["label"], predicted)
            tests[name], log_odds[name] = (
                {**scores, "collapsed": metrics.collapsed(predicted)},
                metrics.compact(predicted),
            )
        save = getattr(fitted, "save", None)
        return Outcome(
            float(fitted.validation_score), tests, int(fitted.epochs), int(fitted.best_epoch), save, log_odds
        )


@dataclass(frozen=True)
class ModelsWorkload:
    """The learners of a study, each with its samples."""

    models: Mapping[str, Encoded]

    def code(self) -> object:
        return [encoded.learner for encoded in self.models.values()]

    def device(self, gpu: bool) -> str:
        return [encoded.learner.device(gpu) for encoded in self.models.values()][0]


@dataclass(frozen=True)
class GridWorkload(ModelsWorkload):
    """Training sets that were composed and encoded beforehand."""

    rows: Mapping[Cell, np.ndarray]
    objective: str

    def size(self, cell: Cell) -> int:
        """Of a cell's training set."""
        return len(self.rows[data_cell(cell)])

    def training_set(self, cell: Cell) -> pa.Table:
        """A cell's encoded samples."""
        return self.models[cell["model"]].train.take(self.rows[data_cell(cell)])

    def run(self, cell: Cell, on_epoch: OnEpoch, checkpointing: Checkpointing | None = None) -> Outcome:
        encoded = self.models[cell["model"]]
        return encoded.fit_and_score(self.training_set(cell), cell, self.objective, on_epoch, checkpointing)


@dataclass(frozen=True)
class SearchWorkload(ModelsWorkload):
    """Recipes are not known beforehand, so each worker composes and encodes its own training set."""

    composer: Composer
    markers: Sequence[str]
    objective: str

    def code(self) -> object:
        return super().code(), self.composer.pool.variants, self.composer.axes

    def run(self, cell: Cell, on_epoch: OnEpoch, checkpointing: Checkpointing | None = None) -> Outcome:
        samples = self.composer.compose(data_cell(cell)).samples
        (encoded,) = self.models.values()
        with tempfile.TemporaryDirectory() as cache:
            train = encoded.learner.encode(to_table(samples, classes_of(encoded.validation)), Path(cache), self.markers)
            return encoded.fit_and_score(train, cell, self.objective, on_epoch, checkpointing)


def data_cell(cell: Cell) -> Cell:
    """The part of a cell that decides its training set."""
    return Cell({name: value for name, value in cell.items() if name != "model" and not name.startswith("learner.")})


def _checked(predicted: ArrayLike, rows: int, classes: int) -> np.ndarray:
    """Scores or two columns from a user's learner would otherwise be cut at 0.5 without a word."""
    found = np.asarray(predicted, float)
    if found.shape != ((rows, classes) if classes else (rows,)) or not ((found >= 0) & (found <= 1)).all():
        what = f"{classes:,} probabilities" if classes else "one probability"
        raise TrainingError(f"The learner must predict {what} from 0 to 1 for each of the {rows:,} test rows.")
    return found
