"""What one purchase would gain, and the price at which it breaks even. Shapes: D draws, G numbers of rows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from study.analysis.fit import Fit
from study.analysis.levels import LEVEL
from study.analysis.purchases import Gains, Purchase
from study.analysis.windows import Estimate, estimate, first_drop

_POINTS, _SMOOTH_POINTS = 200, 40
_STOPS = 8
"""How many smaller purchases are considered, where no size was tried."""


@dataclass(frozen=True)
class Option:
    """What one purchase would gain at a given spend and price."""

    purchase: Purchase
    cost: float
    rows: int
    peaks: bool
    """Whether those are fewer rows than the spend buys, since more clearly gain less."""
    capped: bool
    """Whether they are fewer because no more can be projected."""
    gain: Estimate
    gains_D: np.ndarray
    """Draws of the gain that such rows give on average."""
    projected: bool
    """Whether that is more rows than were tried."""
    break_even: Estimate | None
    """The cost under which its rows gain more than ordinary rows do for this spend; None for ordinary rows. It is inf
    where only its rows gain, and 0 where no number of them that can be projected gains as much."""
    break_even_projected: bool
    """Whether that cost rests on more rows than were tried, of either kind."""
    least_cost: float
    """The lowest break-even cost that can be told from 0."""
    curve: Fit
    """The gain against the spend."""

    @property
    def kind(self) -> str:
        """Its name in budget.csv."""
        return self.purchase.kind

    @property
    def parts(self) -> Mapping[str, int]:
        """The rows to buy, by their kind."""
        return {self.kind: self.rows}

    @property
    def spent(self) -> float:
        """What its rows cost."""
        return float(self.purchase.spend_on(np.array([self.rows]), self.cost)[0])


def option_of(gains: Gains, place: int, spend: float, cost: float) -> Option:
    """Price one purchase."""
    purchase = gains.purchases[place]
    rows, peaks = _rows_to_buy(gains, place, spend, cost)
    grid = np.unique([*rows_within_reach(purchase), rows])
    best_G, gains_DG, at = gains.best(place, grid), gains.draws(place, grid), int(np.searchsorted(grid, rows))
    outcomes_DG = gains.outcomes(place, grid)
    break_even, beyond, most_tried = None, False, purchase.tried.max(initial=0, keepdims=True)
    if place:
        new = np.array([_rows_to_buy(gains, 0, spend, 1)[0]])
        to_beat = np.append(gains.best(0, new), gains.draws(0, new))
        # Ordinary rows that cannot be projected take no part of the spend.
        compared = min(spend, gains.purchases[0].most_rows)
        costs = _break_even(purchase, compared, grid, np.vstack([best_G, gains_DG]), to_beat)
        break_even = estimate(costs[0], costs[1:])
        beyond = costs[0] < _cost_of(purchase, compared, most_tried)[0] or new[0] > gains.purchases[0].tried.max(
            initial=0
        )
    return Option(
        purchase,
        cost,
        rows,
        peaks,
        capped=not peaks and rows < _affordable(purchase, spend, cost),
        gain=estimate(best_G[at], outcomes_DG[:, at]),
        gains_D=gains_DG[:, at],
        projected=bool(rows > most_tried[0]),
        break_even=break_even,
        break_even_projected=bool(beyond),
        least_cost=float(_cost_of(purchase, min(spend, gains.purchases[0].most_rows), grid[-1:])[0]),
        curve=Fit(purchase.spend_on(grid, cost), best_G, *np.quantile(outcomes_DG, [0.025, 0.975], axis=0)),
    )


def rows_within_reach(purchase: Purchase) -> np.ndarray:
    """List numbers of rows from none to the most that can be projected."""
    if not len(purchase.tried):  # A surface is smooth, and bends most at the start.
        return purchase.most_rows * np.linspace(0, 1, _SMOOTH_POINTS) ** 2
    return np.unique([*np.linspace(0, purchase.most_rows, _POINTS), *purchase.tried])


def _affordable(purchase: Purchase, spend: float, cost: float) -> int:
    return math.floor(min(purchase.rows_for(np.array([spend]), cost)[0], 1e15) + 1e-6)


def _rows_to_buy(gains: Gains, place: int, spend: float, cost: float) -> tuple[int, bool]:
    """Count the rows that the spend buys, as far as they can be projected. Stop earlier if that clearly gains more."""
    purchase = gains.purchases[place]
    rows = min(_affordable(purchase, spend, cost), math.floor(purchase.most_rows + 1e-6))
    stops = purchase.tried if len(purchase.tried) else np.ceil(np.linspace(0, rows, _STOPS + 1)[1:])
    if len(fewer := stops[stops < rows]):
        peak = fewer[gains.best(place, fewer).argmax()]
        at_peak_D, further_D = gains.draws(place, np.array([peak, min(rows, stops[-1])])).T
        if np.quantile([at_peak_D, at_peak_D - further_D], LEVEL / 2 / len(fewer), axis=1).min() > 0:
            return round(peak), True
    return rows, False


def _break_even(
    purchase: Purchase, spend: float, grid: np.ndarray, gains_DG: np.ndarray, to_beat_D: np.ndarray
) -> np.ndarray:
    """Find the cost at which the spend buys the fewest rows that gain as much."""
    return _cost_of(purchase, spend, rows_that_gain(grid, gains_DG, to_beat_D))


def rows_that_gain(grid: np.ndarray, gains_DG: np.ndarray, wanted_D: np.ndarray) -> np.ndarray:
    """Find the fewest rows at which each draw gains so much. It is inf for a draw that never does."""
    short_DG = np.maximum(wanted_D, 0)[:, None] - gains_DG
    return np.where(short_DG.min(axis=1) < 0, first_drop(grid, short_DG, np.zeros(len(short_DG), int)), np.inf)


def _cost_of(purchase: Purchase, spend: float, rows: np.ndarray) -> np.ndarray:
    finite = np.where(np.isinf(rows), 0, rows)
    priced = purchase.priced_in(finite)
    costs = np.divide(spend - finite + priced, priced, out=np.full(len(rows), np.inf), where=priced > 0)
    return np.where(np.isinf(rows), 0, costs.clip(0))
