"""The axes and experiments that `study init` proposes, with values that the data can reach under every seed."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from study.axes.axis_set import AxisSet, Values
from study.axes.base import Axis
from study.axes.composer import Composer
from study.axes.kinds import is_free
from study.axes.labels import Labels
from study.axes.proposal import SEEDS, SIZES, Proposal, growth_grids
from study.axes.slices import Slice
from study.axes.words import NEW, SIZE
from study.errors import InputError

_USEFUL_GROWTH = 0.25
_HIGHEST_SHARES = (1, 0.8, 0.6, 0.4, 0.2, 0.12, 0.08, 0.04, 0.02)
_FEWEST_ROWS = 5
"""That a step along a curve must change."""
_LARGEST = 8000
_SMALL_SIZES = range(10, 150, 10)
"""Where trusted labels are few, the baseline should not leave many of them out."""


def declared_axes(labels_from: Sequence[str], rows_where: Sequence[tuple[str, str]]) -> list[Axis]:
    """Declare an axis for each label column and each slice, named after the column or the value if that is free."""
    wanted: list[tuple[Axis, str, str]] = [(Labels(column=each), each, f"{each}_labels") for each in labels_from]
    wanted += [(Slice(column=column, value=value), value, f"{column}_{value}") for column, value in rows_where]
    axes: dict[str, Axis] = {}
    for axis, *names in wanted:
        if any(axis.model_dump() == other.model_dump() for other in axes.values()):
            continue
        if not (name := next((name for name in names if is_free(name) and name not in axes), None)):
            raise InputError(f"An axis cannot be named {names[0]!r} or {names[1]!r}. Rename the column.")
        axes[name] = axis.named(name)
    return list(axes.values())


def baseline_size(composer: Composer, classes: int) -> int:
    """Choose the largest size that leaves half as many ordinary rows again, so that the set can grow."""
    for size in (size for size in sorted({*SIZES, *_SMALL_SIZES}, reverse=True) if size >= classes):
        if all(composer.can_compose({SIZE: size * 3 // 2, "seed": seed}) for seed in range(SEEDS)):
            return size
    raise InputError(
        f"Only {len(composer.pool.samples):,} rows with your own label, outside every slice, are left for training, "
        f"which is too few for a study of {classes:,} classes. Label more rows, or give --test a file."
    )


def propose(composer: Composer, axes: AxisSet, others: Proposal) -> Proposal:
    """Add a curve along each declared axis to a proposal, and an experiment that grows the set by each."""
    reach, experiments, notices = _Reach(composer, axes), dict(others.experiments), list(others.notices)
    for name in axes.declared:
        if shares := reach.shares(name):
            experiments[_unused(name, experiments)] = {name: [0, *shares]}
        if not shares or shares[-1] < 1:
            extent = f"beyond {shares[-1]:g}" if shares else "at all"
            notices.append(f"The file has {composer.supply(name):,} rows for {name}, too few to vary it {extent}.")
    sizes, arms = reach.growth()
    further = {name: reach.beyond_own_rows(name, sizes) for name in arms[1:]}
    if len(further) == 1:
        sizes = further.pop(arms[1]) or sizes
    if sizes:
        experiments[_unused("growth", experiments)] = {SIZE: sizes, "arms": arms}
    for name in filter(further.get, further):
        experiments[_unused(f"more_{name}", experiments)] = {SIZE: further[name], "arms": [NEW, name]}
    notices += [
        f"The file has too few rows to grow the set by {name}, so `study budget` cannot price it."
        for name in axes.declared
        if name not in arms
    ]
    if not experiments:
        raise InputError(" ".join([*notices, "Add rows."]))
    return replace(others, experiments=experiments, notices=notices)


def _unused(name: str, experiments: Mapping[str, object]) -> str:
    return _unused(f"{name}_2", experiments) if name in experiments else name


class _Reach:
    """Finds how far each axis and arm can go from the baseline."""

    def __init__(self, composer: Composer, axes: AxisSet) -> None:
        self._composer, self._axes, self._size = composer, axes, axes.baseline[SIZE]
        self._baseline = {"model": "", **dict.fromkeys(axes.in_every_cell(), 0.0), SIZE: self._size}

    def shares(self, name: str) -> list[float]:
        """Choose up to four even steps, as far as the axis can go."""
        highest = next((share for share in _HIGHEST_SHARES if self._has({**self._baseline, name: share})), 0)
        steps = next((steps for steps in (4, 2, 1) if highest * self._size / steps >= _FEWEST_ROWS), 0)
        shares = [round(highest * step / steps, 4) for step in range(1, steps + 1)]
        return list(takewhile(lambda share: self._has({**self._baseline, name: share}), shares))

    def growth(self) -> tuple[list[int], list[str]]:
        """Choose sizes and arms. The set grows less far if more arms can then take part, but not far less."""
        best: tuple[list[int], list[str]] = [], []
        for sizes in growth_grids(self._size):
            if len(best[1]) > (len(self._axes.declared) if sizes[-1] >= self._size * (1 + _USEFUL_GROWTH) else 1):
                break
            if self._grows(NEW, sizes):
                arms = [NEW, *(name for name in self._axes.declared if self._grows(name, sizes))]
                best = (sizes, arms) if len(arms) > len(best[1]) else best
        return best

    def beyond_own_rows(self, name: str, sizes: Sequence[int]) -> list[int]:
        """Extend the sizes for an arm that has many more rows than the user has labelled. Empty for any other.

        One size is that of all the user's own rows. The arm `random` stops there, and larger sets must beat it.
        """
        own = len(self._composer.pool.samples)
        largest = min(self._composer.supply(name), _LARGEST) // 10 * 10
        if largest < 2 * own:
            return []
        further = list(sizes)
        if own > sizes[-1] and self._grows(NEW, [own]):
            further = [size for size in sizes if size < 0.9 * own] + [own]
        further += [int(round(math.sqrt(own * largest), -1)), largest]
        return further if self._grows(name, further) else []

    def _grows(self, arm: str, sizes: Sequence[int]) -> bool:
        cells = (self._axes.on_arm({**self._baseline, SIZE: size}, arm, 0) for size in reversed(sizes))
        return all(cell and self._has(cell) for cell in cells)

    def _has(self, cell: Values) -> bool:
        return all(self._composer.can_compose({**cell, "seed": seed}) for seed in range(SEEDS))
