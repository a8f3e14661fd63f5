"""Whether a test set is large enough for the change that is asked about, and how large it should be."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from study.samples import classes_of, label_values

ERRORS_TO_FIND = 2.8
"""A change of this many standard errors is found four times in five, at the 5% level."""
_WORTH_FINDING = 0.05
FEWEST_TO_JUDGE = 20
"""With fewer test rows than this, a class's F1 hides a change of twenty points."""
_NAMED = 8


@dataclass(frozen=True)
class SetSize:
    """The size of a test set, as it bears on one metric."""

    rows: int
    positives: int
    metric: str
    classes: tuple[int, ...] = ()
    """With no positive class, the rows of each class that has any."""

    @property
    def resolution(self) -> float:
        """About the smallest change that can be found, with no noise but the rows' and every row moving one way."""
        return ERRORS_TO_FIND**2 / self._counted

    @property
    def small(self) -> bool:
        """Whether even a change of five points is out of reach."""
        return self.resolution > _WORTH_FINDING

    def rows_to_find(self, change: float, deviation: float = 0.0) -> int | None:
        """The rows, at this class share, that leave the seeds half of the variance. None if these are no obstacle.

        `deviation` is the rows' as measured. Few rows can agree by chance, so a small set gets at least the least.
        """
        least = math.sqrt(abs(change) / self._counted) if self.small else 0.0
        excess = (ERRORS_TO_FIND * max(deviation, least) / change) ** 2
        return self._grown(2 * excess) if excess > 1 else None

    def rows_to_narrow(self, deviation: float, margin: float) -> int | None:
        """The rows whose own 95% margin is no more than this one. None if these are enough."""
        excess = (1.96 * deviation / margin) ** 2
        return self._grown(excess) if excess > 1 else None

    def described(self) -> str:
        """Its size, as a phrase."""
        if self.classes:
            return f"{self.rows:,} rows in {len(self.classes):,} classes, {min(self.classes):,} in the smallest"
        return f"{self.positives:,} positive{'s' * (self.positives != 1)} among {self.rows:,} rows"

    def warning(self, name: str) -> str | None:
        """For before anything is trained."""
        if not self.small:
            return None
        hidden = f"under about {100 * self.resolution:.0f} points" if self.resolution < 1 else "of any size"
        mix = "class mix" if self.classes else "share of positives"
        return (
            f"The test set{f' {name}' * (name != 'test')} has only {self.described()}. However many seeds are run, a "
            f"change {hidden} is lost in the luck of those rows. Finding one of {100 * _WORTH_FINDING:g} points takes "
            f"about {self.rows_to_find(_WORTH_FINDING):,} rows at this {mix}."
        )

    @property
    def _counted(self) -> int:
        """A row that changes sides moves the metric by about one over this."""
        if self.classes and self.metric != "accuracy":
            return max(1, round(len(self.classes) ** 2 / sum(1 / rows for rows in self.classes)))
        return max(1, self.rows if self.metric == "accuracy" else 2 * self.positives)

    def _grown(self, factor: float) -> int:
        """Rounded up to two digits."""
        unit = 10 ** max(0, math.floor(math.log10(self.rows * factor)) - 1)
        return math.ceil(self.rows * factor / unit) * unit


def size_of(labels: np.ndarray, metric: str) -> SetSize:
    """Of the test set with these labels."""
    if labels.dtype == bool:
        return SetSize(len(labels), int(labels.sum()), metric)
    return SetSize(len(labels), 0, metric, tuple(np.unique(labels, return_counts=True)[1].tolist()))


def small_test_sets(tests: Mapping[str, pa.Table], metric: str) -> list[str]:
    """A warning for each table of samples that is too small."""
    warnings = (size_of(label_values(table["label"]), metric).warning(name) for name, table in tests.items())
    return list(filter(None, [*warnings, *(_small_classes(name, table) for name, table in tests.items())]))


def _small_classes(name: str, table: pa.Table) -> str | None:
    if not (classes := classes_of(table)):
        return None
    counts = np.bincount(label_values(table["label"]), minlength=len(classes))
    if not (small := [place for place in np.argsort(counts, kind="stable") if counts[place] < FEWEST_TO_JUDGE]):
        return None
    named = ", ".join(f"{classes[place]!r:.42} ({counts[place]})" for place in small[:_NAMED])
    more = f" and {len(small) - _NAMED:,} more, which classes.csv marks" * (len(small) > _NAMED)
    return (
        f"Too small to judge in the test set{f' {name}' * (name != 'test')}, with under {FEWEST_TO_JUDGE} rows, "
        f"{'is' if len(small) == 1 else 'are'} {len(small):,} of the {len(classes):,} classes: {named}{more}."
    )
