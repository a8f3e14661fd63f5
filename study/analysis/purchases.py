"""Ways to spend, what a budget must know of them, and how a study's arms are read as such ways."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from study.analysis.curves import Key
from study.analysis.findings import Curve, CurveSet
from study.analysis.results import Results
from study.axes.words import ARM_RATE, NEW, SIZE, ArmWords

RELABEL = "relabel"
"""The purchase that has suspect labels checked, and adds no rows."""
_FURTHEST, _FURTHEST_ADDED = 2, 5
"""No arm is projected past so many times the largest size that it has tried, or the most rows that it added."""


@dataclass(frozen=True)
class Purchase:
    """One kind of rows to buy."""

    kind: str
    """Its name in budget.csv."""
    words: ArmWords
    rows: np.ndarray
    """Some numbers of rows that could be bought."""
    priced: np.ndarray
    """How many of those have its own price. The others are ordinary rows, which cost 1."""
    most_rows: float
    """The most rows that a gain is projected for."""

    @property
    def tried(self) -> np.ndarray:
        """The numbers of rows whose gain was measured, and not projected."""
        return np.empty(0)

    @property
    def arm(self) -> str:
        """Another name that `--cost` takes for it."""
        return self.kind

    def priced_in(self, rows: np.ndarray) -> np.ndarray:
        """Count the rows at its own price among any number of rows bought."""
        return _line(rows, self.rows, self.priced)

    def spend_on(self, rows: np.ndarray, cost: float) -> np.ndarray:
        """Work out what so many rows cost, where its own price is `cost`."""
        return rows + (cost - 1) * self.priced_in(rows)

    def rows_for(self, spend: np.ndarray, cost: float) -> np.ndarray:
        """Work out how many rows a spend buys."""
        return _line(spend, self.spend_on(self.rows, cost), self.rows)


class Gains(Protocol):
    """Seeded draws of what each purchase gains over one set. Shapes: D draws, G numbers of rows."""

    @property
    def purchases(self) -> Sequence[Purchase]:
        """The first is of ordinary rows. A purchase is known by its place here."""

    keys: Mapping[str, Key]
    """The test set and whatever else tells these gains from others of the study."""
    rows: int
    """The size of that set."""
    score: float
    with_rows: bool
    """Whether the draws cover the choice of test rows as well as the seeds."""

    def draws(self, place: int, rows_G: np.ndarray) -> np.ndarray:
        """Draw the gains that so many rows of one purchase give on average."""

    def outcomes(self, place: int, rows_G: np.ndarray) -> np.ndarray:
        """Draw the gains that a budget's intervals are to hold."""

    def best(self, place: int, rows_G: np.ndarray) -> np.ndarray:
        """Estimate the gains."""


@dataclass(frozen=True)
class ArmPurchase(Purchase):
    """A purchase as an arm tried it. The arrays have an entry for each size that adds rows."""

    curve: Curve
    positions: np.ndarray
    """The places of those sizes among the curve's values."""

    @property
    def tried(self) -> np.ndarray:
        return self.rows

    @property
    def arm(self) -> str:
        return str(self.curve.keys.get("arm", NEW))


@dataclass(frozen=True)
class GrowthExperiment:
    """The arms that grow one starting set, which a budget chooses between."""

    curve_set: CurveSet
    start: float
    """The size of the starting set."""
    purchases: list[ArmPurchase]
    """The first is of ordinary rows."""


def growth_experiment(curve_set: CurveSet, results: Results) -> GrowthExperiment | None:
    """Read a set of curves as ways to spend. None unless a stored study has ordinary rows at two sizes."""
    first, space = curve_set.curves[0], results.record.get("space", {})
    if curve_set.axis != SIZE or first.keys.get("arm", NEW) != NEW or "baseline" not in space:
        return None
    sizes, baseline_size = first.runs.values[_scored(first, results)], space["baseline"][SIZE]
    if len(sizes) < 2:
        return None
    start = baseline_size if baseline_size in sizes[:-1] else float(sizes[0])
    arms = [results.vocabulary.arm(str(curve.keys.get("arm", NEW))) for curve in curve_set.curves]
    purchases = []
    for curve, arm in zip(curve_set.curves, arms, strict=True):
        positions, rate = _scored(curve, results), curve.keys.get(ARM_RATE)
        added = curve.runs.values[positions] - start
        if curve is first:
            rows, priced = added, np.zeros_like(added)
        elif arm.grows == "adds" and start == baseline_size:
            rows, priced = added, added
        elif arm.grows == "holds" and (share := _held_share(curve, arm, results)):
            # At the starting size its own rows replace rows that are paid for already.
            priced = share * (added + start)
            rows = np.where(added < 0, 0, np.maximum(added, priced))
            if rate is None and sum(other.priced_as == arm.priced_as for other in arms) > 1:
                rate = share
        else:
            continue
        kind = NEW if curve is first else arm.priced_as if rate is None else f"{arm.priced_as} at {rate:g}"
        if (kept := rows > 0).any():
            most = min(_FURTHEST * (added[kept][-1] + start) - start, _FURTHEST_ADDED * rows[kept][-1])
            purchases.append(ArmPurchase(kind, arm, rows[kept], priced[kept], most, curve, positions[kept]))
    return GrowthExperiment(curve_set, start, purchases)


def _scored(curve: Curve, results: Results) -> np.ndarray:
    return np.flatnonzero([cell.n for cell in curve.cells[results.objective]])


def _held_share(curve: Curve, arm: ArmWords, results: Results) -> float | None:
    """Find the part of an arm's rows that are of its own kind, for an arm that holds that part at every size."""
    trials = results.trials
    if trials is None or (own := trials[trials["trial"].isin(curve.runs.trial)]).empty:
        return None
    value = float(own[arm.axis].iloc[0])
    if not arm.of_positives:
        return value
    training = [each for each in results.record["datasets"] if each["name"] == "training"]
    return value * training[-1]["positive_share"]


def _line(x: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """Interpolate through 0 and the points, and extend the line through the last two."""
    xs, ys = np.append(0, xs), np.append(0, ys)
    return np.interp(x, xs, ys) + np.maximum(x - xs[-1], 0) * (ys[-1] - ys[-2]) / (xs[-1] - xs[-2])
