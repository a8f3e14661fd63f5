"""Each purchase's gain over all the rows that the user owns, read from a surface through the study's cells.

Shapes: D draws, V cells, S sources of rows (own rows first), P purchases (the sources, then any checking of labels),
G purchases asked about.
"""

from collections.abc import Callable, Mapping

import numpy as np
from scipy.special import expit, logit

from study.analysis.curves import Key
from study.analysis.growth import DRAWS
from study.analysis.owned_cells import OwnedCells
from study.analysis.purchases import RELABEL, Purchase
from study.analysis.results import Results
from study.analysis.surface import Surface
from study.analysis.suspect_gains import SuspectGains
from study.analysis.windows import estimate
from study.axes.words import NEW, ArmWords

FURTHEST = 4
"""No set is projected past so many times the rows that the user owns, unless a source was tried that far."""
FURTHEST_OF_A_KIND = 10
"""Nor is another source projected past so many times the most rows of it that a cell had."""
_LUCK = 0.07
"""How far one purchase strays from the surface in logits, if it makes up the whole of a set of 500 rows."""
_LUCK_ROWS, _LUCK_POWER = 500, 0.25
_LUCK_GROWTH = 0.15
"""The power of the part of the set that is new. Even a few rows move a model and its tuned rule."""
_NEAREST_BOUND = 0.005
_CHECKING = ArmWords("has the most suspect labels checked", "checks of suspect labels", priced_as=RELABEL)

Link = Callable[[np.ndarray], np.ndarray]


class OwnedGains:
    """Draws of the gain from any mix of purchases, which are seeded."""

    def __init__(self, cells: OwnedCells, results: Results) -> None:
        self.keys: Mapping[str, Key] = cells.keys
        cells.check()
        self.rows, self.with_rows, sign = results.owned_rows, cells.with_rows, results.sign(results.objective)
        self._owned_S, self._full, rng = cells.owned_S, results.full_score, np.random.default_rng(0)
        to_logits, self._from_logits = _links(cells.means_V, results)
        means_DV = cells.means_V + cells.noise(rng)
        self._surface = Surface(cells.rows_VS / self.rows, to_logits(cells.means_V), np.cov(to_logits(means_DV).T), rng)
        self._before_D = self._surface.at(self._owned_S[None] / self.rows)
        # The link back keeps the sign of gains, so a loss is counted down from where the cells lie.
        off_V = self._from_logits(self._before_D).mean() - self._from_logits(to_logits(cells.means_V))
        projected = np.median(cells.means_V + sign * off_V)
        as_it_is = cells.whole.get("")
        self.score = float(projected if as_it_is is None else cells.means_V[as_it_is])
        self._headroom = self._full - self.score if sign > 0 else self.score
        signed_DV = sign * np.vstack([cells.means_V, means_DV])
        changes = {} if as_it_is is None else {change: cell for change, cell in cells.whole.items() if change}
        gains = {change: signed_DV[:, cell] - signed_DV[:, as_it_is] for change, cell in changes.items()}
        self.free_gains = {change: estimate(gains_D[0], gains_D[1:]) for change, gains_D in gains.items()}
        self._most, tried_S, one = (FURTHEST - 1) * self.rows, cells.rows_VS.max(axis=0), np.ones(1)
        most_S = np.append(self._most, np.minimum(self._most, np.ceil(FURTHEST_OF_A_KIND * tried_S[1:])))
        most_S = np.maximum(most_S, np.floor(tried_S - self._owned_S))
        self.purchases = [
            Purchase(words.priced_as or NEW, words, one, one * bool(place), float(most_S[place]))
            for place, words in enumerate(cells.sources)
        ]
        self.suspects = None
        if results.doubts and results.info(results.objective).percent:
            self.suspects = SuspectGains(results.doubts, self.rows, rng)
            self.purchases.append(Purchase(RELABEL, _CHECKING, one, one, self.rows))
        self._luck_DP = rng.standard_normal((DRAWS, len(self.purchases)))
        self._luck_DP *= _LUCK * (self.rows / _LUCK_ROWS) ** -_LUCK_POWER

    def draws(self, place: int, rows_G: np.ndarray) -> np.ndarray:
        """Draw the gains that so many rows of one purchase give on average."""
        return self.joint_draws(np.outer(rows_G, np.eye(len(self.purchases))[place]))

    def outcomes(self, place: int, rows_G: np.ndarray) -> np.ndarray:
        """Draw the gains from buying them once."""
        return self.joint_outcomes(np.outer(rows_G, np.eye(len(self.purchases))[place]))

    def best(self, place: int, rows_G: np.ndarray) -> np.ndarray:
        """Estimate the gains."""
        return self.draws(place, rows_G).mean(axis=0)

    def joint_draws(self, rows_GP: np.ndarray) -> np.ndarray:
        """Draw the gains that so many rows of each kind give together, on average."""
        return self._gains(rows_GP, 0)

    def joint_outcomes(self, rows_GP: np.ndarray) -> np.ndarray:
        """Draw the gains from buying them once, with the luck of which rows they are."""
        sources = len(self._owned_S)
        new_GS = rows_GP[:, :sources] / (self.rows + rows_GP[:, :sources].sum(axis=1, keepdims=True))
        luck_DG = self._luck_DP[:, :sources] @ new_GS.T**_LUCK_GROWTH
        if not self.suspects:
            return self._gains(rows_GP, luck_DG)
        changed_DG = np.outer(self.suspects.wrong_D, self.suspects.found(rows_GP[:, -1]))
        luck_DG += self._luck_DP[:, -1:] * changed_DG**_LUCK_GROWTH
        unseen_DG = self._full * self.suspects.unseen_at(rows_GP[:, -1])
        return np.minimum(self._gains(rows_GP, luck_DG) + unseen_DG, self._headroom)

    def room(self, place: int, bought_P: np.ndarray) -> float:
        """Count the rows of a purchase that can still be projected, beside those bought."""
        sources, most = len(self._owned_S), self.purchases[place].most_rows
        return most if place >= sources else np.clip(max(most, self._most) - bought_P[:sources].sum(), 0, most)

    def _gains(self, rows_GP: np.ndarray, luck_DG: np.ndarray | float) -> np.ndarray:
        after_DG = self._surface.at((self._owned_S + rows_GP[:, : len(self._owned_S)]) / self.rows) + luck_DG
        gains_DG = self._from_logits(after_DG) - self._from_logits(self._before_D)
        if not self.suspects:
            return gains_DG
        return np.minimum(gains_DG + self._full * self.suspects.at(rows_GP[:, -1]), self._headroom)


def _links(means_V: np.ndarray, results: Results) -> tuple[Link, Link]:
    """Give functions from scores to logits, where higher is better, and back to scores with that sign.

    A metric with no upper bound has no logit. Its range among the cells then counts as a usual one.
    """
    sign, full = results.sign(results.objective), results.full_score
    if results.info(results.objective).percent and means_V.min() >= 0:
        return (
            lambda scores: sign * logit(np.clip(scores / full, _NEAREST_BOUND, 1 - _NEAREST_BOUND)),
            lambda logits: full * expit(logits),
        )
    unit = np.ptp(means_V) or 1
    return lambda scores: sign * scores / unit, lambda logits: logits * unit
