"""The ordinary rows of a cell that has near-pair rates or shares."""

import random
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from study.axes.near_pairs.drawing import NearPairDrawer
from study.axes.near_pairs.recipe import RATES_AND_SHARES, Counts, Recipe, ShareRecipe, recipe_of
from study.axes.rows import Row
from study.axes.words import SAMPLING, SIZE
from study.curation.mix import NO_MIX, Mix, mix_shift, quotas
from study.curation.pool import Pool
from study.errors import UnreachableError
from study.samples import Sample

Sampling = Callable[[Counts, random.Random], list[Sample]]
"""Draws a set with the given numbers of positives and negatives in a task's own way, whatever rates result."""


def sets_rates(cell: Mapping[str, Any], samplings: Collection[str]) -> bool:
    """Tell whether a cell is drawn here. Any other takes near pairs as they come."""
    return cell.get(SAMPLING) in samplings or any(name in cell for name in RATES_AND_SHARES)


class NearPairSource:
    """Draws for the cells of one seed."""

    def __init__(self, pool: Pool, seed: int, samplings: Mapping[str, Sampling]) -> None:
        self._drawer, self._seed, self._samplings = NearPairDrawer(pool, seed), seed, samplings
        self._last: tuple[Recipe | ShareRecipe, list[Sample]] | None = None

    def draw(self, cell: Mapping[str, Any], mix: Mix, explain: bool, is_part: bool) -> list[Sample]:
        """Draw a set with the cell's rates. Raises `UnreachableError`.

        Args:
            cell: With the number of rows to draw as its size.
            mix: The class mix.
            explain: Whether the error should say what is within reach, which takes many attempts.
            is_part: Whether other axes add rows to these, so that they need not hold two classes.
        """
        one_class = is_part and (cell[SIZE] if mix == NO_MIX else len(+quotas(cell[SIZE], mix))) < 2
        if one_class and len(few := self.unrelated(cell[SIZE], mix)) == cell[SIZE]:
            return few
        recipe = recipe_of(cell, mix)
        if isinstance(recipe, Recipe) and (sampling := cell.get(SAMPLING)):
            return self._samplings[sampling](recipe.counts(), random.Random(self._seed))
        if not self._last or self._last[0] != recipe:
            if not (found := self._drawer.compose(recipe) if explain else self._drawer.attempt(recipe)):
                raise UnreachableError(f"{recipe} is out of reach.")
            self._last = recipe, found.samples
        return self._last[1]

    def unrelated(self, size: int, mix: Mix) -> list[Sample]:
        """Draw the set of this size with no near pair, or as much of it as the pool has."""
        return self._drawer.base(size, mix)

    def mix_shift(self, rows: Sequence[Row], mix: Mix) -> float:
        """Measure how far the edits have moved a set's class mix from that of its base sample."""
        return mix_shift([row.sample() for row in rows], self._drawer.class_counts(len(rows), mix))
