"""A quick guess at a curve from the seeds so far, to aim the next seed by. No reported number comes from it.

It is a Gaussian process for the gain over the baseline, in units of a run's noise. Places run from 0 at the baseline
to 1 at the end of the axis. Shapes: N gains seen, P places asked about.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_AMPLITUDE = 1.5
_LENGTH = 0.4
_HOPE = 1.0
"""The prior mean's height."""


class Block(NamedTuple):
    """One seed's runs above the baseline, each less that seed's run at the baseline."""

    places: np.ndarray
    gains: np.ndarray


class Belief:
    """What the blocks suggest."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._places = np.concatenate([np.empty(0), *(block.places for block in blocks)])
        self._gains = np.concatenate([np.empty(0), *(block.gains for block in blocks)])
        seed_N = np.repeat(np.arange(len(blocks)), [len(block.places) for block in blocks])
        noise_NN = np.eye(len(seed_N)) + (seed_N[:, None] == seed_N)
        self._inverse = np.linalg.inv(_kernel(self._places, self._places) + noise_NN)
        self._noise = np.sqrt(self._gains @ self._inverse @ self._gains / max(len(seed_N), 1)) or 1.0

    def mean(self, places: np.ndarray, sign: int) -> np.ndarray:
        """Of the gain for a sign of 1, and of the loss for -1, each under a prior that expects one."""
        surprise_N = sign * self._gains / self._noise - _prior(self._places, sign)
        return _prior(places, sign) + _kernel(places, self._places) @ self._inverse @ surprise_N

    def covariance(self, places: np.ndarray) -> np.ndarray:
        """The same for gains and for losses."""
        between_PN = _kernel(places, self._places)
        return _kernel(places, places) - between_PN @ self._inverse @ between_PN.T

    def weights(self, places: np.ndarray, sign: int) -> np.ndarray:
        """Those of the mean over these places that should stand out most from the baseline. They add up to 1."""
        mean_P = self.mean(places, sign)
        mean_P = mean_P + max(0, _HOPE - mean_P.max())
        ordered = np.sort(mean_P)[::-1]
        weights_P = np.maximum(mean_P - (ordered.cumsum() / np.arange(2, len(places) + 2)).max(), 0)
        return weights_P / weights_P.sum()


def _prior(places: np.ndarray, sign: int) -> np.ndarray:
    """Gains tend to come early and may fade. Losses tend to grow."""
    return _HOPE * (np.interp(places, [0, 0.25, 0.5, 1], [0, 1, 1, 0.5]) if sign > 0 else places)


def _kernel(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Matérn, quicker near the baseline, and tied to 0 there."""

    def matern(distance: np.ndarray) -> np.ndarray:
        scaled = np.sqrt(5) * np.abs(distance) / _LENGTH
        return (1 + scaled + scaled**2 / 3) * np.exp(-scaled)

    a, b = first[:, None] ** 0.7, second**0.7
    return _AMPLITUDE**2 * (matern(a - b) - matern(a) - matern(b) + 1)
