"""The axes of one study: which of them its cells have, and where its arms lie on them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from study.axes.base import Axis
from study.axes.kinds import BUILT_IN, POSITIVE_SHARE, RELABELLED
from study.axes.near_pairs import arms as near_pair_arms
from study.axes.near_pairs.recipe import RATES, RATES_AND_SHARES, SHARES
from study.axes.words import NEW, SAMPLING, SIZE, Vocabulary
from study.curation.mix import Mix

Values = Mapping[str, Any]
"""A cell, or any other values by the names of axes."""


@dataclass(frozen=True)
class AxisSet:
    """The built-in axes that apply to a study, and those that it declares."""

    declared: Mapping[str, Axis]
    all_classes: bool
    baseline: Values
    """The size, and the values that are not 0."""
    listed: Collection[str] = ()
    """The axes that experiments or a search give values for."""
    arms: Collection[str] = ()
    """The arms that experiments list."""
    leaves_near_pairs: bool = False
    """Whether a study of built-in axes alone must take near pairs as they come, to reach its sizes."""

    @property
    def rates(self) -> tuple[str, ...]:
        """The near-pair axes that apply."""
        return SHARES if self.all_classes else RATES

    @property
    def varies_near_pairs(self) -> bool:
        """Whether the user has asked about near pairs. Otherwise the study says nothing of them."""
        other_arms = set(self.arms) - {NEW, *self.declared}
        return bool(other_arms) or not {*self.baseline, *self.listed}.isdisjoint(RATES_AND_SHARES)

    @property
    def holds_near_pairs(self) -> bool:
        """Whether sets are drawn with exact rates. A study that declares no axis draws at 0, so it can be extended."""
        return self.varies_near_pairs or not (self.declared or self.leaves_near_pairs)

    def in_every_cell(self) -> list[str]:
        """List the axes that have a value even where an experiment gives none."""
        return [SIZE, *(self.rates if self.holds_near_pairs else ()), *self.declared]

    def used(self) -> dict[str, Axis]:
        """Give the axes that readers are shown, by name."""
        names = [SIZE, *(self.rates if self.varies_near_pairs else ()), *self.declared]
        names += [name for name in (POSITIVE_SHARE, RELABELLED) if name in self.listed]
        return {name: self.axis(name) for name in names}

    def axis(self, name: str) -> Axis:
        """Look up an axis."""
        return self.declared.get(name) or BUILT_IN[name]

    def shares(self) -> list[str]:
        """List every axis that runs from 0 to 1."""
        return [name for name in (*BUILT_IN, *self.declared) if self.axis(name).words().scale == "share"]

    def columns(self) -> list[str]:
        """List the keys of cells in the order of trials.csv."""
        return [*(name for name in self.used() if name != RELABELLED), "model", SAMPLING, RELABELLED]

    def facts(self) -> list[str]:
        """List the measurements that trials.csv shows."""
        facts = [f"measured_{name}" for name in self.used()]
        if self.varies_near_pairs and (self.all_classes or near_pair_arms.EDITS_ONLY in self.arms):
            return [*facts, "class_counts", "class_mix_shift"]
        return [*facts, "class_counts"] if self.all_classes or self.declared else facts

    def vocabulary(self) -> Vocabulary:
        """Gather the words for its axes and arms."""
        arms = {NEW: BUILT_IN[SIZE].arm()} | {name: axis.arm() for name, axis in self.declared.items()}
        if self.varies_near_pairs:
            arms |= near_pair_arms.arm_words(self.all_classes)
        return Vocabulary({name: axis.words() for name, axis in self.used().items()}, arms)

    def misapplied(self, names: Collection[str]) -> tuple[str, str] | None:
        """Find an axis among these that does not suit the study's classes, and say what to do instead."""
        others = (*RATES, POSITIVE_SHARE) if self.all_classes else SHARES
        remedy = f"use {' or '.join(self.rates)}, or {'name a' if self.all_classes else 'remove the'} positive class"
        return next(((name, remedy) for name in others if name in names), None)

    def arm_has_rate(self, arm: str) -> bool:
        """Tell whether an experiment's `arm_rate` changes this arm."""
        return self.declared[arm].arm_has_rate if arm in self.declared else arm == near_pair_arms.WITH_RATE

    def on_arm(self, cell: Values, arm: str, rate: float) -> dict[str, Any] | None:
        """Give an arm's cell at the size of a baseline cell. None where it would have to shrink the baseline's set."""
        start, size = self.baseline[SIZE], cell[SIZE]
        if size < start and (arm in self.declared or arm in near_pair_arms.GROWING):
            return None
        drawn_as = NEW if arm in self.declared else arm
        found = near_pair_arms.on_arm(cell, drawn_as, start, rate) if self.holds_near_pairs else dict(cell)
        if drawn_as in near_pair_arms.GROWTH_ARMS:
            found |= {name: cell[name] for name in self.declared}
        if arm not in self.declared or size == start:
            return found
        axis, kept = self.declared[arm], start / size
        found |= {name: round(cell[name] * kept, 9) for name, other in self.declared.items() if other.offers_rows}
        if not axis.offers_rows:
            found[SAMPLING] = arm
            if axis.defines("class_mix"):
                return found | {arm: 1.0}
        added = rate if axis.arm_has_rate and not axis.offers_rows else 1
        return found | {arm: round(cell[arm] * kept + added * (1 - kept), 9)}

    def resized(self, cell: Values, size: int) -> dict[str, Any]:
        """Give the cell of the same recipe at another size. Shares stay, and a count keeps its part of the set."""
        if size == cell[SIZE]:
            return dict(cell)
        changed = {**cell, SIZE: size}
        if RELABELLED in cell:
            changed[RELABELLED] = round(cell[RELABELLED] * size / cell[SIZE])
        grown_by = self.declared.get(cell.get(SAMPLING, ""))
        if grown_by and grown_by.defines("class_mix"):
            if size <= self.baseline[SIZE]:
                del changed[SAMPLING]
                changed[grown_by.name] = self.baseline.get(grown_by.name, 0.0)
        elif grown_by or SHARES[0] in cell:
            changed.pop(SAMPLING, None)
        return changed

    def table_options(self, cell: Values, mix: Mix) -> dict[str, Any] | None:
        """Give the options with which `study compose FILE` draws a cell's set. None where it has none for that."""
        if self.declared or not self.varies_near_pairs or cell.get(RELABELLED):
            return None
        options = {"size": cell[SIZE]}
        if not self.all_classes:
            options[POSITIVE_SHARE] = round(dict(mix)[True], 6)
        return options | {rate: cell[rate] for rate in RATES_AND_SHARES if cell.get(rate)}
