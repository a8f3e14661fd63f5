"""Correcting a gain for having been chosen.

A gain is recommended only if it came out above some bar, so the ones that are recommended were lucky on average. We
treat the measured gain as a normal draw that was cut off at that bar (Andrews, Kitagawa and McCloskey 2024).
"""

from collections.abc import Callable

import numpy as np
from scipy.special import log_ndtr, ndtri

from study.analysis.change import Change
from study.analysis.levels import LEVEL
from study.analysis.windows import Estimate

_QUANTILE = float(-ndtri(LEVEL / 2))
_TRUTHS = np.linspace(-8, 0, 1601)
"""The true gains that are tried, in standard errors from the measured one."""


def room_above_bar(p: float, level: float) -> float:
    """Give the standard errors by which a test passed."""
    return float(ndtri(level / 2) - ndtri(max(p, 1e-300) / 2))


def corrected_gain(gain: Change, room: float) -> Estimate:
    """Estimate a gain that would not have been chosen if it had been `room` standard errors smaller.

    The estimate is the likeliest true gain, but never under the plain interval. The interval's lower end allows for
    the choice, and stops at 0, since the study's verdict has ruled out less.
    """
    error, bars = gain.margin() / _QUANTILE, -max(room, 0) - _TRUTHS
    passing = log_ndtr(-bars)

    def at(pick: Callable[[np.ndarray], np.intp], values: np.ndarray) -> float:
        return gain.best + error * float(_TRUTHS[pick(values)])

    likeliest = at(np.argmax, -(_TRUTHS**2) / 2 - passing)
    lowest = at(np.argmax, log_ndtr(_TRUTHS) - passing >= np.log(LEVEL / 2))
    best = max(likeliest, gain.best - gain.margin(), 0)
    return Estimate(best, min(max(lowest, 0), best), max(gain.best + gain.margin(), best))
