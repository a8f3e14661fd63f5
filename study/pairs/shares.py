"""The h-adversarial and h-affable shares, which serve any number of classes."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from study.pairs._search import search
from study.pairs._tallies import AlikeClusters, Clusters, gather
from study.pairs._texts import Texts
from study.pairs.nearness import Nearness
from study.pairs.rates import Rate, label_numbers


@dataclass(frozen=True)
class Shares:
    """Of n rows, near pairs of one label make s clusters, and all near pairs c. The other c rows are independent."""

    adversarial: Rate
    """s - c, of n."""
    affable: Rate
    """n - s, of n."""


def shares(texts: Sequence[str], labels: Sequence[Hashable], nearness: Nearness) -> Shares:
    """Both shares of a labelled set. Rows are joined if either is near the other, so their order does not matter.

    Args:
        texts: The set's texts.
        labels: One for each text.
        nearness: When two texts are near.

    Example:
        >>> study.shares(["a b c d e", "a b c d f"], ["x", "y"], study.Nearness()).adversarial.count
        1
    """
    encoded = Texts(texts, nearness)
    clusters, rows = BothClusters(encoded, labels), np.arange(len(encoded))
    gather(encoded, search(encoded, rows, rows), None, [clusters.all, clusters.alike])
    return clusters.shares()


class BothClusters:
    """The two tallies behind the shares."""

    def __init__(self, texts: Texts, labels: Sequence[Hashable]) -> None:
        self.all, self.alike = Clusters(texts), AlikeClusters(texts, label_numbers(texts, labels))
        self._rows = np.arange(len(texts))

    def shares(self) -> Shares:
        joined, alike = (int(np.sum(each.roots(self._rows) == self._rows)) for each in (self.all, self.alike))
        return Shares(Rate(alike - joined, len(self._rows)), Rate(len(self._rows) - alike, len(self._rows)))
