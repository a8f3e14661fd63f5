"""The score as a function of the rows of each source, fitted to a study's cells and projected past them.

On the logit scale the score follows a power law in the rows, where a row of another source counts as more or less than
one own row. Each such source also has a penalty, which grows with its share and may fade as the set grows.

Shapes: V cells, S sources (own rows first), G sets asked about, D draws, L linear coefficients.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from study.analysis.growth import DRAWS

_CANDIDATES = 4000
_POWERS = (0.0, 0.5)
"""The range of the power. At 0 every doubling gains as much as the last, and at 0.5 it gains 70% as much."""
_SLOPE, _SLOPE_SPREAD = 0.25, 0.15
"""The usual rise in logits for each factor of e in the rows."""
_WORTH, _WORTH_SPREAD = 0.5, 0.8
"""What a row of another source is usually worth in own rows, and the deviation of its logarithm."""
_PENALTY_SPREADS = (0.1, 0.25)
"""In logits, of the penalty's terms in the share and in its square."""
_MOST_FADING = 0.4
_MISFIT = 0.04
"""How far a cell strays from the surface in logits, at the size of the user's set. Smaller sets stray further."""


@dataclass(frozen=True)
class _Shapes:
    """The parameters that do not enter linearly. Rows are counted as multiples of the user's set."""

    power_D: np.ndarray
    worth_DS: np.ndarray
    fading_DS: np.ndarray

    def terms(self, rows_GS: np.ndarray) -> np.ndarray:
        """Give what the linear coefficients multiply: the level, the slope, and each other source's two penalties."""
        size_G, power = rows_GS.sum(axis=1), self.power_D[:, None]
        growth_DG = (1 - (self.worth_DS @ rows_GS.T) ** -power) / power
        terms = [np.ones_like(growth_DG), growth_DG]
        for share_G, fading_D in zip(rows_GS.T[1:] / size_G, self.fading_DS.T[1:], strict=True):
            faded_DG = size_G ** -fading_D[:, None]
            terms += [-share_G * faded_DG, -(share_G**2) * faded_DG]
        return np.stack(terms, axis=-1)


class Surface:
    """Draws of the surface, weighted by how well each fits the cells.

    Args:
        rows_VS: Each cell's rows of each source, as multiples of the user's set.
        logits_V: Each cell's mean score.
        covariance_VV: Of those means, over the seeds and the test rows.
        rng: Draws the surfaces.
    """

    def __init__(
        self, rows_VS: np.ndarray, logits_V: np.ndarray, covariance_VV: np.ndarray, rng: np.random.Generator
    ) -> None:
        others = rows_VS.shape[1] - 1
        worth_DS = _WORTH * np.exp(rng.normal(0, _WORTH_SPREAD, (_CANDIDATES, 1 + others)))
        worth_DS[:, 0] = 1
        shapes = _Shapes(rng.uniform(*_POWERS, _CANDIDATES), worth_DS, rng.uniform(0, _MOST_FADING, worth_DS.shape))
        usual_L = np.array([logits_V.mean(), _SLOPE, *[0] * 2 * others])
        spread_L = np.array([10, _SLOPE_SPREAD, *_PENALTY_SPREADS * others])

        noise_VV = covariance_VV + np.diag(_MISFIT**2 / np.minimum(rows_VS.sum(axis=1), 1))
        whitening_VV, terms_DVL = np.linalg.inv(np.linalg.cholesky(noise_VV)), shapes.terms(rows_VS)
        off_DV, terms_DVL = (logits_V - terms_DVL @ usual_L) @ whitening_VV.T, whitening_VV @ (terms_DVL * spread_L)
        # Given its shape, a surface is a Bayesian linear regression, whose evidence weighs that shape.
        root_DLL = np.linalg.cholesky(terms_DVL.transpose(0, 2, 1) @ terms_DVL + np.eye(len(usual_L)))
        fitted_DL = np.linalg.solve(root_DLL, np.einsum("dvl,dv->dl", terms_DVL, off_DV)[..., None])[..., 0]
        evidence_D = (np.square(fitted_DL).sum(axis=1) - np.square(off_DV).sum(axis=1)) / 2
        evidence_D -= np.log(np.einsum("dll->dl", root_DLL)).sum(axis=1)

        chosen_D = rng.choice(_CANDIDATES, DRAWS, p=softmax(evidence_D))
        drawn_DL = fitted_DL[chosen_D] + rng.standard_normal((DRAWS, len(usual_L)))
        standard_DL = np.linalg.solve(root_DLL[chosen_D].transpose(0, 2, 1), drawn_DL[..., None])[..., 0]
        self._coefficients_DL = usual_L + spread_L * standard_DL
        # More rows of the user's own do no harm, on average.
        self._coefficients_DL[:, 1] = np.maximum(self._coefficients_DL[:, 1], 0)
        self._shapes = _Shapes(*(part[chosen_D] for part in vars(shapes).values()))

    def at(self, rows_GS: np.ndarray) -> np.ndarray:
        """Give each draw's score in logits, for sets of these rows."""
        return np.einsum("dgl,dl->dg", self._shapes.terms(rows_GS), self._coefficients_DL)
