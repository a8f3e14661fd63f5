"""The labels of a row that may have several, or none."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Self

from study.errors import InputError

SEPARATOR = "|"


class LabelSet(tuple[str, ...]):
    """Names in a fixed order and without repeats, so that two sets are equal however they were written.

    An empty one is a row with no labels. That differs from a row that nobody has labelled, which has no set.
    """

    __slots__ = ()

    def __new__(cls, names: Iterable[str] = ()) -> Self:
        own = [names] if isinstance(names, str) else list(names)
        if not all(isinstance(name, str) and name for name in own):
            raise InputError(f"Several labels are a list of names, each as text, not {names!r:.60}.")
        return super().__new__(cls, sorted(set(own), key=name_order))

    def __str__(self) -> str:
        return SEPARATOR.join(self)

    def toggled(self, name: str) -> "LabelSet":
        """Give the set without this label if it has it, and otherwise with it."""
        return LabelSet({*self} ^ {name})


def name_order(name: str) -> tuple[float, str]:
    """Sorts whole numbers by their value, and then the other names by their letters."""
    return int(name) if name.removeprefix("-").isdecimal() else float("inf"), name


def names_of(label: Hashable) -> tuple[Any, ...]:
    """The labels that a row has: all of a set, or its one label."""
    return label if isinstance(label, LabelSet) else (label,)


def count_names(labels: Iterable[Hashable]) -> Counter[Any]:
    """Count the rows that have each label."""
    return Counter(name for label in labels for name in names_of(label))


def strata(labels: Sequence[Hashable]) -> list[Any]:
    """Give each row's rarest label, or "" if it has none. Sampling by these keeps rare labels at their share."""
    counts = count_names(labels)
    return [min(names_of(label), key=counts.__getitem__, default="") for label in labels]
