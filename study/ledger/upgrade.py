"""Designs as earlier releases stored them, read as today's."""

from collections.abc import Callable, Collection, Sequence

from study.axes.kinds import vocabulary_of
from study.axes.words import ARM_RATE
from study.space.cells import Cell, Point


def with_arm_rates(points: Sequence[Point], tried: Callable[[], Collection[Cell]]) -> list[Point]:
    """Give an arm that holds a rate that rate as a key, where its curve lacks it.

    In such a design a launch with another rate displaced the first rate's points. Those that were `tried` come back.
    """
    held = {name: arm.axis for name, arm in vocabulary_of().arms.items() if arm.grows == "holds"}
    lacking = {
        point: point.cell[held[point.curve["arm"]]]
        for point in points
        if point.curve.get("arm") in held and ARM_RATE not in point.curve
    }
    if not lacking:
        return list(points)
    cells, seeds, upgraded = tried(), dict.fromkeys(point.cell["seed"] for point in lacking), []
    mixed = {point.curve for point in lacking} if len(set(lacking.values())) > 1 else ()
    for point in points:
        if point not in lacking:
            upgraded.append(point)
            continue
        curve = Cell(point.curve, **{ARM_RATE: lacking[point]})
        others = (Cell(point.cell, seed=seed) for seed in sorted(seeds) if point.curve in mixed)
        upgraded += [Point(curve, point.axis, cell) for cell in (point.cell, *(c for c in others if c in cells))]
    return list(dict.fromkeys(upgraded))
