"""From abstracts to a table of instances: a row for each phrase and each gene that it matches."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from study.files import digest
from study.genes.formats.lexicons import Synonyms, merged
from study.genes.normaliser.approximate import Approximate, ranges
from study.genes.normaliser.classifier import Classifier, fit, labels_of
from study.genes.normaliser.clues import Clues, salience
from study.genes.normaliser.evidence import Evidence, Profiles
from study.genes.normaliser.features import Features, paper_features
from study.genes.normaliser.lexicon import Index, Match, candidates, exact_index, exact_matches, maximal
from study.genes.normaliser.listing import fit_to_lists, shared_probabilities
from study.genes.normaliser.scores import Pair
from study.genes.normaliser.tagger import Tagger
from study.genes.normaliser.text import Text
from study.genes.normaliser.variants import Variants
from study.samples import cached_table

_FORMAT = 1
BATCH_DOCUMENTS = 500
"""Each batch pays once for a table of the classifier's features."""
_SCHEMA = pa.schema(
    {"document": pa.string(), "gene": pa.string(), "phrase": pa.string(), "start": pa.int32(), "end": pa.int32()}
    | {"tagged": pa.bool_()}
    | dict.fromkeys(Features._fields, pa.large_list(pa.int32()))
)


class Finder:
    """Finds instances as the paper does or, if `extended`, with variants and further features."""

    schema = _SCHEMA

    def __init__(self, synonyms: Synonyms, extended: bool, tagger: Tagger | None) -> None:
        self.synonyms, self.extended, self.tagger = synonyms, extended, tagger

    def cached(self, abstracts: dict[str, str], cache: Path) -> pa.Table:
        """The instances of these abstracts, found once."""
        path = cache / f"instances-{digest(self.fingerprint, list(abstracts.items()))}.arrow"
        return cached_table(path, lambda: self.tables(abstracts.items()))

    def tables(self, abstracts: Iterable[tuple[str, str]]) -> Iterator[pa.Table]:
        """The instances of a few abstracts at a time. A phrase's rows are together."""
        remaining = iter(abstracts)
        while batch := list(islice(remaining, BATCH_DOCUMENTS)):
            texts = ((name, Text(raw)) for name, raw in batch)
            yield _table(
                [(name, *row) for name, text in texts for row in self._rows(text, self._kept(text))], self.schema
            )

    def fit(self, matrix: sparse.csr_matrix, instances: pa.Table, key: Collection[Pair], prior: float) -> Classifier:
        """The classifier for instances that it found."""
        return fit(matrix, labels_of(instances, key), np.ones(len(instances)), prior)

    def probabilities(self, classifier: Classifier, matrix: sparse.csr_matrix, instances: pa.Table) -> NDArray:
        """Give the probability that each instance is right."""
        return classifier.probabilities(matrix)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that instances depend on, but for the abstracts."""
        return digest(_FORMAT, self.synonyms, self.extended, self.tagger and self.tagger.fingerprint)

    @cached_property
    def _indexes(self) -> tuple[Index, Variants | None]:
        return exact_index(self.synonyms), Variants(self.synonyms) if self.extended else None

    @cached_property
    def _profiles(self) -> Profiles:
        return Profiles(self.synonyms)

    def _matches(self, text: Text) -> Iterator[Match]:
        exact, variants = self._indexes
        for words in candidates(text):
            yield from exact_matches(text, words, exact)
            if variants:
                yield from variants.matches(text, words)

    def _kept(self, text: Text) -> list[Match]:
        return maximal(text, self._matches(text))

    def _rows(self, text: Text, matches: list[Match]) -> Iterator[tuple]:
        tags = self.tagger.tag(text) if self.tagger else None
        genes = Counter(match[:2] for match in matches)
        further = Evidence(text, matches, self._profiles, tags).features() if self.extended else None
        for match in matches:
            start, end = match[:2]
            own = paper_features(text, match, genes[start, end])
            features = map(bytes.__add__, own, next(further)) if further else own
            tagged = tags is not None and "O" not in tags.tags[start:end]
            yield match.gene, text.phrase(start, end), start, end, tagged, *features


class WideFinder(Finder):
    """The extended finder, with approximate matches, ranges and further clues. Models of format 2 use it."""

    # `member` tells apart the genes of a list or a range, which share a phrase without being rivals.
    schema = pa.schema([*_SCHEMA, ("member", pa.string()), ("salience", pa.large_list(pa.int32()))])

    def __init__(self, lexicons: list[Synonyms], tagger: Tagger | None) -> None:
        super().__init__(merged(lexicons), True, tagger)
        self.lexicons = lexicons

    def fit(self, matrix: sparse.csr_matrix, instances: pa.Table, key: Collection[Pair], prior: float) -> Classifier:
        return fit_to_lists(matrix, instances, key, prior)

    def probabilities(self, classifier: Classifier, matrix: sparse.csr_matrix, instances: pa.Table) -> NDArray:
        return shared_probabilities(classifier, matrix, instances)

    @cached_property
    def fingerprint(self) -> str:
        return digest(_FORMAT, "wide", self.lexicons, self.tagger and self.tagger.fingerprint)

    @cached_property
    def _approximate(self) -> Approximate:
        return Approximate(self.synonyms)

    @cached_property
    def _clues(self) -> Clues:
        return Clues(self.lexicons, self.synonyms)

    def _kept(self, text: Text) -> list[Match]:
        strict = maximal(text, [*self._matches(text), *ranges(text, self._indexes[0])])
        taken = {(match.gene, place) for match in strict for place in range(match.start, match.end)}
        near = (match for words in candidates(text) for match in self._approximate.matches(text, words))
        new = (match for match in near if taken.isdisjoint((match.gene, place) for place in range(*match[:2])))
        return sorted(strict + maximal(text, new))

    def _rows(self, text: Text, matches: list[Match]) -> Iterator[tuple]:
        rows = super()._rows(text, matches), self._clues.features(text, matches), salience(text, matches)
        for match, (*row, mixed), clues, salient in zip(matches, *rows, strict=True):
            yield *row, mixed + clues, match.key if match.kind in ("list", "range") else "", salient


def _table(rows: list[tuple], schema: pa.Schema) -> pa.Table:
    if not rows:
        return schema.empty_table()
    columns = zip(*rows, strict=True)
    return pa.table([_lists(own) if isinstance(own[0], bytes) else list(own) for own in columns], schema=schema)


def _lists(features: Sequence[bytes]) -> pa.Array:
    offsets = np.cumsum([0, *map(len, features)]) // 4
    return pa.LargeListArray.from_arrays(offsets, np.frombuffer(b"".join(features), np.int32))
