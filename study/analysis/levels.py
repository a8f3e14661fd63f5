"""How a study's 5% chance of any false verdict is shared among its curves, its metrics and its numbers of seeds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

LEVEL = 0.05
"""The chance that a study in which nothing has an effect gets any verdict."""
MAIN_SHARE = 0.9
"""The part of it that goes to the tests which the finding and the advice rest on."""
_FIRST_LOOK_SEEDS, _GROWTH, _FIRST_LOOK_SHARE = 10, 4, 0.6


def look_share(seeds: ArrayLike) -> np.ndarray:
    """Give the part of a curve's level that is spent with so many seeds.

    Up to 10 seeds get 60%, up to 40 get 24%, up to 160 get 9.6%, and so on. Those add up to the whole, so a study can
    be extended from one band to the next for ever. The verdict needs no record of the earlier looks.
    """
    return _FIRST_LOOK_SHARE * (1 - _FIRST_LOOK_SHARE) ** _band(seeds)


def next_look(seeds: int) -> int:
    """Give the fewest seeds that lie in a later band."""
    return int(_FIRST_LOOK_SEEDS * _GROWTH ** _band(seeds)) + 1


def share_level(p_values: Sequence[float], is_main: Sequence[bool]) -> np.ndarray:
    """Give each test its level, by Holm's weighted step-down method. A test passes if its p is at most its level.

    A test that passes hands its part on to the others.
    """
    p, main = np.asarray(p_values, float), np.asarray(is_main, bool)
    weights = np.where(main, MAIN_SHARE / max(1, main.sum()), (1 - MAIN_SHARE) / max(1, (~main).sum()))
    levels, left = np.zeros(len(p)), np.ones(len(p), bool)
    while left.any():
        levels[left] = LEVEL * weights[left] / weights[left].sum()
        if not (passed := left & (p <= levels)).any():
            break
        left &= ~passed
    return levels


def _band(seeds: ArrayLike) -> np.ndarray:
    return np.ceil(np.log(np.maximum(seeds, _FIRST_LOOK_SEEDS) / _FIRST_LOOK_SEEDS) / np.log(_GROWTH) - 1e-9)
