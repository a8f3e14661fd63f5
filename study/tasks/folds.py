"""What one fit of a trial may train on, and which held-out rows score it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from study.axes.rows import Row
from study.curation.pool import Pool
from study.samples import Sample

AS_IT_IS = ""
"""The change to a user's file that changes nothing. The others are `+NAME` and `-NAME`."""


@dataclass(frozen=True)
class OwnRows:
    """The labelled rows of a user's file, and what could be added to them or dropped from them.

    Args:
        samples: In the file's order, with its labels.
        added: By name, rows that the file lacks, such as edits or rows that only a second label has.
        dropped: By name, rows of the file, such as a slice.
    """

    samples: Sequence[Sample]
    added: Mapping[str, Sequence[Sample]] = field(default_factory=dict)
    dropped: Mapping[str, Collection[Sample]] = field(default_factory=dict)

    def changes(self) -> list[str]:
        """List the changes that make a difference."""
        adding = [f"+{name}" for name, samples in self.added.items() if samples]
        return [*adding, *(f"-{name}" for name, own in self.dropped.items() if any(row in own for row in self.samples))]

    def changed(self, change: str) -> list[Sample]:
        """Give the rows with one change made."""
        if change.startswith("-"):
            return [sample for sample in self.samples if sample not in self.dropped[change[1:]]]
        return [*self.samples, *self.added[change[1:]]] if change else list(self.samples)


@dataclass(frozen=True)
class HeldOut:
    """Where a fold's rows lie in the study's validation set and in each of its test sets."""

    validation: range
    tests: Mapping[str, range]


@dataclass(frozen=True)
class Fold:
    """One cut of the data. No row here is near, or in a group with, a row that the cut holds out."""

    pool: Pool
    rows: Sequence[Row]
    """As `TaskData.rows`."""
    held_out: HeldOut
    own: OwnRows | None = None
    """For a user's table, all its rows that the cut leaves for training."""
