"""A study's arms as ways of spending: the rows that each adds to one starting set, and how many are edits."""

from dataclasses import dataclass

import numpy as np

from study.analysis.curves import SIZE_AXIS
from study.analysis.findings import Curve, CurveSet
from study.analysis.results import Results
from study.axes.near_pairs.arms import GROWING
from study.axes.words import ARM_RATE, NEW

_FURTHEST, _FURTHEST_ADDED = 2, 5
"""No set is projected past so many times the largest size that its arm has tried, or the most rows that it added."""


@dataclass(frozen=True)
class Purchase:
    """One arm. The arrays have an entry for each of its sizes that adds rows to the starting set."""

    kind: str
    curve: Curve
    positions: np.ndarray
    """Among the curve's values."""
    rows: np.ndarray
    """How many rows would be bought."""
    edits: np.ndarray
    """How many of those are edits."""
    priced_as: str
    most_rows: float

    def edits_in(self, rows: np.ndarray) -> np.ndarray:
        """Of any number of rows bought."""
        return _line(rows, self.rows, self.edits)

    def spend_on(self, rows: np.ndarray, cost: float) -> np.ndarray:
        """With a new example costing 1, and an edit `cost`."""
        return rows + (cost - 1) * self.edits_in(rows)

    def rows_for(self, spend: np.ndarray, cost: float) -> np.ndarray:
        """The inverse of `spend_on`."""
        return _line(spend, self.spend_on(self.rows, cost), self.rows)


@dataclass(frozen=True)
class Offer:
    """What a curve set can say about spending."""

    curve_set: CurveSet
    start: float
    """The size of the set that is added to."""
    purchases: list[Purchase]
    """New examples first."""


def offer_of(curve_set: CurveSet, results: Results) -> Offer | None:
    """None unless a stored study has random samples at two sizes."""
    first, space = curve_set.curves[0], results.record.get("space", {})
    if curve_set.axis != SIZE_AXIS or first.keys.get("arm", NEW) != NEW or "baseline" not in space:
        return None
    sizes, own = first.runs.values[_scored(first, results)], space["baseline"]["train_size"]
    if len(sizes) < 2:
        return None
    start = own if own in sizes[:-1] else float(sizes[0])
    arms = {curve.keys.get("arm") for curve in curve_set.curves}
    purchases = []
    for curve in curve_set.curves:
        positions, arm = _scored(curve, results), str(curve.keys.get("arm", NEW))
        added = curve.runs.values[positions] - start
        if curve is first or (arm in GROWING and start == own):
            kind = priced_as = GROWING.get(arm, NEW)
            rows, edits = added, added * (curve is not first)
        elif arm == "adversarial" and (share := _share(curve, results)):
            # At the starting size its edits replace rows that are paid for already.
            edits, priced_as = share * (added + start), arm
            rows = np.where(added < 0, 0, np.maximum(added, edits))
            alone = "adversarial-only" not in arms and ARM_RATE not in curve.keys
            kind = arm if alone else f"{arm} at {curve.keys.get(ARM_RATE, share):g}"
        else:
            continue
        if (kept := rows > 0).any():
            most = min(_FURTHEST * (added[kept][-1] + start) - start, _FURTHEST_ADDED * rows[kept][-1])
            purchases.append(Purchase(kind, curve, positions[kept], rows[kept], edits[kept], priced_as, most))
    return Offer(curve_set, start, purchases)


def _scored(curve: Curve, results: Results) -> np.ndarray:
    return np.flatnonzero([cell.n for cell in curve.cells[results.objective]])


def _share(curve: Curve, results: Results) -> float | None:
    """The part of the `adversarial` arm's rows that are edits. A rate counts them against the positives alone."""
    trials = results.trials
    if trials is None or (own := trials[trials["trial"].isin(curve.runs.trial)]).empty:
        return None
    if results.classes:
        return float(own["adversarial_share"].iloc[0])
    training = [each for each in results.record["datasets"] if each["name"] == "training"]
    return float(own["adversarial_rate"].iloc[0]) * training[-1]["positive_share"]


def _line(x: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """Through 0 and the points, and on past the last as between the last two."""
    xs, ys = np.append(0, xs), np.append(0, ys)
    return np.interp(x, xs, ys) + np.maximum(x - xs[-1], 0) * (ys[-1] - ys[-2]) / (xs[-1] - xs[-2])
