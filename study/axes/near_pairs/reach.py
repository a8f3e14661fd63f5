"""Why a recipe is refused, and how much of it a pool can give."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from study.axes.near_pairs.recipe import Counts, Recipe, ShareCounts, ShareRecipe
from study.curation.pool import CLUSTER_KEPT, Pool

Reachable = Callable[[Counts | ShareCounts], bool]


def out_of_reach(pool: Pool, recipe: Recipe | ShareRecipe, reachable: Reachable) -> str:
    """Name the first target that is out of reach, with the most that can be had of it."""
    asked: Any = recipe.counts()
    if isinstance(recipe, ShareRecipe) and recipe.grown and reachable(ShareCounts(asked.sources)):
        return _growth(asked, reachable)
    names = dict(zip(asked.rates(), asked._field_defaults, strict=True))
    counts = asked._replace(**asked._field_defaults)
    if not reachable(counts):
        return _size(pool, recipe, reachable)
    positives, what = (f", {asked[0]:,} of them positive", "rate") if isinstance(recipe, Recipe) else ("", "share")
    for name, field in names.items():
        lower = [counts._replace(**{field: count}) for count in range(getattr(asked, field) + 1)]
        if not reachable(lower[-1]):
            most = lower[bisect_left(lower, True, key=lambda trial: not reachable(trial)) - 1]
            held = "".join(f", {other} {rate:.3g}" for other, rate in counts.rates().items() if rate)
            return (
                f"{name} {getattr(recipe, name):g} is out of reach with {recipe.train_size:,} samples{positives}"
                f"{held}. The data can give 0 to {math.floor(most.rates()[name] * 1000) / 1000:g}: lower the {what} or "
                "the size."
            )
        counts = lower[-1]
    raise AssertionError(f"{recipe} was refused, yet each of its targets can be met.")


def _growth(asked: ShareCounts, reachable: Reachable) -> str:
    field, kind = ("adversarials", "h-adversarials") if asked.adversarials else ("affables", "h-affables")
    sets = [ShareCounts(size, **{field: size - asked.sources}) for size in range(asked.sources, asked.rows + 1)]
    most = sets[bisect_left(sets, True, key=lambda trial: not reachable(trial)) - 1]
    return (
        f"train_size {asked.rows:,} is out of reach by {kind} alone. The baseline's {asked.sources:,} samples have "
        f"{getattr(most, field):,} that can be used, for sizes up to {most.rows:,}: lower the size."
    )


def _size(pool: Pool, recipe: Recipe | ShareRecipe, reachable: Reachable) -> str:
    if isinstance(recipe, ShareRecipe) and recipe.grown:
        recipe = ShareRecipe(recipe.counts().sources, recipe.mix)
    smallest = math.ceil(1 / min(share for _, share in recipe.mix)) if isinstance(recipe, Recipe) else 2
    sizes = range(min(recipe.train_size, len(pool.samples) + len(pool.edits)) + 1)

    def too_large(size: int) -> bool:
        return size >= smallest and not reachable(replace(recipe, train_size=size).counts())

    most = bisect_left(sizes, True, key=too_large) - 1
    reach = f"sizes up to {most:,}" if most >= smallest else "no size"
    if isinstance(recipe, ShareRecipe):
        return (
            f"train_size {recipe.train_size:,} is out of reach. The data have {len(pool.samples):,} "
            f"{'originals' if pool.edits else 'samples'}{_losses(pool)}, and at these shares can give {reach}: lower "
            "the size, or change the shares."
        )
    given = Counter(sample.label for sample in pool.samples)
    return (
        f"train_size {recipe.train_size:,} is out of reach at a positive share of {recipe.positive_share:.3g}. The "
        f"data have {given[True]:,} positive and {given[False]:,} negative samples{_losses(pool)}, and at these rates "
        f"can give {reach}: lower the size, or change the share or the rates."
    )


def _losses(pool: Pool) -> str:
    """Why fewer samples can serve than the pool has."""
    distinct, sources = len(set(pool.samples)), set(pool.sources)
    paired = sum(not sources.isdisjoint(pool.neighbours[source]) for source in sources)
    counts = {
        "repeat another": len(pool.samples) - distinct,
        f"are left out of huge clusters of near copies, which keep {CLUSTER_KEPT} each": distinct - len(sources),
        "are near another, and can be in one set with it only as a near pair": paired,
    }
    parts = [f"{count:,} {cause}" for cause, count in counts.items() if count]
    return f" ({'; '.join(parts)})" if parts else ""
