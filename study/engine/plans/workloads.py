"""What a worker does with a cell of a near-pair study: take its training set, fit the learner, score the tests."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from study.axes.composer import Composer
from study.curation.groups import Groups, with_groups
from study.engine.plan import Outcome
from study.engine.plans.scoring import Scoring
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
        self, train: pa.Table, cell: Cell, scoring: Scoring, on_epoch: OnEpoch, checkpointing: Checkpointing | None
    ) -> Outcome:
        """Train on `train`, then score each test set once."""
        own = {name.removeprefix("learner."): value for name, value in cell.items() if name.startswith("learner.")}
        fitted = self.learner.model_copy(update=own).fit(
            train,
            self.validation,
            objective=scoring.objective,
            seed=cell["seed"],
            on_epoch=on_epoch,
            checkpointing=checkpointing,
        )
        return scoring.outcome(fitted, train, self.validation, self.tests)


@dataclass(frozen=True)
class ModelsWorkload:
    """The learners of a study, each with its samples."""

    models: Mapping[str, Encoded]
    scoring: Scoring

    def code(self) -> object:
        return [encoded.learner for encoded in self.models.values()], self.scoring.own

    def device(self, gpu: bool) -> str:
        return [encoded.learner.device(gpu) for encoded in self.models.values()][0]


@dataclass(frozen=True)
class GridWorkload(ModelsWorkload):
    """Training sets that were composed and encoded beforehand."""

    rows: Mapping[Cell, np.ndarray]

    def size(self, cell: Cell) -> int:
        """Of a cell's training set."""
        return len(self.rows[data_cell(cell)])

    def training_set(self, cell: Cell) -> pa.Table:
        """A cell's encoded samples."""
        return self.models[cell["model"]].train.take(self.rows[data_cell(cell)])

    def run(self, cell: Cell, on_epoch: OnEpoch, checkpointing: Checkpointing | None = None) -> Outcome:
        encoded = self.models[cell["model"]]
        return encoded.fit_and_score(self.training_set(cell), cell, self.scoring, on_epoch, checkpointing)


@dataclass(frozen=True)
class SearchWorkload(ModelsWorkload):
    """Recipes are not known beforehand, so each worker composes and encodes its own training set."""

    composer: Composer
    markers: Sequence[str]
    cache: Path
    groups: Groups

    def code(self) -> object:
        return super().code(), self.composer.pool.variants, self.composer.axes

    def run(self, cell: Cell, on_epoch: OnEpoch, checkpointing: Checkpointing | None = None) -> Outcome:
        samples = self.composer.compose(data_cell(cell)).samples
        (encoded,) = self.models.values()
        with tempfile.TemporaryDirectory() as scratch:
            cache = self.cache if encoded.learner.encoding_is_costly else Path(scratch)
            train = encoded.learner.encode(to_table(samples, classes_of(encoded.validation)), cache, self.markers)
            if encoded.learner.cross_validates:
                train = with_groups(train, [sample.texts for sample in samples], self.groups)
            return encoded.fit_and_score(train, cell, self.scoring, on_epoch, checkpointing)


def data_cell(cell: Cell) -> Cell:
    """The part of a cell that decides its training set."""
    return Cell({name: value for name, value in cell.items() if name != "model" and not name.startswith("learner.")})
