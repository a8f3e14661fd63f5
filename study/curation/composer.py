"""Training sets of an exact size, class share and rates, paired within a seed."""

import math
import random
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from itertools import tee
from typing import NamedTuple

from study.curation.pool import CLUSTER_KEPT, Pool
from study.curation.recipe import RATES, Counts, Recipe, measure
from study.curation.selection import Selection
from study.errors import UnreachableError
from study.pairs.join import near_pairs
from study.samples import Sample


def method_version(pool: Pool, sources: Iterable[Sample]) -> int:
    """The earliest version of composing that draws the sets that this one does from these sources of the pool.

    Version 1 took an identical text under the other label for an h-adversarial.
    """
    return 2 if pool.offers_conflicts(sources) else 1


class Composition(NamedTuple):
    """A finished set, and the counts measured on it in this row order."""

    samples: list[Sample]
    counts: Counts


class Composer:
    """Draws sets from one pool with one seed. A set depends on its recipe alone, not on those drawn before it."""

    def __init__(self, pool: Pool, seed: int) -> None:
        self._pool, self._seed = pool, seed
        self._supply = Counter(sample.label for sample in pool.neighbours)
        self._orders: dict[float, list[Sample]] = {}
        self._streams: dict[tuple[Sample, bool], Iterator[Sample]] = {}

    def compose(self, recipe: Recipe) -> Composition:
        """The set that the recipe asks for. Raises `UnreachableError`, with the range that the pool can give."""
        if composition := self._attempt(recipe.counts(), recipe.positive_share):
            return composition
        raise UnreachableError(self._explain(recipe))

    def can_compose(self, recipe: Recipe) -> bool:
        """Whether the recipe is within reach, without the cost of finding what is."""
        return self._attempt(recipe.counts(), recipe.positive_share) is not None

    def _attempt(self, counts: Counts, share: float) -> Composition | None:
        """Select and measure. Where variants turn out to be near another family, note that and select again."""
        if not self._has_sources(counts):
            return None
        order = self._base_first(counts, share)
        clashes: dict[Sample, set[Sample]] = defaultdict(set)
        while (selection := Selection(self._pool, order, self._variants, clashes)).fill(counts):
            samples = self._shuffled(selection.source_of)
            measured = measure(samples, self._pool.nearness)
            if measured == counts:
                return Composition(samples, measured)
            pairs = near_pairs([sample.text for sample in samples], nearness=self._pool.nearness)
            near = [(samples[a], samples[b]) for a, b in zip(pairs.reference, pairs.other, strict=True)]
            crossing = [(a, b) for a, b in near if selection.source_of[a] != selection.source_of[b]]
            if not crossing:
                raise AssertionError(f"Separate families gave {measured}, not {counts}.")
            for first, second in crossing:
                clashes[first].add(second)
                clashes[second].add(first)
        return None

    def _has_sources(self, counts: Counts) -> bool:
        """Every family needs a source, and without a generator every sample must be in the pool."""
        needed = counts.positives, counts.negatives
        if self._pool.variants is not None:
            variants = counts.positive_affables, counts.negative_affables + counts.adversarials
            needed = needed[0] - variants[0], needed[1] - variants[1]
        return needed[0] <= self._supply[True] and needed[1] <= self._supply[False]

    def _base_first(self, counts: Counts, share: float) -> list[Sample]:
        """The seed's order, led by the base sample: the set of this size with every rate at zero."""
        if share not in self._orders:
            self._orders[share] = self._interleaved(share)
        base = Selection(self._pool, self._orders[share], self._variants, {})
        base.fill(Counts(counts.positives, counts.negatives))
        return [*base.source_of, *(sample for sample in self._orders[share] if sample not in base.source_of)]

    def _interleaved(self, share: float) -> list[Sample]:
        """A random order that takes the classes in the asked proportion, so that a set is the start of a larger one."""
        pool, rng = self._pool, random.Random(f"order {self._seed}")
        tier = dict(zip(pool.samples, pool.tiers or (), strict=False))
        shuffled = rng.sample(list(pool.neighbours), len(pool.neighbours))
        if pool.documents:
            # Otherwise a document with many samples would come up sooner than one with few.
            turn = {document: rng.random() for document in pool.documents}
            shuffled.sort(key=lambda sample: turn[pool.document_of[sample]])
        shuffled.sort(key=lambda sample: tier.get(sample, 0))
        taken: Counter[bool] = Counter()
        due = {}
        for sample in shuffled:
            taken[sample.label] += 1
            due[sample] = (tier.get(sample, 0), taken[sample.label] / (share if sample.label else 1 - share))
        return sorted(due, key=due.__getitem__)

    def _variants(self, source: Sample, label: bool) -> Iterator[Sample]:
        """The same variants in the same order for every cell of the seed, made as they are needed."""
        if (source, label) not in self._streams:
            rng = random.Random(f"variants {self._seed} {label} {source.text}")
            self._streams[source, label] = tee(self._pool.checked_variants(source, label, rng), 1)[0]
        return copy(self._streams[source, label])

    def _shuffled(self, source_of: Mapping[Sample, Sample]) -> list[Sample]:
        """A random order, but for each source coming last in its family: h-affables count if a later row is near."""
        samples = random.Random(f"rows {self._seed}").sample(list(source_of), len(source_of))
        place = {sample: index for index, sample in enumerate(samples)}
        last = {source_of[sample]: index for index, sample in enumerate(samples)}
        for source, index in last.items():
            samples[place[source]], samples[index] = samples[index], source
        return samples

    def _explain(self, recipe: Recipe) -> str:
        """Name the first target that is out of reach, with the most that can be had of it."""
        asked, share = recipe.counts(), recipe.positive_share
        counts = Counts(asked.positives, asked.negatives)
        if not self._attempt(counts, share):
            return self._explain_size(recipe)
        for name, field in zip(RATES, Counts._fields[2:], strict=True):
            lower = [counts._replace(**{field: count}) for count in range(getattr(asked, field) + 1)]
            if not self._attempt(lower[-1], share):
                most = lower[bisect_left(lower, True, key=lambda trial: not self._attempt(trial, share)) - 1]
                held = "".join(f", {other} {rate:.3g}" for other, rate in counts.rates().items() if rate)
                return (
                    f"{name} {getattr(recipe, name):g} is out of reach with {recipe.train_size:,} samples, "
                    f"{asked.positives:,} of them positive{held}. The data can give 0 to "
                    f"{math.floor(most.rates()[name] * 1000) / 1000:g}: lower the rate or the size."
                )
            counts = lower[-1]
        raise AssertionError(f"{recipe} was refused, yet each of its targets can be met.")

    def _explain_size(self, recipe: Recipe) -> str:
        share = recipe.positive_share
        smallest = math.ceil(1 / min(share, 1 - share))
        sizes = range(min(recipe.train_size, len(self._pool.samples)) + 1)

        def too_large(size: int) -> bool:
            return size >= smallest and not self._attempt(replace(recipe, train_size=size).counts(), share)

        most = bisect_left(sizes, True, key=too_large) - 1
        given = Counter(sample.label for sample in self._pool.samples)
        reach = f"sizes up to {most:,}" if most >= smallest else "no size"
        return (
            f"train_size {recipe.train_size:,} is out of reach at a positive share of {share:.3g}. The data have "
            f"{given[True]:,} positive and {given[False]:,} negative samples{self._losses()}, and at these rates can "
            f"give {reach}: lower the size, or change the share or the rates."
        )

    def _losses(self) -> str:
        """Why fewer samples can serve than the pool has."""
        pool = self._pool
        distinct = len(set(pool.samples))
        counts = {
            "repeat another": len(pool.samples) - distinct,
            f"are left out of huge clusters of near copies, which keep {CLUSTER_KEPT} each": distinct
            - len(pool.neighbours),
            "are near another, and can be in one set with it only as a near pair": sum(
                map(bool, pool.neighbours.values())
            ),
        }
        parts = [f"{count:,} {cause}" for cause, count in counts.items() if count]
        return f" ({'; '.join(parts)})" if parts else ""
