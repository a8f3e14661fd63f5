"""How many samples of the baseline arm an arm's training set is worth."""

from dataclasses import dataclass

import numpy as np

from study.analysis.fit import Posterior
from study.analysis.shapes import STEPS
from study.analysis.windows import Estimate, estimate, first_drop


@dataclass(frozen=True)
class Worth:
    """The size at which the baseline arm's learning curve reaches the score that an arm has at `size`."""

    size: float
    samples: Estimate
    """Nothing is extrapolated: -inf stands for under the smallest size tried, and inf for over the largest."""
    tried: tuple[float, float]
    """The baseline arm's smallest and largest size."""


def worth_of(arm: Posterior, baseline: Posterior) -> list[Worth]:
    """One for each size that the arm has tried."""
    theirs_DG = np.vstack([baseline.mean_G, baseline.scores_DG])
    # Both posteriors come from one random stream; pairing their draws in order would cancel their errors.
    ours_DG = np.vstack([arm.mean_G, arm.scores_DG[::-1]])
    worths = []
    for size, scores_D in zip(arm.grid[::STEPS].tolist(), ours_DG[:, ::STEPS].T, strict=True):
        sizes = _size_that_reaches(baseline.grid, scores_D[:, None] - theirs_DG)
        worths.append(Worth(size, estimate(sizes[0], sizes[1:]), (float(baseline.grid[0]), float(baseline.grid[-1]))))
    return worths


def _size_that_reaches(grid: np.ndarray, lead_DG: np.ndarray) -> np.ndarray:
    sizes = np.full(len(lead_DG), -np.inf)
    ahead = lead_DG[:, 0] >= 0
    sizes[ahead] = first_drop(grid, lead_DG[ahead], np.zeros(ahead.sum(), int))
    return np.where(lead_DG.min(axis=1) >= 0, np.inf, sizes)
