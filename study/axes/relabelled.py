"""The axis `relabelled`: the most suspect labels take their suggestion."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from pydantic import NonNegativeInt

from study.axes.base import Axis, Draw
from study.axes.rows import Row
from study.axes.words import AxisWords
from study.errors import UnreachableError

_TERM = ("re-labelled count", "Re-labelled count", "how many of the most suspect labels were changed before training")


class Relabelled(Axis):
    """How many labels are changed. Suspects are ranked once within a set, so a larger count holds a smaller one."""

    value_type: ClassVar[Any] = NonNegativeInt

    def words(self) -> AxisWords:
        meaning = "How many of the training set's most suspect labels take their suggestion."
        return AxisWords("re-labelled count", meaning, "{value} labels changed", "count", optional=True, terms=[_TERM])

    def change(self, rows: Sequence[Row], value: float, draw: Draw) -> list[Row]:
        from study.labelling.suspects import suggestions

        if (count := int(value)) > len(rows):
            raise UnreachableError(f"{self.name} {count:,} is out of reach with {len(rows):,} samples: lower it.")
        samples = [row.sample() for row in rows]
        ranked = draw.once((self.name, *samples), lambda: suggestions(samples, draw.seed, draw.nearness.words))
        new = dict(ranked[:count])
        return [replace(row, label=new[at], suggested=True) if at in new else row for at, row in enumerate(rows)]

    def measure(self, rows: Sequence[Row], draw: Draw) -> float:
        return sum(row.suggested for row in rows)
