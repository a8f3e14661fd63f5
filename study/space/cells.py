"""From experiments to cells, and to the curves that those cells lie on."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, TypeVar

from study.axes.axis_set import AxisSet
from study.axes.kinds import goes_without_saying
from study.axes.words import ARM_RATE, SIZE
from study.errors import InputError, suggest
from study.space.schema import Experiment, Space

MAX_CELLS = 100_000
CONTENT = "rows_hash"
"""In a cell of a user's whole file, a hash of its rows. A study's fingerprint covers only those that can be drawn."""
T = TypeVar("T")


class Cell(dict[str, Any]):
    """One value of every axis, the seed included. It is hashable, so it must not be changed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __str__(self) -> str:
        shown = {name: value for name, value in self.items() if not goes_without_saying(name, value)}
        shown.pop(CONTENT, None)
        return ", ".join(f"{name} {f'{value:.3g}' if type(value) is float else value}" for name, value in shown.items())


@dataclass(frozen=True)
class Point:
    """A cell's place on a curve. A cell that curves share has a point on each."""

    curve: Cell
    """What tells the curve from others: `experiment`, `arm` with its rate, and the axes that it holds still."""
    axis: str
    cell: Cell


def chosen_experiments(known: Mapping[str, T], asked: Sequence[str]) -> dict[str, T]:
    """The experiments asked for, or all of them."""
    for name in asked:
        if name not in known:
            raise InputError(f"There is no experiment {name!r}. {suggest(name, known)}")
    return {name: experiment for name, experiment in known.items() if name in asked or not asked}


def seeded(points: Sequence[Point], seeds: Sequence[int]) -> list[Point]:
    """The points under each seed in turn, so that an interrupted study is balanced."""
    repeated = (replace(point, cell=Cell(point.cell, seed=seed)) for seed in seeds for point in points)
    return list(dict.fromkeys(repeated))


def points_of(space: Space, experiments: Sequence[str] = (), largest_size: int | None = None) -> list[Point]:
    """The points of the named experiments, or of all."""
    chosen = chosen_experiments(space.experiments, experiments)
    lists = {name: _lists(space, experiment, largest_size) for name, experiment in chosen.items()}
    count = len(space.seeds) * sum(math.prod(map(len, axes.values())) for axes in lists.values())
    if count > MAX_CELLS:
        raise InputError(f"The space has {count:,} cells, and the limit is {MAX_CELLS:,}. List fewer values or seeds.")
    points = [point for name in chosen for point in _points(name, chosen[name], lists[name], space.axis_set())]
    return seeded(points, space.seeds)


def cells_of(points: Sequence[Point]) -> list[Cell]:
    """Each cell once, in order."""
    return list(dict.fromkeys(point.cell for point in points))


def baseline_cell(space: Space, largest_size: int | None = None) -> Cell:
    """Give the cell of the baseline under the first seed."""
    lists = _lists(space, Experiment(), largest_size)
    return Cell({name: values[0] for name, values in lists.items()}, seed=space.seeds[0])


def _lists(space: Space, experiment: Experiment, largest_size: int | None) -> dict[str, list[Any]]:
    axes = space.axis_set()
    given = {name: [axes.baseline.get(name, 0.0)] for name in axes.in_every_cell()} | experiment.by_axis()
    given[SIZE] = [min(size, largest_size or size) for size in given[SIZE]]
    return {"model": space.models_of(experiment), **{name: sorted(set(values)) for name, values in given.items()}}


def _points(name: str, experiment: Experiment, lists: dict[str, list[Any]], axes: AxisSet) -> Iterator[Point]:
    for values in product(*lists.values()):
        cell = Cell(zip(lists, values, strict=True))
        for arm in experiment.arms or ():
            if on_arm := axes.on_arm(cell, arm, experiment.arm_rate):
                curve = Cell(experiment=name, arm=arm, model=cell["model"])
                curve |= {ARM_RATE: float(experiment.arm_rate)} if axes.arm_has_rate(arm) else {}
                yield Point(curve, SIZE, Cell(on_arm))
        for axis in () if experiment.arms else _swept(experiment, lists):
            yield Point(Cell({held: cell[held] for held in cell if held != axis}, experiment=name), axis, cell)


def _swept(experiment: Experiment, lists: dict[str, list[Any]]) -> list[str]:
    """Choose the axes that curves run along. Size tells curves apart, and is swept only where no other axis is."""
    listed = [axis for axis in lists if axis != SIZE and axis in experiment.by_axis()]
    if varied := [axis for axis in listed if len(lists[axis]) > 1]:
        return varied
    return listed[:1] if listed and len(lists[SIZE]) == 1 else [SIZE]
