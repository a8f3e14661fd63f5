"""Small made-up studies, shaped as the ledger gives them."""

import numpy as np
import pandas as pd

from study.analysis.findings import analyse
from study.analysis.results import Results

RATES = [0, 0.1, 0.2, 0.3, 0.6, 0.9]
HUMP = [0.5, 0.6, 0.65, 0.64, 0.56, 0.5]
METRICS = ["precision", "recall", "f1", "accuracy", "average_precision"]


def runs_of(scores, values=RATES, axis="adversarial_rate", **keys):
    """`scores` has a row for each seed; NaN is a failed run."""
    rows = [
        {**keys, "axis": axis, "value": value, "seed": seed, "collapsed": False, "f1": score}
        | {"state": "FAIL" if np.isnan(score) else "COMPLETE"}
        for seed, row in enumerate(scores)
        for value, score in zip(values, row, strict=True)
    ]
    return pd.DataFrame(rows)


def noisy(means, seeds=5, noise=0.01, offsets=0.02, seed=0):
    rng = np.random.default_rng(seed)
    return np.array(means) + rng.normal(0, noise, (seeds, len(means))) + rng.normal(0, offsets, (seeds, 1))


def results_of(runs, **fields):
    return Results(**{"name": "made-up", "runs": runs, "keys": [], "metrics": ["f1"], "objective": "f1"} | fields)


def curve_of(scores, values=RATES, **fields):
    return analyse(results_of(runs_of(scores, values), **fields)).curves[0]


def with_all_metrics(runs):
    rng = np.random.default_rng(1)
    wobble = {name: rng.normal(0, 0.012, len(runs)) for name in METRICS}
    done = runs["f1"] * 0
    return runs.assign(
        precision=runs["f1"] - 0.1 + wobble["precision"],
        recall=done + 0.9 + wobble["recall"],
        accuracy=0.85 + runs["f1"] / 10 + wobble["accuracy"] / 5,
        average_precision=runs["f1"] + 0.05 + wobble["average_precision"],
    )


def kdao_like(**fields):
    """Experiments A, B and C and a comparison at one size, with a failed, a missing and a collapsed run."""
    sizes, common = [400, 800, 1600, 3200], {"test_set": "test"}
    arms = {"affable": [0.5, 0.5, 0.51, 0.5], "random": [0.5, 0.6, 0.72, 0.8], "adversarial": [0.56, 0.7, 0.79, 0.84]}
    affable = [0, 0.3, 0.6, 0.9]
    parts = [
        runs_of(noisy(HUMP), experiment="adversarial", **common),
        runs_of(
            noisy([0.6, 0.6, 0.55, 0.4], seed=1), affable, "affable_positive_rate", experiment="positive", **common
        ),
        runs_of(noisy([0.6] * 4, seed=2), affable, "affable_negative_rate", experiment="negative", **common),
        *(
            runs_of(noisy(means, seed=3 + place, offsets=0), sizes, "train_size", experiment="size", arm=arm, **common)
            for place, (arm, means) in enumerate(arms.items())
        ),
        runs_of(
            noisy([0.6], seed=7, offsets=0), [767], "train_size", experiment="sampling", arm="one-per-type", **common
        ),
        runs_of(noisy([0.5], seed=8, offsets=0), [767], "train_size", experiment="sampling", arm="all-pairs", **common),
    ]
    runs = with_all_metrics(pd.concat(parts, ignore_index=True))
    runs.loc[[3, 33], METRICS] = np.nan
    runs.loc[[3, 33], "state"] = ["FAIL", "MISSING"]
    runs.loc[53, ["collapsed", *METRICS]] = [True, 0, 0, 0, 0.85, 0.15]
    paper = {"where": {"experiment": "adversarial"}, "metric": "f1", "se": 0.013, "source": "A paper, Figure 1"}
    defaults = {
        "keys": ["experiment", "arm", "test_set"],
        "metrics": METRICS,
        "arm": "arm",
        "baseline_arm": "random",
        "trials": pd.DataFrame(
            {"trial": [0, 1], "state": ["COMPLETE", "FAIL"], "error": [None, "the loss is not finite"]}
        ),
        "notes": ["The text is generated."],
        "published": [paper | {"value": 0.1, "mean": 0.629, "differs": "a larger model"}],
        "record": {
            "space": {"seeds": 5},
            "versions": {"nearpair": "0.1.0"},
            "datasets": [{"name": "test", "rows": 4000, "positive_share": 0.05}],
            "command": "study launch kdao",
        },
    }
    return results_of(runs, **defaults | fields)


def imdb_like():
    """Two models, two sizes and four test sets."""
    curves = pd.MultiIndex.from_product([["bert", "roberta"], [500, 2000], ["Amazon", "Contrast", "SemEval", "Yelp"]])
    parts = [
        runs_of(
            noisy(HUMP, seed=place) + size / 1e4, experiment="adversarial", model=model, train_size=size, test_set=test
        )
        for place, (model, size, test) in enumerate(curves)
    ]
    runs = with_all_metrics(pd.concat(parts, ignore_index=True)).assign(arm=None)
    keys = ["experiment", "arm", "test_set", "model", "train_size"]
    return results_of(runs, keys=keys, metrics=METRICS, objective="accuracy", arm="arm", baseline_arm="random")
