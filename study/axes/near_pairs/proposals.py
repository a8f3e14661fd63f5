"""The near-pair experiments that `study init` proposes: the rates or shares that the pool of every fold can reach."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile
from typing import Any

from study.axes.near_pairs.drawing import NearPairDrawer
from study.axes.near_pairs.recipe import RATES, SHARES, Recipe, ShareRecipe
from study.axes.proposal import Proposal, learning_curve, probes, sizes_down_from
from study.axes.words import SIZE
from study.curation.mix import whole
from study.curation.pool import Pool
from study.errors import InputError

_RATES, _SHARES = (0.1, 0.3, 0.6), (0.1, 0.2, 0.4)
_SMALL = (0.01, 0.02, 0.05)
"""Tried where the larger values are out of reach."""
_FEWEST_EDITS = 5
_PAIRED = 0.1
"""A file in which a smaller part of the rows has a near pair is not asked about them."""
_NAMES = dict(zip(RATES, ("adversarial", "affable-positive", "affable-negative"), strict=True))
_NAMES |= {share: share.removesuffix("_share") for share in SHARES}
_DRAFTING = "`study draft` proposes near edits for people to label, and `study init --variants` then takes them."
_TASK_COMMENTS = (
    "Near pairs come from the file itself, unless you say which rows are edits, or a function of yours makes them:",
    "original: is_original",
    "variants: [edits.csv]",
    "generator: my_module:make_variant",
)
_FIXES = "fixes: {relabelled: [0, 25, 50, 100]}   # Does it help to give the most suspect labels their suggestion?"

AnyRecipe = Recipe | ShareRecipe
Reachable = Callable[[AnyRecipe], bool]


def has_near_pairs(pool: Pool) -> bool:
    """Tell whether a pool has enough near pairs of its own for a curve along them."""
    return sum(map(bool, pool.neighbours.values())) >= _PAIRED * len(pool.neighbours)


def without_near_pairs(sizes: Proposal) -> Proposal:
    """Say in a proposal why it has no curve along near pairs, and how to get one."""
    notice = f"The file has too few near pairs to study them. {_DRAFTING}"
    return Proposal(sizes.baseline, sizes.experiments, [notice], _TASK_COMMENTS, [_FIXES], keep_near_pairs=True)


def propose_near_pairs(pools: Sequence[Pool], file: object, edited: bool) -> Proposal:
    """Propose a baseline and experiments for the pools of a file's folds. `edited` says that edits are marked."""
    drawers = [(NearPairDrawer(pools[fold], seed), pools[fold]) for fold, seed in probes(len(pools))]

    @cache
    def reachable(recipe: AnyRecipe) -> bool:
        return all(drawer.can_compose(_in_fold(recipe, pool)) for drawer, pool in drawers)

    recipes, classes = _without_edits(pools), len(pools[0].classes) or 2
    # How many unrelated rows a seed finds varies a little, so the largest size leaves some over.
    roomy = (each for each in recipes if reachable(replace(each, train_size=each.train_size * 51 // 50)))
    if not (largest := next(roomy, None)):
        raise InputError(f"{file} has too few unrelated rows of each of its {classes:,} classes for a study. Add rows.")
    axes = SHARES if isinstance(largest, ShareRecipe) else RATES
    fewest = min(largest.train_size, max(largest.train_size / 4, 20 * classes))
    worthwhile = [each for each in recipes if fewest <= each.train_size <= largest.train_size]
    baseline = _with_room(worthwhile, axes[0], reachable) or (worthwhile[-1] if edited else largest)
    experiments, notices, comments = dict[str, dict[str, Any]](), [], []
    for axis in axes:
        if values := _values(baseline, axis, reachable):
            experiments[_NAMES[axis]] = {axis: [0, *values]}
        else:
            comments.append(
                f"{_NAMES[axis]}: the file has too few such near pairs. Edits or a generator could supply them."
            )
        if not values or values[-1] <= _SMALL[-1]:
            extent = f"beyond {values[-1]:g}, so expect little from that curve" if values else "at all"
            notices.append(f"The file has too few near pairs to vary {axis} {extent}.")
    experiments["size"] = {SIZE: learning_curve(largest.train_size, classes)}
    start: dict[str, Any] = {SIZE: baseline.train_size}
    if isinstance(baseline, Recipe):
        start["positive_share"] = baseline.positive_share
    drafting = [_DRAFTING] if notices and not edited else []
    return Proposal(start, experiments, [*notices, *drafting], _TASK_COMMENTS, [*comments, _FIXES])


def _without_edits(pools: Sequence[Pool]) -> list[AnyRecipe]:
    """List the recipes that a baseline may have, the largest first."""
    pool, sizes = pools[0], sizes_down_from(min(len(pool.sources) for pool in pools) * 50 // 51)
    if pool.classes:
        return [ShareRecipe(size, pool.mix) for size in sizes if size >= len(pool.mix)]
    share = min(max(round(pool.positive_share, 2), 0.01), 0.99)
    return [Recipe(size, share) for size in sizes if 0 < whole(size * share) < size]


def _in_fold(recipe: AnyRecipe, pool: Pool) -> AnyRecipe:
    return replace(recipe, mix=pool.mix) if isinstance(recipe, ShareRecipe) else recipe


def _with_room(recipes: Sequence[AnyRecipe], axis: str, reachable: Reachable) -> AnyRecipe | None:
    """Find the largest set in which h-adversarials can reach their middle value."""
    middle = (_SHARES if axis in SHARES else _RATES)[1]
    return next((each for each in recipes[::2] if reachable(_at(each, axis, middle))), None)


def _values(baseline: AnyRecipe, axis: str, reachable: Reachable) -> list[float]:
    """Choose the values that change some rows, up to the first that is out of reach."""

    def within_reach(values: Sequence[float]) -> list[float]:
        edits = {value: sum(_at(baseline, axis, value, 1).counts()[-3 if axis in RATES else -2 :]) for value in values}
        telling = [value for value in values if edits[value] >= _FEWEST_EDITS]
        return list(takewhile(lambda value: reachable(_at(baseline, axis, value)), telling))

    values = within_reach(_SHARES if axis in SHARES else _RATES)
    return values if len(values) > 1 else [*within_reach(_SMALL), *values][-3:]


def _at(recipe: AnyRecipe, axis: str, value: float, margin: float = 1.05) -> AnyRecipe:
    """Ask for a little more than a value, since not every seed of every fold is tried."""
    change: dict[str, Any] = {axis: value * margin}
    return replace(recipe, **change)
