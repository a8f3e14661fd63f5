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
_HALF, _LOW = np.uint64(32), np.uint64(0xFFFFFFFF)
_MIX = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Probes:
    """The chunks that some references look up, and the texts that hold each chunk."""

    references: np.ndarray
    counts: np.ndarray
    """How many chunks each reference looks up."""
    hashes: np.ndarray
    starts: np.ndarray
    sizes: np.ndarray
    """For each chunk, reference by reference: its hash, and where its holders of a possible length lie in `holders`."""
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
        return Probes(
            self.references[which], counts, self.hashes[chunks], self.starts[chunks], self.sizes[chunks], self.holders
        )

    def marks(self, common: int) -> np.ndarray:
        """For each reference, its common chunk with the lowest hash. Near copies tend to have the same one."""
        return np.minimum.reduceat(np.where(self.sizes > common, self.hashes, ~np.uint32(0)), self.firsts)

    def reached(self) -> np.ndarray:
        """The texts that hold any of the chunks."""
        order = np.argsort(self.starts)
        stops = np.maximum.accumulate(self.starts[order] + self.sizes[order])
        starts = np.maximum(self.starts[order], np.concatenate([[0], stops[:-1]]))
        return np.flatnonzero(np.bincount(self.holders[spans(starts, stops - starts)]))

    def candidates(self, texts: Texts, which: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Batches of pairs, of some references, in which the other text has enough chunks."""
        # A pair is one 32-bit key, which sorts twice as fast as a wider one; the floor on costs makes it fit.
        costs = np.maximum((self.hits + self.counts)[which], (BATCH * len(texts) >> 32) + 1)
        for batch in batches(costs, BATCH):
            references, counts = self.references[which[batch]], self.counts[which[batch]]
            chunks, hits = spans(self.firsts[which[batch]], counts), self.hits[which[batch]]
            keys = self.holders.take(spans(self.starts[chunks], self.sizes[chunks]))
            keys += np.repeat(np.arange(len(counts), dtype=np.uint32) * np.uint32(len(texts)), hits)
            places, second = np.divmod(_repeated(keys, hits, counts - texts.budgets[references]), len(texts))
            first = references[places]
            yield first[first != second], second[first != second]

    def by_chunk(self, texts: Texts) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each needed chunk, the references that need it and the texts that hold it."""
        owners = np.repeat(self.references, self.counts)
        order = np.lexsort((self.hashes, self.sizes, np.repeat(np.arange(len(self.counts)), self.counts)))
        needed = order[spans(self.firsts, texts.budgets[self.references] + 1)]
        needed = needed[self.sizes[needed] > 0]
        for group in groups(self.hashes[needed]):
            starts, sizes = self.starts[needed[group]], self.sizes[needed[group]]
            holders = self.holders[starts.min() : (starts + sizes).max()]
            yield np.unique(owners[needed[group]]), np.sort(holders).astype(np.int64)


def probe(texts: Texts, references: np.ndarray, others: np.ndarray, q: int) -> Probes:
    """The rarest chunks of references that each have more chunks of q words than their budget."""
    lengths, budgets = texts.lengths[references], texts.budgets[references]
    others = others[texts.lengths[others] <= (lengths + budgets).max()]
    others = others[np.argsort(texts.lengths[others], kind="stable")]
    possible = np.searchsorted(texts.lengths[others], [lengths - budgets, lengths + budgets + 1]).astype(np.uint32)
    keys, counts, parts = _index(texts, others, q), lengths // q, []
    # Sorted look-ups are fast in proportion to their number, so these batches grow with the index.
    for batch in batches(counts, max(BATCH, len(keys) // 16)):
        hashes = _hash(texts, spans(texts.starts[references[batch]], counts[batch], q), q)
        starts, stops = _look_up(keys, hashes, np.repeat(possible[:, batch], counts[batch], axis=1))
        kept, kept_counts = _rarest(counts[batch], budgets[batch], stops - starts)
        sizes = (stops - starts)[kept].astype(np.int32)
        parts.append((kept_counts, (hashes[kept] >> _HALF).astype(np.uint32), starts[kept], sizes))
    holders = others.astype(np.uint32)[keys.view("<u4")[::2]]
    del keys
    counts, hashes, starts, sizes = map(np.concatenate, zip(*parts, strict=True))
    return Probes(references, counts, hashes, starts, sizes, holders)


def _repeated(keys: np.ndarray, sizes: np.ndarray, least: np.ndarray) -> np.ndarray:
    """Keys come in rising stretches of these sizes. Those that occur at least their stretch's `least` times."""
    keys.sort()
    ahead = np.repeat(least - 1, sizes)
    ahead += np.arange(len(keys))
    repeated = keys[(keys.take(ahead, mode="clip") == keys) & (ahead < len(keys))].astype(np.int64)
    return repeated[np.diff(repeated, prepend=-1) > 0]


def _hash(texts: Texts, positions: np.ndarray, q: int) -> np.ndarray:
    """The hash of the gram at each position, in the upper half of 64 bits."""
    total = np.zeros(len(positions), np.uint64)
    for offset in range(q):
        total ^= texts.words[offset:][positions]
        total *= _MIX
    total &= ~_LOW
    return total


def _index(texts: Texts, rows: np.ndarray, q: int) -> np.ndarray:
    """A sorted key for each distinct gram of each row: its hash, then the row's place in `rows`."""
    counts, places = np.maximum(texts.lengths[rows] - q + 1, 0), np.arange(len(rows), dtype=np.uint64)
    keys, filled = np.empty(counts.sum(), "<u8"), 0
    for batch in batches(counts, BATCH):
        hashes = _hash(texts, spans(texts.starts[rows[batch]], counts[batch]), q)
        keys[filled : filled + len(hashes)] = hashes | np.repeat(places[batch], counts[batch])
        filled += len(hashes)
    keys.sort()
    filled = min(len(keys), 1)
    for start in range(0, len(keys), BATCH):  # In place, as the keys are most of the join's memory.
        part = keys[start : start + BATCH + 1]
        fresh = part[1:][part[1:] != part[:-1]]
        keys[filled : filled + len(fresh)] = fresh
        filled += len(fresh)
    return keys[:filled]


def _look_up(keys: np.ndarray, hashes: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Where the keys of each hash reach its first and its second place."""
    ordered = np.sort(hashes | np.arange(len(hashes), dtype=np.uint64))
    found = np.empty(places.shape, np.int64)
    for start in range(0, len(ordered), 4096):
        # Searching only the stretch that these hashes span keeps the search in the cache.
        part = ordered[start : start + 4096]
        low, high = np.searchsorted(keys, [part[0] & ~_LOW, part[-1] | _LOW])
        chunks = (part & _LOW).astype(np.int64)
        for side in (0, 1):
            found[side, chunks] = low + np.searchsorted(keys[low:high], part & ~_LOW | places[side].take(chunks))
    return found


def _rarest(counts: np.ndarray, budgets: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which chunks to keep, and how many each reference keeps: its `budget + 1` rarest, and the spare ones."""
    firsts = np.cumsum(counts) - counts
    ranked = np.sort(np.repeat(np.arange(len(counts)) << 32, counts) | sizes)
    kept = sizes <= np.repeat(SPARE * (ranked[firsts + budgets] & 0xFFFFFFFF), counts)
    return kept, np.add.reduceat(kept, firsts, dtype=np.int64)
