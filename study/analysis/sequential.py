"""The verdict of an adaptive study, which may be looked at after every seed and go on for as long as one likes.

Each seed gives one number: a weighted mean of its runs above the baseline, less its run at the baseline. The weights
come from earlier seeds alone, so on a flat curve that number is noise about 0, whichever values the seed was given.
A t test on those numbers is made after each seed, and its smallest p is judged against that of pure noise.
"""

from functools import cache

import numpy as np
from scipy.special import stdtr

from study.analysis.change import NO_NOISE
from study.analysis.curve_posterior import CurvePosterior, SeedGains
from study.analysis.curves import Runs
from study.analysis.verdict import Test

FEWEST_SEEDS, MOST_SEEDS = 3, 200
_SIMULATIONS = 20_000
_FULL_LOOKS = 10
"""Looks after so many seeds have the full level. Later ones have less and less, so that the sum stays bounded."""


def scaled_to_axis(runs: Runs, values: np.ndarray) -> np.ndarray:
    """Scale values from 0 at the baseline to 1 at the first seed's highest, which later seeds cannot change."""
    highest = runs.values[runs.position[runs.seed == runs.seed.min()].max()]
    return (values - runs.values[0]) / (highest - runs.values[0] or 1)


def gains_by_seed(runs: Runs, metric: str) -> list[SeedGains]:
    """Collect each seed's gains over its baseline, up to the first seed that is unfinished.

    A seed is left out if it has no score at the baseline, or none above it.
    """
    seeds, scores, places = [], runs.scores[metric], scaled_to_axis(runs, runs.values)
    for seed in np.unique(runs.seed):
        if (runs.state[own := runs.seed == seed] == "MISSING").any():
            break
        rows = np.flatnonzero(own & np.isfinite(scores))
        rows = rows[np.argsort(runs.position[rows])]
        if len(rows) > 1 and runs.position[rows[0]] == 0:
            seeds.append(SeedGains(places[runs.position[rows[1:]]], scores[rows[1:]] - scores[rows[0]]))
    return seeds[:MOST_SEEDS]


def judge_in_sequence(seeds: list[SeedGains]) -> Test:
    """Test for a gain and for a loss. Both p-values are two-sided, and more seeds never raise them."""
    posteriors = [CurvePosterior(seeds[:count]) for count in range(len(seeds))]
    changes = [
        [
            sign * posterior.weights(seed.places, sign) @ seed.gains
            for posterior, seed in zip(posteriors, seeds, strict=True)
        ]
        for sign in (1, -1)
    ]
    as_small = np.searchsorted(_null_distribution(), _smallest_p(np.array(changes)), side="right")
    return Test(*np.minimum(1, 2 * (as_small + 1) / (len(_null_distribution()) + 1)).tolist())


def _smallest_p(changes_S: np.ndarray) -> np.ndarray:
    """Find the smallest one-sided p of all looks, each divided by its look's share of the level.

    Leading dimensions are separate studies.
    """
    seeds_S = np.arange(1, changes_S.shape[-1] + 1)
    means_S = changes_S.cumsum(axis=-1) / seeds_S
    variances_S = (np.square(changes_S).cumsum(axis=-1) - seeds_S * means_S**2) / np.maximum(seeds_S - 1, 1)
    t_S = np.where(variances_S > NO_NOISE**2, means_S * np.sqrt(seeds_S / np.maximum(variances_S, NO_NOISE**2)), 0)
    looked, p_S = (seeds_S >= FEWEST_SEEDS) & (t_S > 0), np.full(t_S.shape, np.inf)
    looked &= (t_S > 1.5) | (seeds_S <= _FULL_LOOKS)  # The rest are never the smallest that matters, and take time.
    shares_S = np.where(seeds_S == FEWEST_SEEDS, 0.3, np.minimum(1, _FULL_LOOKS / seeds_S))
    p_S[looked] = stdtr(np.broadcast_to(seeds_S - 1, t_S.shape)[looked], -t_S[looked])
    return (p_S / shares_S).min(axis=-1, initial=np.inf)


@cache
def _null_distribution() -> np.ndarray:
    """Simulate the smallest p of studies whose curves are flat."""
    rng = np.random.default_rng(0)
    parts = (_smallest_p(rng.standard_normal((_SIMULATIONS // 10, MOST_SEEDS))) for _ in range(10))
    return np.sort(np.concatenate(list(parts)))
