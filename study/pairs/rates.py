"""The h-adversarial and h-affable rates."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from study.errors import InputError
from study.label_sets import LabelSet, names_of
from study.pairs._search import search
from study.pairs._tallies import Covered, Followed, gather
from study.pairs._texts import Texts
from study.pairs.nearness import Nearness


@dataclass(frozen=True)
class Rate:
    """A count of samples over the size of a class, or of a whole set."""

    count: int
    of: int

    @property
    def rate(self) -> float:
        """The count as a fraction. An h-adversarial rate can pass 1."""
        return self.count / self.of if self.of else 0.0


@dataclass(frozen=True)
class Rates:
    """Both rates, for the labels that occur, in the order in which they first do."""

    adversarial: Mapping[tuple[Hashable, Hashable], Rate]
    """Maps (source, target) to the target's samples that are near one of the source, over the source's size.

    With several labels a row, each label has one target: the rows that lack it, called `not` and its name.
    """
    affable: Mapping[Hashable, Rate]
    """By label: its samples that are the reference of a later near one with the same labels, over its size."""


def rates(texts: Sequence[str], labels: Sequence[Hashable], nearness: Nearness) -> Rates:
    """Both rates of a labelled set. Each counted row needs one witness, so a crowd's pairs are never all listed.

    Args:
        texts: In the set's order, on which the h-affable rates depend.
        labels: One for each text.
        nearness: When two texts are near.

    Example:
        >>> study.rates(["a b c d e", "a b c d f"], ["x", "y"], study.Nearness()).adversarial["x", "y"].rate
        1.0
    """
    encoded = Texts(texts, nearness)
    witnesses = _Witnesses(encoded, labels)
    rows = np.arange(len(encoded))
    gather(encoded, search(encoded, rows, rows), None, witnesses.tallies)
    return witnesses.rates()


def label_numbers(texts: Texts, labels: Sequence[Hashable]) -> np.ndarray:
    """Each row's label as its place in the order in which labels first occur."""
    if len(labels) != len(texts):
        raise InputError(f"There are {len(texts)} texts and {len(labels)} labels. Give one label for each text.")
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    return np.array([numbers[label] for label in labels], np.int64)


class _Witnesses:
    """The tallies behind the rates."""

    def __init__(self, texts: Texts, labels: Sequence[Hashable]) -> None:
        self._labels, self._sizes = label_numbers(texts, labels), Counter(labels)
        self.tallies = Covered(texts, self._labels), Followed(texts, self._labels)

    def rates(self) -> Rates:
        names, (covered, followed) = list(self._sizes), self.tallies
        if names and isinstance(names[0], LabelSet):
            return self._by_label(names)
        crossed = {
            (names[source], names[target]): count
            for source, rows in covered.rows.items()
            for target, count in Counter(self._labels[rows].tolist()).items()
        }
        counts = np.bincount(self._labels[followed.rows], minlength=len(names)).tolist()
        affable = {label: Rate(count, self._sizes[label]) for label, count in zip(names, counts, strict=True)}
        return Rates(_Adversarial(crossed, dict(self._sizes)), affable)

    def _by_label(self, sets: Sequence[Hashable]) -> Rates:
        """The tallies tell sets of labels apart. A label's rates gather those of the sets that have it."""
        (covered, followed), places = self.tallies, defaultdict(list)
        for place, labels in enumerate(sets):
            for name in names_of(labels):
                places[name].append(place)
        near = {source: np.flatnonzero(rows) for source, rows in covered.rows.items()}
        repeats, sizes = np.bincount(self._labels[followed.rows], minlength=len(sets)), np.bincount(self._labels)
        adversarial, affable = dict[tuple[Hashable, Hashable], Rate](), dict[Hashable, Rate]()
        for name, own in places.items():
            rows = np.unique(np.concatenate([np.empty(0, int), *(near[place] for place in own if place in near)]))
            size = int(sizes[own].sum())
            adversarial[name, f"not {name}"] = Rate(int(np.sum(~np.isin(self._labels[rows], own))), size)
            affable[name] = Rate(int(repeats[own].sum()), size)
        return Rates(adversarial, affable)


@dataclass(frozen=True, eq=False)
class _Adversarial(Mapping[tuple[Hashable, Hashable], Rate]):
    """A rate for every ordered pair of labels. With many classes most are zero, and those are not stored."""

    counts: dict[tuple[Hashable, Hashable], int]
    """Those above zero."""
    sizes: dict[Hashable, int]

    def __getitem__(self, key: tuple[Hashable, Hashable]) -> Rate:
        source, target = key
        if source == target or source not in self.sizes or target not in self.sizes:
            raise KeyError(key)
        return Rate(self.counts.get(key, 0), self.sizes[source])

    def __iter__(self) -> Iterator[tuple[Hashable, Hashable]]:
        return permutations(self.sizes, 2)

    def __len__(self) -> int:
        return len(self.sizes) * (len(self.sizes) - 1)
