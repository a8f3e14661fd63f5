"""Training sets of an exact size, with exact rates or shares, paired within a seed."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from itertools import tee
from typing import NamedTuple

from study.axes.near_pairs.reach import out_of_reach
from study.axes.near_pairs.recipe import Counts, Recipe, ShareCounts, ShareRecipe, measure, measure_shares
from study.axes.near_pairs.selection import Families, Selection
from study.axes.near_pairs.share_selection import ShareSelection
from study.curation.mix import Mix, drawn_as, quotas
from study.curation.pool import Pool
from study.errors import UnreachableError
from study.pairs.join import near_pairs
from study.samples import Label, Sample

Clashes = Mapping[Sample, Iterable[Sample]]


def method_version(pool: Pool, sources: Iterable[Sample]) -> int:
    """The earliest version of composing that draws the sets that this one does from these sources of the pool.

    Version 1 took an identical text under the other label for an h-adversarial.
    """
    return 2 if pool.offers_conflicts(sources) else 1


class Counted(NamedTuple):
    """A finished set, and the counts measured on it in this row order."""

    samples: list[Sample]
    counts: Counts | ShareCounts


class NearPairDrawer:
    """Draws sets from one pool with one seed. A set depends on its recipe alone, not on those drawn before it."""

    def __init__(self, pool: Pool, seed: int) -> None:
        self._pool, self._seed = pool, seed
        self._supply = Counter(sample.label for sample in pool.sources)
        self._orders: dict[Mix, list[Sample]] = {}
        self._streams: dict[tuple[Sample, Label], Iterator[Sample]] = {}
        self._share_streams: dict[tuple[Sample, bool], Iterator[Sample]] = {}

    def compose(self, recipe: Recipe | ShareRecipe) -> Counted:
        """The set that the recipe asks for. Raises `UnreachableError`, with the range that the pool can give."""
        if composition := self._attempt(recipe, recipe.counts()):
            return composition
        raise UnreachableError(out_of_reach(self._pool, recipe, lambda counts: bool(self._attempt(recipe, counts))))

    def can_compose(self, recipe: Recipe | ShareRecipe) -> bool:
        """Whether the recipe is within reach, without the cost of finding what is."""
        return self.attempt(recipe) is not None

    def attempt(self, recipe: Recipe | ShareRecipe) -> Counted | None:
        """The set that the recipe asks for, or None."""
        return self._attempt(recipe, recipe.counts())

    def class_counts(self, size: int, mix: Mix) -> Counter[Label]:
        """The rows of each class that a set of this size aims for: its base sample's, if the pool has one."""
        base = self.base(size, mix)
        return Counter(drawn_as(sample.label) for sample in base) if len(base) == size else quotas(size, mix)

    def _attempt(self, recipe: Recipe | ShareRecipe, counts: Counts | ShareCounts) -> Counted | None:
        """Select and measure. Where variants turn out to be near another family, note that and select again."""
        clashes: dict[Sample, set[Sample]] = defaultdict(set)
        while selection := self._select(recipe, counts, clashes):
            samples = self._shuffled(selection.source_of)
            measured = (measure if isinstance(counts, Counts) else measure_shares)(samples, self._pool.nearness)
            if measured == counts:
                return Counted(samples, measured)
            pairs = near_pairs([sample.text for sample in samples], nearness=self._pool.nearness)
            near = [(samples[a], samples[b]) for a, b in zip(pairs.reference, pairs.other, strict=True)]
            crossing = [(a, b) for a, b in near if selection.source_of[a] != selection.source_of[b]]
            if not crossing:
                raise AssertionError(f"Separate families gave {measured}, not {counts}.")
            for first, second in crossing:
                clashes[first].add(second)
                clashes[second].add(first)
        return None

    def _select(self, recipe: Recipe | ShareRecipe, counts: Counts | ShareCounts, clashes: Clashes) -> Families | None:
        if isinstance(counts, Counts):
            if not self._has_sources(counts):
                return None
            order = self._led_by(self.base(counts.positives + counts.negatives, recipe.mix), recipe.mix)
            return (
                for_rates if (for_rates := Selection(self._pool, order, self._variants, clashes)).fill(counts) else None
            )
        grown = isinstance(recipe, ShareRecipe) and recipe.grown
        if not 0 < counts.sources <= len(self._pool.sources):
            return None
        base = self.base(counts.sources if grown else counts.rows, recipe.mix)
        selection = ShareSelection(self._pool, self._led_by(base, recipe.mix), self._share_variants, clashes)
        return (
            selection if selection.fill(counts, self.class_counts(counts.rows, recipe.mix), len(base), grown) else None
        )

    def _has_sources(self, counts: Counts) -> bool:
        """Every family needs a source, and without a generator every sample must be in the pool."""
        needed = counts.positives, counts.negatives
        if self._pool.variants is not None:
            variants = counts.positive_affables, counts.negative_affables + counts.adversarials
            needed = needed[0] - variants[0], needed[1] - variants[1]
        return needed[0] <= self._supply[True] and needed[1] <= self._supply[False]

    def base(self, size: int, mix: Mix) -> list[Sample]:
        """The base sample: the set of this size with no near pair, or as much of it as the pool has."""
        if mix not in self._orders:
            self._orders[mix] = self._interleaved(dict(mix))
        base = Families(self._pool, self._orders[mix], self._variants, {})
        if not base.add_plain(quotas(size, mix)) and self._pool.classes:
            base.top_up(size)
        return list(base.source_of)

    def _led_by(self, base: list[Sample], mix: Mix) -> list[Sample]:
        """The seed's order, with the base sample first."""
        return list(dict.fromkeys([*base, *self._orders[mix]]))

    def _interleaved(self, shares: Mapping[Label, float]) -> list[Sample]:
        """A random order that takes the classes in the asked proportion, so that a set is the start of a larger one."""
        pool, rng = self._pool, random.Random(f"order {self._seed}")
        tier = dict(zip(pool.samples, pool.tiers or (), strict=False))
        shuffled = rng.sample(pool.sources, len(pool.sources))
        if pool.documents:
            # Otherwise a document with many samples would come up sooner than one with few.
            turn = {document: rng.random() for document in pool.documents}
            shuffled.sort(key=lambda sample: turn[pool.document_of[sample]])
        shuffled.sort(key=lambda sample: tier.get(sample, 0))
        taken: Counter[Label] = Counter()
        due = {}
        for sample in shuffled:
            label = drawn_as(sample.label)
            taken[label] += 1
            due[sample] = (tier.get(sample, 0), taken[label] / shares[label])
        return sorted(due, key=due.__getitem__)

    def _variants(self, source: Sample, label: Label) -> Iterator[Sample]:
        """Make a source's variants as they are needed. Every cell of the seed gets the same ones in the same order."""
        if (source, label) not in self._streams:
            rng = random.Random(f"variants {self._seed} {label} {source.text}")
            self._streams[source, label] = tee(self._pool.checked_variants(source, label, rng), 1)[0]
        return copy(self._streams[source, label])

    def _share_variants(self, source: Sample, adversarial: bool) -> Iterator[Sample]:
        if (source, adversarial) not in self._share_streams:
            rng = random.Random(f"share variants {self._seed} {adversarial} {source.text}")
            self._share_streams[source, adversarial] = tee(self._pool.share_variants(source, adversarial, rng), 1)[0]
        return copy(self._share_streams[source, adversarial])

    def _shuffled(self, source_of: Mapping[Sample, Sample]) -> list[Sample]:
        """A random order, but for each source coming last in its family: h-affables count if a later row is near."""
        samples = random.Random(f"rows {self._seed}").sample(list(source_of), len(source_of))
        place = {sample: index for index, sample in enumerate(samples)}
        last = {source_of[sample]: index for index, sample in enumerate(samples)}
        for source, index in last.items():
            samples[place[source]], samples[index] = samples[index], source
        return samples
