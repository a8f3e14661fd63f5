"""Whether any range of the axis differs from the baseline, allowing for having looked at them all.

Every unbroken range is compared with the baseline by Welch's t statistic. The most extreme is judged against its own
distribution on a flat curve, simulated for the very runs that the study has.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Literal

import numpy as np
from scipy.special import stdtrit

from study.analysis.cells import LEVEL
from study.analysis.design import Design, single_values

Verdict = Literal["gain", "harm", "none"]
_POWER = 0.8
_SIMULATIONS = 20_000
_NOISY_ENDS = ((1, 1), (3, 1), (10, 1), (1, 3))
"""How many times as noisy as the rest the first and the last value are, in each simulated pattern."""
_MOST_RANGE_ENDS = 13
_MOST_SEEDS = 1000


@dataclass(frozen=True)
class Test:
    """The outcome for one curve."""

    verdict: Verdict
    p: float
    """For a flat curve, under the least favourable pattern of noise."""
    also_harms: bool
    """Whether a curve that gains has another range that is clearly under the baseline."""
    p_harm: float

    @classmethod
    def of(cls, p_gain: float, p_harm: float) -> "Test":
        """A gain takes precedence: a curve that rises and then falls under its baseline still has a window."""
        if p_gain <= LEVEL:
            return cls("gain", p_gain, also_harms=p_harm <= LEVEL, p_harm=p_harm)
        return cls("harm" if p_harm <= LEVEL else "none", min(p_gain, p_harm), also_harms=False, p_harm=p_harm)


def judge(design: Design, scores_R: np.ndarray) -> Test:
    """For runs that were all fixed beforehand."""
    t = _statistics(design, scores_R)
    return Test.of(_p_value(design, t.max()), _p_value(design, -t.min()))


def missed_gain(design: Design, scores_R: np.ndarray) -> float:
    """An upper 95% bound on the gain at the best value tried.

    The largest of the values' own bounds needs no correction: it fails only if the truly best value's bound does.
    """
    weights_CR = single_values(len(design.at_VR)) @ design.means_VR
    gains, errors = weights_CR @ scores_R, np.sqrt(design.variances(scores_R) @ design.at_VR @ np.square(weights_CR).T)
    return max(0.0, float(np.max(gains + stdtrit(design.t_freedom, 1 - LEVEL) * errors)))


def seeds_to_find(design: Design, scores_R: np.ndarray, gain: float, at_least: int) -> int | None:
    """About how many seeds find that gain at a single value four times in five; None if over a thousand."""
    variances_V = design.variances(scores_R)
    seeds = np.arange(max(2, at_least), _MOST_SEEDS + 1)
    freedom = 2 * (seeds - 1)
    needed_t = stdtrit(freedom, 1 - LEVEL / 2 / (len(variances_V) - 1)) + stdtrit(freedom, _POWER)
    enough = seeds[needed_t * np.sqrt((variances_V[0] + variances_V[1:].mean()) / seeds) <= gain]
    return int(enough[0]) if len(enough) else None


def _p_value(design: Design, t: float) -> float:
    as_large = max(len(null) - np.searchsorted(null, t) for null in _nulls(design))
    return float((as_large + 1) / (_SIMULATIONS + 1))


@lru_cache(maxsize=64)
def _nulls(design: Design) -> list[np.ndarray]:
    """The most extreme statistic on flat curves, sorted, under each pattern of noise."""
    values, runs = design.at_VR.shape
    noise = np.random.default_rng(0).standard_normal((_SIMULATIONS, runs))
    patterns = [np.array([first, *[1] * (values - 2), last]) for first, last in _NOISY_ENDS]
    return [np.sort(np.abs(_statistics(design, noise * (sd_V @ design.at_VR))).max(axis=1)) for sd_V in patterns]


def _statistics(design: Design, scores_R: np.ndarray) -> np.ndarray:
    """Each t on about the normal scale. One whose error rests on a single noisy value has few degrees of freedom."""
    weights_CR = _ranges(len(design.at_VR)) @ design.means_VR
    parts_VC, variances_V = design.at_VR @ np.square(weights_CR).T, design.variances(scores_R)
    gains, squared_errors = scores_R @ weights_CR.T, variances_V @ parts_VC
    freedom = squared_errors**2 / (variances_V**2 / np.maximum(design.freedom_V, 0.5) @ parts_VC**2)
    return np.sign(gains) * np.sqrt((freedom - 0.4).clip(0.1) * np.log1p(gains**2 / squared_errors / freedom))


@lru_cache
def _ranges(values: int) -> np.ndarray:
    """The mean of each unbroken range, less the baseline. A long axis has ranges that end at a dozen places."""
    singles = single_values(values)
    ends = np.unique(np.linspace(0, len(singles), _MOST_RANGE_ENDS).round().astype(int))
    longer = [singles[start:stop].mean(axis=0) for start, stop in combinations(ends, 2) if stop - start > 1]
    return np.vstack([singles, *longer])
