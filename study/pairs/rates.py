"""The h-adversarial and h-affable rates."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from study.pairs.join import near_pairs
from study.pairs.nearness import Nearness


@dataclass(frozen=True)
class Rate:
    """A count of samples over the size of a class."""

    count: int
    of: int

    @property
    def rate(self) -> float:
        """The count as a fraction. An h-adversarial rate can pass 1."""
        return self.count / self.of if self.of else 0.0


class Rates(NamedTuple):
    """Both rates, for the labels that occur."""

    adversarial: dict[tuple[Hashable, Hashable], Rate]
    affable: dict[Hashable, Rate]


def rates(texts: Sequence[str], labels: Sequence[Hashable], nearness: Nearness) -> Rates:
    """Both rates of a labelled set."""
    pairs = near_pairs(texts, nearness=nearness)
    rows = list(zip(pairs.reference.tolist(), pairs.other.tolist(), strict=True))
    sizes = Counter(labels)
    crossed = Counter((source, labels[b]) for source, b in {(labels[a], b) for a, b in rows})
    affable = Counter(labels[a] for a in {a for a, b in rows if a < b and labels[a] == labels[b]})
    return Rates(
        {(s, t): Rate(crossed[s, t], sizes[s]) for s in sizes for t in sizes if s != t},
        {label: Rate(affable[label], size) for label, size in sizes.items()},
    )
