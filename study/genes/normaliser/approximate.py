"""Beyond the paper: phrases that have most of a long name's words, and ranges such as `Smad1 to Smad4`."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from study.genes.formats.lexicons import Synonyms
from study.genes.normaliser.lexicon import Index, Match, exact_key
from study.genes.normaliser.text import Text
from study.genes.normaliser.variants import name_parts, parts

_LEAST_SHARE, _LEAST_SHARE_ALONE = 0.6, 0.8
"""Of a name's weight, for a phrase of several parts and of one."""
_MAX_GENES, _MAX_RANGE = 4, 12
_CLAUSE = re.compile(r",\s|\s\(|\)(?:\s|,|$)")
_RANGE = re.compile(r"\b([A-Za-z][A-Za-z\d]{0,10}?[A-Za-z])[- ]?(\d\d?)(?: to | through |[-–])(?:\1)?-?(\d\d?)\b")
_LINKS = {"a", "and", "or", "in", "to", "with", "by", "on", "as", "is", "that"}


class Approximate:
    """Long names by their parts. A part weighs more the fewer genes have it."""

    def __init__(self, synonyms: Synonyms) -> None:
        forms = {
            (frozenset(name_parts(form)), gene): name
            for gene, names in synonyms.items()
            for name in names
            if " " in name or "-" in name
            for form in _forms(name)
        }
        self._names = [(own, gene, name) for (own, gene), name in forms.items() if len(own) > 1]
        holders = defaultdict(list)
        for number, (own, _, _) in enumerate(self._names):
            for part in own:
                holders[part].append(number)
        self._holders = {part: frozenset(numbers) for part, numbers in holders.items()}
        genes = {part: len({self._names[number][1] for number in numbers}) for part, numbers in holders.items()}
        self._weights = {part: math.log(1 + len(synonyms) / count) for part, count in genes.items()}
        self._totals = [self._weight(own) for own, _, _ in self._names]
        self._nearest = lru_cache(maxsize=2**17)(self._find)

    def matches(self, text: Text, words: list[int]) -> Iterator[Match]:
        """The matches of the phrases that begin with the first of these words."""
        found: frozenset[str] = frozenset()
        for place in words:
            found = found.union(own := parts(token := text.tokens[place]))
            if token in _LINKS or not found or (nearest := self._nearest(found)) is None:
                return
            for gene, name, kind in nearest if own else ():
                yield Match(words[0], place + 1, gene, name, " ".join(sorted(found)), kind)

    def _find(self, found: frozenset[str]) -> tuple[tuple[str, str, str], ...] | None:
        """The genes whose names these parts cover best, or None if no name has them all."""
        if not all(part in self._holders for part in found):
            return None
        smallest, *others = sorted((self._holders[part] for part in found), key=len)
        if not (numbers := smallest.intersection(*others) if others else smallest):
            return None
        if max(map(len, found)) < (4 if others else 7):
            return ()
        weight, least = self._weight(found), _LEAST_SHARE if others else _LEAST_SHARE_ALONE
        best: dict[str, tuple[str, str, str]] = {}
        near = (number for number in numbers if weight >= least * self._totals[number])
        for number in sorted(near, key=lambda number: (self._totals[number], number)):
            own, gene, name = self._names[number]
            fifths, lacks_index = int(5 * (weight / self._totals[number])), min(map(len, own - found), default=3) < 3
            best.setdefault(gene, (gene, name, f"approximate {fifths} {lacks_index}"))
        return tuple(best.values())[: _MAX_GENES if len(best) <= _MAX_GENES else 1]

    def _weight(self, own: frozenset[str]) -> float:
        return math.fsum(self._weights[part] for part in own)


def is_approximate(match: Match) -> bool:
    """Say whether a match is inexact. Its kind then says how much of the name it has, and what it lacks."""
    return match.kind.startswith("approximate")


def _forms(name: str) -> Iterator[str]:
    """A name, its leading clauses, and each later one: `cadherin 2, N-cadherin (neuronal)` has `N-cadherin`."""
    clauses = _CLAUSE.split(name)
    for count, clause in enumerate(clauses, 1):
        yield " ".join(clauses[:count])
        if count > 1:
            yield clause


def ranges(text: Text, exact: Index) -> Iterator[Match]:
    """The members of `Smad1 to Smad4` and `Smad1-4` after the first."""
    for found in _RANGE.finditer(text.raw):
        if 1 < int(found[3]) - int(found[2]) <= _MAX_RANGE:
            start, end = (bisect_left(text.spans, (offset,)) for offset in found.span())
            for number in range(int(found[2]) + 1, int(found[3]) + 1):
                yield from exact.matches(exact_key(f"{found[1]}{number}"), start, end, "range")
