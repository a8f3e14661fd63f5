"""The family of curves: a rise that saturates, times a fall that may never come."""

from functools import lru_cache

import numpy as np

STEPS = 16
"""Points of the grid from one value tried to the next."""
_SHAPES = 8192
# An axis of positive values that spans more than this factor, such as a learning rate, is read on a log scale.
_LOG_SPAN = 30


def is_logarithmic(values: np.ndarray) -> bool:
    """Whether an axis is better read by ratios than by differences."""
    return bool(values[0] > 0 and values[-1] / values[0] > _LOG_SPAN)


def grid_of(values: np.ndarray) -> np.ndarray:
    """The points at which a curve is evaluated. Every `STEPS`th is a value that was tried."""
    between = np.geomspace if is_logarithmic(values) else np.linspace
    return np.append(between(values[:-1], values[1:], STEPS, endpoint=False).T, values[-1])


@lru_cache(maxsize=8)
def shapes_of(values: tuple[float, ...], saturating: bool) -> np.ndarray:
    """A fixed random sample of the family, a row for each shape. Each is 0 at the baseline and at most 1 in size."""
    grid = grid_of(np.array(values))
    scale = np.log(grid) if is_logarithmic(grid) else grid
    u = ((scale - scale[0]) / (scale[-1] - scale[0])).astype(np.float32)
    half, steepness, falls, depth, midway, sharpness = np.random.default_rng(0).random((6, _SHAPES, 1), np.float32)
    # The rise can be over well before the first value tried, or have hardly begun at the last.
    earliest = u[STEPS] / 8
    shapes = _hill(u, earliest * (3 / earliest) ** half, 0.8 * 6**steepness)
    if not saturating:
        fall = _hill(u, 0.15 * 12**midway, 1.5 * 5**sharpness)
        shapes *= 1 - (falls < 0.6) * 2.5 * depth**1.5 * fall / fall[:, -1:]
    return shapes / np.abs(shapes).max(axis=1, keepdims=True)


def _hill(u: np.ndarray, half: np.ndarray, steepness: np.ndarray) -> np.ndarray:
    with np.errstate(divide="ignore", over="ignore"):
        return 1 / (1 + (half / u) ** steepness)
