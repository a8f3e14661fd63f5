"""The gain from buying more rows, between the sizes tried and past them.

Shapes: D draws, K sizes tried, H half-way points, G numbers of rows asked about.
"""

import numpy as np
from scipy.special import softmax

DRAWS = 1000
_SHAPES = 24
_MISFIT, _DRIFT = 0.1, 0.4
"""How far a curve strays from its shape: within the sizes tried as a share of its gain, and past them of its rise."""


class GainCurves:
    """Curves of gain against rows bought, one for each draw. A shape is drawn by how well it fits the mean gains."""

    def __init__(
        self, start: float, rows_K: np.ndarray, means_K: np.ndarray, errors_K: np.ndarray, rng: np.random.Generator
    ) -> None:
        # The rows that give half of all there is to gain. For a power law they are about the starting size.
        halves_H = np.geomspace(rows_K[-1] / 10, max(10 * rows_K[-1], 10 * start), _SHAPES)
        weights_K = 1 / (errors_K**2 + (_MISFIT * np.abs(means_K).max()) ** 2 + 1e-18)
        shapes_HK = rows_K / (rows_K + halves_H[:, None])
        fitting_HK = shapes_HK * weights_K / (shapes_HK**2 @ weights_K)[:, None]
        misfit_H = np.square(means_K - shapes_HK * (fitting_HK @ means_K)[:, None]) @ weights_K
        # Each shape comes twice, with opposite drifts, so that those cancel in the mean.
        chosen_D = np.repeat(rng.choice(len(halves_H), DRAWS // 2, p=softmax(-misfit_H / 2)), 2)
        drift_D = _DRIFT * np.outer(rng.standard_normal(DRAWS // 2), [1, -1]).ravel()
        self._knots, self._half_D = np.append(0, rows_K), halves_H[chosen_D]
        self._fitting_DK, self._drift_D = fitting_HK[chosen_D], 1 + drift_D
        peak = means_K.argmax()
        self._has_turned = means_K[peak] > 0 and means_K[peak] - means_K[-1] > 2 * errors_K[-1]

    def at(self, rows_G: np.ndarray, gains_DK: np.ndarray) -> np.ndarray:
        """Give each draw's gain at these numbers of rows.

        A draw passes through its own gains, and past the last it follows its shape. If an arm first helps and then
        clearly hurts, no shape fits, so we extend the line through its last two sizes.
        """
        rise_D, gains_DK = (self._fitting_DK * gains_DK).sum(axis=1), np.pad(gains_DK, ((0, 0), (1, 0)))
        shape_DK, shape_DG = (rows / (rows + self._half_D[:, None]) for rows in (self._knots, rows_G))
        slopes_DK = np.diff(gains_DK) / np.diff(shape_DK)
        slopes_DK = np.column_stack([slopes_DK, self._drift_D * (slopes_DK[:, -1] if self._has_turned else rise_D)])
        last_G = np.searchsorted(self._knots, rows_G, side="right") - 1
        return gains_DK[:, last_G] + slopes_DK[:, last_G] * (shape_DG - shape_DK[:, last_G])
