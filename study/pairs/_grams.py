"""The filter: which texts could be near a reference.

Cut a reference into chunks of q words. An edit spoils at most one chunk, so of any `budget + m` chunks a near text
holds at least m. The rarest chunks are looked up in an index of every run of q words (a gram). Grams are hashed;
a collision lets an extra candidate through and never loses one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from study.pairs._texts import Texts, batches, groups, spans

BATCH = 1 << 18
"""Grams or hits that are handled at once: few enough to stay in the processor's cache."""
SPARE = 3
"""A chunk beyond the needed ones is looked up too if it is at most this many times as common as they are."""
_LOW = np.uint64(0xFFFFFFFF)
_MIX = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Probes:
    """The chunks that some references look up, and the texts that hold each chunk."""

    references: np.ndarray
    counts: np.ndarray
    """How many chunks each reference looks up."""
    starts: np.ndarray
    sizes: np.ndarray
    """For each chunk, reference by reference, where its holders lie in `holders`."""
    holders: np.ndarray

    @cached_property
    def firsts(self) -> np.ndarray:
        """Where each reference's chunks start."""
        return np.cumsum(self.counts) - self.counts

    @cached_property
    def hits(self) -> np.ndarray:
        """For each reference, the holders of its chunks, counted with repeats: the cost of looking it up."""
        return np.add.reduceat(self.sizes, self.firsts, dtype=np.int64)

    def take(self, which: np.ndarray) -> "Probes":
        """The probes of some of the references."""
        counts = self.counts[which]
        chunks = spans(self.firsts[which], counts)
        return Probes(self.references[which], counts, self.starts[chunks], self.sizes[chunks], self.holders)

    def marks(self, common: int) -> np.ndarray:
        """For each reference, its common chunk with the lowest hash. Near copies tend to have the same one."""
        return np.minimum.reduceat(np.where(self.sizes > common, self.starts, len(self.holders)), self.firsts)

    def reached(self) -> np.ndarray:
        """The texts that hold any of the chunks."""
        held = self.sizes > 0
        starts, first = np.unique(self.starts[held], return_index=True)
        return np.flatnonzero(np.bincount(self.holders[spans(starts, self.sizes[held][first])]))

    def candidates(self, texts: Texts, which: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Batches of pairs, of some references, in which the other text has enough chunks and a possible length."""
        for batch in batches((self.hits + self.counts)[which], BATCH):
            references, counts = self.references[which[batch]], self.counts[which[batch]]
            chunks = spans(self.firsts[which[batch]], counts)
            keys = np.repeat(np.repeat(np.arange(len(counts)) << 32, counts), self.sizes[chunks])
            keys |= self.holders[spans(self.starts[chunks], self.sizes[chunks])]
            keys, shared = np.unique(keys, return_counts=True)
            keys = keys[shared >= (counts - texts.budgets[references])[keys >> 32]]
            first, second = references[keys >> 32], keys & 0xFFFFFFFF
            possible = (first != second) & (abs(texts.lengths[first] - texts.lengths[second]) <= texts.budgets[first])
            yield first[possible], second[possible]

    def by_chunk(self, texts: Texts) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each needed chunk, the references that need it and the texts that hold it."""
        owners = np.repeat(self.references, self.counts)
        order = np.lexsort((self.starts, self.sizes, np.repeat(np.arange(len(self.counts)), self.counts)))
        needed = order[spans(self.firsts, texts.budgets[self.references] + 1)]
        needed = needed[self.sizes[needed] > 0]
        for group in groups(self.starts[needed]):
            start, size = self.starts[needed[group[0]]], self.sizes[needed[group[0]]]
            yield np.unique(owners[needed[group]]), self.holders[start : start + size].astype(np.int64)


def probe(texts: Texts, references: np.ndarray, others: np.ndarray, q: int) -> Probes:
    """The rarest chunks of references that each have more chunks of q words than their budget."""
    hashes, holders = _index(texts, others, q)
    counts = texts.lengths[references] // q
    parts = []
    # Sorted look-ups are fast in proportion to their number, so these batches grow with the index.
    for batch in batches(counts, max(BATCH, len(hashes) // 16)):
        rows = references[batch]
        starts, sizes = _look_up(hashes, _hash(texts, spans(texts.starts[rows], counts[batch], q), q))
        parts.append(_rarest(counts[batch], texts.budgets[rows], starts, sizes))
    counts, starts, sizes = map(np.concatenate, zip(*parts, strict=True))
    return Probes(references, counts, starts, sizes, holders)


def _hash(texts: Texts, positions: np.ndarray, q: int) -> np.ndarray:
    """The hash of the gram at each position, in the upper half of 64 bits."""
    total = np.zeros(len(positions), np.uint64)
    for offset in range(q):
        total ^= texts.words[offset:][positions]
        total *= _MIX
    total &= ~_LOW
    return total


def _index(texts: Texts, rows: np.ndarray, q: int) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct gram of each row, as a hash and a row, sorted."""
    counts = np.maximum(texts.lengths[rows] - q + 1, 0)
    keys, filled = np.empty(counts.sum(), "<u8"), 0
    for batch in batches(counts, BATCH):
        hashes = _hash(texts, spans(texts.starts[rows[batch]], counts[batch]), q)
        keys[filled : filled + len(hashes)] = hashes | np.repeat(rows[batch].astype(np.uint64), counts[batch])
        filled += len(hashes)
    keys.sort()
    fresh = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=fresh[1:])
    return keys.view("<u4")[1::2][fresh], keys.view("<u4")[::2][fresh]


def _look_up(hashes: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each wanted hash starts among the sorted ones, and how often it occurs."""
    keys = np.sort(wanted | np.arange(len(wanted), dtype=np.uint64))
    places, ordered = (keys & _LOW).astype(np.int64), (keys >> np.uint64(32)).astype(np.uint32)
    starts, stops = np.empty(len(keys), np.int64), np.empty(len(keys), np.int64)
    for at in range(0, len(keys), 4096):
        # Searching only the stretch that these hashes span keeps the search in the cache.
        part = ordered[at : at + 4096]
        low, high = np.searchsorted(hashes, part[0]), np.searchsorted(hashes, part[-1], "right")
        starts[places[at : at + 4096]] = low + np.searchsorted(hashes[low:high], part)
        stops[places[at : at + 4096]] = low + np.searchsorted(hashes[low:high], part, "right")
    return starts, stops - starts


def _rarest(
    counts: np.ndarray, budgets: np.ndarray, starts: np.ndarray, sizes: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Keep each reference's `budget + 1` rarest chunks, and the spare ones, which tighten the filter for little."""
    firsts = np.cumsum(counts) - counts
    ranked = np.sort(np.repeat(np.arange(len(counts)) << 32, counts) | sizes)
    kept = sizes <= np.repeat(SPARE * (ranked[firsts + budgets] & 0xFFFFFFFF), counts)
    return np.add.reduceat(kept, firsts, dtype=np.int64), starts[kept], sizes[kept].astype(np.int32)
