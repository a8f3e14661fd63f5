"""The interface of an axis: a property of the training set that a study varies."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, TypeVar

from pydantic import PrivateAttr

from study.axes.rows import Row
from study.axes.words import ArmWords, AxisWords
from study.curation.mix import Mix
from study.pairs.nearness import Nearness
from study.samples import Label
from study.settings import Pluggable, Rate

T = TypeVar("T")


@dataclass(frozen=True)
class Draw:
    """What an axis knows of the training set that is being drawn, beyond its rows."""

    seed: int
    classes: Sequence[Label]
    """Every label that a row can have."""
    mix: Mix
    """Each class's part of the ordinary rows in the pool."""
    nearness: Nearness
    _kept: dict[Hashable, Any] = field(default_factory=dict)

    def random(self, *about: object) -> random.Random:
        """Make a random generator that depends only on the seed and on `about`, such as a row's text."""
        return random.Random(ascii((self.seed, *about)))

    def pick(self, rows: Sequence[Row], count: int, purpose: str) -> list[int]:
        """Choose the places of `count` rows at random. A larger count keeps the choices of a smaller one."""
        turns = [self.random(purpose, row.texts, row.place).random() for row in rows]
        return sorted(range(len(rows)), key=turns.__getitem__)[:count]

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """Do slow work once for all the sets of this seed."""
        if key not in self._kept:
            self._kept[key] = work()
        return self._kept[key]


class Axis(Pluggable, ABC):
    """A property of the training set, from 0 to 1, that a study varies. It is an entry of `axes` in a search space.

    A subclass declares its settings as fields, and defines `measure`. It shapes a set in one of three ways:

    - `holds` or `offer`: the value is the share of rows that come from this axis. The rest are ordinary rows, which
      have the user's own label and lie outside every slice.
    - `class_mix`: the value sets the class mix.
    - `change`: the value says how much the drawn rows are changed.

    Example:
        >>> class Questions(study.Axis):
        ...     def holds(self, row):
        ...         return row.text.endswith("?")
        ...     def measure(self, rows, draw):
        ...         return sum(map(self.holds, rows)) / len(rows)
    """

    value_type: ClassVar[Any] = Rate
    """The type that checks a value."""
    arm_has_rate: ClassVar[bool] = False
    """Whether its arm changes the added rows by an experiment's `arm_rate`, and not by 1."""
    _name: str = PrivateAttr(default="")

    @property
    def name(self) -> str:
        """Its key in the search space, and its column in trials.csv."""
        return self._name

    def named(self, name: str) -> Self:
        """Make a copy with this name."""
        copy = self.model_copy()
        copy._name = name
        return copy

    def words(self) -> AxisWords:
        """Say how reports should speak of the axis."""
        return AxisWords(f"share of {self.name}", f"The share of the training rows that are {self.name}.")

    def arm(self) -> ArmWords:
        """Say how reports should speak of growing the baseline's set by rows of this axis."""
        return ArmWords(f"adds {self.name} rows", f"{self.name} rows", "adds", self.name, self.name)

    def check(self, rows: Sequence[Row]) -> list[str]:
        """Check every row of the training file, and return notes for the reader. Raises `InputError`."""
        return []

    def holds(self, row: Row) -> bool:
        """Tell whether a row is in this axis's slice. Such a row is never held out, and never an ordinary row."""
        return False

    def offer(self, row: Row) -> Row | None:
        """Give a row as this axis would put it into a set, or None if it would not. `row.label` may be None."""
        return row if self.holds(row) and row.label is not None else None

    def class_mix(self, mix: Mix, value: float) -> Mix:
        """Give the class mix that a set should have, where the data have `mix`."""
        return mix

    def change(self, rows: Sequence[Row], value: float, draw: Draw) -> Sequence[Row]:
        """Change the drawn rows, and return as many. It is not called at 0. Take all chance from `draw`."""
        return rows

    @abstractmethod
    def measure(self, rows: Sequence[Row], draw: Draw) -> float:
        """Measure the property on a finished set. This is `measured_NAME` in trials.csv."""

    def defines(self, *methods: str) -> bool:
        """Tell whether its class has its own version of any of these methods."""
        return any(getattr(type(self), method) is not getattr(Axis, method) for method in methods)

    @property
    def offers_rows(self) -> bool:
        """Whether its value is the share of rows that it puts into a set."""
        return self.defines("holds", "offer")
