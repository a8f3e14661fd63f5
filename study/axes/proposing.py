"""The axes and experiments that `study init` proposes, with values that the data can reach in every fold."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from study.axes.axis_set import AxisSet, Values
from study.axes.base import Axis
from study.axes.composer import Composer
from study.axes.kinds import is_free
from study.axes.labels import Labels
from study.axes.proposal import Proposal, learning_curve, probes, rounded_down, sizes_down_from
from study.axes.slices import Slice
from study.axes.words import NEW, SIZE
from study.errors import InputError

_HIGHEST_SHARES = (1, 0.8, 0.6, 0.4, 0.3, 0.2, 0.12, 0.08, 0.04, 0.02)
_FEWEST_ROWS = 5
"""That a step along a curve must change."""
_LARGEST = 8000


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


def propose_sizes(composers: Sequence[Composer], classes: int) -> Proposal:
    """Propose a baseline of nearly all the ordinary rows that every fold has, and a curve of sizes up to it."""
    rows = min(len(set(composer.pool.samples)) for composer in composers)
    if not (sizes := [size for size in sizes_down_from(rows) if size >= classes]):
        raise InputError(
            f"Only {rows:,} rows with your own label, outside every slice, are left for training, which is too few "
            f"for a study of {classes:,} classes. Label more rows, or give --test a file."
        )
    return Proposal({SIZE: sizes[0]}, {"size": {SIZE: learning_curve(sizes[0], classes)}})


def propose(composers: Sequence[Composer], axes: AxisSet, others: Proposal) -> Proposal:
    """Add a curve along each declared axis to a proposal, and an arm for each that has many more rows than the user."""
    reach, experiments, notices = _Reach(composers, axes), dict[str, Any](), list(others.notices)
    for name in axes.declared:
        if shares := reach.shares(name):
            experiments[_unused(name, others.experiments)] = {name: [0, *shares]}
        if not shares or shares[-1] < 1:
            extent = f"beyond {shares[-1]:g}" if shares else "at all"
            notices.append(
                f"A training set can have {reach.supply(name):,} rows of {name}, too few to vary it {extent}."
            )
    experiments |= others.experiments
    further = {name: sizes for name in axes.declared if (sizes := reach.beyond_own_rows(name))}
    for name, sizes in further.items():
        own = experiments.pop("size")[SIZE] if len(further) == 1 else [axes.baseline[SIZE]]
        title = "growth" if len(further) == 1 else f"more_{name}"
        experiments[_unused(title, experiments)] = {SIZE: sorted({*own, *sizes}), "arms": [NEW, name]}
    return replace(others, experiments=experiments, notices=notices)


def _unused(name: str, experiments: Mapping[str, object]) -> str:
    return _unused(f"{name}_2", experiments) if name in experiments else name


class _Reach:
    """Finds how far each axis and arm can go from the baseline, in every fold."""

    def __init__(self, composers: Sequence[Composer], axes: AxisSet) -> None:
        self._composers, self._axes, self._size = composers, axes, axes.baseline[SIZE]
        self._baseline = {"model": "", **dict.fromkeys(axes.in_every_cell(), 0.0), SIZE: self._size}

    def supply(self, name: str) -> int:
        """Count the rows that an axis has in every fold."""
        return min(composer.supply(name) for composer in self._composers)

    def shares(self, name: str) -> list[float]:
        """Choose up to four even steps, as far as the axis can go."""
        highest = next((share for share in _HIGHEST_SHARES if self._has({**self._baseline, name: share})), 0)
        steps = next((steps for steps in (4, 2, 1) if highest * self._size / steps >= _FEWEST_ROWS), 0)
        shares = [round(highest * step / steps, 4) for step in range(1, steps + 1)]
        return list(takewhile(lambda share: share == highest or self._has({**self._baseline, name: share}), shares))

    def beyond_own_rows(self, name: str) -> list[int]:
        """Choose sizes for an arm that has many more rows than the user has labelled. Empty for any other.

        The arm `random` stops at the user's own rows, and larger sets must beat it there.
        """
        own = max(len(composer.pool.samples) for composer in self._composers)
        largest = rounded_down(min(self.supply(name), _LARGEST))
        if largest < 2 * own:
            return []
        sizes = [self._size, rounded_down(round(math.sqrt(own * largest))), largest]
        cells = (self._axes.on_arm({**self._baseline, SIZE: size}, name, 0) for size in reversed(sizes))
        return sizes if all(cell and self._has(cell) for cell in cells) else []

    def _has(self, cell: Values) -> bool:
        tried = probes(len(self._composers))
        return all(self._composers[fold].can_compose({**cell, "seed": seed}) for fold, seed in tried)
