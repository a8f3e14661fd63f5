"""A first search space for a user's file, made of what that file can give."""

import json
import os
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import product, takewhile
from pathlib import Path
from typing import Any

from study.axes.near_pairs.arms import GROWING, on_arm
from study.axes.near_pairs.drawing import NearPairDrawer
from study.axes.near_pairs.recipe import RATES, SHARES, Recipe, ShareRecipe, recipe_of
from study.axes.words import NEW
from study.curation.mix import Mix, two_classes, whole
from study.curation.set_size import small_test_sets
from study.errors import InputError
from study.formats.labelled import labelled
from study.formats.labels import DOUBTFUL, label_key
from study.formats.table import read_table
from study.pairs.nearness import Nearness
from study.pairs.words import Words, split_words
from study.space.cells import Cell
from study.tasks.base import Folders
from study.tasks.table import Table

_SEEDS = 5
_QUICK_TOKENS = 128
_SIZES = (2000, 1500, 1000, 750, 500, 300, 200, 150, 100, 50, 20, 10)
_RATES = (0.05, 0.1, 0.2, 0.3, 0.6, 0.9)
_POSITIVE_NAMES = ("positive", "pos", "true", "yes", "1")
_EXPERIMENTS = dict(zip(RATES, ("adversarial", "affable-positive", "affable-negative"), strict=True))
_SHARES, _SMALL_SHARES = (0.05, 0.1, 0.2, 0.35, 0.5), (0.005, 0.01, 0.02, 0.03)
_GROWTH, _FEWEST_ADDED = (1, 0.7, 0.5, 0.35, 0.25, 0.15, 0.1, 0.07, 0.05, 0.035, 0.025), 10
_DRAFTING = "`study draft` proposes near edits for people to label, and `study init --variants` then takes them."
_MORE_EDITS = "The edits are too few to grow a set with, which `study budget` needs. `study draft` proposes more."

Reachable = Callable[[Recipe | ShareRecipe], bool]

_TEMPLATE = """\
# A Nearpair study of {subject}. Check it with `study launch THIS_FILE --dry-run`.
task:
  kind: table
{task}
  # Parts of the training file are held out for validation and testing, unless you name files:
  # validation: validation.csv
  # test: {{news: news.csv, forums: forums.csv}}
  # Near pairs come from the file itself, unless you say which rows are edits, or a function of yours makes them:
  # original: is_original
  # variants: [edits.csv]
  # generator: my_module:make_variant

baseline: {baseline}
seeds: {seeds}
near: {{words: {words}}}

# Every value below can be reached with every one of those seeds.
experiments:
{experiments}
  # fixes: {{relabelled: [0, 25, 50, 100]}}   # Does it help to give the most suspect labels their suggestion?

learner:
  kind: transformer
  batch_size: 16
  max_epochs: 10
  # These five lower the noise from run to run.
  warmup_share: 0.1
  learning_rate_decay: linear
  max_grad_norm: 1
  average_share: 0.75
  shuffle_by: content
profiles:
  quick:    # The default: a two-layer BERT, for a CPU.
    learner: {{model: google/bert_uncased_L-2_H-128_A-2, learning_rate: 3.0e-4, max_length: {tokens}}}
  frozen:   # --profile frozen: MiniLM with only its last layer trained. The others run once for each text.
    learner: {{model: sentence-transformers/all-MiniLM-L6-v2, frozen_layers: 5, learning_rate: 5.0e-4, max_length: 256}}
  maxent:   # --profile maxent: a linear model, about a second a cell.
    learner: {{kind: maxent, words: {words}{shared}}}
  full:     # --profile full: BERT-base, for a GPU.
    learner: {{model: google-bert/bert-base-cased, learning_rate: 2.0e-5}}
"""


def starter(
    file: Path, folder: Path, *, positive: str | None, words: Words = "tokens", **columns: Any
) -> tuple[str, list[str]]:
    """The YAML of a space that is to lie in `folder`, and notices for the user."""
    frame = read_table(file, encoding=columns["encoding"], header=not columns.get("no_header"))
    table = labelled(frame, columns["text"], columns["label"], columns.get("no_label", ()))
    if len(table.text_columns) > 2:
        raise InputError("A study takes one text column, or two for text pairs.")
    guessed = positive is None and len(set(table.labels)) <= 2
    chosen = _guess(table.labels) if guessed else positive and table.resolve(positive)
    settings = {**columns, "text": list(table.text_columns), "label": table.label_column, "positive": chosen}
    settings = {name: value for name, value in settings.items() if value is not None}
    data = Table(train=file, **settings).load(Folders(folder), Nearness(words=words))
    composers = [NearPairDrawer(data.pool, seed) for seed in range(_SEEDS)]
    reachable = cache(lambda recipe: all(composer.can_compose(recipe) for composer in composers))
    edited = bool(columns.get("variants") or columns.get("original"))
    if chosen is None:
        size = _class_size(data.pool.mix, reachable, file, edited)
        baseline, subject = f"{{train_size: {size}}}", "all classes at once"
        experiments, notices = _class_experiments(ShareRecipe(size, data.pool.mix), reachable)
        notices.insert(
            0, f"The study is of all {len(data.pool.classes):,} classes. For one against the rest, give --positive."
        )
    else:
        recipe = _baseline(min(max(round(data.pool.positive_share, 2), 0.1), 0.9), reachable, file, edited)
        baseline = f"{{train_size: {recipe.train_size}, positive_share: {recipe.positive_share}}}"
        subject, (experiments, notices) = "one label against the rest", _experiments(recipe, reachable, edited)
    if guessed:
        notices.insert(0, f"The positive class is {chosen!r}. Choose another with --positive.")
    small = [
        f"{warning} Name a larger test set as task.test, or raise task.test_share."
        for warning in small_test_sets(data.tests, "f1" if chosen else "macro_f1")
    ]
    if not edited:
        notices += [_DRAFTING] * any(notice.startswith("The file has too few near") for notice in notices)
    elif not any(f"arms: [{NEW}, {arm}" in experiments for arm in GROWING):
        notices.append(_MORE_EDITS)
    notices = [*data.notes, *notices, *small, *_cut(table.texts)]
    train, *variants = (
        os.path.relpath(path.resolve(), folder.resolve()) for path in [file, *columns.get("variants", ())]
    )
    settings = {"train": train, **settings, "variants": variants}
    settings |= {
        part: os.path.relpath(path.resolve(), folder.resolve())
        for part in ("validation", "test")
        if (path := columns.get(part))
    }
    task = "\n".join(f"  {key}: {json.dumps(value, ensure_ascii=False)}" for key, value in settings.items() if value)
    grid = {"subject": subject, "baseline": baseline, "seeds": _SEEDS, "experiments": experiments}
    grid["shared"] = ", shared_words: true" * (len(table.text_columns) == 2)
    return _TEMPLATE.format(task=task, tokens=_QUICK_TOKENS, words=words, **grid), notices


def _cut(texts: Sequence[tuple[str, ...]]) -> list[str]:
    """A word is at least one token."""
    long = sum(len(split_words(" ".join(own))) > _QUICK_TOKENS for own in texts)
    notice = (
        f"The quick profile reads the first {_QUICK_TOKENS} tokens of a text, and at least {long:,} of the "
        f"{len(texts):,} are longer. Near pairs that differ only after that look the same to it: raise its max_length, "
        "up to 512."
    )
    return [notice] if long else []


def _guess(labels: Sequence[str]) -> str:
    """Never a label that may mean none, such as -1, while there is another."""
    counts = Counter(labels)
    sure = [label for label in sorted(counts) if label_key(label) not in DOUBTFUL] or sorted(counts)
    named = [label for label in sure if label.casefold() in _POSITIVE_NAMES or f"not {label}" in counts]
    return named[0] if named and len(sure) <= 2 else min(sure, key=counts.__getitem__)


def _baseline(share: float, reachable: Reachable, file: Path, edited: bool) -> Recipe:
    """The largest size, or a smaller one if only that leaves room for h-adversarial rates worth studying.

    With edits it leaves the pool a quarter more, so that arms can grow. Few edits weigh most in the smallest set.
    """
    recipes = [Recipe(size, share) for size in _SIZES if 0 < whole(size * share) < size]
    roomy = (each for each in recipes if reachable(replace(each, train_size=each.train_size * (4 + edited) // 4)))
    if not (largest := next(roomy, None)):
        raise InputError(f"{file} has too few unrelated rows of each class for a study. Add rows.")
    worthwhile = [recipe for recipe in recipes if largest.train_size / 4 <= recipe.train_size <= largest.train_size]
    with_room = (recipe for recipe in worthwhile if reachable(replace(recipe, adversarial_rate=0.3)))
    return next(with_room, worthwhile[-1] if edited else largest)


def _experiments(baseline: Recipe, reachable: Reachable, edited: bool) -> tuple[str, list[str]]:
    lines, notices = [], []
    for axis, name in _EXPERIMENTS.items():
        # Rates that round to the same number of samples would be the same set.
        changes: list[dict[str, Any]] = [{axis: rate} for rate in _RATES]
        recipes = {recipe.counts(): recipe for recipe in (replace(baseline, **change) for change in changes)}
        rates = [getattr(recipe, axis) for counts, recipe in recipes.items() if any(counts[2:]) and reachable(recipe)]
        if rates:
            lines.append(f"  {name}: {{{axis}: {[0, *rates]}}}")
        else:
            lines.append(f"  # {name}: the file has too few such near pairs. Edits or a generator could supply them.")
            notices.append(f"The file has too few near pairs to vary {axis}.")
    if edited and (arms := _grown_arms(baseline.train_size, baseline.positive_share, reachable)):
        return "\n".join([*lines, arms]), notices
    sizes = [baseline.train_size * quarters // 4 for quarters in (1, 2, 4, 8)]
    sizes = [size for size in sizes if size >= _SIZES[-1] and reachable(replace(baseline, train_size=size))]
    return "\n".join([*lines, f"  size: {{train_size: {sizes}}}"]), notices


def _class_size(mix: Mix, reachable: Reachable, file: Path, edited: bool) -> int:
    """As for two classes, but leaving the pool a quarter more, so that arms can grow."""
    fitting = [size for size in _SIZES if size >= len(mix)]
    if not (largest := next((size for size in fitting if reachable(ShareRecipe(size * 5 // 4, mix))), None)):
        raise InputError(f"{file} has too few unrelated rows for a study of {len(mix):,} classes. Add rows.")
    worthwhile = [size for size in fitting if max(largest / 4, 20 * len(mix)) <= size <= largest]
    with_room = (size for size in worthwhile if reachable(ShareRecipe(size, mix, 0.2)))
    return next(with_room, worthwhile[-1] if edited and worthwhile else largest)


def _class_experiments(baseline: ShareRecipe, reachable: Reachable) -> tuple[str, list[str]]:
    lines, notices, most = [], [], {}
    for axis in SHARES:
        shares = _reachable_shares(baseline, axis, _SHARES, reachable)
        if len(shares) < 2:
            shares = _reachable_shares(baseline, axis, _SMALL_SHARES, reachable) + shares
        name, most[axis] = axis.removesuffix("_share"), max(shares, default=0)
        if shares:
            lines.append(f"  {name}: {{{axis}: {[0, *shares]}}}")
        else:
            lines.append(f"  # {name}: the file has too few such near pairs. Edits or a generator could supply them.")
        if most[axis] < _SHARES[1]:
            far = f"beyond {most[axis]:g}, so expect little from that curve" if shares else "at all"
            notices.append(f"The file has too few near pairs to vary {axis} {far}.")
    arms = _grown_arms(baseline.train_size, baseline.mix, reachable)
    return "\n".join([*lines, arms or _mixed_arms(baseline, most[SHARES[0]], reachable)]), notices


def _reachable_shares(baseline: ShareRecipe, axis: str, shares: Sequence[float], reachable: Reachable) -> list[float]:
    """Those of at least five rows, up to the first that is out of reach."""
    changes: list[dict[str, Any]] = [{axis: share} for share in shares if share * baseline.train_size >= 5]
    return [change[axis] for change in takewhile(lambda change: reachable(replace(baseline, **change)), changes)]


def _grown_arms(size: int, mix: Mix | float, reachable: Reachable) -> str | None:
    """The arms that grow the baseline's set by its own edits, as far as they can, which is what a budget needs."""
    shares = dict.fromkeys(SHARES if isinstance(mix, tuple) else RATES, 0.0)
    grids = [sorted({size + int(size * growth * halves / 2) for halves in range(3)}) for growth in _GROWTH]
    grids = [sizes for sizes in grids if sizes[-1] >= size + _FEWEST_ADDED]

    classes = mix if isinstance(mix, tuple) else two_classes(mix)

    def arms_at(sizes: Sequence[int]) -> list[str]:
        cells = [Cell(model="", train_size=each, **shares) for each in reversed(sizes)]
        return [
            arm
            for arm in (NEW, *GROWING)
            if all(reachable(recipe_of(on_arm(cell, arm, size, 0), classes)) for cell in cells)
        ]

    for needed, (place, sizes) in product(GROWING, enumerate(grids)):
        if {NEW, needed} <= set(arms_at(sizes)):
            # A third arm is worth growing about half as far.
            sizes = max(grids[place : place + 3], key=lambda sizes: len(arms_at(sizes)))
            return f"  arms: {{train_size: {sizes}, arms: [{', '.join(arms_at(sizes))}]}}"
    return None


def _mixed_arms(baseline: ShareRecipe, share: float, reachable: Reachable) -> str:
    """With too few edits for that, a share of them is held at each size."""
    size, mix = baseline.train_size, baseline.mix
    sizes, share = sorted({max(2, size // 4), size // 2, size}), min(share, 0.1)
    if share and all(reachable(ShareRecipe(each, mix, share)) for each in sizes):
        return f"  arms: {{train_size: {sizes}, arms: [random, adversarial], arm_rate: {share}}}"
    return f"  arms: {{train_size: {sizes}, arms: [random]}}"
