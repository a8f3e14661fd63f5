"""Whether any range of the axis differs from the baseline, allowing for having looked at them all.

Every unbroken range is compared with the baseline by a t statistic. The largest is judged against its own
distribution on a flat curve, simulated for the very runs that the study has.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Literal

import numpy as np
from scipy.special import stdtrit

from study.analysis.design import Design

Verdict = Literal["gain", "harm", "none"]
_LEVEL = 0.05
_POWER = 0.8
_SIMULATIONS = 20_000
_NOISE_RATIO = 3.0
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


def judge(design: Design, scores_R: np.ndarray) -> Test:
    """A gain takes precedence: a curve that rises and then falls under its baseline still has a window."""
    t = _statistics(design, scores_R)
    p_gain, p_harm = _p_value(design, t.max()), _p_value(design, -t.min())
    if p_gain <= _LEVEL:
        return Test("gain", p_gain, also_harms=p_harm <= _LEVEL, p_harm=p_harm)
    return Test("harm" if p_harm <= _LEVEL else "none", min(p_gain, p_harm), also_harms=False, p_harm=p_harm)


def missed_gain(design: Design, scores_R: np.ndarray) -> float:
    """An upper 95% bound on the gain at the best value tried.

    The largest of the values' own bounds needs no correction: it fails only if the truly best value's bound does.
    """
    gains, errors = _contrast(design, _single_values(len(design.at_VR)), scores_R)
    return max(0.0, float(np.max(gains + stdtrit(design.t_freedom, 1 - _LEVEL) * errors)))


def seeds_to_find(design: Design, scores_R: np.ndarray, gain: float, at_least: int) -> int | None:
    """About how many seeds find that gain at a single value four times in five; None if over a thousand."""
    variances_V = design.variances(scores_R)
    seeds = np.arange(max(2, at_least), _MOST_SEEDS + 1)
    freedom = 2 * (seeds - 1)
    needed_t = stdtrit(freedom, 1 - _LEVEL / 2 / (len(variances_V) - 1)) + stdtrit(freedom, _POWER)
    enough = seeds[needed_t * np.sqrt((variances_V[0] + variances_V[1:].mean()) / seeds) <= gain]
    return int(enough[0]) if len(enough) else None


def _p_value(design: Design, t: float) -> float:
    as_large = max(len(null) - np.searchsorted(null, t) for null in _nulls(design))
    return float((as_large + 1) / (_SIMULATIONS + 1))


@lru_cache(maxsize=64)
def _nulls(design: Design) -> list[np.ndarray]:
    """The largest |t| on flat curves, sorted: with even noise, and with either end the noisiest value by far."""
    values, runs = design.at_VR.shape
    noise = np.random.default_rng(0).standard_normal((_SIMULATIONS, runs))
    patterns = 1 + (_NOISE_RATIO - 1) * np.vstack([np.zeros(values), np.eye(values)[[0, -1]]])
    return [np.sort(np.abs(_statistics(design, noise * (sd_V @ design.at_VR))).max(axis=1)) for sd_V in patterns]


def _statistics(design: Design, scores_R: np.ndarray) -> np.ndarray:
    gains, errors = _contrast(design, _ranges(len(design.at_VR)), scores_R)
    return gains / errors


def _contrast(design: Design, contrasts_CV: np.ndarray, scores_R: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    weights_CR = contrasts_CV @ design.means_VR
    return scores_R @ weights_CR.T, np.sqrt(design.variances(scores_R) @ design.at_VR @ np.square(weights_CR).T)


def _single_values(values: int) -> np.ndarray:
    return np.eye(values)[1:] - np.eye(values)[0]


@lru_cache
def _ranges(values: int) -> np.ndarray:
    """The mean of each unbroken range, less the baseline. A long axis has ranges that end at a dozen places."""
    singles = _single_values(values)
    ends = np.unique(np.linspace(0, len(singles), _MOST_RANGE_ENDS).round().astype(int))
    longer = [singles[start:stop].mean(axis=0) for start, stop in combinations(ends, 2) if stop - start > 1]
    return np.vstack([singles, *longer])
