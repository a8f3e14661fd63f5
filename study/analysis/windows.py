"""The window of a curve that gains, and the safe range of one that harms, each edge with its interval."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from study.analysis.fit import Posterior


@dataclass(frozen=True)
class Estimate:
    """A number and its 95% interval."""

    best: float
    min: float
    max: float


@dataclass(frozen=True)
class Window:
    """For a gain, the range that keeps most of the peak gain. For a harm, the range where the loss is tolerable."""

    low: Estimate
    high: Estimate
    open_ended: bool
    """Whether it reaches the last value tried, so that its true end may lie further."""
    peak: float
    """Where the gain, or for a harm the loss, is largest."""
    peak_gain: Estimate
    """Negative for a harm."""


@dataclass(frozen=True)
class Loss:
    """Where a fitted curve lies under its baseline."""

    ranges: Sequence[tuple[float, float]]
    """Each unbroken range in which the loss passes the tolerated one. There may be none."""
    worst: float
    change: Estimate
    """At the worst value, and negative."""


def estimate(best: float, draws_D: np.ndarray) -> Estimate:
    """The middle 95% of the draws, stretched if need be to hold the best estimate."""
    lower, upper = np.quantile(draws_D, [0.025, 0.975], method="nearest")
    return Estimate(float(best), float(min(lower, best)), float(max(upper, best)))


def gain_window(curves: Posterior, peak_share: float) -> Window:
    """The mean curve's window; the intervals come from the window of every draw that has one."""
    mean_G = curves.gains_DG.mean(axis=0)
    low, high = window_edges(
        curves.grid, np.vstack([mean_G, curves.gains_DG[curves.gains_DG.max(axis=1) > 0]]), peak_share
    )
    return _window(curves, low, high, int(mean_G.argmax()))


def safe_range(curves: Posterior, tolerated_loss: float) -> Window:
    """Give the range from the baseline to the lowest value at which the loss may pass the tolerated one."""
    mean_G = curves.gains_DG.mean(axis=0)
    high = safe_edge(curves.grid, np.vstack([mean_G, curves.gains_DG]), tolerated_loss)
    found = _window(curves, np.full_like(high, curves.grid[0]), high, int(mean_G.argmin()))
    return replace(
        found, high=replace(found.high, best=found.high.min), open_ended=bool(found.high.min == curves.grid[-1])
    )


def loss_of(curves: Posterior, tolerated_loss: float) -> Loss | None:
    """Find where a fitted curve lies under its baseline. Give None if the mean curve never does."""
    grid, mean_G = curves.grid, curves.gains_DG.mean(axis=0)
    if mean_G.min() >= 0:
        return None
    heights_G, worst = mean_G + tolerated_loss, float(grid[mean_G.argmin()])
    before = np.flatnonzero(np.diff(heights_G < 0))
    edges = (grid[before] - np.diff(grid)[before] * heights_G[before] / np.diff(heights_G)[before]).tolist()
    ranges = list(zip(edges[::2], [*edges[1::2], float(grid[-1])], strict=False))
    return Loss(ranges, worst, change_at(curves, worst))


def change_at(curves: Posterior, value: float) -> Estimate:
    """The gain at the point of the grid that is nearest to a value."""
    gains_D = curves.gains_DG[:, np.abs(curves.grid - value).argmin()]
    return estimate(gains_D.mean(), gains_D)


def two_value_window(values: np.ndarray, gain: Estimate, tolerated_loss: float) -> Window:
    """With nothing known between two values, an edge is one of them and its interval spans both."""
    first, last = values.tolist()
    if gain.best > 0:
        return Window(Estimate(last, first, last), Estimate(last, first, last), True, last, gain)
    safe = -gain.min < tolerated_loss
    return Window(Estimate(first, first, first), Estimate(last if safe else first, first, last), safe, last, gain)


def window_edges(grid: np.ndarray, gains_DG: np.ndarray, peak_share: float) -> tuple[np.ndarray, np.ndarray]:
    """For each curve, the ends of the unbroken range around its peak that keeps that share of the peak gain."""
    peak_D = gains_DG.argmax(axis=1)
    above_DG = gains_DG - peak_share * gains_DG.max(axis=1, keepdims=True)
    return first_drop(grid[::-1], above_DG[:, ::-1], len(grid) - 1 - peak_D), first_drop(grid, above_DG, peak_D)


def safe_edge(grid: np.ndarray, gains_DG: np.ndarray, tolerated_loss: float) -> np.ndarray:
    """For each curve, where its loss first passes the tolerated one."""
    return first_drop(grid, gains_DG + tolerated_loss, np.zeros(len(gains_DG), int))


def first_drop(grid: np.ndarray, heights_DG: np.ndarray, start_D: np.ndarray) -> np.ndarray:
    """Where each row first goes under 0 after its start, at which it must not be; the grid's end if it never does."""
    under_DG = (heights_DG < 0) & (np.arange(len(grid)) > start_D[:, None])
    rows = np.flatnonzero(under_DG.any(axis=1))
    after = under_DG[rows].argmax(axis=1)
    before_height, after_height = heights_DG[rows, after - 1], heights_DG[rows, after]
    drops = np.full(len(heights_DG), grid[-1])
    drops[rows] = grid[after - 1] + (grid[after] - grid[after - 1]) * before_height / (before_height - after_height)
    return drops


def _window(curves: Posterior, low: np.ndarray, high: np.ndarray, peak: int) -> Window:
    """`low` and `high` hold the mean curve's edge first, then the draws'."""
    return Window(
        low=estimate(low[0], low[1:]),
        high=estimate(high[0], high[1:]),
        open_ended=bool(high[0] == curves.grid[-1]),
        peak=float(curves.grid[peak]),
        peak_gain=change_at(curves, curves.grid[peak]),
    )
