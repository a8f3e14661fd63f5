"""The one composer: it draws the training set of any cell, and measures what it drew."""

import json
import random
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from study.axes import refusals
from study.axes.axis_set import Values
from study.axes.base import Axis, Draw
from study.axes.kinds import BUILT_IN, POSITIVE_SHARE, RELABELLED
from study.axes.near_pairs.drawing import method_version
from study.axes.near_pairs.recipe import RATES, SHARES, recipe_of
from study.axes.near_pairs.source import NearPairSource, Sampling, sets_rates
from study.axes.rows import Row
from study.axes.supply import Supply
from study.axes.words import SAMPLING, SIZE
from study.curation.mix import NO_MIX, Mix, two_classes, whole
from study.curation.pool import Pool
from study.errors import InputError, UnreachableError
from study.label_sets import count_names
from study.samples import Label, Sample


class Composition(NamedTuple):
    """A finished training set."""

    samples: list[Sample]
    measured: dict[str, float]
    """What each axis measures on it, by the axis's name."""
    facts: dict[str, Any]
    """The measurements and the class counts, as a trial stores them."""


class Composer:
    """Draws training sets from a task's rows. A set depends on its cell alone, not on those drawn before it.

    Sets of one seed share as many rows as their values allow. A set is made in three steps: ordinary rows are drawn
    at the class mix, the axes that offer rows fill their shares, and the axes that change rows do so.

    Args:
        pool: The ordinary rows, which have the user's own label and lie outside every slice.
        classes: Every label of the study.
        axes: The declared axes.
        rows: Every row that training may use, with its columns. Only declared axes need them.
        baseline: The baseline's values, from which arms grow.
        samplings: The task's own ways of drawing.
    """

    def __init__(
        self,
        pool: Pool,
        classes: Sequence[Label],
        axes: Sequence[Axis] = (),
        rows: Sequence[Row] = (),
        baseline: Values | None = None,
        samplings: Mapping[str, Sampling] | None = None,
    ) -> None:
        self.pool, self.axes = pool, {axis.name: axis for axis in axes}
        self._classes, self._rows, self._baseline, self._samplings = classes, rows, baseline or {}, samplings or {}
        self._supply = Supply(pool.samples, rows, self.axes)
        self._sources: dict[int, NearPairSource] = {}
        self._draws: dict[int, Draw] = {}
        if (moving := [axis.name for axis in axes if axis.defines("class_mix")]) and self._supply.mix == NO_MIX:
            raise InputError(
                f"The axis {moving[0]} sets the class mix, and rows with several labels have none: a row that is drawn "
                "for one label brings its others along. Remove the axis, or name one label as the positive class."
            )

    def for_workers(self) -> "Composer":
        """Make a copy that can be sent to another process: it has nothing drawn yet, and no samplings."""
        return Composer(self.pool, self._classes, list(self.axes.values()), self._rows, self._baseline)

    def compose(self, cell: Values) -> Composition:
        """Draw and measure a cell's set. Raises `UnreachableError`, with what the data can give."""
        try:
            drawn, rows = self._finished(cell, explain=True)
        except refusals.ClassRunsOutError as cause:
            raise refusals.mix_out_of_reach(self._supply, cell, cause, self.can_compose) from None
        samples, draw = [row.sample() for row in rows], self._draw(cell["seed"])
        names = [name for name in (SIZE, POSITIVE_SHARE, RELABELLED) if name in cell] + list(self.axes)
        if sets_rates(cell, self._samplings):
            names += SHARES if isinstance(self._classes[0], str) else RATES
        measured = {name: {**BUILT_IN, **self.axes}[name].measure(rows, draw) for name in names}
        measured = {name: value if type(value) is int else float(value) for name, value in measured.items()}
        facts: dict[str, Any] = {f"measured_{name}": value for name, value in measured.items()}
        facts["class_counts"] = self._class_counts(samples)
        if SHARES[0] in cell and not self._wanted(cell) and cell.get(SAMPLING) not in self.axes:
            facts["class_mix_shift"] = self._source(cell["seed"]).mix_shift(drawn, self.class_mix(cell))
        return Composition(samples, measured, facts)

    def as_given(self, samples: list[Sample]) -> Composition:
        """Count a set that was not drawn, such as a user's whole file."""
        facts = {f"measured_{SIZE}": len(samples), "class_counts": self._class_counts(samples)}
        return Composition(samples, {SIZE: len(samples)}, facts)

    def can_compose(self, cell: Values) -> bool:
        """Tell whether a cell is within reach, without the cost of finding what is."""
        try:
            self._finished(cell, explain=False)
        except UnreachableError:
            return False
        return True

    def supply(self, name: str) -> int:
        """Count the rows that a declared axis can offer."""
        return len(self._supply.offered(name))

    def method_version(self, cell: Values, sources: Sequence[Sample] | None) -> int:
        """Give the earliest version of composing that draws as this one does, for a study with this baseline."""
        return method_version(self.pool, sources or self.pool.samples) if sets_rates(cell, self._samplings) else 1

    def class_mix(self, cell: Values) -> Mix:
        """Give the class mix that a cell asks of its ordinary rows."""
        if not sets_rates(cell, self._samplings):
            return self._moved(self._supply.mix, cell)
        return self._moved(self.pool.mix or two_classes(self.pool.positive_share), cell)

    def in_whole_rows(self, cell: Values, axis: str) -> Hashable:
        """Round a cell's value on a share to rows. Values that round alike give the same set."""
        if axis in (*RATES, *SHARES):
            return recipe_of(cell, self.class_mix(cell)).counts()
        return whole(cell[axis] * cell[SIZE])

    def _class_counts(self, samples: Sequence[Sample]) -> str:
        counts = count_names(sample.label for sample in samples)
        names_of: Mapping[Label, str] = {True: "positive", False: "negative"}
        return json.dumps({names_of.get(label, label): counts[label] for label in self._classes}, ensure_ascii=False)

    def _finished(self, cell: Values, explain: bool) -> tuple[list[Row], Sequence[Row]]:
        """Give a cell's rows as they were drawn, and as the axes then changed them."""
        grown_by = self.axes.get(cell.get(SAMPLING, ""))
        drawn = self._grown(cell, grown_by, explain) if grown_by else self._drawn(cell, explain)
        rows: Sequence[Row] = drawn
        for axis in (*self.axes.values(), BUILT_IN[RELABELLED]):
            if axis is not grown_by:
                rows = self._changed(rows, axis, cell.get(axis.name, 0), cell["seed"])
        if len({row.label for row in rows}) < 2:
            values = ", ".join(f"{name} {cell[name]:g}" for name in (SIZE, *self.axes, RELABELLED) if cell.get(name))
            raise UnreachableError(f"The set at {values} has only one class. Raise the size, or lower the others.")
        return drawn, rows

    def _changed(self, rows: Sequence[Row], axis: Axis, value: float, seed: int) -> Sequence[Row]:
        changed = list(axis.change(rows, value, self._draw(seed))) if value and axis.defines("change") else rows
        if changed is not rows and (len(changed) != len(rows) or not all(isinstance(row, Row) for row in changed)):
            raise InputError(f"{type(axis).__name__}.change should return as many rows as it is given, each a Row.")
        return changed

    def _drawn(self, cell: Values, explain: bool) -> list[Row]:
        """Draw the ordinary rows and the offered ones."""
        wanted = self._wanted(cell)
        places, mix = cell[SIZE] - sum(wanted.values()), self._moved(self._supply.mix, cell)
        if sets_rates(cell, self._samplings):
            if self.axes and len(self._supply.order(cell["seed"]).at(mix)) < places:
                raise refusals.too_few_ordinary(self._supply, cell, places, mix)
            return self._drawn_at_rates(cell, wanted, places, explain)
        order = self._supply.order(cell["seed"]).at(mix)
        offered = self._fill(cell, wanted, order[:places], order[: cell[SIZE]], may_displace=True)
        taken = {row.key for row in offered}
        if len(ordinary := [row for row in order if row.key not in taken][:places]) < places:
            raise refusals.too_few_ordinary(self._supply, cell, places, mix)
        return _shuffled(ordinary, offered[::-1], cell["seed"])

    def _drawn_at_rates(self, cell: Values, wanted: Mapping[str, int], places: int, explain: bool) -> list[Row]:
        """Draw a set whose `places` ordinary rows have the cell's near-pair rates."""
        source, mix = self._source(cell["seed"]), self.class_mix(cell)
        ordinary = list(map(self._supply.row, source.draw({**cell, SIZE: places}, mix, explain, bool(wanted))))
        if not wanted:
            return ordinary
        at_zero = list(map(self._supply.row, source.unrelated(cell[SIZE], mix)))
        offered = self._fill(cell, wanted, ordinary, at_zero, may_displace=False)
        return _shuffled(ordinary, offered[::-1], cell["seed"], keep_order=True)

    def _wanted(self, cell: Values) -> dict[str, int]:
        """Count the rows that each offering axis must give."""
        shares = {name: cell[name] for name, axis in self.axes.items() if axis.offers_rows and cell.get(name)}
        if round(sum(shares.values()), 6) > 1:
            asked = " and ".join(f"{name} {share:g}" for name, share in shares.items())
            raise UnreachableError(f"{asked} add up to more than 1, and a row counts toward only one. Lower them.")
        wanted: dict[str, int] = {}
        for name, share in shares.items():
            wanted[name] = min(whole(share * cell[SIZE]), cell[SIZE] - sum(wanted.values()))
        return {name: count for name, count in wanted.items() if count}

    def _fill(
        self, cell: Values, wanted: Mapping[str, int], ordinary: list[Row], at_zero: list[Row], may_displace: bool
    ) -> list[Row]:
        """Choose the offered rows.

        An axis first offers the very rows that it replaces, which pairs a second label with the user's own. Then come
        rows that the set would not have had. Last come rows that were to be ordinary, which others will stand in for.
        """
        staying = {row.key for row in ordinary}
        leaving = [row.key for row in reversed(at_zero) if row.key not in staying]
        in_set, chosen = staying.union(leaving), dict[Hashable, Row]()
        for name, count in wanted.items():
            offered, order = self._supply.offered(name), self._supply.order(cell["seed"], name)
            mix = self._moved(order.mix, cell)
            listed = [row.key for row in order.at(mix)]
            candidates = [key for key in leaving[len(chosen) : len(chosen) + count] if key in offered]
            candidates += [key for key in listed if key not in in_set]
            candidates += [key for key in listed if key in in_set and (may_displace or key not in staying)]
            free = [key for key in dict.fromkeys(candidates) if key not in chosen]
            if len(free) < count:
                raise refusals.too_few_offered(self._supply, cell, name, count, len(free), mix)
            chosen |= {key: offered[key] for key in free[:count]}
        return list(chosen.values())

    def _grown(self, cell: Values, axis: Axis, explain: bool) -> list[Row]:
        """Add ordinary rows to the baseline's set, for the arm of an axis that sets the class mix or changes rows."""
        seed, size, first = cell["seed"], cell[SIZE], self._baseline[SIZE]
        at_start = {key: value for key, value in cell.items() if key != SAMPLING} | {SIZE: first}
        start = self._drawn(at_start | {name: self._baseline.get(name, 0) for name in self.axes}, explain)
        order, used = self._supply.order(seed), {row.key for row in start}
        if axis.defines("class_mix"):
            rest = order.toward(self._moved(order.mix, cell), start)
        elif sets_rates(cell, self._samplings):
            rest = list(map(self._supply.row, self._source(seed).unrelated(size, self.class_mix(cell))))
        else:
            rest = order.at(self.class_mix(cell))
        if len(added := [row for row in rest if row.key not in used][: size - first]) < size - first:
            raise UnreachableError(
                f"{SIZE} {size:,} is out of reach by the arm {axis.name}. The data can give sizes up to "
                f"{first + len(added):,}: lower the size."
            )
        before = self._baseline.get(axis.name, 0)
        value = min(1, round((cell[axis.name] * size - before * first) / len(added), 6))
        return _shuffled(self._changed(start, axis, before, seed), self._changed(added, axis, value, seed), seed)

    def _moved(self, mix: Mix, cell: Values) -> Mix:
        if share := cell.get(POSITIVE_SHARE, self._baseline.get(POSITIVE_SHARE)):
            mix = BUILT_IN[POSITIVE_SHARE].class_mix(mix, share)
        for name, axis in self.axes.items():
            mix = tuple(axis.class_mix(mix, cell[name])) if cell.get(name) else mix
        return mix

    def _source(self, seed: int) -> NearPairSource:
        if seed not in self._sources:
            self._sources[seed] = NearPairSource(self.pool, seed, self._samplings)
        return self._sources[seed]

    def _draw(self, seed: int) -> Draw:
        if seed not in self._draws:
            self._draws[seed] = Draw(seed, self._classes, self._supply.mix, self.pool.nearness)
        return self._draws[seed]


def _shuffled(first: Sequence[Row], second: Sequence[Row], seed: int, keep_order: bool = False) -> list[Row]:
    """Mix two lists by position, so that a row whose label changes keeps its place.

    With `keep_order` the rows of `first` stay in their order, on which the h-affable rates depend.
    """
    size = len(first) + len(second)
    places = random.Random(f"rows {seed}").sample(range(size), size)
    if keep_order:
        places[: len(first)] = sorted(places[: len(first)])
    return [row for _, row in sorted(zip(places, (*first, *second), strict=True), key=lambda each: each[0])]
