"""Designs as earlier releases stored them, read as today's."""

from collections.abc import Callable, Collection, Sequence

from study.axes.words import ARM_RATE
from study.space.cells import Cell, Point


def with_arm_rates(points: Sequence[Point], tried: Callable[[], Collection[Cell]]) -> list[Point]:
    """Give the `adversarial` arm its rate where its curve lacks it.

    In such a design a launch with another rate displaced the first rate's points. Those that were `tried` come back.
    """
    lacking = {point for point in points if point.curve.get("arm") == "adversarial" and ARM_RATE not in point.curve}
    if not lacking:
        return list(points)
    cells, seeds, upgraded = tried(), dict.fromkeys(point.cell["seed"] for point in lacking), []
    mixed = {point.curve for point in lacking} if len({point.cell["adversarial_rate"] for point in lacking}) > 1 else ()
    for point in points:
        if point not in lacking:
            upgraded.append(point)
            continue
        curve = Cell(point.curve, **{ARM_RATE: point.cell["adversarial_rate"]})
        others = (Cell(point.cell, seed=seed) for seed in sorted(seeds) if point.curve in mixed)
        upgraded += [Point(curve, point.axis, cell) for cell in (point.cell, *(c for c in others if c in cells))]
    return list(dict.fromkeys(upgraded))
