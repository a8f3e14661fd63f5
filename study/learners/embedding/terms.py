"""The words and word pairs of texts, as 32-bit hashes with counts. They need no vocabulary."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from zlib import crc32

import numpy as np
import pyarrow as pa

from study.pairs.words import Words, split_words

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_OVERLAP_STEPS = 10
_STEM_LETTERS = 5
_FIRST, _SECOND, _COMPARED, _STEM = range(4)
"""Keep the same word apart where it means different things."""


def term_columns(texts: Sequence[Sequence[str]], words: Words) -> dict[str, pa.Array]:
    """The columns `terms` and `counts`, from one column of texts or from the two of text pairs."""
    split = [list(map(partial(split_words, words=words), map(str.lower, column))) for column in texts]
    found = [entries for side, rows in zip((_FIRST, _SECOND), split, strict=False) for entries in _ngrams(rows, side)]
    if len(split) == 2:
        found.append(_entries(*_hashed(list(map(_compared, *split)), _COMPARED)))
    entries, counts = np.unique(np.concatenate(found), return_counts=True)
    offsets = pa.array(np.searchsorted(entries >> np.uint64(32), np.arange(len(split[0]) + 1, dtype=np.uint64)))
    return {
        "terms": pa.LargeListArray.from_arrays(offsets, pa.array(entries.astype(np.uint32))),
        "counts": pa.LargeListArray.from_arrays(offsets, pa.array(np.minimum(counts, 255).astype(np.uint8))),
    }


def _ngrams(split: list[list[str]], side: int) -> list[np.ndarray]:
    """Words, pairs of neighbours, and the beginnings of long words, which join the forms of an inflected word."""
    rows, hashes = _hashed(split, side)
    together = rows[1:] == rows[:-1]
    pairs = ((hashes[:-1] << np.uint64(32) | hashes[1:]) * _MIXER) >> np.uint64(32)
    stems = [[word[:_STEM_LETTERS] for word in row if len(word) >= _STEM_LETTERS] for row in split]
    return [
        _entries(rows, hashes),
        _entries(rows[1:][together], pairs[together]),
        _entries(*_hashed(stems, _STEM + side)),
    ]


def _compared(first: list[str], second: list[str]) -> list[str]:
    """Whether each word is in the first text alone, the second alone or both, and how far the texts overlap."""
    ones, twos = set(first), set(second)
    places = {"first": ones - twos, "second": twos - ones, "both": ones & twos}
    steps = range(_OVERLAP_STEPS * len(ones & twos) // max(len(twos), 1))
    return [*(f"{place} {word}" for place, own in places.items() for word in own), *(f"overlap {n}" for n in steps)]


def _hashed(split: list[list[str]], kind: int) -> tuple[np.ndarray, np.ndarray]:
    """Each word's row, and its hash."""
    distinct = pa.array(list(chain.from_iterable(split)), pa.large_string()).dictionary_encode()
    hashes = np.array([crc32(word.encode(), kind) for word in distinct.dictionary.to_pylist()], np.uint64)
    rows = np.repeat(np.arange(len(split), dtype=np.uint64), list(map(len, split)))
    return rows, hashes[distinct.indices.to_numpy()]


def _entries(rows: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    """A row and a hash in one number, which sorts by row."""
    return rows << np.uint64(32) | hashes
