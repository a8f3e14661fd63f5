"""The paper's features. Stored models hold weights by hashes of these names, so a name's meaning never changes."""

from array import array
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from study.genes.normaliser.lexicon import Match
from study.genes.normaliser.text import WORD, Text, plain

_MAX_AFFIX = 4


class Features(NamedTuple):
    """One instance's features, `hashed`, and split as co-training splits them."""

    lexical: bytes
    context: bytes
    mixed: bytes
    """Those that join the two views, and so belong to neither."""


def hashed(*names: str) -> bytes:
    """Four bytes for each name, which features rarely share. In this form groups of them are cached and joined."""
    return array("I", map(crc32, map(str.encode, names))).tobytes()


hashed_often = lru_cache(maxsize=2**17)(hashed)
"""For groups of features that take few values."""


def paper_features(text: Text, match: Match, genes: int) -> Features:
    """The phrase, its gene, its surroundings, the number of `genes` that it matches, and conjunctions of those."""
    before2, before = text.token(match.start - 2).lower(), text.token(match.start - 1).lower()
    after, after2 = text.token(match.end).lower(), text.token(match.end + 1).lower()
    count, key = f"genes={min(genes, 10)}", match.key
    return Features(
        _lexical(text.phrase(match.start, match.end), match.gene, key),
        _context(count, before2, before, after, after2),
        hashed(f"key,-1={key} {before}", f"key,+1={key} {after}", f"length,{count} {min(len(key), 8)}"),
    )


@lru_cache(maxsize=2**15)
def _lexical(written: str, gene: str, key: str) -> bytes:
    phrase = plain(written)
    return _of_phrase(phrase) + hashed(f"gene={gene}", f"phrase,gene={phrase} {gene}", f"key,gene={key} {gene}")


@lru_cache(maxsize=2**15)
def _of_phrase(phrase: str) -> bytes:
    words = WORD.findall(phrase)
    sizes = [(word, size) for word in words for size in range(1, min(len(word), _MAX_AFFIX) + 1)]
    affixes = dict.fromkeys(name for word, size in sizes for name in (f"<{word[:size]}", f">{word[-size:]}"))
    return hashed(f"phrase={phrase}", f"words={len(words)}", *affixes)


@lru_cache(maxsize=1)  # The genes of one phrase come one after another.
def _context(count: str, before2: str, before: str, after: str, after2: str) -> bytes:
    around = f"-2={before2}", f"-1={before}", f"+1={after}", f"+2={after2}"
    return hashed(count, *around, f"-2,-1={before2} {before}", f"+1,+2={after} {after2}", f"-1,+1={before} {after}")
