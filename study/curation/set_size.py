"""Whether a test set is large enough for the change that is asked about, and how large it should be."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from study.metrics.kinds import METRICS
from study.samples import Labels

ERRORS_TO_FIND = 2.8
"""A change of this many standard errors is found four times in five, at the 5% level."""
_WORTH_FINDING = 0.05
FEWEST_TO_JUDGE = 20
"""With fewer test rows than this, a class's F1 hides a change of twenty points."""
_NAMED = 8


@dataclass(frozen=True)
class SetSize:
    """The size of a test set, as it bears on one metric."""

    class_rows: tuple[int, ...]
    positive: int | None
    metric: str
    rows_with_several: int = 0
    """The number of rows, where a row may count in several classes or in none."""

    @property
    def rows(self) -> int:
        """Count the rows of all classes."""
        return self.rows_with_several or sum(self.class_rows)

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
        if self.positive is None:
            present = list(filter(None, self.class_rows))
            return f"{self.rows:,} rows in {len(present):,} classes, {min(present):,} in the smallest"
        positives = self.class_rows[self.positive]
        return f"{positives:,} {'positive' if positives == 1 else 'positives'} among {self.rows:,} rows"

    def warning(self, name: str) -> str | None:
        """Warn, before anything is trained, if the test set is too small."""
        if not self.small:
            return None
        hidden = f"under about {100 * self.resolution:.0f} points" if self.resolution < 1 else "of any size"
        mix = "class mix" if self.positive is None else "share of positives"
        return (
            f"The {_called(name)} has only {self.described()}. However many seeds are run, a "
            f"change {hidden} is lost in the luck of those rows. Finding one of {100 * _WORTH_FINDING:g} points takes "
            f"about {self.rows_to_find(_WORTH_FINDING):,} rows at this {mix}."
        )

    @property
    def _counted(self) -> float:
        """A row that changes sides moves it by about one over this. Unknown for a loss or a user's metric."""
        if not ((metric := METRICS.get(self.metric)) and metric.percent):
            return math.inf
        return max(1, round(metric.rows_counted(np.array(self.class_rows), self.positive)))

    def _grown(self, factor: float) -> int:
        """Rounded up to two digits."""
        unit = 10 ** max(0, math.floor(math.log10(self.rows * factor)) - 1)
        return math.ceil(self.rows * factor / unit) * unit


def size_of(labels: Labels, metric: str) -> SetSize:
    """Measure the size of the test set that has these labels."""
    return SetSize(
        tuple(labels.counts().tolist()), labels.positive, metric, len(labels.numbers) if labels.several else 0
    )


def small_test_sets(tests: Mapping[str, pa.Table], metric: str) -> list[str]:
    """A warning for each table of samples that is too small."""
    warnings = (size_of(Labels.of(table["label"]), metric).warning(name) for name, table in tests.items())
    return list(filter(None, [*warnings, *(_small_classes(name, table) for name, table in tests.items())]))


def _called(name: str) -> str:
    return "test set" if name == "test" else f"test set {name}"


def _small_classes(name: str, table: pa.Table) -> str | None:
    if (labels := Labels.of(table["label"])).positive is not None:
        return None
    classes, counts = labels.classes, labels.counts()
    if not (small := [place for place in np.argsort(counts, kind="stable") if counts[place] < FEWEST_TO_JUDGE]):
        return None
    named = ", ".join(f"{classes[place]!r:.42} ({counts[place]})" for place in small[:_NAMED])
    more = f" and {len(small) - _NAMED:,} more, which classes.csv marks" if len(small) > _NAMED else ""
    return (
        f"Too small to judge in the {_called(name)}, with under {FEWEST_TO_JUDGE} rows, "
        f"{'is' if len(small) == 1 else 'are'} {len(small):,} of the {len(classes):,} classes: {named}{more}."
    )
