"""What a worker does with a cell: take its training set for each fold, fit the learner, score the tests."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from study.axes.composer import Composer
from study.curation.groups import Groups, with_groups
from study.engine.plan import Outcome
from study.engine.plans.scoring import Fit, Scoring
from study.learners.base import Checkpointing, Learner, OnEpoch
from study.samples import classes_of, to_table
from study.space.cells import Cell
from study.space.whole_file import change_of, learner_of
from study.tasks.folds import HeldOut


@dataclass(frozen=True)
class Encoded:
    """A study's samples as one learner reads them."""

    learner: Learner
    train: pa.Table
    """Every sample that any cell trains on, once."""
    validation: pa.Table
    tests: Mapping[str, pa.Table]

    def of_fold(self, held_out: HeldOut) -> "Encoded":
        """Narrow the validation and test sets to the rows of one fold."""
        tests = {name: self.tests[name].slice(rows.start, len(rows)) for name, rows in held_out.tests.items()}
        validation = self.validation.slice(held_out.validation.start, len(held_out.validation))
        return replace(self, validation=validation, tests=tests)

    def fit(
        self, train: pa.Table, cell: Cell, scoring: Scoring, on_epoch: OnEpoch, checkpointing: Checkpointing | None
    ) -> Fit:
        """Train on `train`, then predict each test set once."""
        own = {name.removeprefix("learner."): value for name, value in cell.items() if name.startswith("learner.")}
        fitted = self.learner.model_copy(update=own).fit(
            train,
            self.validation,
            objective=scoring.objective,
            seed=cell["seed"],
            on_epoch=on_epoch,
            checkpointing=checkpointing,
        )
        return scoring.predicted(fitted, train, self.validation, self.tests)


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

    rows: Mapping[Cell, Sequence[np.ndarray]]
    """For each fold."""
    folds: Sequence[HeldOut]
    _whole: dict[Cell, Outcome] = field(default_factory=dict, kw_only=True, compare=False)
    """What a learner that ignores the seed made of the whole file, which is the same under every seed."""

    def size(self, cell: Cell) -> int:
        """Count the rows of a cell's training set in the first fold."""
        return len(self.rows[data_cell(cell)][0])

    def training_set(self, cell: Cell, fold: int = 0) -> pa.Table:
        """A cell's encoded samples."""
        return self.models[cell["model"]].train.take(self.rows[data_cell(cell)][fold])

    def distinct(self, cell: Cell) -> Cell:
        """Give what decides a cell's outcome. Cells that share it are fitted once in a process."""
        is_fixed = change_of(cell) is not None and self.models[cell["model"]].learner.deterministic
        return Cell(cell, seed=None) if is_fixed else cell

    def run(self, cell: Cell, on_epoch: OnEpoch, checkpointing: Checkpointing | None = None) -> Outcome:
        if (key := self.distinct(cell)) == cell:
            return self._fitted(cell, on_epoch, checkpointing)
        if key not in self._whole:
            self._whole[key] = self._fitted(cell, on_epoch, checkpointing)
        return self._whole[key]

    def _fitted(self, cell: Cell, on_epoch: OnEpoch, checkpointing: Checkpointing | None) -> Outcome:
        """Fit each fold. A checkpoint and a trial's epochs are those of one fit, so only the first has them."""
        encoded, (first, *others) = self.models[cell["model"]], self.folds
        scoring = self.scoring if change_of(cell) is None else self.scoring.for_training_mix()
        fits = [encoded.of_fold(first).fit(self.training_set(cell), cell, scoring, on_epoch, checkpointing)]
        for fold, held_out in enumerate(others, 1):
            train = self.training_set(cell, fold)
            fit = encoded.of_fold(held_out).fit(train, cell, scoring, lambda epoch, score: None, None)
            fits.append(replace(fit, save=None))
        return self.scoring.outcome(fits, encoded.tests)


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
            fit = encoded.fit(train, cell, self.scoring, on_epoch, checkpointing)
        return self.scoring.outcome([fit], encoded.tests)


def data_cell(cell: Cell) -> Cell:
    """The part of a cell that decides its training set."""
    learner = learner_of(cell)
    return Cell({name: value for name, value in cell.items() if name not in learner})
