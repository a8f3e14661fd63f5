"""The near-pair experiments that `study init` proposes: the rates or shares, and the arms, that a pool can reach."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import product, takewhile
from typing import Any

from study.axes.near_pairs.arms import GROWING, WITH_RATE, on_arm
from study.axes.near_pairs.drawing import NearPairDrawer
from study.axes.near_pairs.recipe import RATES, SHARES, Recipe, ShareRecipe, recipe_of
from study.axes.proposal import SEEDS, SIZES, Proposal, growth_grids
from study.axes.words import ARM_RATE, NEW, SIZE
from study.curation.mix import Mix, two_classes, whole
from study.curation.pool import Pool
from study.errors import InputError

_RATES = (0.05, 0.1, 0.2, 0.3, 0.6, 0.9)
_SHARES, _SMALL_SHARES = (0.05, 0.1, 0.2, 0.35, 0.5), (0.005, 0.01, 0.02, 0.03)
_NAMES = dict(zip(RATES, ("adversarial", "affable-positive", "affable-negative"), strict=True))
_NAMES |= {share: share.removesuffix("_share") for share in SHARES}
_DRAFTING = "`study draft` proposes near edits for people to label, and `study init --variants` then takes them."
_MORE_EDITS = "The edits are too few to grow a set with, which `study budget` needs. `study draft` proposes more."
_TASK_COMMENTS = (
    "Near pairs come from the file itself, unless you say which rows are edits, or a function of yours makes them:",
    "original: is_original",
    "variants: [edits.csv]",
    "generator: my_module:make_variant",
)
_FIXES = "fixes: {relabelled: [0, 25, 50, 100]}   # Does it help to give the most suspect labels their suggestion?"

Reachable = Callable[[Recipe | ShareRecipe], bool]
Experiments = dict[str, dict[str, Any]]


def propose_near_pairs(pool: Pool, file: object, edited: bool) -> Proposal:
    """Propose a baseline and experiments for the pool of a file. `edited` says that the user has marked edits."""
    drawers = [NearPairDrawer(pool, seed) for seed in range(SEEDS)]
    reachable = cache(lambda recipe: all(drawer.can_compose(recipe) for drawer in drawers))
    baseline: dict[str, Any]
    if pool.classes:
        baseline = {SIZE: _class_size(pool.mix, reachable, file, edited)}
        experiments, notices = _class_experiments(ShareRecipe(baseline[SIZE], pool.mix), reachable)
    else:
        recipe = _baseline(min(max(round(pool.positive_share, 2), 0.1), 0.9), reachable, file, edited)
        baseline = {SIZE: recipe.train_size, "positive_share": recipe.positive_share}
        experiments, notices = _rate_experiments(recipe, reachable, edited)
    if notices and not edited:
        notices.append(_DRAFTING)
    elif edited and not GROWING.keys() & experiments.get("arms", {}).get("arms", ()):
        notices.append(_MORE_EDITS)
    comments = [
        f"{_NAMES[axis]}: the file has too few such near pairs. Edits or a generator could supply them."
        for axis in (SHARES if pool.classes else RATES)
        if _NAMES[axis] not in experiments
    ]
    return Proposal(baseline, experiments, notices, _TASK_COMMENTS, [*comments, _FIXES])


def _baseline(share: float, reachable: Reachable, file: object, edited: bool) -> Recipe:
    """Choose the largest size, or a smaller one if only that leaves room for h-adversarial rates worth studying.

    With edits it leaves the pool a quarter more, so that arms can grow. Few edits weigh most in the smallest set.
    """
    recipes = [Recipe(size, share) for size in SIZES if 0 < whole(size * share) < size]
    roomy = (each for each in recipes if reachable(replace(each, train_size=each.train_size * (4 + edited) // 4)))
    if not (largest := next(roomy, None)):
        raise InputError(f"{file} has too few unrelated rows of each class for a study. Add rows.")
    worthwhile = [recipe for recipe in recipes if largest.train_size / 4 <= recipe.train_size <= largest.train_size]
    with_room = (recipe for recipe in worthwhile if reachable(replace(recipe, adversarial_rate=0.3)))
    return next(with_room, worthwhile[-1] if edited else largest)


def _rate_experiments(baseline: Recipe, reachable: Reachable, edited: bool) -> tuple[Experiments, list[str]]:
    experiments, notices = Experiments(), []
    for axis in RATES:
        # Rates that round to the same number of samples would be the same set.
        changes: list[dict[str, Any]] = [{axis: rate} for rate in _RATES]
        recipes = {recipe.counts(): recipe for recipe in (replace(baseline, **change) for change in changes)}
        rates = [getattr(recipe, axis) for counts, recipe in recipes.items() if any(counts[2:]) and reachable(recipe)]
        if rates:
            experiments[_NAMES[axis]] = {axis: [0, *rates]}
        else:
            notices.append(f"The file has too few near pairs to vary {axis}.")
    if edited and (arms := _grown_arms(baseline.train_size, two_classes(baseline.positive_share), RATES, reachable)):
        return experiments | {"arms": arms}, notices
    sizes = [baseline.train_size * quarters // 4 for quarters in (1, 2, 4, 8)]
    sizes = [size for size in sizes if size >= SIZES[-1] and reachable(replace(baseline, train_size=size))]
    return experiments | {"size": {SIZE: sizes}}, notices


def _class_size(mix: Mix, reachable: Reachable, file: object, edited: bool) -> int:
    """Choose a size as for two classes, but always leave the pool a quarter more."""
    fitting = [size for size in SIZES if size >= len(mix)]
    if not (largest := next((size for size in fitting if reachable(ShareRecipe(size * 5 // 4, mix))), None)):
        raise InputError(f"{file} has too few unrelated rows for a study of {len(mix):,} classes. Add rows.")
    worthwhile = [size for size in fitting if max(largest / 4, 20 * len(mix)) <= size <= largest]
    with_room = (size for size in worthwhile if reachable(ShareRecipe(size, mix, 0.2)))
    return next(with_room, worthwhile[-1] if edited and worthwhile else largest)


def _class_experiments(baseline: ShareRecipe, reachable: Reachable) -> tuple[Experiments, list[str]]:
    experiments, notices, most = Experiments(), [], {}
    for axis in SHARES:
        shares = _reachable_shares(baseline, axis, _SHARES, reachable)
        if len(shares) < 2:
            shares = _reachable_shares(baseline, axis, _SMALL_SHARES, reachable) + shares
        most[axis] = max(shares, default=0)
        if shares:
            experiments[_NAMES[axis]] = {axis: [0, *shares]}
        if most[axis] < _SHARES[1]:
            far = f"beyond {most[axis]:g}, so expect little from that curve" if shares else "at all"
            notices.append(f"The file has too few near pairs to vary {axis} {far}.")
    arms = _grown_arms(baseline.train_size, baseline.mix, SHARES, reachable)
    return experiments | {"arms": arms or _mixed_arms(baseline, most[SHARES[0]], reachable)}, notices


def _reachable_shares(baseline: ShareRecipe, axis: str, shares: Sequence[float], reachable: Reachable) -> list[float]:
    """Keep the shares of at least five rows, up to the first that is out of reach."""
    changes: list[dict[str, Any]] = [{axis: share} for share in shares if share * baseline.train_size >= 5]
    return [change[axis] for change in takewhile(lambda change: reachable(replace(baseline, **change)), changes)]


def _grown_arms(size: int, mix: Mix, axes: Sequence[str], reachable: Reachable) -> dict[str, Any] | None:
    """Grow the baseline's set by its own edits as far as they go, which is what a budget needs."""
    grids = growth_grids(size)

    def arms_at(sizes: Sequence[int]) -> list[str]:
        cells = [{"model": "", SIZE: each, **dict.fromkeys(axes, 0.0)} for each in reversed(sizes)]
        return [
            arm
            for arm in (NEW, *GROWING)
            if all(reachable(recipe_of(on_arm(cell, arm, size, 0), mix)) for cell in cells)
        ]

    for needed, (place, sizes) in product(GROWING, enumerate(grids)):
        if {NEW, needed} <= set(arms_at(sizes)):
            # A third arm is worth growing about half as far.
            sizes = max(grids[place : place + 3], key=lambda sizes: len(arms_at(sizes)))
            return {SIZE: sizes, "arms": arms_at(sizes)}
    return None


def _mixed_arms(baseline: ShareRecipe, share: float, reachable: Reachable) -> dict[str, Any]:
    """Hold a share of edits at each size, where they are too few to grow the set with."""
    size, mix = baseline.train_size, baseline.mix
    sizes, share = sorted({max(2, size // 4), size // 2, size}), min(share, 0.1)
    if share and all(reachable(ShareRecipe(each, mix, share)) for each in sizes):
        return {SIZE: sizes, "arms": [NEW, WITH_RATE], ARM_RATE: share}
    return {SIZE: sizes, "arms": [NEW]}
