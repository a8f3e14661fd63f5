"""Beyond the paper: phrases that spell a name in another way than the lexicon does."""

import re
from collections.abc import Iterator
from functools import lru_cache

from study.genes.formats.lexicons import Synonyms
from study.genes.normaliser.lexicon import Index, Match
from study.genes.normaliser.text import WORD, Text, plain

_GREEK = {name: name[0] for name in ("alpha", "beta", "gamma", "delta", "epsilon", "zeta", "kappa", "lambda", "sigma")}
_GREEK |= {"theta": "q"}
_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii")
_ROMAN = {name: str(number) for number, name in enumerate(_NUMERALS, 1)}
_EMPTY = {"the", "of", "for", "protein", "gene", "type", "subunit", "chain", "polypeptide", "isoform"}
_EMPTY |= {"precursor", "homolog", "homologue", "member", "family"}
_PART = re.compile(rf"\d+|(?i:{'|'.join(_GREEK)})|(?:(?!(?i:{'|'.join(_GREEK)})(?![a-z]))[^\W\d_])+")
_BRACKETS = re.compile(r"\s\([^()]*\)(?=\s|,|$)")
_AFFIXED = {"prefix": re.compile(r"[a-z]([A-Z]\w{2,})"), "suffix": re.compile(r"(\w+[A-Z\d])[sp]")}
_JOINERS = {",", "/", "and", "or", "-"}
_LEAST_TO_REORDER = 3


@lru_cache(maxsize=2**17)
def parts(word: str) -> tuple[str, ...]:
    """`('il', '1', 'b')` for `IL1beta`. Numerals and Greek letters get one spelling, and plurals the singular."""
    found = (part.lower() for part in _PART.findall(word))
    singular = (part.removesuffix("s") if len(part) > 5 else part for part in found)
    return tuple(_GREEK.get(part) or _ROMAN.get(part, part) for part in singular if part not in _EMPTY)


def name_parts(name: str) -> list[str]:
    """The parts of all the words of a name."""
    return [part for word in WORD.findall(plain(name)) for part in parts(word)]


class Variants:
    """A lexicon by looser keys: its names' parts in order and, for long names, in any order."""

    def __init__(self, synonyms: Synonyms) -> None:
        forms = [
            (name_parts(form), gene, name)
            for gene, names in synonyms.items()
            for name in names
            for form in ((name, _BRACKETS.sub("", name)) if "(" in name else (name,))
        ]
        self._ordered = Index(("".join(found), gene, name) for found, gene, name in forms)
        long = [form for form in forms if _can_reorder(form[0])]
        self._unordered = Index((" ".join(sorted(found)), gene, name) for found, gene, name in long)
        self._known = {part for found, _, _ in long for part in found}
        self._sums = {sum(map(hash, found)) for found, _, _ in long}
        self._hashes = lru_cache(maxsize=2**17)(self._hash)

    def matches(self, text: Text, words: list[int]) -> Iterator[Match]:
        """The matches of the phrases that begin with the first of these words."""
        first = text.tokens[words[0]]
        if parts(first):
            yield from self._in_order(text, words, first, "spelling")
            yield from self._in_any_order(text, words)
        for kind, pattern in () if first.isalpha() and first.islower() else _AFFIXED.items():
            if bare := pattern.fullmatch(first):
                affix = first.replace(bare[1], "")
                yield from self._in_order(text, words, bare[1], f"{kind} {affix}")

    def _in_order(self, text: Text, words: list[int], first: str, kind: str) -> Iterator[Match]:
        found: list[str] = []
        for place in words:
            own = parts(first if place == words[0] else text.tokens[place])
            found += own
            if own and len(found) > 1 and _is_index(found[-1]):
                yield from self._listed(text, words[0], place + 1, "".join(found[:-1]), found[-1])
            if not self._ordered.continues(key := "".join(found)):
                return
            if own and key in self._ordered.names and len(key) > 2 and not key.isdigit():
                yield from self._ordered.matches(key, words[0], place + 1, kind)

    def _listed(self, text: Text, start: int, end: int, stem: str, last: str) -> Iterator[Match]:
        """`Smad3` in `Smad2/3`, and `IL-1 beta` in `IL-1 alpha and beta`."""
        joined = False
        for place, token in enumerate(text.tokens[end : end + 12], end):
            own = parts(token)
            if token in _JOINERS:
                joined = joined or token != "-"
            elif joined and token != "a" and len(own) == 1 and _is_index(own[0]) and own[0].isdigit() == last.isdigit():
                yield from self._ordered.matches(stem + own[0], start, place + 1, "list") if len(stem) > 1 else ()
                joined = False
            else:
                return

    def _in_any_order(self, text: Text, words: list[int]) -> Iterator[Match]:
        """A sum of hashes ignores order, and rules out nearly every phrase before its parts are sorted."""
        total = 0
        for count, place in enumerate(words, 1):
            if (own := self._hashes(text.tokens[place])) is None:
                return
            if own and (total := total + own) in self._sums:
                found = sorted(part for word in words[:count] for part in parts(text.tokens[word]))
                yield from self._unordered.matches(" ".join(found), words[0], place + 1, "order")

    def _hash(self, word: str) -> int | None:
        return sum(map(hash, parts(word))) if self._known.issuperset(parts(word)) else None


def _is_index(part: str) -> bool:
    return len(part) == 1 or len(part) == 2 and part.isdigit()


def _can_reorder(found: list[str]) -> bool:
    return len(found) >= _LEAST_TO_REORDER and max(map(len, found)) > 4
