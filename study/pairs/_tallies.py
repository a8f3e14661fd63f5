"""What can be gathered from a search. Each tally opens a block only as far as it must."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

import numpy as np

from study.errors import InputError
from study.pairs._search import Block
from study.pairs._texts import Found, Texts, groups

MAX_LABEL_PAIRS = 100_000
TILE = 1 << 21
"""Distances that are held at once."""


class Tally(Protocol):
    def add(self, found: Found) -> None:
        """Take in pairs, some of which may have come before."""

    def scan(self, block: Block) -> None:
        """Take in what a block holds."""


class Listing:
    """The pairs themselves, up to a limit."""

    def __init__(self, limit: int | None) -> None:
        self.limit = limit
        self.cut = False
        self._parts = [Found(*np.empty((3, 0), np.int64))]
        self._held = 0

    def add(self, found: Found) -> None:
        if not self.cut:
            self._parts.append(found)
            self._held += len(found.other)
            if self.limit is not None and self._held > 2 * self.limit:
                self.pairs()

    def pairs(self) -> Found:
        """The distinct pairs so far, by reference and then by other."""
        reference, other, distance = map(np.concatenate, zip(*self._parts, strict=True))
        first = np.unique(reference << 32 | other, return_index=True)[1]
        if self.limit is not None and len(first) > self.limit:
            # The earliest found are the scattered pairs, which a crowd would otherwise push out of the list.
            first, self.cut = first[first < np.partition(first, self.limit)[self.limit]], True
        self._parts, self._held = [Found(reference[first], other[first], distance[first])], len(first)
        return self._parts[0]


class Covered:
    """For each label, the rows of other labels that are near one of its rows."""

    def __init__(self, texts: Texts, labels: np.ndarray) -> None:
        self._texts, self._labels = texts, labels
        self.rows: dict[int, np.ndarray] = defaultdict(lambda: np.zeros(len(texts), bool))
        self._classes = int(labels.max(initial=0)) + 1
        self._label_pairs: set[int] = set()

    def _count(self, sources: np.ndarray | int, others: np.ndarray) -> None:
        """One text under thousands of labels would make millions of rates."""
        if self._classes**2 > MAX_LABEL_PAIRS:
            self._label_pairs.update(np.unique(sources * self._classes + self._labels[others]).tolist())
            if len(self._label_pairs) > MAX_LABEL_PAIRS:
                raise InputError(
                    f"Near texts join over {MAX_LABEL_PAIRS:,} pairs of the {self._classes:,} labels, which is the "
                    "limit. Check that the label column is not an id, or remove texts that recur under many labels."
                )

    def add(self, found: Found) -> None:
        crossing = self._labels[found.reference] != self._labels[found.other]
        sources, others = self._labels[found.reference[crossing]], found.other[crossing]
        self._count(sources, others)
        for group in groups(sources):
            self.rows[int(sources[group[0]])][others[group]] = True

    def scan(self, block: Block) -> None:
        sources, targets = self._labels[block.references], self._labels[block.others]
        for group in groups(sources):
            label = int(sources[group[0]])
            covered = self.rows[label]
            others = block.others[(targets != label) & ~covered[block.others]]
            for _, near in _witnesses(self._texts, block.references[group], others):
                covered[near] = True
                self._count(label, near)


class Matched:
    """For each row, one reference that it is near, or -1."""

    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self.references = np.full(len(texts), -1)

    def add(self, found: Found) -> None:
        self.references[found.other] = found.reference

    def scan(self, block: Block) -> None:
        others = block.others[self.references[block.others] < 0]
        for references, near in _witnesses(self._texts, block.references, others):
            self.references[near] = references


class Followed:
    """The rows that are the reference of a later near row of their own label."""

    def __init__(self, texts: Texts, labels: np.ndarray) -> None:
        self._texts, self._labels = texts, labels
        self.rows = np.zeros(len(texts), bool)

    def add(self, found: Found) -> None:
        alike = self._labels[found.reference] == self._labels[found.other]
        self.rows[found.reference[alike & (found.reference < found.other)]] = True

    def scan(self, block: Block) -> None:
        references, targets = block.references[~self.rows[block.references]], self._labels[block.others]
        for group in groups(self._labels[references]):
            rows, size = references[group], 1
            # The last rows come after the most references, so they are tried first.
            others = block.others[targets == self._labels[rows[0]]][::-1]
            while len(others) and len(rows := rows[rows < others[0]]):
                near = (self._texts.near(rows, others[:size]) & (rows[:, None] < others[:size])).any(axis=1)
                self.rows[rows[near]] = True
                rows, others = rows[~near], others[size:]
                size = _doubled(size, len(rows))


class Clusters:
    """The sets of rows that chains of near pairs connect, whatever their labels."""

    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self._parents = np.arange(len(texts))

    def roots(self, rows: np.ndarray) -> np.ndarray:
        """The first row of each row's cluster."""
        roots = self._parents[rows]
        while ((above := self._parents[self._parents[roots]]) != roots).any():
            self._parents[roots] = above
            roots = above
        self._parents[rows] = roots
        return roots

    def add(self, found: Found) -> None:
        self._link(found.reference, found.other)

    def scan(self, block: Block) -> None:
        rows, size = block.references, 1
        while len(rows) and len(block.others):
            roots = self.roots(block.others)
            largest = np.bincount(roots).argmax()
            inside = self.roots(rows) == largest
            # Rows of the largest cluster have nothing to learn from each other. They go first, as they can enlarge it.
            taken = np.flatnonzero(inside if inside.any() else ~inside)
            others = block.others[roots != largest] if inside.any() else block.others
            taken = taken[: min(size, _doubled(size, len(others)))] if len(others) else taken
            near = np.nonzero(self._texts.near(rows[taken], others))
            self._link(rows[taken][near[0]], others[near[1]])
            rows, size = np.delete(rows, taken), min(2 * size, TILE)

    def _link(self, first: np.ndarray, second: np.ndarray) -> None:
        while len(first):
            first, second = self.roots(first), self.roots(second)
            first, second = first[first != second], second[first != second]
            np.minimum.at(self._parents, np.maximum(first, second), np.minimum(first, second))


class AlikeClusters(Clusters):
    """The sets of rows that chains of near pairs with one label connect."""

    def __init__(self, texts: Texts, labels: np.ndarray) -> None:
        super().__init__(texts)
        self._labels = labels

    def add(self, found: Found) -> None:
        alike = self._labels[found.reference] == self._labels[found.other]
        self._link(found.reference[alike], found.other[alike])

    def scan(self, block: Block) -> None:
        sources, targets = self._labels[block.references], self._labels[block.others]
        for group in groups(sources):
            super().scan(Block(block.references[group], block.others[targets == sources[group[0]]]))


def gather(texts: Texts, parts: Iterable[Found | Block], listing: Listing | None, tallies: Sequence[Tally]) -> None:
    """Feed a search to the tallies. While the listing has room, blocks are opened whole and all share the result."""
    for part in parts:
        if listing and listing.cut and not tallies:
            return
        if isinstance(part, Found):
            if listing:
                listing.add(part)
            for tally in tallies:
                tally.add(part)
            continue
        rows, size = part.references, 1
        while listing and not listing.cut and len(rows) and len(part.others):
            size = _doubled(size, len(part.others))
            gather(texts, [_opened(texts, rows[:size], part.others)], listing, tallies)
            rows = rows[size:]
        if len(rows) and len(part.others):
            for tally in tallies:
                tally.scan(Block(rows, part.others))


def _witnesses(texts: Texts, rows: np.ndarray, others: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Batches of near pairs, one pair for each of the others that has any."""
    size = 1
    while len(rows) and len(others):
        near = texts.near(rows[:size], others)
        found = near.any(axis=0)
        yield rows[near[:, found].argmax(axis=0)], others[found]
        rows, others = rows[size:], others[~found]
        size = _doubled(size, len(others))


def _opened(texts: Texts, references: np.ndarray, others: np.ndarray) -> Found:
    distances = texts.matrix(references, others)
    rows, columns = np.nonzero((distances <= texts.budgets[references, None]) & (references[:, None] != others))
    return Found(references[rows], others[columns], distances[rows, columns].astype(np.int64))


def _doubled(size: int, width: int) -> int:
    """Batches start small, in case the first rows settle the matter, and grow to a tile, where rapidfuzz is fastest."""
    return max(1, min(2 * size, TILE // max(width, 1)))
