"""What the engine asks of a task."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from study.axes.base import Axis
from study.axes.composer import Composer
from study.axes.near_pairs.source import Sampling
from study.axes.rows import Columns, Row
from study.curation.clusters import clusters_in
from study.curation.groups import Groups, group_numbers
from study.curation.pool import Pool
from study.files import CACHE
from study.formats.labels import label_key
from study.pairs.nearness import Nearness
from study.samples import Label, Sample, classes_of, in_order, to_samples
from study.settings import Pluggable
from study.tasks.folds import Fold, HeldOut


@dataclass(frozen=True)
class Folders:
    """Where a launch reads and writes."""

    home: Path
    given_data: Path | None = None
    """The data folder, if the user named one."""

    @property
    def data(self) -> Path:
        """The folder of corpora."""
        return self.given_data or self.home / "data"

    @property
    def cache(self) -> Path:
        """The folder of files that are named by their content."""
        return self.home / CACHE


@dataclass(frozen=True)
class TaskData:
    """What `Task.load` gives. The fields after these three are optional, and described below.

    Args:
        pool: The samples that training sets are drawn from.
        validation: A table of samples, which every cell shares.
        tests: Such tables by name, each scored by itself.

    Example:
        >>> study.TaskData(pool, study.to_table(validation), {"test": study.to_table(test)})
    """

    pool: Pool
    validation: pa.Table
    tests: Mapping[str, pa.Table]
    variants_digest: str = ""
    """A hash of whatever variants and samplings are made from, beyond the pool and the task's settings."""
    sources: Sequence[Sample] | None = None
    """The samples that h-adversarials are made from, where the rest of the pool is a reserve that sizes do not need."""
    markers: Sequence[str] = ()
    """Words that truncation must keep."""
    samplings: Mapping[str, Sampling] = field(default_factory=dict)
    largest_size: int | None = None
    """Larger training sizes are lowered to this one."""
    tag: str = ""
    """Added to the study's name where the data are not the usual ones."""
    notes: Sequence[str] = ()
    """What a reader must know about these data."""
    caveat: str = ""
    """A short sentence without which the one-line finding would mislead."""
    differs: Mapping[str, str] = field(default_factory=dict)
    """For a test set, how the data differ from those behind published values."""
    remedy: str = ""
    """How to get a larger pool, said when a target is out of reach."""
    as_rows: Callable[[Sequence[Sample]], pd.DataFrame] | None = None
    """Gives a training set in the columns and the labels of the user's own table."""
    test_mix: Mapping[Label, float] | None = None
    """Each label's share of the test sets, where the task fixes it. The decision rule is tuned for this mix."""
    validation_is_held_out: bool = True
    """False if the validation rows are training rows, on which no decision rule may be tuned."""
    columns: pd.DataFrame | None = None
    """Further columns for axes to read. A sample's `row` is its position here."""
    rows: Sequence[Row] = ()
    """For declared axes, every row that training may use, beyond the pool too. `Task.load_for` fills it in."""
    leaked: int = 0
    """How many test rows were left out for being near a training or validation row."""
    groups: Groups = field(default_factory=dict)
    """The group of each sample's texts, where rows are not independent. Test rows are then resampled by group."""
    folds: Sequence[Fold] = ()
    """For a table, its cuts. With several, `pool` and `rows` are the first's, and the held-out sets those of all."""
    owned: Sequence[Sample] = ()
    """For a user's table, every labelled row of it, held out or not."""
    uncut: Callable[[], Fold] | None = None
    """For a table, gives all that a last model may train on, with nothing held out of the training file."""

    def each_fold(self) -> Sequence[Fold]:
        """List the cuts of the data, of which most tasks have one. A trial fits a model for each."""
        tests = {name: range(len(test)) for name, test in self.tests.items()}
        return self.folds or [Fold(self.pool, self.rows, HeldOut(range(len(self.validation)), tests))]

    def test_groups(self) -> dict[str, np.ndarray]:
        """Number the rows that are resampled together, in each test set that has groups or near pairs."""
        found = {}
        for name, test in self.tests.items():
            groups = group_numbers([row.texts for row in to_samples(test)], self.groups) if self.groups else None
            several = groups if groups is not None and groups.any() else None
            if (numbers := clusters_in(test, self.pool.nearness, several)) is not None:
                found[name] = numbers
        return found

    def classes(self) -> Sequence[Label]:
        """List every label of the study."""
        held_out = (name for table in (self.validation, *self.tests.values()) for name in classes_of(table))
        return in_order([*self.pool.classes, *held_out]) or (True, False)

    def composer(
        self, axes: Sequence[Axis] = (), baseline: Mapping[str, Any] | None = None, fold: Fold | None = None
    ) -> Composer:
        """Make the composer of these data or of one fold, for the axes that they were loaded for."""
        source = fold or self
        return Composer(source.pool, self.classes(), axes, source.rows, baseline, self.samplings)


class Task(Pluggable, ABC):
    """The `task` block of a search space, and the data that it describes.

    A subclass declares its settings as fields, and defines `load`.

    Example:
        >>> class Mine(study.Task):
        ...     def load(self, folders, nearness):
        ...         tests = {"test": study.to_table(test)}
        ...         return study.TaskData(study.Pool(train, nearness), study.to_table(validation), tests)
    """

    samplings: ClassVar[tuple[str, ...]] = ()
    """The names in `TaskData.samplings`, which experiments may list as arms."""

    def all_classes(self) -> bool:
        """Whether its samples are labelled with the names of classes, and not with True and False."""
        return False

    def fitted_to(self, needs_validation: bool, one_fit: bool) -> Self:
        """Settle what depends on the study: whether it needs validation rows, and whether a trial is one fit."""
        return self

    @abstractmethod
    def load(self, folders: Folders, nearness: Nearness) -> TaskData:
        """Read and split the data. Raises `InputError` if they are missing, malformed or too few."""

    def load_for(
        self, folders: Folders, nearness: Nearness, axes: Sequence[Axis], near_pairs: bool = False
    ) -> TaskData:
        """Load the data for a study with these declared axes. Rows of their slices leave the pool.

        Args:
            folders, nearness: As for `load`.
            axes: The declared axes.
            near_pairs: Whether the study varies near pairs, so that notes on them are wanted.
        """
        data = self.load(folders, nearness)
        if not axes:
            return data
        classes = {label_key(str(label)): label for label in data.classes()}
        classes |= {str(int(label)): label for label in classes.values() if isinstance(label, bool)}
        columns = None if data.columns is None else Columns(data.columns, classes)
        rows = {sample: Row.of(sample, columns) for sample in data.pool.samples}
        notes = [note for axis in axes for note in axis.check(list(rows.values()))]
        pool = data.pool.keeping(lambda sample: not any(axis.holds(rows[sample]) for axis in axes))
        return replace(data, pool=pool, rows=list(rows.values()), notes=[*data.notes, *notes])
