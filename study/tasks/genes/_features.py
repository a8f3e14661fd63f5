"""The paper's features. Stored models hold weights by hashes of these names, so a name's meaning never changes."""

from functools import lru_cache
from typing import NamedTuple

from study.tasks.genes._lexicon import Match
from study.tasks.genes._text import WORD, Text, plain

_MAX_AFFIX = 4


class Features(NamedTuple):
    """One instance's features, split as co-training splits them."""

    lexical: list[str]
    context: list[str]
    mixed: list[str]
    """Those that join the two views, and so belong to neither."""


def paper_features(text: Text, match: Match, genes: int) -> Features:
    """The phrase, its gene, its surroundings, the number of `genes` that it matches, and conjunctions of those."""
    phrase, gene, key = plain(text.phrase(match.start, match.end)), match.gene, match.key
    before2, before = text.token(match.start - 2).lower(), text.token(match.start - 1).lower()
    after, after2 = text.token(match.end).lower(), text.token(match.end + 1).lower()
    count = f"genes={min(genes, 10)}"
    around = [f"-2={before2}", f"-1={before}", f"+1={after}", f"+2={after2}"]
    return Features(
        [*_of_phrase(phrase), f"gene={gene}", f"phrase,gene={phrase} {gene}", f"key,gene={key} {gene}"],
        [count, *around, f"-2,-1={before2} {before}", f"+1,+2={after} {after2}", f"-1,+1={before} {after}"],
        [f"key,-1={key} {before}", f"key,+1={key} {after}", f"length,{count} {min(len(key), 8)}"],
    )


@lru_cache(maxsize=2**15)
def _of_phrase(phrase: str) -> list[str]:
    words = WORD.findall(phrase)
    sizes = [(word, size) for word in words for size in range(1, min(len(word), _MAX_AFFIX) + 1)]
    affixes = dict.fromkeys(name for word, size in sizes for name in (f"<{word[:size]}", f">{word[-size:]}"))
    return [f"phrase={phrase}", f"words={len(words)}", *affixes]
