"""The plan of an adaptive study: which curves it steers, and the values that each may try."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from study.analysis.stages import candidates_between
from study.engine.plans.composing import ComposingPlan
from study.errors import InputError
from study.space.cells import Cell, Point
from study.space.schema import Space
from study.tasks.base import Folders


@dataclass(frozen=True)
class CurveRange:
    """A curve along a rate or a share."""

    baseline: Point
    candidates: np.ndarray

    def at(self, value: float, seed: int) -> Point:
        """Its point at a value."""
        first = self.baseline
        return Point(first.curve, first.axis, Cell(first.cell, **{first.axis: float(value), "seed": seed}))


class AdaptivePlan(ComposingPlan):
    """The plan of an adaptive study. It starts with the points of the curves that it does not steer, such as sizes."""

    def __init__(self, name: str, space: Space, folders: Folders, experiments: Sequence[str] = ()) -> None:
        super().__init__(f"{name}-adaptive", space, folders, experiments)
        self.shares = self.axes.shares()
        """The axes along which it steers."""
        listed: dict[tuple[Cell, str], list[Point]] = {}
        for point in self.points:
            if point.axis in self.shares and point.cell["seed"] == space.seeds[0]:
                listed.setdefault((point.curve, point.axis), []).append(point)
        self.steered = [each for points in listed.values() if len((each := self._curve_range(points)).candidates)]
        if len(self.steered) < max(1, len(listed)):
            raise InputError(
                "mode: adaptive steers curves along a rate or a share, from the lowest value that an experiment lists "
                "to the highest. Give it such an experiment, with two values or more in each, or use mode: grid."
            )
        self.points = [point for point in self.points if point.axis not in self.shares]

    def reachable(self, curve: CurveRange, value: float, seed: int) -> float | None:
        """The value or, if the pool cannot give it under this seed, the next lower one that it can."""
        lower = (each for each in curve.candidates[::-1].tolist() if each <= value)
        return next((each for each in lower if self.can_compose(curve.at(each, seed).cell)), None)

    def _curve_range(self, points: Sequence[Point]) -> CurveRange:
        """Give the values that a curve may take. Where several round to the same training set, a listed one is kept."""
        listed = [point.cell[point.axis] for point in points]
        curve, distinct = CurveRange(points[0], np.empty(0)), dict[object, float]()
        for value in [*listed, *(candidates_between(listed[0], listed[-1]).tolist() if len(listed) > 1 else ())]:
            distinct.setdefault(self.composer.in_whole_rows(curve.at(value, 0).cell, points[0].axis), value)
        return CurveRange(points[0], np.array(sorted(distinct.values())[1:]))
