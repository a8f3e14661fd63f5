"""The axis `rows`: a slice of the file, such as generated rows or those of another domain."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from pydantic import ConfigDict

from study.axes.base import Axis, Draw
from study.axes.rows import Row
from study.axes.words import ArmWords, AxisWords
from study.errors import InputError, suggest
from study.formats.labels import is_true, label_key

_key = lru_cache(4096)(label_key)


class Slice(Axis):
    """The share of rows that have one value in one column."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    kind: Literal["rows"] = "rows"
    column: str
    """The column that tells where a row comes from."""
    value: str
    """Its value in the rows of the slice, in any letter case."""

    def words(self) -> AxisWords:
        whose = f"rows whose {self.column} is {self.value}"
        says_nothing = is_true(self.name) is not None or not any(map(str.isalpha, self.name))
        rows = whose if says_nothing else f"{self.name} rows"
        return AxisWords(f"share of {rows}", f"The share of the training {whose}.", f"{{percent}} {rows}")

    def arm(self) -> ArmWords:
        rows = f"rows whose {self.column} is {self.value}"
        return ArmWords(f"adds {rows}", rows, "adds", self.name, self.name)

    def check(self, rows: Sequence[Row]) -> list[str]:
        if not (held := list(filter(self.holds, rows))):
            values = sorted({row[self.column] for row in rows} - {""})[:20]
            raise InputError(f"No row has {self.value!r} in the column {self.column!r}. {suggest(self.value, values)}")
        if all(row.label is None for row in held):
            raise InputError(f"No row whose {self.column} is {self.value!r} has a label. Fill the label column there.")
        return []

    def holds(self, row: Row) -> bool:
        return _key(row[self.column]) == _key(self.value)

    def measure(self, rows: Sequence[Row], draw: Draw) -> float:
        return sum(map(self.holds, rows)) / len(rows)
