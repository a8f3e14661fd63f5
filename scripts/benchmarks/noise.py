"""How much a quick study's score varies from run to run, with the shipped training recipe and with the plain one.

The deviation is that of the objective, less the effects of seed and rate. The plain recipe has a constant learning
rate and keeps the epoch with the best validation score. To choose a recipe, give candidates with --recipe and score
them with --on pool, so that no test set takes part, on other seeds than those that measure it afterwards.
"""

import os
import random
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import product, zip_longest
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import yaml

from benchmarks import harness
from study.axes.near_pairs.drawing import NearPairDrawer
from study.axes.near_pairs.recipe import Recipe
from study.errors import StudyError
from study.metrics import scoring
from study.samples import to_table
from study.space.loading import load_space
from study.tasks.base import Folders, TaskData

RATES = (0, 0.3, 0.9)
KEYWORDS = {
    "shipped": [],
    "two-triggers": ["task.triggers_needed=2", "task.entities_needed=1", "task.test_size=1200"],
    "cells": ["task.triggers=[increase, decrease, reduce, induce]", "task.entities=[cell, express, level]"],
    "patients": [
        "task.triggers=[associat, risk, treat, diagnos]",
        "task.entities=[patient, disease, cancer, clinical]",
    ],
}
_PLAIN = {"learning_rate": 3e-4, "batch_size": 16, "warmup_share": 0, "learning_rate_decay": "none"}
_PLAIN |= {"max_grad_norm": None, "average_share": 0, "weight_decay": 0, "dropout": 0, "shuffle_by": "position"}
PLAIN = {
    "kdao": _PLAIN | {"max_epochs": 8, "patience": 4},
    "chemprot": _PLAIN | {"max_epochs": 6, "patience": 3},
    "imdb": _PLAIN | {"max_epochs": 6, "patience": None},
}
FRESH_SEEDS = range(100, 108)
"""The shipped recipe was chosen on the seeds 0 to 7."""


def held_out_of_the_pool(data: TaskData, rows: int, share: float) -> TaskData:
    """The test sets give way to rows of the pool, which leave it with their documents and near pairs."""
    pool, rng = data.pool, random.Random(0)
    first = [sample for sample, tier in zip_longest(pool.samples, pool.tiers or ()) if not tier]
    wanted = {True: round(rows * share), False: rows - round(rows * share)}
    held = [s for label in wanted for s in rng.sample([s for s in first if s.label == label], wanted[label])]
    gone = {pool.document_of.get(near, near) for sample in held for near in (sample, *pool.neighbours[sample])}
    kept = [place for place, sample in enumerate(pool.samples) if pool.document_of.get(sample, sample) not in gone]
    columns = {name: getattr(pool, name) for name in ("samples", "documents", "tiers")}
    rest = replace(pool, **{name: [column[place] for place in kept] for name, column in columns.items() if column})
    return replace(data, pool=rest, tests={"pool": to_table(held)})


def prepare(name: str, keywords: str, on: str, seeds: list[int], folders: Folders) -> tuple:
    """The space, each cell's training set, the validation set and the scored set, all encoded."""
    space = load_space(name, None, KEYWORDS[keywords]).space
    data = space.task.load(folders, space.near)
    share = space.baseline.positive_share or data.pool.positive_share
    if on == "pool":
        like_the_test = (space.task.test_size, space.task.test_positive_share) if name == "kdao" else (800, share)
        data = held_out_of_the_pool(data, *like_the_test)
    sets = {
        "validation": data.validation,
        "scored": data.validation if on == "validation" else [*data.tests.values()][0],
    }
    for seed, composer in ((seed, NearPairDrawer(data.pool, seed)) for seed in seeds):
        for rate in RATES:
            sets[seed, rate] = to_table(composer.compose(Recipe(space.baseline.train_size, share, rate)).samples)
    return space, {key: space.learner.encode(table, folders.cache, data.markers) for key, table in sets.items()}


@cache
def one_thread() -> None:
    import torch

    torch.set_num_threads(1)


def run(learner, objective: str, seed: int, train, validation, scored) -> tuple[float, float]:
    """One trial's score in points, and its seconds."""
    one_thread()
    start = time.perf_counter()
    fitted = learner.fit(train, validation, objective=objective, seed=seed, on_epoch=lambda epoch, score: None)
    return 100 * scoring.score(scored["label"], fitted.predict(scored))[objective], time.perf_counter() - start


def described(scores: np.ndarray, seconds: np.ndarray) -> dict:
    """A row for each seed, a column for each rate. The rate's effect is not shown: nothing is chosen by it."""
    residuals = scores - scores.mean(axis=0) - scores.mean(axis=1, keepdims=True) + scores.mean()
    deviation = np.sqrt(np.sum(residuals**2) / np.prod(np.array(scores.shape) - 1))
    found = {"deviation": deviation, "mean": scores.mean(), "seconds": np.median(seconds)}
    return {name: round(float(value), 2) for name, value in found.items()}


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--space", choices=PLAIN, default="kdao")
    parser.add_argument("--keywords", choices=KEYWORDS, nargs="+", default=["shipped"], help="of KDAO's rule")
    parser.add_argument("--on", choices=("test", "pool", "validation"), default="test", help="what is scored")
    parser.add_argument("--seeds", type=int, nargs="+", default=list(FRESH_SEEDS))
    parser.add_argument("--recipe", action="append", default=[], help="a candidate: YAML settings over the plain ones")
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser.add_argument("--workers", type=int, default=len(os.sched_getaffinity(0)))
    chosen = parser.parse_args()
    if len(set(chosen.seeds)) < 2 or (chosen.space != "kdao" and chosen.keywords != ["shipped"]):
        parser.error("give two seeds or more, and --keywords for kdao alone")
    if chosen.device == "cpu":
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
    plain = PLAIN[chosen.space]
    recipes = {"baseline": plain} | ({text: plain | yaml.safe_load(text) for text in chosen.recipe} or {"ours": {}})
    results = {}
    with tempfile.TemporaryDirectory() as home, ProcessPoolExecutor(chosen.workers, get_context("spawn")) as workers:
        trials = {}
        for keywords in chosen.keywords:
            try:
                space, sets = prepare(chosen.space, keywords, chosen.on, chosen.seeds, Folders(Path(home), chosen.data))
            except StudyError as error:
                parser.error(str(error))
            for name, settings in recipes.items():
                learner = type(space.learner)(**space.learner.identity() | settings)
                trials[keywords, name] = [
                    workers.submit(
                        run, learner, space.objective, seed, sets[seed, rate], sets["validation"], sets["scored"]
                    )
                    for seed, rate in product(chosen.seeds, RATES)
                ]
        for (keywords, name), futures in trials.items():
            scores, seconds = np.array([future.result() for future in futures]).T
            results.setdefault(keywords, {})[name] = described(scores.reshape(-1, len(RATES)), seconds)
            print(f"{keywords}, {name}: {results[keywords][name]}", file=sys.stderr)
    first = results[chosen.keywords[0]]
    ratio = {"ratio": round(first["baseline"]["deviation"] / first["ours"]["deviation"], 2)} if "ours" in first else {}
    others = {"other_keywords": {name: results[name] for name in chosen.keywords[1:]}} if chosen.keywords[1:] else {}
    method = {name: getattr(chosen, name) for name in ("space", "on", "seeds", "device")}
    unit = {"unit": f"points of {space.objective}", "keywords": chosen.keywords[0], "rates": RATES}
    harness.emit({**ratio, **first, **others, **unit, **method}, chosen.json)


if __name__ == "__main__":
    main()
