"""What each way of spending would gain at equal cost, and the cost at which each breaks even.

Shapes: D draws, G numbers of rows.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from study.analysis.arm_gains import ArmGains
from study.analysis.classes import ByClass
from study.analysis.fit import Fit
from study.analysis.levels import LEVEL
from study.analysis.purchases import GrowthExperiment, Purchase
from study.analysis.results import Results
from study.analysis.windows import Estimate, estimate, first_drop
from study.axes.words import NEW
from study.curation.set_size import ERRORS_TO_FIND
from study.errors import InputError, suggest

_POINTS = 200
_MOST_SEEDS = 200


@dataclass(frozen=True)
class Option:
    """What one purchase would gain at a given spend and price."""

    purchase: Purchase
    cost: float
    rows: int
    peaks: bool
    """Whether those are fewer rows than the spend buys, since more clearly gain less."""
    gain: Estimate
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


@dataclass(frozen=True)
class CloseCall:
    """A lead that is not clear, and what it would take to settle it."""

    gap: Estimate
    target: float
    """The lead worth settling: the one seen, and at least half the tolerated loss."""
    seeds: int | None
    """About how many in all would find it; None if they would not."""
    by_rows: bool
    """Whether the test set alone is too small for it."""
    by_shape: bool
    """Whether the sizes that the spend buys must be tried too."""


@dataclass(frozen=True)
class Budget:
    """What to buy for one spend, by one test set."""

    experiment: GrowthExperiment
    start_score: float
    """The mean score of the starting set."""
    spend: float
    options: Sequence[Option]
    leader: Option
    rival: Option | None
    """The option that the leader is least surely ahead of."""
    best: Option | None
    """The leader, if it clearly gains, and clearly more than each of the others."""
    close_call: CloseCall | None
    with_rows: bool
    """Whether the intervals cover the choice of test rows as well as the seeds."""
    classes: ByClass | None
    """What the leader does for each class, at the size tried that is nearest to its own."""


def budget_of(
    experiment: GrowthExperiment, results: Results, spend: float | None, costs: Mapping[str, float]
) -> Budget:
    """Compare the purchases at one spend, by default the most that needs no projection. The default cost is 1."""
    prices = [costs.get(each.words.priced_as, 1) for each in experiment.purchases]
    if spend is None:
        spend = min(
            each.spend_on(each.rows, price)[-1] for each, price in zip(experiment.purchases, prices, strict=True)
        )
    _check(experiment, spend, prices)
    gains = ArmGains(experiment, results)
    options = [_option(gains, experiment, place, spend, price) for place, price in enumerate(prices)]
    first = max(range(len(options)), key=lambda place: options[place].gain.best)

    def lead_D(other: int, **noise: Any) -> np.ndarray:
        ours, theirs = (gains.draws(place, np.array([options[place].rows]), **noise) for place in (first, other))
        return (ours - theirs)[:, 0]

    others = (other for other in range(len(options)) if other != first)
    gaps = {other: estimate(options[first].gain.best - options[other].gain.best, lead_D(other)) for other in others}
    second, close_call = min(gaps, key=lambda other: gaps[other].min, default=None), None
    if second is not None and (gap := gaps[second]).min <= 0:
        of_shape_D = lead_D(second, seeds=False, rows=None)
        of_seeds = _deviation(lead_D(second, rows=None) - of_shape_D)
        # What two halves of the seeds share of the rows' luck is what no number of seeds would lower.
        halves = [lead_D(second, seeds=False, rows=slice(start, None, 2)) - of_shape_D for start in (0, 1)]
        of_rows, target = math.sqrt(max(np.cov(halves)[0, 1], 0)), max(gap.best, results.tolerated_loss / 2)
        close_call = _close_call(gap, target, gains.seeds, of_seeds, of_rows, _deviation(of_shape_D))
    clear = second is not None and not close_call and options[first].gain.min > 0
    return Budget(
        experiment,
        gains.start_score,
        spend,
        options,
        leader=options[first],
        rival=None if second is None else options[second],
        best=options[first] if clear else None,
        close_call=close_call,
        with_rows=gains.with_rows,
        classes=gains.by_class(first, options[first].rows),
    )


def checked_costs(experiment: GrowthExperiment, costs: Mapping[str, float]) -> dict[str, float]:
    """Match a user's costs to the arms, each of which goes by its own name or its price's, in any letter case."""
    own = {str(each.curve.keys["arm"]): each.words.priced_as for each in experiment.purchases[1:]}
    names, checked = own | {name: name for name in own.values()}, {}
    for given, cost in costs.items():
        if given.casefold() == NEW:
            raise InputError(f"A row of the arm {NEW} costs 1. Give the spend and the other costs in such rows.")
        alike = {names[name] for name in names if name.casefold() == given.casefold()}
        if given not in names and len(alike) != 1:
            remedy = suggest(given, sorted(set(names.values()))) if names else "Leave that cost out."
            raise InputError(f"The experiment has no arm {given!r} to give a cost. {remedy}")
        if not 0 < cost < math.inf:
            raise InputError(f"The cost of {given} is {cost:g}. Give a number above 0, where your own rows cost 1.")
        checked[names.get(given) or alike.pop()] = cost
    return checked


def can_price(experiment: GrowthExperiment, spend: float, costs: Mapping[str, float]) -> bool:
    """Tell whether an experiment has the arms with those costs, and has tried sizes large enough for the spend."""
    names = [each.words.priced_as for each in experiment.purchases]
    return set(costs) <= set(names) and _within(spend, _limits(experiment, [costs.get(name, 1) for name in names]))


def _limits(experiment: GrowthExperiment, prices: Sequence[float]) -> list[float]:
    """Find the largest spend that each purchase is projected for."""
    return [
        each.spend_on(np.array([each.most_rows]), price)[0]
        for each, price in zip(experiment.purchases, prices, strict=True)
    ]


def _within(spend: float, limits: Sequence[float]) -> bool:
    return spend <= min(limits) * (1 + 1e-9)


def _check(experiment: GrowthExperiment, spend: float, prices: Sequence[float]) -> None:
    if not max(prices) <= spend < math.inf:
        raise InputError(f"The spend should buy one row of each kind at least, so give {max(prices):g} or more.")
    if not _within(spend, limits := _limits(experiment, prices)):
        arm = experiment.purchases[int(np.argmin(limits))].curve.keys.get("arm", NEW)
        raise InputError(
            f"A spend of {spend:,g} takes the arm {arm} too far: nothing is projected past twice the largest size "
            f"tried, or five times the rows added. Spend {math.floor(min(limits)):,} at most, or launch larger sizes."
        )


def _option(gains: ArmGains, experiment: GrowthExperiment, place: int, spend: float, cost: float) -> Option:
    purchase = experiment.purchases[place]
    rows, peaks = _rows_to_buy(gains, experiment, place, spend, cost)
    grid = np.unique([*np.linspace(0, purchase.most_rows, _POINTS), *purchase.rows, rows])
    best_G, gains_DG, at = gains.best(place, grid), gains.draws(place, grid), int(np.searchsorted(grid, rows))
    break_even, beyond, least = None, False, _cost_of(purchase, spend, grid[-1:])[0]
    if place:
        new = np.array([_rows_to_buy(gains, experiment, 0, spend, 1)[0]])
        to_beat = np.append(gains.best(0, new), gains.draws(0, new))
        costs = _break_even(purchase, spend, grid, np.vstack([best_G, gains_DG]), to_beat)
        break_even = estimate(costs[0], costs[1:])
        beyond = bool(
            costs[0] < _cost_of(purchase, spend, purchase.rows[-1:])[0] or new[0] > experiment.purchases[0].rows[-1]
        )
    lower_G, upper_G = np.quantile(gains_DG, [0.025, 0.975], axis=0)
    curve = Fit(purchase.spend_on(grid, cost), best_G, lower_G, upper_G)
    gain = estimate(best_G[at], gains_DG[:, at])
    return Option(
        purchase, cost, rows, peaks, gain, bool(rows > purchase.rows[-1]), break_even, beyond, float(least), curve
    )


def _rows_to_buy(
    gains: ArmGains, experiment: GrowthExperiment, place: int, spend: float, cost: float
) -> tuple[int, bool]:
    """Count the rows that the spend buys. Stop at a smaller size that was tried, if that clearly gains more."""
    purchase = experiment.purchases[place]
    rows = math.floor(purchase.rows_for(np.array([spend]), cost)[0] + 1e-6)
    if len(fewer := purchase.rows[purchase.rows < rows]):
        peak = fewer[gains.best(place, fewer).argmax()]
        at_peak_D, further_D = gains.draws(place, np.array([peak, min(rows, purchase.rows[-1])])).T
        if np.quantile([at_peak_D, at_peak_D - further_D], LEVEL / 2 / len(fewer), axis=1).min() > 0:
            return round(peak), True
    return rows, False


def _break_even(
    purchase: Purchase, spend: float, grid: np.ndarray, gains_DG: np.ndarray, to_beat_D: np.ndarray
) -> np.ndarray:
    """Find the cost at which the spend buys the fewest rows that gain as much."""
    short_DG = np.maximum(to_beat_D, 0)[:, None] - gains_DG
    with np.errstate(divide="ignore"):
        costs_D = _cost_of(purchase, spend, first_drop(grid, short_DG, np.zeros(len(short_DG), int)))
    return np.where(short_DG.min(axis=1) < 0, costs_D, 0)


def _cost_of(purchase: Purchase, spend: float, rows: np.ndarray) -> np.ndarray:
    priced = purchase.priced_in(rows)
    return np.divide(spend - rows + priced, priced, out=np.full(len(rows), np.inf), where=priced > 0).clip(0)


def _deviation(draws_D: np.ndarray) -> float:
    """Give the standard deviation of a normal distribution with the same 95% interval."""
    return float(np.ptp(np.quantile(draws_D, [0.025, 0.975])) / 3.92)


def _close_call(gap: Estimate, target: float, made: int, of_seeds: float, of_rows: float, of_shape: float) -> CloseCall:
    room = (target / ERRORS_TO_FIND) ** 2 - of_rows**2
    seeds = max(made + 1, math.ceil(made * of_seeds**2 / room)) if room > 0 else math.inf
    return CloseCall(
        gap, target, int(seeds) if seeds <= _MOST_SEEDS else None, room <= 0, ERRORS_TO_FIND * of_shape > target / 2
    )
