"""Texts as runs of word numbers in one array, and the edit distances between them."""

import sys
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from study.pairs.nearness import Nearness

Progress = Callable[[str, float], None]
"""Told the name of a step and the share of it that is done."""

BATCH_CHARACTERS = 1 << 25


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

    def __init__(self, texts: Sequence[str], nearness: Nearness, progress: Progress = silent) -> None:
        self.words, self.lengths = _encode(list(texts), nearness, progress)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.budgets = budgets(self.lengths, nearness)
        self._as_strings = self.words.max(initial=0) <= sys.maxunicode
        self._sequences = np.empty(len(self), object)
        self._built = np.zeros(len(self), bool)

    def __len__(self) -> int:
        return len(self.lengths)

    def packed(self, row: int) -> bytes:
        """A row's words, as bytes that are equal where the words are."""
        return self.words[self.starts[row] : self.starts[row] + self.lengths[row]].tobytes()

    def distances(self, references: np.ndarray, others: np.ndarray) -> np.ndarray:
        """The distance of each pair; past the reference's budget, only that it is past."""
        first, second = self._sequence(references), self._sequence(others)
        found = np.empty(len(references), np.int64)
        for group in groups(self.budgets[references]):
            cutoff = int(self.budgets[references[group[0]]])
            found[group] = process.cpdist(first[group], second[group], scorer=Levenshtein.distance, score_cutoff=cutoff)
        return found

    def matrix(self, references: np.ndarray, others: np.ndarray, cutoff: int | None = None) -> np.ndarray:
        """The distance of every reference to every other, exact up to the cutoff or else the largest budget."""
        cutoff = int(self.budgets[references].max()) if cutoff is None else cutoff
        first, second = self._sequence(references), self._sequence(others)
        return process.cdist(first, second, scorer=Levenshtein.distance, score_cutoff=cutoff, dtype=np.int32)

    def near(self, references: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Whether each other (a column) is near each reference (a row)."""
        return self.matrix(references, others) <= self.budgets[references, None].astype(np.int32)

    def _sequence(self, rows: np.ndarray) -> np.ndarray:
        """Rows as rapidfuzz reads them fastest, a character a word. Most rows are never compared, so never built."""
        for row in np.unique(rows[~self._built[rows]]).tolist():
            packed = self.packed(row)
            self._sequences[row] = (
                packed.decode("utf-32-le", "surrogatepass") if self._as_strings else array("I", packed)
            )
        self._built[rows] = True
        return self._sequences[rows]


def budgets(lengths: np.ndarray, nearness: Nearness) -> np.ndarray:
    """The budget of a reference of each length."""
    distinct, places = np.unique(lengths, return_inverse=True)
    return np.array([nearness.budget(length) for length in distinct.tolist()], np.int64)[places]


def _encode(texts: list[str], nearness: Nearness, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    numbers: dict[str, int] = defaultdict(count().__next__)
    encode = _encode_each if nearness.words == "characters" else _encode_by_piece
    parts = [_encode_each([], nearness, numbers)]
    for batch in batches(np.fromiter(map(len, texts), np.int64, len(texts)), BATCH_CHARACTERS):
        progress("Splitting words", batch.start / len(texts))
        parts.append(encode(texts[batch], nearness, numbers))
    words, lengths = map(np.concatenate, zip(*parts, strict=True))
    return words, lengths


def _encode_each(texts: list[str], nearness: Nearness, numbers: dict[str, int]) -> tuple[np.ndarray, np.ndarray]:
    lengths: list[int] = []

    def split(text: str) -> list[str]:
        words = nearness.split(text)
        lengths.append(len(words))
        return words

    words = np.fromiter(map(numbers.__getitem__, chain.from_iterable(map(split, texts))), "<u4")
    return words, np.array(lengths, np.int64)


def _encode_by_piece(texts: list[str], nearness: Nearness, numbers: dict[str, int]) -> tuple[np.ndarray, np.ndarray]:
    """No word spans a space, so Arrow cuts at spaces and Python splits each distinct piece only once."""
    pieces = pc.ascii_split_whitespace(pa.array(texts, pa.large_string()))
    distinct = pc.dictionary_encode(pieces.values)
    words, sizes = _encode_each(distinct.dictionary.to_pylist(), nearness, numbers)
    used = distinct.indices.to_numpy()
    used_sizes = sizes[used]
    ends = np.concatenate([[0], np.cumsum(used_sizes)])[pieces.offsets.to_numpy()]
    return words[spans((np.cumsum(sizes) - sizes)[used], used_sizes)], np.diff(ends)
