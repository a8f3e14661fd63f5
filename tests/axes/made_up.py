"""A small table with a second label and a second source, and plans over it."""

import random

import pandas as pd

from study.engine.plans.kinds import plan_of
from study.space.loading import load_space
from study.tasks.base import Folders

AXES = {
    "cheap": {"kind": "labels", "column": "cheap"},
    "made": {"kind": "rows", "column": "source", "value": "GPT"},
    "noise": {"kind": "noise"},
    "balance": {"kind": "balance"},
}


def table(real=600, made=200, weights=(6, 3, 1), seed=0):
    """Three of a text's ten words tell its class. A fifth of the second labels are wrong. Made rows are balanced."""
    rng, classes, rows = random.Random(seed), ["red", "green", "blue"][: len(weights)], []
    for number in range(real + made):
        label = rng.choices(classes, weights if number < real else None)[0]
        words = [f"w{rng.randrange(300)}" for _ in range(7)] + [f"{label}{rng.randrange(8)}" for _ in range(3)]
        cheap = rng.choice([other for other in classes if other != label]) if rng.random() < 0.2 else label
        rows.append((" ".join(words), label, cheap, "people" if number < real else "gpt"))
    return pd.DataFrame(rows, columns=["text", "label", "cheap", "source"])


def space(frame, axes=tuple(AXES), task=(), **settings):
    return {
        "task": {"kind": "table", "train": frame, **dict(task)},
        "learner": {"kind": "maxent"},
        "axes": {name: AXES[name] for name in axes},
        "baseline": {"train_size": 100},
        "seeds": 2,
        "experiments": {"plain": {}},
        **settings,
    }


def plan(home, *arguments, **settings):
    return plan_of(*load_space(space(*arguments, **settings)), Folders(home))


def drawn(made, /, seed=0, **values):
    """A set's labels by the place of each row in the table, and what was measured."""
    samples, measured, _ = made.composer.compose({**made.baseline, "seed": seed, **values})
    labels = {sample.row: sample.label for sample in samples}
    assert len(labels) == len(samples) == values.get("train_size", made.baseline["train_size"])
    return labels, measured
