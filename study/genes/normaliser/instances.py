"""From abstracts to a table of instances: a row for each phrase and each gene that it matches."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa

from study.files import digest
from study.genes.formats.lexicons import Synonyms
from study.genes.normaliser.evidence import Evidence, Profiles
from study.genes.normaliser.features import Features, paper_features
from study.genes.normaliser.lexicon import Index, Match, candidates, exact_index, exact_matches, maximal
from study.genes.normaliser.tagger import Tagger
from study.genes.normaliser.text import Text
from study.genes.normaliser.variants import Variants
from study.samples import cached_table

_FORMAT = 1
_BATCH_DOCUMENTS = 500
"""Each batch pays once for a table of the classifier's features."""
_SCHEMA = pa.schema(
    {"document": pa.string(), "gene": pa.string(), "phrase": pa.string(), "start": pa.int32(), "end": pa.int32()}
    | {"tagged": pa.bool_()}
    | dict.fromkeys(Features._fields, pa.large_list(pa.int32()))
)


class Finder:
    """Finds instances as the paper does or, if `extended`, with variants and further features."""

    def __init__(self, synonyms: Synonyms, extended: bool, tagger: Tagger | None) -> None:
        self.synonyms, self.extended, self.tagger = synonyms, extended, tagger

    def cached(self, abstracts: dict[str, str], cache: Path) -> pa.Table:
        """The instances of these abstracts, found once."""
        path = cache / f"instances-{digest(self.fingerprint, list(abstracts.items()))}.arrow"
        return cached_table(path, lambda: self.tables(abstracts.items()))

    def tables(self, abstracts: Iterable[tuple[str, str]]) -> Iterator[pa.Table]:
        """The instances of a few abstracts at a time. A phrase's rows are together."""
        remaining = iter(abstracts)
        while batch := list(islice(remaining, _BATCH_DOCUMENTS)):
            yield _table([(name, *row) for name, text in batch for row in self._rows(Text(text))])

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

    def _rows(self, text: Text) -> Iterator[tuple]:
        matches = maximal(text, self._matches(text))
        tags = self.tagger.tag(text) if self.tagger else None
        genes = Counter(match[:2] for match in matches)
        further = Evidence(text, matches, self._profiles, tags).features() if self.extended else None
        for match in matches:
            start, end = match[:2]
            own = paper_features(text, match, genes[start, end])
            features = map(bytes.__add__, own, next(further)) if further else own
            tagged = tags is not None and "O" not in tags.tags[start:end]
            yield match.gene, text.phrase(start, end), start, end, tagged, *features


def _table(rows: list[tuple]) -> pa.Table:
    if not rows:
        return _SCHEMA.empty_table()
    *plain, lexical, context, mixed = zip(*rows, strict=True)
    return pa.table([*map(list, plain), _lists(lexical), _lists(context), _lists(mixed)], schema=_SCHEMA)


def _lists(features: Sequence[bytes]) -> pa.Array:
    offsets = np.cumsum([0, *map(len, features)]) // 4
    return pa.LargeListArray.from_arrays(offsets, np.frombuffer(b"".join(features), np.int32))
