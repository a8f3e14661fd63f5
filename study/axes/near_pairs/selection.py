"""One greedy attempt at a training set, made of families that are not near each other.

A family is a source with its variants. While no two families are near, each variant adds exactly one to one count. No
family holds one text under two labels.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from study.axes.near_pairs.recipe import Counts
from study.curation.mix import drawn_as
from study.curation.pool import Pool
from study.samples import Label, Sample


class Families:
    """A set being filled from `order`, the pool's samples from first choice to last."""

    def __init__(
        self,
        pool: Pool,
        order: Sequence[Sample],
        variants: Callable[[Sample, Any], Iterator[Sample]],
        clashes: Mapping[Sample, Iterable[Sample]],
    ) -> None:
        self._pool, self._order, self._variants, self._clashes = pool, order, variants, clashes
        self._clear()

    def add_plain(self, families: Mapping[Label, int]) -> bool:
        """Add sources with no variant, until each class has this many. False if the pool ran out."""
        for source in self._order:
            label = drawn_as(source.label)
            if len(self._sources[label]) < families[label] and self._can_found(source):
                self._add(source, [])
        return all(len(self._sources[label]) == wanted for label, wanted in families.items())

    def top_up(self, rows: int) -> bool:
        """Add sources of any class, until the set has this many rows. False if the pool ran out."""
        for source in self._order:
            if len(self.source_of) >= rows:
                break
            if self._can_found(source):
                self._add(source, [])
        return len(self.source_of) == rows

    def _clear(self) -> None:
        self._documents: set[Hashable] = set()
        self._sources: dict[Label, list[Sample]] = defaultdict(list)
        self.source_of: dict[Sample, Sample] = {}
        """Every sample so far, in order of choice, with the source of its family."""

    def _can_found(self, source: Sample) -> bool:
        return self._pool.document_of.get(source, source) not in self._documents and self._can_join(source, source)

    def _can_join(self, sample: Sample, source: Sample) -> bool:
        near = chain(self._pool.neighbours.get(sample, ()), self._clashes.get(sample, ()))
        return sample not in self.source_of and all(self.source_of.get(other, source) == source for other in near)

    def _add(self, source: Sample, variants: Iterable[Sample]) -> None:
        if source not in self.source_of:
            self._sources[drawn_as(source.label)].append(source)
            self._documents.add(self._pool.document_of.get(source, source))
        self.source_of.update(dict.fromkeys([source, *variants], source))


class Selection(Families):
    """The sources and variants of a set with given rates. Only a positive source has an h-adversarial, one at most."""

    def fill(self, counts: Counts) -> bool:
        """Choose the variants, then plain sources for the places left. False if the pool ran out."""
        self._adversarial_of: dict[Sample, Sample] = {}
        families: dict[Label, int] = {
            True: counts.positives - counts.positive_affables,
            False: counts.negatives - counts.negative_affables - counts.adversarials,
        }
        return (
            counts.adversarials <= families[True]
            and families[False] >= 0
            and self._add_adversarials(counts.adversarials)
            and self._add_affables(True, counts.positive_affables, families[True])
            and self._add_affables(False, counts.negative_affables, families[False])
            and self.add_plain(families)
        )

    def _add_adversarials(self, wanted: int) -> bool:
        for source in self._candidates(True):
            if not wanted:
                break
            if found := self._free_variants(source, False, 1):
                self._add(source, found)
                self._adversarial_of[source] = found[0]
                wanted -= 1
        return not wanted

    def _add_affables(self, label: bool, wanted: int, families: int) -> bool:
        """Spread the h-affables evenly where sources have enough variants, else over the richest sources."""
        if not wanted or not families:
            return not wanted
        each = math.ceil(wanted / families)
        attempts = chain([None], (each << step for step in range((wanted // each).bit_length() + 1)))
        before = self._state()
        for most in attempts:
            if self._spread(label, wanted, families, most):
                return True
            self._documents, self._sources, self.source_of = before
            before = self._state()
        return False

    def _spread(self, label: bool, wanted: int, places: int, most: int | None) -> bool:
        """Give each family an even part of what is still wanted or, with `most`, up to that many."""
        newcomers: Iterable[Sample] = self._order
        if most:
            alike = (sample for sample in self._order if sample.label == label)
            newcomers = sorted(alike, key=lambda source: -len(list(islice(self._variants(source, label), most))))
        for source in chain(self._sources[label][:], self._candidates(label, newcomers)):
            if not wanted or not places:
                break
            asked = min(most, wanted) if most else math.ceil(wanted / places)
            found = self._free_variants(source, label, asked)
            if len(found) == asked or (most and found):
                self._add(source, found)
                wanted -= len(found)
            places -= source in self.source_of
        return not wanted

    def _candidates(self, label: bool, order: Iterable[Sample] | None = None) -> Iterator[Sample]:
        return (sample for sample in order or self._order if sample.label == label and self._can_found(sample))

    def _free_variants(self, source: Sample, label: bool, most: int) -> list[Sample]:
        free = (found for found in self._variants(source, label) if self._can_join(found, source))
        if adversarial := self._adversarial_of.get(source):
            free = (found for found in free if not self._pool.conflict(found, adversarial))
        return list(islice(free, most))

    def _state(self) -> tuple[set[Hashable], dict[Label, list[Sample]], dict[Sample, Sample]]:
        sources: dict[Label, list[Sample]] = {label: self._sources[label][:] for label in (True, False)}
        return set(self._documents), sources, dict(self.source_of)
