"""What to buy for a spend: one kind of rows, a split between two, or nothing. Shapes: D draws, P purchases."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Literal

import numpy as np

from study.analysis.arm_gains import ArmGains, CloseCall
from study.analysis.curves import Key
from study.analysis.options import Option, option_of
from study.analysis.owned_gains import OwnedGains
from study.analysis.purchases import RELABEL, Gains, Purchase
from study.analysis.results import Results
from study.analysis.target import Target, target_of
from study.analysis.whole_file import Choice
from study.analysis.windows import Estimate, estimate
from study.axes.words import NEW
from study.errors import InputError, suggest

WORTH_BUYING = 0.005
"""The least gain, as a share of a perfect score, for which a purchase is advised. A split must add half of it."""
_LIKELY = 0.75
"""The least chance of a gain on average, with which the user's own labels or checks of them are advised."""
_LEAST_PRICE = 1e-9
"""A lower one would be lost in rounding beside a price of 1."""
_FIRST_PARTS = np.linspace(0.1, 0.9, 9)


@dataclass(frozen=True)
class Split:
    """A spend that is divided between two purchases."""

    parts: Mapping[str, int]
    """The rows to buy, by their kind."""
    spent: float
    gain: Estimate
    gains_D: np.ndarray

    @property
    def kind(self) -> str:
        """Its name in budget.csv."""
        return " + ".join(self.parts)

    @property
    def rows(self) -> int:
        """Those of both parts."""
        return sum(self.parts.values())


@dataclass(frozen=True)
class Budget:
    """What to buy for one spend, by one test set."""

    results: Results
    """The study's, with the metric of the gains as their objective."""
    keys: Mapping[str, Key]
    rows: int
    """The size of the set that the gains are over."""
    score: float
    """That set's."""
    owned: bool
    """Whether it is all the rows that the user owns. Otherwise it is the set that a study's arms grew."""
    with_rows: bool
    """Whether the intervals cover the choice of test rows as well as the seeds."""
    spend: float
    options: Sequence[Option]
    split: Split | None
    """The best one between two purchases that are each likely to gain."""
    leader: Option | Split
    rival: Option | None
    """The other option that the leader is least surely ahead of."""
    lead: Estimate | None
    best: Option | Split | None
    """The leader, if it is advised. Among arms that takes a clear gain and a clear lead."""
    close_call: CloseCall | None
    target: Target | None
    free_gains: Mapping[str, Estimate]
    """What each change to the user's file was measured to gain, such as dropping its duplicates."""
    wrong_labels: Estimate | None
    """The share of the user's labels that are wrong, where checking them is an option."""
    free_choice: Choice = field(default_factory=Choice)
    """What to train on without buying anything."""

    @property
    def clear(self) -> bool:
        """Whether the leader clearly gains on average, and clearly more than each other option."""
        return estimate(self.leader.gain.best, self.leader.gains_D).min > 0 and (self.lead is None or self.lead.min > 0)

    @property
    def action(self) -> Literal["buy", "check labels", "stop"]:
        """What is advised."""
        if self.best is None:
            return "stop"
        return "check labels" if self.best.kind == RELABEL else "buy"


def budget_of(
    gains: Gains, results: Results, spend: float | None, costs: Mapping[str, float], target: float | None = None
) -> Budget:
    """Compare the purchases at one spend. The default cost is 1.

    The default spend buys as many rows again as the user owns or, among arms, the most that needs no projection.
    """
    prices = prices_of(gains.purchases, costs)
    if spend is None:
        tried = zip(gains.purchases, prices, strict=True)
        spend = min(
            (each.spend_on(each.tried, price)[-1] for each, price in tried if len(each.tried)), default=gains.rows
        )
    if not min(prices) <= spend < math.inf:
        raise InputError(f"The spend should buy one row at least, so give {min(prices):g} or more.")
    options = [option_of(gains, place, spend, price) for place, price in enumerate(prices)]
    owned, least = gains if isinstance(gains, OwnedGains) else None, WORTH_BUYING * results.full_score
    likely = [place for place, each in enumerate(options) if owned and _is_safe(each)]
    first = max(likely or range(len(options)), key=lambda place: options[place].gain.best)
    leader: Option | Split = options[first]
    split = _best_split(owned, likely, spend, prices) if owned else None
    if split and split.gain.best > leader.gain.best + least / 2:
        leader = split
    leads = {
        place: estimate(leader.gain.best - other.gain.best, leader.gains_D - other.gains_D)
        for place, other in enumerate(options)
        if other is not leader
    }
    second, close_call = min(leads, key=lambda place: leads[place].min, default=None), None
    if isinstance(gains, ArmGains):
        if second is not None and leads[second].min <= 0:
            rows = {place: options[place].rows for place in (first, second)}
            close_call = gains.close_call(leads[second], rows, results.tolerated_loss / 2)
        advised = second is not None and not close_call and leader.gain.min > 0
    else:
        advised = bool(likely) and leader.gain.best >= least
    return Budget(
        results,
        gains.keys,
        gains.rows,
        gains.score,
        owned is not None,
        gains.with_rows,
        spend,
        options,
        split,
        leader,
        rival=None if second is None else options[second],
        lead=None if second is None else leads[second],
        best=leader if advised else None,
        close_call=close_call,
        target=None if target is None else target_of(gains, options, target, results.sign(results.objective)),
        free_gains=owned.free_gains if owned else {},
        wrong_labels=owned.suspects.wrong_labels() if owned and owned.suspects else None,
    )


def _is_safe(option: Option) -> bool:
    """Tell whether a purchase may be advised. Rows from another source can do harm, so they must clearly gain."""
    if option.kind not in (NEW, RELABEL):
        return option.gain.min > 0
    return bool(np.mean(option.gains_D > 0) >= _LIKELY)


def prices_of(purchases: Sequence[Purchase], costs: Mapping[str, float]) -> list[float]:
    """Look up each purchase's price."""
    return [max(costs.get(each.words.priced_as, 1), _LEAST_PRICE) for each in purchases]


def checked_costs(purchases: Sequence[Purchase], costs: Mapping[str, float]) -> dict[str, float]:
    """Match a user's costs to the purchases, which go by their arm's name or their price's, in any letter case."""
    own = {each.arm: each.words.priced_as for each in purchases[1:]}
    names, checked = own | {name: name for name in own.values()}, {}
    for given, cost in costs.items():
        if given.casefold() == NEW:
            raise InputError(f"A row of the arm {NEW} costs 1. Give the spend and the other costs in such rows.")
        alike = {names[name] for name in names if name.casefold() == given.casefold()}
        if given not in names and len(alike) != 1 and given.casefold() != RELABEL:
            remedy = suggest(given, sorted(set(names.values()))) if names else "Leave that cost out."
            raise InputError(f"The study has no arm {given!r} to give a cost. {remedy}")
        if not 0 < cost < math.inf:
            raise InputError(f"The cost of {given} is {cost:g}. Give a number above 0, where your own rows cost 1.")
        checked[names.get(given) or next(iter(alike), RELABEL)] = cost
    return checked


def _best_split(gains: OwnedGains, places: Sequence[int], spend: float, prices: Sequence[float]) -> Split | None:
    """Try tenths of the spend on each of these purchases and the rest on another, as far as they can be projected."""
    candidates = []
    for first, second in permutations(places, 2):
        for part in _FIRST_PARTS:
            rows_P = np.zeros(len(prices), int)
            rows_P[first] = min(part * spend / prices[first] + 1e-6, gains.room(first, rows_P))
            rest = spend - rows_P[first] * prices[first]
            rows_P[second] = min(rest / prices[second] + 1e-6, gains.room(second, rows_P))
            candidates += [rows_P] if np.count_nonzero(rows_P) == 2 else []
    if not candidates:
        return None
    rows_P = candidates[int(gains.joint_draws(np.array(candidates)).mean(axis=0).argmax())]
    parts = {each.kind: int(rows) for each, rows in zip(gains.purchases, rows_P, strict=True) if rows}
    gains_D = gains.joint_draws(rows_P[None])[:, 0]
    gain = estimate(gains_D.mean(), gains.joint_outcomes(rows_P[None])[:, 0])
    return Split(parts, float(rows_P @ prices), gain, gains_D)
