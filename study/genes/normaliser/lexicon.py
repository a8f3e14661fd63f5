"""Candidate phrases, and their exact matches in a lexicon once case and punctuation are ignored."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from study.genes.formats.lexicons import Synonyms
from study.genes.normaliser.text import WORD, Text, plain

MAX_WORDS = 8
MAX_GENES = 10
"""A name that more genes share identifies none. BioCreative II's lexicon lists `human` as a name of many."""
# Penn tags of verbs, prepositions, adverbs and determiners.
_NO_START = ("VB", "MD", "IN", "TO", "RB", "WRB", "DT", "WDT", "PDT")


class Match(NamedTuple):
    """A phrase, as a range of tokens, and one gene that it may name: the paper's instance."""

    start: int
    end: int
    gene: str
    name: str
    """The name in the lexicon."""
    key: str
    """What the phrase was looked up by."""
    kind: str = "exact"
    """Or the way in which the phrase is a variant of the name."""


class Index:
    """Names by key. A binary search tells whether a longer phrase could match."""

    def __init__(self, entries: Iterable[tuple[str, str, str]]) -> None:
        names = defaultdict(list)
        for key, gene, name in entries:
            names[key].append((gene, name))
        # The garbage collector stops visiting tuples of strings, but would walk these lists again and again.
        self.names = {key: tuple(own) for key, own in names.items() if len(dict(own)) <= MAX_GENES}
        self._keys = tuple(sorted(self.names))
        self.continues = lru_cache(maxsize=2**17)(self._continues)

    def _continues(self, key: str) -> bool:
        """Whether any key starts with this one."""
        place = bisect_left(self._keys, key)
        return place < len(self._keys) and self._keys[place].startswith(key)

    def matches(self, key: str, start: int, end: int, kind: str = "exact") -> list[Match]:
        """The matches of a phrase that has this key."""
        names = self.names.get(key)
        return [Match(start, end, gene, name, key, kind) for gene, name in names] if names else []


def exact_key(name: str) -> str:
    """`il2` for `IL-2`, `Il 2` and `IL2`."""
    return "".join(WORD.findall(plain(name))).lower()


def exact_index(synonyms: Synonyms) -> Index:
    """A lexicon by exact key."""
    return Index((exact_key(name), gene, name) for gene, names in synonyms.items() for name in names)


def candidates(text: Text) -> Iterator[list[int]]:
    """For each word that may start a phrase, the places of the words of its longest phrase."""
    tokens = text.tokens
    for start, end in text.sentences:
        words = [place for place in range(start, end) if tokens[place].isalnum()]
        for number, place in enumerate(words):
            if _may_start(tokens[place], number == 0):
                yield words[number : number + MAX_WORDS]


@lru_cache(maxsize=2**17)
def _may_start(word: str, opens_sentence: bool) -> bool:
    """The pattern tagger looks at no neighbour. It only tries a sentence's first word in lower case too."""
    from textblob.en import parser

    return not parser.find_tags([word] if opens_sentence else ["a", word], map=None)[-1][1].startswith(_NO_START)


def exact_matches(text: Text, words: list[int], index: Index) -> Iterator[Match]:
    """The matches of the phrases that begin with the first of these words."""
    key = ""
    for place in words:
        key += text.tokens[place].lower()
        if not index.continues(key):
            return
        if key in index.names:
            yield from index.matches(key, words[0], place + 1)


def maximal(text: Text, matches: Iterable[Match]) -> list[Match]:
    """One match for each phrase and gene, less those inside a longer match of the same gene, in the text's order."""

    phrase = cache(text.phrase)

    def order(match: Match) -> tuple[str, int, int, bool, bool]:
        return match.gene, match.start, -match.end, match.kind != "exact", match.name != phrase(match.start, match.end)

    kept = []
    for _, own in groupby(sorted(matches, key=order), key=lambda match: match.gene):
        reach = 0
        for match in own:
            if match.end > reach:
                kept.append(match)
                reach = match.end
    return sorted(kept)
