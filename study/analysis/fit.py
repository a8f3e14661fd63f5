"""The curves that could have given a study's scores: draws from a posterior.

A curve is a shape from the family, times an amplitude, plus a smooth departure from the family. Given a shape and the
size of the departure, everything is Gaussian, so shapes are weighed exactly and no chain has to converge.
Shapes of arrays: S shapes, D draws, G points of the grid, V values, K values above the baseline.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import softmax, stdtrit

from study.analysis.bootstrap import RowNoise
from study.analysis.design import Design, single_values
from study.analysis.shapes import STEPS, grid_of, shapes_of

_DRAWS = 1000
# The departure's deviation as a share of the means' range, and the prior weight of each: most curves lie close to
# the family, and the rest must not be forced into it.
_DEPARTURES = np.array([0.05, 0.2, 0.6])
_DEPARTURE_WEIGHTS = np.array([0.85, 0.12, 0.03])


@dataclass(frozen=True)
class Fit:
    """A fitted curve and its pointwise 95% band."""

    grid: np.ndarray
    mean: np.ndarray
    lower: np.ndarray
    upper: np.ndarray


@dataclass(frozen=True)
class Posterior:
    """Equally likely curves."""

    grid: np.ndarray
    gains_DG: np.ndarray
    """Each curve less its value at the baseline."""
    baselines_D: np.ndarray
    level: float
    """The mean of the runs' means, about which the curves' heights are drawn."""
    noise: float
    """The variance of one run."""

    @property
    def mean_G(self) -> np.ndarray:
        """The mean curve. Its height is not taken from the draws, whose t distribution may have no mean."""
        gains_G = self.gains_DG.mean(axis=0)
        return gains_G + self.level - gains_G[::STEPS].mean()

    @property
    def scores_DG(self) -> np.ndarray:
        """The curves on the metric's scale."""
        return self.gains_DG + self.baselines_D[:, None]

    def fit(self) -> Fit:
        """The mean curve and its band."""
        ordered, tail = np.sort(self.scores_DG, axis=0), _DRAWS // 40
        return Fit(self.grid, self.mean_G, ordered[tail].copy(), ordered[-1 - tail].copy())


def fit_curve(
    values: np.ndarray, design: Design, scores_R: np.ndarray, rows: RowNoise | None = None, *, saturating: bool
) -> Posterior:
    """Draw curves that fit the scores. Gains allow for the test rows' noise, if it is given. The draws are seeded."""
    rng = np.random.default_rng(0)
    means_V = design.means_VR @ scores_R
    # The noise is estimated, not known: widen it until normal intervals are as wide as Student's.
    covariance_VV = design.covariance(scores_R) * (stdtrit(design.t_freedom, 0.975) / 1.96) ** 2
    if rows:
        covariance_VV = covariance_VV + rows.covariance_VV * (stdtrit(rows.freedom, 0.975) / 1.96) ** 2
    to_gains = single_values(len(values))
    shapes_SG = shapes_of(tuple(values.tolist()), saturating)
    gains_DG = _draw_gains(shapes_SG, to_gains @ means_V, to_gains @ covariance_VV @ to_gains.T, rng)
    levels_D = means_V.mean() + _level_error(design, scores_R) * rng.standard_t(design.freedom, _DRAWS)
    baselines_D = levels_D - gains_DG[:, ::STEPS].mean(axis=1)
    return Posterior(grid_of(values), gains_DG, baselines_D, means_V.mean(), design.variances(scores_R).mean())


def _level_error(design: Design, scores_R: np.ndarray) -> float:
    """The standard error of the curve's height. Seeds cancel in a gain, but they move the whole curve."""
    about_means = scores_R - design.means_VR @ scores_R @ design.at_VR
    residuals = scores_R @ design.residuals_RR
    seeds = design.at_VR.sum(axis=1).max()
    return float(
        np.sqrt(np.var(about_means - residuals) / (seeds - 1) + np.sum(residuals**2) / design.freedom / len(scores_R))
    )


def _draw_gains(
    shapes_SG: np.ndarray, gains_K: np.ndarray, noise_KK: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    spread = max(np.ptp(np.append(gains_K, 0)), np.sqrt(np.diag(noise_KK).mean()))
    kernel_KK = _departure(len(gains_K))[1][:, STEPS::STEPS]
    shapes_SK, sizes = shapes_SG[:, STEPS::STEPS].astype(float), _DEPARTURES * spread
    totals = [noise_KK + size**2 * kernel_KK for size in sizes]
    evidence, amplitude, error = np.stack([_weigh(shapes_SK, gains_K, total, spread) for total in totals], axis=1)
    weights = softmax(evidence + np.log(_DEPARTURE_WEIGHTS)[:, None])
    picks = np.searchsorted(weights.cumsum(), (np.arange(_DRAWS) + 0.5) / _DRAWS)
    kind, shape = np.unravel_index(rng.permutation(picks), weights.shape)
    curves_DG = rng.normal(amplitude[kind, shape], error[kind, shape])[:, None] * shapes_SG[shape]
    for index, size in enumerate(sizes):
        curves_DG[kind == index] = _depart(curves_DG[kind == index], gains_K, noise_KK, size, rng)
    return curves_DG


def _weigh(shapes_SK: np.ndarray, gains_K: np.ndarray, total_KK: np.ndarray, spread: float) -> np.ndarray:
    """Each shape's log evidence, and the mean and deviation of its amplitude, whose prior is twice the spread."""
    inverse = np.linalg.inv(total_KK)
    weighted_SK = shapes_SK @ inverse
    precision = np.einsum("sk,sk->s", weighted_SK, shapes_SK) + (2 * spread) ** -2
    amplitude = weighted_SK @ gains_K / precision
    misfit = gains_K @ inverse @ gains_K - amplitude**2 * precision
    return np.stack([-(misfit + np.log(precision) + np.linalg.slogdet(total_KK)[1]) / 2, amplitude, precision**-0.5])


def _depart(
    curves_DG: np.ndarray, gains_K: np.ndarray, noise_KK: np.ndarray, size: float, rng: np.random.Generator
) -> np.ndarray:
    """Add a departure drawn from its prior, then correct it by what the curve still misses (Matheron's rule)."""
    paths_DG, kernel_KG = _departure(len(gains_K))
    curves_DG = curves_DG + size * paths_DG[: len(curves_DG)]
    errors_DK = rng.standard_normal((len(curves_DG), len(gains_K))) @ np.linalg.cholesky(noise_KK).T
    pull_KG = np.linalg.solve(noise_KK + size**2 * kernel_KG[:, STEPS::STEPS], size**2 * kernel_KG)
    return curves_DG + (gains_K - curves_DG[:, STEPS::STEPS] - errors_DK) @ pull_KG


@lru_cache(maxsize=8)
def _departure(steps: int) -> tuple[np.ndarray, np.ndarray]:
    """Paths of a Matérn process that forgets in a step or two and starts at 0, and its covariance with the values."""
    place = np.arange(steps * STEPS + 1) / STEPS
    distance = np.sqrt(3) * np.abs(place[:, None] - place)
    kernel = (1 + distance) * np.exp(-distance)
    paths = np.random.default_rng(1).standard_normal((_DRAWS, len(place))) @ np.linalg.cholesky(kernel).T
    return paths - paths[:, :1], (kernel - kernel[:1] - kernel[:, :1] + 1)[STEPS::STEPS]
