"""From experiments to cells, and to the curves that those cells lie on."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, TypeVar

from study.axes.near_pairs.arms import GROWING, GROWTH_ARMS
from study.axes.near_pairs.recipe import RATES, RATES_AND_SHARES, SHARES, Recipe, ShareRecipe
from study.axes.words import ARM_RATE
from study.curation.mix import Mix, two_classes
from study.errors import InputError, suggest
from study.space.schema import Experiment, Space

RELABELLED = "relabelled"
"""An axis that only the cells of experiments which list it have."""
MAX_CELLS = 100_000
T = TypeVar("T")


class Cell(dict[str, Any]):
    """One value of every axis, the seed included. It is hashable, so it must not be changed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __str__(self) -> str:
        shown = {name: value for name, value in self.items() if value or name not in RATES_AND_SHARES}
        return ", ".join(f"{name} {f'{value:.3g}' if type(value) is float else value}" for name, value in shown.items())


@dataclass(frozen=True)
class Point:
    """A cell's place on a curve. A cell that curves share has a point on each."""

    curve: Cell
    """What tells the curve from others: `experiment`, `arm` with its rate, and the axes that it holds still."""
    axis: str
    cell: Cell


def recipe_of(cell: Cell, positive_share: float | Mix) -> Recipe | ShareRecipe:
    """The training set that a cell asks for, at a positive share or a mix of named classes."""
    if SHARES[0] in cell or isinstance(positive_share, tuple):
        mix = positive_share if isinstance(positive_share, tuple) else two_classes(positive_share)
        return ShareRecipe(cell["train_size"], mix, cell[SHARES[0]], cell[SHARES[1]], grown="sampling" in cell)
    return Recipe(cell["train_size"], positive_share, *(cell.get(rate, 0.0) for rate in RATES))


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
    points = [point for name in chosen for point in _points(name, chosen[name], lists[name], space.baseline.train_size)]
    return seeded(points, space.seeds)


def cells_of(points: Sequence[Point]) -> list[Cell]:
    """Each cell once, in order."""
    return list(dict.fromkeys(point.cell for point in points))


def _lists(space: Space, experiment: Experiment, largest_size: int | None) -> dict[str, list[Any]]:
    lists = {
        axis: sorted(set(getattr(experiment, axis) or [getattr(space.baseline, axis)]))
        for axis in ("train_size", *space.rates)
    }
    lists |= {rate: list(map(float, lists[rate])) for rate in space.rates}
    lists["train_size"] = sorted({min(size, largest_size or size) for size in lists["train_size"]})
    lists |= {RELABELLED: sorted(set(experiment.relabelled))} if experiment.relabelled else {}
    return {"model": space.models_of(experiment), **lists}


def _points(name: str, experiment: Experiment, lists: dict[str, list[Any]], base_size: int) -> Iterator[Point]:
    for values in product(*lists.values()):
        cell = Cell(zip(lists, values, strict=True))
        for arm in experiment.arms or ():
            if arm not in GROWING or cell["train_size"] >= base_size:
                curve = Cell(experiment=name, arm=arm, model=cell["model"])
                curve |= {ARM_RATE: float(experiment.arm_rate)} if arm == "adversarial" else {}
                yield Point(curve, "train_size", on_arm(cell, arm, base_size, experiment.arm_rate))
        for axis in () if experiment.arms else _swept(experiment, lists):
            yield Point(Cell({held: cell[held] for held in cell if held != axis}, experiment=name), axis, cell)


def _swept(experiment: Experiment, lists: dict[str, list[Any]]) -> list[str]:
    """Curves run along rates. Size tells curves apart, and is swept only where no rate is."""
    if rates := [rate for rate in (*RATES_AND_SHARES, RELABELLED) if len(lists.get(rate, ())) > 1]:
        return rates
    listed = [rate for rate in (*RATES_AND_SHARES, RELABELLED) if getattr(experiment, rate)]
    return listed[:1] if listed and len(lists["train_size"]) == 1 else ["train_size"]


def on_arm(cell: Cell, arm: str, base_size: int, arm_rate: float) -> Cell:
    """The cell of an arm at the size of a cell."""
    if arm not in GROWTH_ARMS:
        return Cell(model=cell["model"], train_size=cell["train_size"], sampling=arm)
    added = round(1 - base_size / cell["train_size"], 9) if arm in GROWING else 0.0
    adversarial, no_shares = arm_rate if arm == "adversarial" else 0.0, dict.fromkeys(SHARES, 0.0)
    if added and (SHARES[0] in cell or arm == "adversarial-only"):
        return Cell(
            model=cell["model"],
            train_size=cell["train_size"],
            sampling=arm,
            **no_shares | {f"{GROWING[arm]}_share": added},
        )
    if SHARES[0] in cell:
        return Cell(cell, **no_shares | {"adversarial_share": adversarial})
    return Cell(cell, adversarial_rate=adversarial, affable_positive_rate=added, affable_negative_rate=added)
