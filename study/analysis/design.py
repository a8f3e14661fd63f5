"""The linear model under the verdict and the fit: a mean for each value of the axis, and an offset for each seed."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

# Each value's noise is its own but for this share of the pooled noise, so that three tied scores never look certain.
_POOLED_SHARE = 0.25
# With uneven runs the pooled noise counts instead as so many runs at each value.
_POOLED_FREEDOM = 4


@dataclass(frozen=True, eq=False)
class Design:
    """Which runs have a score, as matrices that act on those scores. Shapes: V values, R runs."""

    at_VR: np.ndarray
    """1 where a run was made at a value."""
    means_VR: np.ndarray
    """Gives each value's mean, adjusted for the seeds that it lacks."""
    residuals_RR: np.ndarray
    freedom: int
    uneven: bool = False
    """Whether values have as many runs as an adaptive study gave them, often one or two."""

    @property
    def freedom_V(self) -> np.ndarray:
        """Each value's part of `freedom`."""
        return self.at_VR @ np.diag(self.residuals_RR)

    @property
    def t_freedom(self) -> float:
        """Give the degrees of freedom of a difference of two means.

        Each has mostly its own noise, so others add little.
        """
        values, runs = self.at_VR.shape
        return min(self.freedom, max(1, self.freedom / 2 if self.uneven else 2 * (runs / values - 1)))

    def variances(self, scores_R: np.ndarray) -> np.ndarray:
        """The variance of one run at each value. Leading dimensions are separate studies."""
        squares_V = np.square(scores_R @ self.residuals_RR) @ self.at_VR.T
        freedom_V, pooled = self.freedom_V, squares_V.sum(axis=-1, keepdims=True) / self.freedom
        if self.uneven:
            return (squares_V + _POOLED_FREEDOM * pooled) / (freedom_V + _POOLED_FREEDOM)
        own_V = np.where(freedom_V > 1e-6, squares_V / np.maximum(freedom_V, 1e-6), pooled)
        return (1 - _POOLED_SHARE) * own_V + _POOLED_SHARE * pooled

    def covariance(self, scores_R: np.ndarray) -> np.ndarray:
        """Estimate the covariance of the values' means, given the seeds."""
        return (self.means_VR * (self.variances(scores_R) @ self.at_VR)) @ self.means_VR.T


def design_of(position_R: np.ndarray, seed_R: np.ndarray, uneven: bool = False) -> Design:
    """Seeds are blocks where they link every value and leave something to judge the noise by."""
    positions, seeds = (tuple(np.unique(labels, return_inverse=True)[1].tolist()) for labels in (position_R, seed_R))
    return _design(positions, seeds, uneven)


@lru_cache(maxsize=64)
def _design(positions: tuple[int, ...], seeds: tuple[int, ...], uneven: bool) -> Design:
    at_RV, seed_RS = np.eye(max(positions) + 1)[list(positions)], np.eye(max(seeds) + 1)[list(seeds)]
    model = np.hstack([at_RV, seed_RS[:, 1:] - seed_RS[:, :1]])
    if model.shape[1] >= len(positions) or np.linalg.matrix_rank(model) < model.shape[1]:
        model = at_RV
    solver = np.linalg.pinv(model)
    residuals = np.eye(len(positions)) - model @ solver
    return Design(at_RV.T, solver[: at_RV.shape[1]], residuals, len(positions) - model.shape[1], uneven)


def single_values(values: int) -> np.ndarray:
    """The weights that give each value's mean less the baseline's."""
    return np.eye(values)[1:] - np.eye(values)[0]
