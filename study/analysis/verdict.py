"""Whether any range of the axis differs from the baseline, allowing for having looked at them all.

Every unbroken range is compared with the baseline by Welch's t statistic. The most extreme is judged against its own
distribution on a flat curve, simulated for the very runs that the study has. The test rows' variance, where it is
known, is part of each statistic's error.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Literal

import numpy as np
from scipy.special import ndtr, stdtrit

from study.analysis.bootstrap import RowNoise
from study.analysis.change import Change
from study.analysis.design import Design, single_values
from study.analysis.levels import LEVEL, look_share

Verdict = Literal["gain", "harm", "none"]
_POWER = 0.8
_SIMULATIONS, _TAIL = 20_000, 100
_NOISY_ENDS = ((1, 1), (3, 1), (10, 1), (1, 3))
"""How many times as noisy as the rest the first and the last value are, in each simulated pattern."""
_MOST_RANGE_ENDS = 13
_MOST_SEEDS = 1000


@dataclass(frozen=True)
class Test:
    """The chance that a flat curve shows as large a gain or loss, under the least favourable pattern of noise."""

    p_gain: float
    p_harm: float

    @property
    def verdict(self) -> Verdict:
        """A gain takes precedence: a curve that rises and then falls under its baseline still has a window."""
        if self.p_gain <= LEVEL:
            return "gain"
        return "harm" if self.p_harm <= LEVEL else "none"

    @property
    def p(self) -> float:
        """Give the p-value behind the verdict."""
        return self.p_gain if self.verdict == "gain" else min(self.p_gain, self.p_harm)

    @property
    def also_harms(self) -> bool:
        """Whether a curve that gains has another range that is clearly under the baseline."""
        return self.verdict == "gain" and self.p_harm <= LEVEL

    def scaled(self, factor: float) -> "Test":
        """Correct both p-values for other tests."""
        return Test(min(1.0, self.p_gain * factor), min(1.0, self.p_harm * factor))


def judge(design: Design, scores_R: np.ndarray, rows: RowNoise | None = None) -> Test:
    """Test runs that were all fixed beforehand."""
    t = _statistics(design, scores_R, rows)
    return Test(_p_value(design, t.max()), _p_value(design, -t.min()))


def changes_from_baseline(design: Design, scores_R: np.ndarray, rows: RowNoise | None = None) -> list[Change]:
    """Give the gain at each value after the first."""
    gains, squared_errors, freedom = _contrasts(design, scores_R, rows, single_values(len(design.at_VR)))
    return list(map(Change, gains.tolist(), np.sqrt(squared_errors).tolist(), freedom.tolist()))


def missed_gain(changes: Sequence[Change]) -> float:
    """Give an upper 95% bound on the gain at the best value tried.

    The largest of the values' own bounds needs no correction: it fails only if the truly best value's bound does.
    """
    return max(0.0, *(change.best + change.margin(2 * LEVEL) for change in changes))


def seeds_to_find(
    design: Design, scores_R: np.ndarray, gain: float, at_least: int, level: float, of_rows: float = 0.0
) -> int | None:
    """Estimate how many seeds find that gain at a single value four times in five. None if over a thousand.

    `level` is the curve's for all its looks, and `of_rows` the variance that the test rows give a gain.
    """
    variances_V = design.variances(scores_R)
    seeds = np.arange(max(2, at_least), _MOST_SEEDS + 1)
    freedom, levels = 2 * (seeds - 1), level * look_share(seeds) / (len(variances_V) - 1)
    needed_t = stdtrit(freedom, 1 - levels / 2) + stdtrit(freedom, _POWER)
    enough = seeds[needed_t * np.sqrt((variances_V[0] + variances_V[1:].mean()) / seeds + of_rows) <= gain]
    return int(enough[0]) if len(enough) else None


def _p_value(design: Design, t: float) -> float:
    """Read the p off the simulations. Where too few of them reach, it falls as a normal tail does."""
    found = []
    for null in _nulls(design):
        if t <= null[-_TAIL]:
            found.append((len(null) - np.searchsorted(null, t)) / len(null))
        else:
            found.append(_TAIL / len(null) * ndtr(-t) / ndtr(-null[-_TAIL]))
    return float(max(found))


@lru_cache(maxsize=64)
def _nulls(design: Design) -> list[np.ndarray]:
    """The most extreme statistic on flat curves, sorted, under each pattern of noise."""
    values, runs = design.at_VR.shape
    noise = np.random.default_rng(0).standard_normal((_SIMULATIONS, runs))
    patterns = [np.array([first, *[1] * (values - 2), last]) for first, last in _NOISY_ENDS]
    return [np.sort(np.abs(_statistics(design, noise * (sd_V @ design.at_VR))).max(axis=1)) for sd_V in patterns]


def _statistics(design: Design, scores_R: np.ndarray, rows: RowNoise | None = None) -> np.ndarray:
    """Put each range's t on about the normal scale."""
    gains, squared_errors, freedom = _contrasts(design, scores_R, rows, _ranges(len(design.at_VR)))
    return np.sign(gains) * np.sqrt((freedom - 0.4).clip(0.1) * np.log1p(gains**2 / squared_errors / freedom))


def _contrasts(
    design: Design, scores_R: np.ndarray, rows: RowNoise | None, weights_CV: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Give each weighted sum of the means, its squared error, and Satterthwaite's degrees of freedom for that."""
    weights_CR = weights_CV @ design.means_VR
    parts_VC, variances_V = design.at_VR @ np.square(weights_CR).T, design.variances(scores_R)
    squared_errors = variances_V @ parts_VC
    doubts = variances_V**2 / np.maximum(design.freedom_V, 0.5) @ parts_VC**2
    if rows:
        of_rows_C = rows.variances(weights_CV)
        squared_errors, doubts = squared_errors + of_rows_C, doubts + of_rows_C**2 / rows.freedom
    return scores_R @ weights_CR.T, squared_errors, squared_errors**2 / doubts


@lru_cache
def _ranges(values: int) -> np.ndarray:
    """The mean of each unbroken range, less the baseline. A long axis has ranges that end at a dozen places."""
    singles = single_values(values)
    ends = np.unique(np.linspace(0, len(singles), _MOST_RANGE_ENDS).round().astype(int))
    longer = [singles[start:stop].mean(axis=0) for start, stop in combinations(ends, 2) if stop - start > 1]
    return np.vstack([singles, *longer])
