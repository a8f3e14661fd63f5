"""Families for shares: a source of any class, with any number of variants of either kind."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from study.axes.near_pairs.recipe import ShareCounts
from study.axes.near_pairs.selection import Families
from study.curation.mix import drawn_as
from study.samples import Label, Sample

_UNEVEN = (2, 4)


class ShareSelection(Families):
    """The sources and variants of a set with given shares. Variants are asked for by kind, and not by label."""

    def fill(self, counts: ShareCounts, wanted: Counter[Label], base: int, grown: bool) -> bool:
        """Choose the variants, then plain sources for the places left. False if the pool ran out.

        Args:
            counts: What must hold exactly.
            wanted: The rows of each class, which are passed only where no other variant is left.
            base: How many samples at the start of the order are the base sample.
            grown: Whether the sources must be that very sample.
        """
        self._asked, self._wanted = counts, wanted
        if counts.sources < 1 or (grown and base != counts.sources):
            return False
        tiers = [self._with_variants(tier) for tier in (self._order[:base], () if grown else self._order[base:])]
        start = self._order[:base] if grown else ()
        if self._try(tiers, start):
            if not grown and self._rows != wanted:
                self._mend_mix(tiers)
            return True
        if grown or counts.sources == counts.rows:
            return False
        # Sources with few variants may have taken the places that richer ones needed.
        most = math.ceil((counts.rows - counts.sources) / counts.sources)
        while True:
            most, riches = 2 * most, {source: self._riches(source, 2 * most) for tier in tiers for source in tier}
            richest = [sorted(filter(riches.get, riches), key=lambda source: -riches[source])]
            if self._try(richest, each=most):
                return True
            if max(riches.values(), default=0) < most or most >= counts.rows:
                return self._try(richest, each=most, least_slack=counts.rows)

    def _mend_mix(self, tiers: Sequence[list[Sample]]) -> None:
        """More variants from fewer sources leave places for plain rows, which can be of any class."""
        off = {0: (self._rows - self._wanted).total()}
        for each in _UNEVEN:
            if min(off.values()) and self._try(tiers, each=each):
                off[each] = (self._rows - self._wanted).total()
        self._try(tiers, each=min(off, key=off.__getitem__))

    def _with_variants(self, sources: Iterable[Sample]) -> list[Sample]:
        known = self._pool.known_variants
        return [source for source in sources if known(source) is None or known(source)]

    def _riches(self, source: Sample, most: int) -> int:
        kinds = (kind for kind, count in zip((True, False), self._asked[1:], strict=True) if count)
        return sum(len(list(islice(self._variants(source, kind), most))) for kind in kinds)

    def _try(
        self, tiers: Sequence[list[Sample]], start: Iterable[Sample] = (), each: int = 0, least_slack: int = 0
    ) -> bool:
        self._clear()
        for source in start:
            self._add(source, [])
        for adversarial, left in ((True, self._asked.adversarials), (False, self._asked.affables)):
            at_once = each or math.ceil(left / self._asked.sources)
            for slack in _slacks(least_slack, self._asked.rows):
                for tier in tiers:
                    left = self._deal(tier, adversarial, left, at_once, slack)
            if left:
                return False
        for source in self._order:
            if len(self.source_of) == self._asked.rows:
                break
            label = drawn_as(source.label)
            if self._rows[label] < self._wanted[label] and self._can_found(source):
                self._add(source, [])
        return self.top_up(self._asked.rows)

    def _deal(self, sources: list[Sample], adversarial: bool, left: int, each: int, slack: int) -> int:
        """Go round the sources, giving each a few variants at a time. Returns how many are still to be found."""
        while sources and left:
            giving = []
            for source in sources:
                given = 0
                while given < min(each, left) and (variant := self._next(source, adversarial, slack)):
                    self._add(source, [variant])
                    given += 1
                if given:
                    giving.append(source)
                if not (left := left - given):
                    break
            sources = giving
        return left

    def _next(self, source: Sample, adversarial: bool, slack: int) -> Sample | None:
        def room(label: Label) -> int:
            label = drawn_as(label)
            return self._wanted[label] + slack - self._rows[label] - (new and label == drawn_as(source.label))

        new = source not in self._members
        if new and (len(self._members) >= self._asked.sources or room(source.label) < 0 or not self._can_found(source)):
            return None
        if not adversarial and room(source.label) < 1:
            return None
        members = self._members.get(source, ())
        for variant in self._variants(source, adversarial):
            if room(variant.label) > 0 and self._can_join(variant, source):
                near = (member for member in members if self._pool.linked(member, variant))
                # An h-adversarial that is near a member with its own label would count as an h-affable.
                if not any(adversarial if m.label == variant.label else self._pool.conflict(m, variant) for m in near):
                    return variant
        return None

    def _clear(self) -> None:
        super()._clear()
        self._rows: Counter[Label] = Counter()
        self._members: dict[Sample, list[Sample]] = defaultdict(list)

    def _add(self, source: Sample, variants: Iterable[Sample]) -> None:
        new = [sample for sample in (source, *variants) if sample not in self.source_of]
        super()._add(source, new)
        self._rows.update(drawn_as(sample.label) for sample in new)
        self._members[source] += new


def _slacks(least: int, rows: int) -> Iterator[int]:
    """By how many rows a class may pass its quota, step by step."""
    while least < rows:
        yield least
        least += 1 + least // 2
    yield rows
