"""A quick estimate of a curve, which chooses where the next seed's runs go. No reported number comes from it.

It is a Gaussian process for the gain over the baseline, in units of a run's noise. A place on the axis runs from 0 at
the baseline to 1 at the end. Shapes: N gains seen, P places asked about.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_AMPLITUDE = 1.5
_LENGTH_SCALE = 0.4
_PRIOR_GAIN = 1.0


class SeedGains(NamedTuple):
    """How much each of one seed's runs gained over that seed's run at the baseline."""

    places: np.ndarray
    gains: np.ndarray


class CurvePosterior:
    """A Gaussian process over the curve, fitted to the seeds run so far."""

    def __init__(self, seeds: Sequence[SeedGains]) -> None:
        self._places = np.concatenate([np.empty(0), *(seed.places for seed in seeds)])
        self._gains = np.concatenate([np.empty(0), *(seed.gains for seed in seeds)])
        seed_N = np.repeat(np.arange(len(seeds)), [len(seed.places) for seed in seeds])
        noise_NN = np.eye(len(seed_N)) + (seed_N[:, None] == seed_N)
        self._inverse = np.linalg.inv(_kernel(self._places, self._places) + noise_NN)
        self._noise = np.sqrt(self._gains @ self._inverse @ self._gains / max(len(seed_N), 1)) or 1.0

    def mean(self, places: np.ndarray, sign: int) -> np.ndarray:
        """Estimate the gain at these places, or the loss if `sign` is -1. The prior expects one in each case."""
        residual_N = sign * self._gains / self._noise - _prior(self._places, sign)
        return _prior(places, sign) + _kernel(places, self._places) @ self._inverse @ residual_N

    def covariance(self, places: np.ndarray) -> np.ndarray:
        """Give the covariance of the curve between these places. It is the same for gains and losses."""
        between_PN = _kernel(places, self._places)
        return _kernel(places, places) - between_PN @ self._inverse @ between_PN.T

    def weights(self, places: np.ndarray, sign: int) -> np.ndarray:
        """Weight these places so that their mean is likeliest to differ from the baseline. The weights add up to 1."""
        mean_P = self.mean(places, sign)
        mean_P = mean_P + max(0, _PRIOR_GAIN - mean_P.max())
        ordered = np.sort(mean_P)[::-1]
        weights_P = np.maximum(mean_P - (ordered.cumsum() / np.arange(2, len(places) + 2)).max(), 0)
        return weights_P / weights_P.sum()


def _prior(places: np.ndarray, sign: int) -> np.ndarray:
    """Give the prior mean. Gains tend to come early and may fade, while losses tend to grow."""
    return _PRIOR_GAIN * (np.interp(places, [0, 0.25, 0.5, 1], [0, 1, 1, 0.5]) if sign > 0 else places)


def _kernel(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """A Matérn kernel that varies faster near the baseline, where the gain is fixed at 0."""

    def matern(distance: np.ndarray) -> np.ndarray:
        scaled = np.sqrt(5) * np.abs(distance) / _LENGTH_SCALE
        return (1 + scaled + scaled**2 / 3) * np.exp(-scaled)

    a, b = first[:, None] ** 0.7, second**0.7
    return _AMPLITUDE**2 * (matern(a - b) - matern(a) - matern(b) + 1)
