"""The difference between two sets of runs, with one error that covers the seeds and the test rows."""

import statistics
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtr, stdtrit

from study.analysis.bootstrap import Bootstrap
from study.analysis.curves import Runs
from study.analysis.levels import LEVEL

# A deviation this small is rounding, and a t statistic over it would be a huge number that means nothing.
NO_NOISE = 1e-10
Side = tuple[Runs, int]
"""A curve's runs, and the place of one of its values."""


@dataclass(frozen=True)
class Change:
    """A difference, its standard error, and that error's degrees of freedom."""

    best: float
    error: float
    freedom: float

    @property
    def p(self) -> float:
        """Two-sided."""
        return float(2 * stdtr(self.freedom, -abs(self.best) / self.error))

    def margin(self, level: float = LEVEL) -> float:
        """Give half the width of the interval that misses with this chance."""
        return float(stdtrit(self.freedom, 1 - level / 2) * self.error)

    def signed(self, sign: int) -> "Change":
        """Turn a fall into a gain, where the sign is -1."""
        return replace(self, best=sign * self.best)


def mean_difference(before: Side, after: Side, metric: str) -> float | None:
    """Give the difference over the seeds that both sides have or, if they share none, over all their runs."""
    samples = _samples(before, after, metric)
    return sum(map(statistics.fmean, samples)) if all(samples) else None


def change_between(
    before: Side, after: Side, metric: str, bootstrap: Bootstrap | None = None, fixed: bool = False
) -> Change | None:
    """Compare two sides by the paired t test, or by Welch's if they share no seed. None if the noise is unknown.

    With a bootstrap, the test rows' variance is added to the seeds'. If seeds are `fixed`, one of them is enough.
    """
    samples, best = _samples(before, after, metric), mean_difference(before, after, metric)
    if best is None or (min(map(len, samples)) < 2 and not fixed):
        return None
    parts = [(statistics.variance(sample) / len(sample), len(sample) - 1) for sample in samples if len(sample) > 1]
    if bootstrap and (of_rows := _row_variance(before, after, metric, bootstrap)):
        parts.append(of_rows)
    if (variance := sum(part for part, _ in parts)) < NO_NOISE**2:
        return None
    return Change(best, variance**0.5, variance**2 / sum(part**2 / freedom for part, freedom in parts))


def _samples(before: Side, after: Side, metric: str) -> list[list[float]]:
    """Give one or two lists whose means add up to the difference."""
    theirs, ours = (runs.by_seed(metric, place) for runs, place in (before, after))
    differences = [score - theirs[seed] for seed, score in ours.items() if seed in theirs]
    return [differences] if differences else [list(ours.values()), [-score for score in theirs.values()]]


def _row_variance(before: Side, after: Side, metric: str, bootstrap: Bootstrap) -> tuple[float, int] | None:
    sides = [
        {seed: runs.trials_by_seed(place)[seed] for seed in runs.by_seed(metric, place)}
        for runs, place in (before, after)
    ]
    if sides[0] == sides[1]:  # Two arms start from the very same trials.
        return None
    shared = sides[0].keys() & sides[1].keys()
    runs = [
        (trial, place, seed)
        for place, side in enumerate(sides)
        for seed, trial in side.items()
        if seed in shared or not shared
    ]
    trial_R, position_R, seed_R = map(np.array, zip(*runs, strict=True))
    noise = bootstrap.noise(trial_R, position_R, seed_R, metric)
    return (float(noise.variances(np.array([[-1.0, 1.0]]))[0]), noise.freedom) if noise else None
