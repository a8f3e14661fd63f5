"""Beyond the paper: features from spelling, abbreviations, the tagger and the rest of the abstract.

Stored models hold weights by hashes of these names, so a name's meaning never changes.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from study.genes.formats.lexicons import Synonyms
from study.genes.normaliser.abbreviations import abbreviations
from study.genes.normaliser.features import Features, hashed, hashed_often
from study.genes.normaliser.lexicon import Match, exact_key
from study.genes.normaliser.tagger import Tags
from study.genes.normaliser.text import WORD, Text, plain, shape
from study.genes.normaliser.variants import parts


class Profiles:
    """The words of each gene's names, weighted by how few genes have them."""

    def __init__(self, synonyms: Synonyms) -> None:
        self.synonyms = synonyms
        self.words = {gene: tuple(_words(" ".join(names))) for gene, names in synonyms.items()}
        counts = Counter(word for words in self.words.values() for word in words)
        self._weights = {word: math.log(len(synonyms) / count) for word, count in counts.items()}
        self._keys = lru_cache(maxsize=2**15)(lambda gene: tuple(map(exact_key, synonyms[gene])))
        self.spelling = lru_cache(maxsize=2**16)(self._spelling)

    def shared(self, gene: str, words: set[str]) -> float:
        """The weight of the words that are also in the gene's names."""
        return math.fsum(self._weights[word] for word in self.words[gene] if word in words)

    def _spelling(self, phrase: str, gene: str, name: str, rivalry: int) -> bytes:
        """How closely a phrase follows the name that it matched, and that name's standing among the gene's."""
        keys, own = self._keys(gene), exact_key(name)
        form, size = shape(phrase)[:6], min(len(exact_key(phrase)), 8)
        same_case = "".join(WORD.findall(phrase)) == "".join(WORD.findall(name))
        case = "same" if phrase == name else "punctuation" if same_case else "case"
        added = "".join(sorted(set(WORD.sub("", phrase)).difference(name, " -")))
        return hashed(
            *(f"case={case}", f"case,shapes={case} {form} {shape(name)[:6]}", f"punctuation={added}"),
            *(f"shape={form}", f"shape,size={form} {size}", f"size={size}"),
            *(f"first name={keys[0] == own} {rivalry}", f"spellings={min(keys.count(own), 4)}"),
            f"names={int(2 * math.log2(len(keys)))}",
        )


class Evidence:
    """What one abstract says for and against each of its matches."""

    def __init__(self, text: Text, matches: list[Match], profiles: Profiles, tags: Tags | None) -> None:
        self._text, self._profiles, self._tags, self._words = text, profiles, tags, _words(text.raw)
        self._long_forms = abbreviations(text)
        self._short_forms = {form.end: short for short, form in self._long_forms.items()}
        self._phrases = [list(rivals) for _, rivals in groupby(matches, key=lambda match: match[:2])]
        self._genes_ending: dict[int, set[str]] = defaultdict(set)
        self._keys_of_gene: dict[str, set[str]] = defaultdict(set)
        self._covering: dict[int, set[tuple[int, int]]] = defaultdict(set)
        self._weights: dict[tuple[str, str], float] = {}
        shares = defaultdict(list)
        for match in matches:
            self._genes_ending[match.end].add(match.gene)
            self._keys_of_gene[match.gene].add(match.key)
            shares[match.key].append(tags.share(match.start, match.end) if tags else 0)
            for place in range(match.start, match.end):
                self._covering[place].add(match[:2])
        self._tagged_share = {key: sum(own) / len(own) for key, own in shares.items()}

    def features(self) -> Iterator[Features]:
        """The features of each match, in order."""
        for rivals in self._phrases:
            start, end = rivals[0][:2]
            phrase, edges = plain(self._text.phrase(start, end)), self._edges(start, end)
            exact, rivalry = any(match.kind == "exact" for match in rivals), min(len(rivals), 3)
            for match, support in zip(rivals, self._support(phrase, rivals), strict=True):
                spelling = self._profiles.spelling(phrase, match.gene, match.name, rivalry)
                yield Features(
                    spelling + hashed_often(f"kind={match.kind}", f"kind,exact={match.kind} {exact}"),
                    edges,
                    support + hashed_often(*self._abbreviation(match, phrase), *self._tagging(match)),
                )

    def _support(self, phrase: str, rivals: list[Match]) -> Iterator[bytes]:
        """Whether the rest of the abstract has the gene's other names, or their words, and more so than a rival's."""
        rivalry, shared = min(len(rivals), 3), [self._shared(phrase, match.gene) for match in rivals]
        keys = [len(self._keys_of_gene[match.gene]) for match in rivals]
        names = [len(self._profiles.synonyms[match.gene]) for match in rivals]
        most_shared, most_keys, most_names = max(shared), max(keys), max(names)
        for match, weight, own_keys, own_names in zip(rivals, shared, keys, names, strict=True):
            most_named = own_names == most_names
            yield _support_features(weight, most_shared, own_keys, most_keys, most_named, len(match.key), rivalry)

    def _shared(self, phrase: str, gene: str) -> float:
        if (phrase, gene) not in self._weights:
            elsewhere = self._words.intersection(self._profiles.words[gene]) - _phrase_words(phrase)
            self._weights[phrase, gene] = self._profiles.shared(gene, elsewhere)
        return self._weights[phrase, gene]

    def _edges(self, start: int, end: int) -> bytes:
        """Whether the phrase is only a part of a longer name."""
        around = [span for span in self._covering[start] if span[1] >= end and span != (start, end)]
        return hashed_often(
            f"nested={bool(around)} {any(span[1] > end for span in around)}",
            f"left={self._text.touches(start)} {self._beside(start - 1, start - 2)}",
            f"right={self._text.touches(end)} {self._beside(end, end + 1)}",
        )

    def _beside(self, near: int, far: int) -> str:
        form = shape(self._text.token(near))[:3]
        return form + shape(self._text.token(far))[:3] if form in ("-", "/") else form

    def _abbreviation(self, match: Match, phrase: str) -> Iterator[str]:
        if short := self._short_forms.get(match.end):
            whole = match.start <= self._long_forms[short].start
            yield f"long form={short in self._keys_of_gene[match.gene]} {whole}"
        written = match.key if match.kind == "exact" else exact_key(phrase)
        if not (long := self._long_forms.get(written) or self._long_forms.get(match.key)):
            yield f"undefined={min(len(match.key), 5)}"
            return
        words, genes = _phrase_words(self._text.phrase(*long)), self._genes_ending[long.end]
        share = len(words.intersection(self._profiles.words[match.gene])) / (len(words) or 1)
        yield f"defined as={'this gene' if match.gene in genes else 'another' if genes else 'none'}"
        yield f"defined share={round(3 * share)}"
        yield f"defined head={self._text.token(long.end - 1).lower()}"
        if self._tags:
            yield f"defined share,tagged={round(2 * share)} {self._tags.tags[long.end - 1] != 'O'}"

    def _tagging(self, match: Match) -> Iterator[str]:
        if self._tags:
            tags = self._tags.tags
            yield f"tags={tags[match.start]} {tags[match.end - 1]} {tags[match.end : match.end + 1] == ['I']}"
            yield f"tagged here={int(4.99 * self._tags.share(match.start, match.end))}"
            yield f"tagged throughout={int(4.99 * self._tagged_share[match.key])}"


@lru_cache(maxsize=2**14)
def _support_features(
    weight: float, most: float, keys: int, most_keys: int, has_most_names: bool, size: int, rivalry: int
) -> bytes:
    return hashed_often(
        f"support={min(int(weight / 4), 8)}",
        f"support,size={min(int(weight / 6), 3)} {min(size, 5)}",
        f"most support={weight == most} {rivalry} {min(int((most - weight) / 4), 4)}",
        f"keys={min(keys, 3)}",
        f"most keys={keys == most_keys} {rivalry} {min(most_keys, 2)}",
        f"most names={has_most_names} {rivalry}",
    )


def _words(text: str) -> set[str]:
    return {part for word in set(WORD.findall(plain(text))) for part in parts(word) if len(part) > 2}


_phrase_words = lru_cache(maxsize=2**15)(_words)
