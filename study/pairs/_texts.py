"""Texts as runs of word numbers in one array, and the edit distances between them."""

import sys
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz import process
from rapidfuzz.distance import LCSseq, Levenshtein

from study.pairs.nearness import Nearness

OnProgress = Callable[[str, float], None]
"""Told the name of a step and the share of it that is done."""

BATCH_CHARACTERS = 1 << 23
_SIGNED_WORDS = 48
_DISTANCE = Levenshtein.distance


class Found(NamedTuple):
    """Near pairs, as rows."""

    reference: np.ndarray
    other: np.ndarray
    distance: np.ndarray


def silent(step: str, share: float) -> None:
    """The progress of a caller who shows none."""


def spans(starts: np.ndarray, sizes: np.ndarray, step: int = 1) -> np.ndarray:
    """The ranges of the given starts and sizes, end to end."""
    before = np.cumsum(sizes) - sizes
    positions = np.repeat(starts - step * before, sizes)
    positions += np.arange(0, step * len(positions), step)
    return positions


def batches(costs: np.ndarray, most: int) -> Iterator[slice]:
    """Consecutive slices that each cost about `most`, or hold one item that costs more."""
    totals, start = np.cumsum(costs), 0
    while start < len(costs):
        stop = max(start + 1, int(np.searchsorted(totals, totals[start] - costs[start] + most, "right")))
        yield slice(start, stop)
        start = stop


def groups(keys: np.ndarray) -> list[np.ndarray]:
    """The positions that share a key, by rising key."""
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else []


class Texts:
    """Rows of words, each with its budget: the largest distance that is near it."""

    def __init__(self, texts: Sequence[str], nearness: Nearness, progress: OnProgress = silent) -> None:
        self.words, self.lengths = _encode(list(texts), nearness, progress)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.budgets = budgets(self.lengths, nearness)
        form = _as_characters if self.words.max(initial=0) <= sys.maxunicode else lambda packed: array("I", packed)
        self._exact = _Sequences(self.words, self.starts, self.lengths, form)
        self._folded = _Sequences(self.words, self.starts, self.lengths, lambda packed: packed[::4])

    def __len__(self) -> int:
        return len(self.lengths)

    def packed(self, row: int) -> bytes:
        """A row's words, as bytes that are equal where the words are."""
        return self.words[self.starts[row] : self.starts[row] + self.lengths[row]].tobytes()

    def verified(self, references: np.ndarray, others: np.ndarray) -> Found:
        """The near pairs among these."""
        # Each word that the other text lacks takes an edit. This rules out most short texts that share a phrase.
        held, may_hold = self._signatures
        possible = np.bitwise_count(held[references] & ~may_hold[others]) <= self.budgets[references]
        references, others = references[possible], others[possible]
        lengths = np.maximum(self.lengths[references], self.lengths[others])
        # With each word folded to a byte, a common subsequence is found several times faster, and is no shorter.
        common = process.cpdist(self._folded[references], self._folded[others], scorer=LCSseq.similarity)
        possible = lengths - common <= self.budgets[references]
        references, others = references[possible], others[possible]
        first, second, distances = self._exact[references], self._exact[others], np.empty(len(others), np.int64)
        for group in groups(self.budgets[references]):
            cutoff = int(self.budgets[references[group[0]]])
            distances[group] = process.cpdist(first[group], second[group], scorer=_DISTANCE, score_cutoff=cutoff)
        near = distances <= self.budgets[references]
        return Found(references[near], others[near], distances[near])

    @cached_property
    def _signatures(self) -> tuple[np.ndarray, np.ndarray]:
        """A bit of 64 for each word of a short row: the bits that it is known to hold, and those that it may."""
        held, short = np.zeros(len(self), np.uint64), (self.lengths > 0) & (self.lengths <= _SIGNED_WORDS)
        rows = np.flatnonzero(short)
        for batch in batches(self.lengths[rows], 1 << 20):
            lengths = self.lengths[rows[batch]]
            bits = np.uint64(1) << (self.words[spans(self.starts[rows[batch]], lengths)] % 64).astype(np.uint64)
            held[rows[batch]] = np.bitwise_or.reduceat(bits, np.cumsum(lengths) - lengths)
        return held, np.where(short, held, ~np.uint64(0))

    def matrix(self, references: np.ndarray, others: np.ndarray, cutoff: int | None = None) -> np.ndarray:
        """The distance of every reference to every other, exact up to the cutoff or else the largest budget."""
        cutoff = int(self.budgets[references].max()) if cutoff is None else cutoff
        return process.cdist(
            self._exact[references], self._exact[others], scorer=_DISTANCE, score_cutoff=cutoff, dtype=np.int32
        )

    def near(self, references: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Whether each other (a column) is near each reference (a row)."""
        return self.matrix(references, others) <= self.budgets[references, None].astype(np.int32)


class _Sequences:
    """Rows in a form that rapidfuzz reads fast. Most rows are never compared, so each is built on first use."""

    def __init__(
        self, words: np.ndarray, starts: np.ndarray, lengths: np.ndarray, form: Callable[[bytes], Any]
    ) -> None:
        self._words, self._starts, self._stops, self._form = words, starts, starts + lengths, form
        self._rows, self._built = np.empty(len(starts), object), np.zeros(len(starts), bool)

    def __getitem__(self, rows: np.ndarray) -> np.ndarray:
        for row in set(rows[~self._built[rows]].tolist()):
            self._rows[row] = self._form(self._words[self._starts[row] : self._stops[row]].tobytes())
            self._built[row] = True
        return self._rows[rows]


def _as_characters(packed: bytes) -> str:
    return packed.decode("utf-32-le", "surrogatepass")


def budgets(lengths: np.ndarray, nearness: Nearness) -> np.ndarray:
    """The budget of a reference of each length."""
    distinct, places = np.unique(lengths, return_inverse=True)
    return np.array([nearness.budget(length) for length in distinct.tolist()], np.int64)[places]


def _encode(texts: list[str], nearness: Nearness, progress: OnProgress) -> tuple[np.ndarray, np.ndarray]:
    encoder = _Encoder(nearness)
    encode = encoder.each if nearness.words == "characters" else encoder.by_piece
    parts = [encoder.each([])]
    for batch in batches(np.fromiter(map(len, texts), np.int64, len(texts)), BATCH_CHARACTERS):
        progress("Splitting words", batch.start / len(texts))
        parts.append(encode(texts[batch]))
    pa.default_memory_pool().release_unused()
    words, lengths = map(np.concatenate, zip(*parts, strict=True))
    return words, lengths


class _Encoder:
    """Turns batches of texts into their word numbers, end to end, and their lengths."""

    def __init__(self, nearness: Nearness) -> None:
        self._nearness = nearness
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        self._pieces: dict[str, int] = defaultdict(count().__next__)
        self._piece_words, self._piece_lengths = self.each([])

    def each(self, texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
        lengths: list[int] = []

        def split(text: str) -> list[str]:
            words = self._nearness.split(text)
            lengths.append(len(words))
            return words

        words = np.fromiter(map(self._numbers.__getitem__, chain.from_iterable(map(split, texts))), "<u4")
        return words, np.array(lengths, np.int64)

    def by_piece(self, texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """No word spans a space, so Arrow cuts at spaces and Python splits each distinct piece only once."""
        pieces = pc.ascii_split_whitespace(pa.array(texts, pa.large_string()))
        distinct = pc.dictionary_encode(pieces.values)
        starts, lengths = self._learn(distinct.dictionary.to_numpy(zero_copy_only=False))
        used = distinct.indices.to_numpy()
        lengths = lengths.take(used)
        ends = np.concatenate([[0], np.cumsum(lengths)])[pieces.offsets.to_numpy()]
        return self._piece_words.take(spans(starts.take(used), lengths)), np.diff(ends)

    def _learn(self, pieces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Split the new ones among distinct pieces, and say where the words of each lie."""
        numbers = np.fromiter(map(self._pieces.__getitem__, pieces), np.int64, len(pieces))
        words, lengths = self.each(pieces[numbers >= len(self._piece_lengths)].tolist())
        self._piece_words = np.concatenate([self._piece_words, words])
        self._piece_lengths = np.concatenate([self._piece_lengths, lengths])
        return (np.cumsum(self._piece_lengths) - self._piece_lengths)[numbers], self._piece_lengths[numbers]
