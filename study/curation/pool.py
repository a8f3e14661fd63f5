"""The samples that training sets are drawn from, and their near variants."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import compress, islice
from typing import Any

import numpy as np

from study.curation.mix import Mix, drawn_as
from study.errors import InputError
from study.label_sets import LabelSet
from study.pairs.join import near_pairs
from study.pairs.nearness import Nearness
from study.samples import Label, Sample, in_order

Variants = Callable[[Sample, Any, random.Random], Iterable[Sample]]
"""Proposes variants of a source under a given label, best first. It may go on for ever, and may propose bad ones."""

MAX_PAIRS = 2_000_000
"""A pool with more near pairs than this has its largest clusters thinned."""
CLUSTER_KEPT = 200
MAX_MISSES = 30
"""How many bad proposals in a row show that a source has no more variants."""
_PROBED = 2000
_MOST_MADE = 32
"""A generator may never end, so shares take this many of a kind from one source, or two for each class."""


@dataclass(frozen=True)
class Listed:
    """Variants that are known beforehand, by their source."""

    members: Mapping[Sample, Sequence[Sample]]

    def __call__(self, source: Sample, label: Label, rng: random.Random) -> list[Sample]:
        others = [sample for sample in self.members.get(source, ()) if sample.label == label and sample != source]
        return rng.sample(others, len(others))


@dataclass(frozen=True)
class Pool:
    """Candidates for a training set.

    Args:
        samples: Of every class.
        nearness: The study's.
        variants: Takes a sample, the label wanted and a `random.Random`, and yields near samples with that label.

    Example:
        >>> study.Pool([study.Sample("a good film", True), study.Sample("a dull book", False)], study.Nearness())
    """

    samples: Sequence[Sample]
    nearness: Nearness
    variants: Variants | None = None
    """Without it, the variants of a sample are the pool's own samples that are near it."""
    documents: Sequence[Hashable] | None = None
    """Where given, a set draws at most one source from each document."""
    tiers: Sequence[int] | None = None
    """Where given, samples of a lower tier are drawn first."""
    edits: Sequence[Sample] = ()
    """Samples that `variants` will propose, and that are never sources. Knowing them spares composing some trials."""

    @cached_property
    def neighbours(self) -> dict[Sample, list[Sample]]:
        """For each usable sample, those that are near it or that it is near."""
        return near_graph([*self.samples, *self.edits], self.nearness)

    @cached_property
    def sources(self) -> list[Sample]:
        """The usable samples that can stand by themselves."""
        return [sample for sample in dict.fromkeys(self.samples) if sample in self.neighbours]

    @cached_property
    def classes(self) -> list[str]:
        """The names among its labels. Empty where they are true and false."""
        return in_order(sample.label for sample in (*self.samples, *self.edits))

    @cached_property
    def mix(self) -> Mix:
        """Each named class's part of the samples."""
        counts = Counter(drawn_as(sample.label) for sample in self.sources)
        return tuple((name, counts[name] / counts.total()) for name in in_order(counts))

    @cached_property
    def document_of(self) -> dict[Sample, Hashable]:
        """Map each sample to its document. The map is empty unless `documents` is given."""
        return dict(zip(self.samples, self.documents or (), strict=False))

    @cached_property
    def positive_share(self) -> float:
        """The share of the positive class, counting each document once, by its first sample."""
        documents = self.documents or range(len(self.samples))
        labels = {document: sample.label for document, sample in reversed([*zip(documents, self.samples, strict=True)])}
        return sum(map(bool, labels.values())) / len(labels)

    def keeping(self, wanted: Callable[[Sample], bool]) -> "Pool":
        """Make a pool of the wanted samples alone."""
        kept = list(map(wanted, self.samples))
        documents = self.documents and list(compress(self.documents, kept))
        tiers = self.tiers and list(compress(self.tiers, kept))
        return replace(self, samples=list(compress(self.samples, kept)), documents=documents, tiers=tiers)

    def notices(self) -> list[str]:
        """What a user should know about the pool."""
        return thinned_notices(len(set(self.samples)) - len(self.sources))

    def checked_variants(self, source: Sample, label: Label, rng: random.Random) -> Iterator[Sample]:
        """Distinct variants that have the label and are near the source. Under the other label, none is its copy."""
        if self.variants is None:
            natural = [sample for sample in self.neighbours[source] if sample.label == label]
            yield from (sample for sample in rng.sample(natural, len(natural)) if self.fits(source, sample))
            return
        seen, misses = {source}, 0
        for variant in self.variants(source, label, rng):
            if variant not in seen and variant.label == label and self.fits(source, variant):
                seen.add(variant)
                misses = 0
                yield variant
            elif (misses := misses + 1) == MAX_MISSES:
                return

    def fits(self, source: Sample, variant: Sample) -> bool:
        """Whether the variant would count toward a rate or, under named labels, a share."""
        if not isinstance(source.label, bool):
            return self.linked(source, variant) and not self.conflict(source, variant)
        # The h-affable rate takes the earlier row as the reference, and that is the variant.
        near = self.nearness.near
        if variant.label != source.label:
            return near(source.text, variant.text) and not self.conflict(source, variant)
        return near(source.text, variant.text) and near(variant.text, source.text)

    def share_variants(self, source: Sample, adversarial: bool, rng: random.Random) -> Iterator[Sample]:
        """Yield a source's variants that have its label or, if `adversarial`, any other. Their number is finite."""
        if (known := self.known_variants(source)) is not None:
            wanted = [sample for sample in known if (sample.label != source.label) == adversarial and sample != source]
            yield from (sample for sample in rng.sample(wanted, len(wanted)) if self.fits(source, sample))
            return
        every: list[Label] = [*self.classes] or [True, False]
        if isinstance(source.label, LabelSet):
            every = [source.label, *map(source.label.toggled, self.classes)]
        labels = [label for label in every if (label != source.label) == adversarial]
        streams = [self.checked_variants(source, label, rng) for label in rng.sample(labels, len(labels))]
        yield from islice(_in_turn(streams), max(_MOST_MADE, 2 * len(labels)))

    def known_variants(self, source: Sample) -> Sequence[Sample] | None:
        """All that could be its variants; None where a generator makes them."""
        if self.variants is None:
            return self.neighbours[source]
        return self.variants.members.get(source, ()) if isinstance(self.variants, Listed) else None

    def linked(self, first: Sample, second: Sample) -> bool:
        """Whether either is near the other."""
        if first in self.neighbours and second in self.neighbours:
            return second in self.neighbours[first]
        return self.nearness.near(first.text, second.text) or self.nearness.near(second.text, first.text)

    def conflict(self, first: Sample, second: Sample) -> bool:
        """Whether these are the same words under two labels."""
        return first.label != second.label and self.nearness.split(first.text) == self.nearness.split(second.text)

    def offers_conflicts(self, sources: Iterable[Sample]) -> bool:
        """Whether the h-adversarial proposed for any of these could be a copy of another member of its family.

        Natural pairs and listed variants are all looked at. A generator is asked once for each of the first sources.
        """
        rng, asked, listed = random.Random(0), 0, set[Sample]()
        words = cache(lambda sample: " ".join(self.nearness.split(sample.text)))
        for source in (source for source in sources if source.label is True and source in self.neighbours):
            if self.variants is None:
                family = self.neighbours[source]
            elif source in listed:
                continue
            elif isinstance(proposed := self.variants(source, False, rng), Sequence):
                family = [*proposed, *self.variants(source, True, rng)]
                listed.update(family)
            elif (asked := asked + 1) <= _PROBED:
                family = _first(proposed)
            else:
                break
            negatives = {words(sample) for sample in family if not sample.label}
            if negatives and any(words(sample) in negatives for sample in (source, *family) if sample.label):
                return True
        return False


def _in_turn(streams: list[Iterator[Sample]]) -> Iterator[Sample]:
    while streams:
        if (found := next(stream := streams.pop(0), None)) is not None:
            streams.append(stream)
            yield found


def _first(proposals: Iterable[Sample]) -> list[Sample]:
    """A generator's error is left for composing to report, if it ever draws that source."""
    try:
        return list(islice(proposals, 1))
    except InputError:
        return []


def near_graph(samples: Sequence[Sample], nearness: Nearness) -> dict[Sample, list[Sample]]:
    """Each sample's neighbours in either direction. Those thinned out of huge clusters have no entry."""
    kept = list(dict.fromkeys(samples))
    while (pairs := near_pairs([sample.text for sample in kept], nearness=nearness, limit=MAX_PAIRS)).cut:
        surplus = _surplus(pairs.reference, pairs.other)
        if not surplus:
            raise InputError(f"The data hold over {MAX_PAIRS:,} near pairs. Lower epsilon, or use part of the data.")
        kept = [sample for index, sample in enumerate(kept) if index not in surplus]
    linked = defaultdict(set)
    for reference, other in zip(pairs.reference.tolist(), pairs.other.tolist(), strict=True):
        linked[reference].add(other)
        linked[other].add(reference)
    return {sample: [kept[other] for other in sorted(linked.get(index, ()))] for index, sample in enumerate(kept)}


def thinned_notices(dropped: int) -> list[str]:
    """A notice for samples that `near_graph` has dropped, if any."""
    return [f"Left out {dropped:,} rows of huge clusters of near copies; each keeps {CLUSTER_KEPT}."] if dropped else []


def _surplus(references: np.ndarray, others: np.ndarray) -> set[int]:
    """All but `CLUSTER_KEPT` neighbours of each sample that has more."""
    surplus: set[int] = set()
    for hub in np.flatnonzero(np.bincount(references) > CLUSTER_KEPT).tolist():
        if hub not in surplus:
            surplus.update(np.sort(others[references == hub])[CLUSTER_KEPT:].tolist())
    return surplus
