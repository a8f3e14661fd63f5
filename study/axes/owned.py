"""What a budget must know of the rows that a user owns. A study stores it, so that a budget needs no data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class ClassCounts(NamedTuple):
    """How many rows have a class by the user's labels, by a second labeller's, and by both."""

    own: int
    second: int
    both: int

    @property
    def f1(self) -> float:
        """The second labeller's, against the user's labels."""
        return 2 * self.both / max(self.own + self.second, 1)


@dataclass(frozen=True)
class Agreement:
    """A second labeller against the user's labels, on the rows that have both."""

    rows: int
    agreed: int
    classes: Mapping[str, ClassCounts]
    """With a positive class, that comes first."""


@dataclass(frozen=True)
class Owned:
    """A user's table. A source is a kind of rows other than their own, and goes by its name in `--cost`."""

    sources: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """For each source, the weights of the axes whose values add up to its share of a drawn set."""
    shares: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """Each source's share of the whole file, by the change to that file."""
    spare: Mapping[str, int] = field(default_factory=dict)
    """For a second labeller, the rows of the file that have no other label."""
    labellers: Mapping[str, Agreement] = field(default_factory=dict)
    repeats: int = 0
    """The rows that have the text and the label of an earlier row."""
    conflicts: int = 0
    """The rows whose text also has another label."""

    @classmethod
    def restored(cls, stored: Mapping[str, Any]) -> "Owned":
        """Read back what `dataclasses.asdict` and JSON made of it."""

        def counts(classes: Mapping[str, Sequence[int]]) -> dict[str, ClassCounts]:
            return {name: ClassCounts(*own) for name, own in classes.items()}

        labellers = {
            name: Agreement(**each | {"classes": counts(each["classes"])})
            for name, each in stored.get("labellers", {}).items()
        }
        return cls(**{**stored, "labellers": labellers})
