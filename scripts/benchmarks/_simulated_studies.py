"""Whole studies with a prediction for every test row, whose true gains are known.

A row is predicted rightly where its margin is above 0. The margin is the sum of how easy the row is, what each recipe
makes of that row under every seed, and the wobble and the luck of one run. A cluster shares half of the first two.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import ndtri

from study.analysis.predictions import Predictions
from study.analysis.results import Results
from study.metrics.kinds import METRICS
from study.metrics.stored import StoredPrediction
from study.metrics.tally import Tally, Weights
from study.samples import Labels

OBJECTIVE = "tuned_macro_f1"
REPORTED = ("macro_f1", "accuracy", "macro_precision", "macro_recall", OBJECTIVE)
SCORE = 0.85
_SHARES, _SIZES = (0, 0.25, 0.5, 0.75), (500, 700, 900)


@dataclass(frozen=True)
class Design:
    """What a study tries, and how noisy it is."""

    curves: int = 1
    arms: int = 0
    versions: int = 0
    """Where there are any, it is a comparison of so many files."""
    test_sets: int = 1
    seeds: int = 10
    rows: int = 1000
    cluster: int = 1
    opinion: float = 0.3
    wobble: float = 0.3
    luck: float = 0.03
    gain: float = 0.0
    """At the upper half of the first curve, or of the second version."""


def simulate(design: Design, rng: np.random.Generator) -> Results:
    """Draw one study. `runs` also has each run's `true_gain`."""
    points = list(_points(design))
    deviation = np.sqrt(1 + design.opinion**2 + design.wobble**2 + design.luck**2)
    gains = {recipe: gain for *_, recipe, gain in points}
    trials = {(recipe, seed): n for n, (seed, recipe) in enumerate((s, r) for s in range(design.seeds) for r in gains)}
    luck, runs, predictions = rng.normal(0, design.luck, len(trials)), [], {}
    for test_set in (f"test {number}" for number in range(design.test_sets)):
        labels, clusters = rng.permutation(design.rows) % 2, np.arange(design.rows) // design.cluster
        easy = _by_row(clusters, rng)
        margins = {
            r: deviation * ndtri(SCORE + gains[r]) + easy + design.opinion * _by_row(clusters, rng) for r in gains
        }
        predicted = {
            n: np.where(margins[recipe] + rng.normal(luck[n], design.wobble, design.rows) > 0, labels, 1 - labels)
            for (recipe, _), n in trials.items()
        }
        predictions[test_set] = predictions_of(Labels.of(labels, ["a", "b"]), predicted, clusters)
        runs += [
            {
                **keys,
                "test_set": test_set,
                "value": value,
                "seed": seed,
                "trial": trials[recipe, seed],
                "true_gain": gain,
            }
            for keys, value, recipe, gain in points
            for seed in range(design.seeds)
        ]
    fixed = {"fixed_rows": bool(design.versions), "deterministic": not (design.wobble or design.luck)}
    results = Results(
        "simulated",
        pd.DataFrame(runs).assign(state="COMPLETE", collapsed=False),
        ["experiment", "arm", "test_set"],
        REPORTED,
        OBJECTIVE,
        arm="arm",
        baseline_arm="random",
        classes=["a", "b"],
        record={"space": {}},
        **fixed,
    )
    return scored(results, predictions)


def with_seeds(results: Results, seeds: int) -> Results:
    """Give the study as it was before the later seeds were added."""
    return replace(results, runs=results.runs[results.runs["seed"] < seeds])


def predictions_of(labels: Labels, predicted: dict[int, np.ndarray], clusters: np.ndarray | None) -> Predictions:
    """Wrap each trial's predicted classes."""
    trials = {n: StoredPrediction(np.ones(len(own), np.float16), own, own) for n, own in predicted.items()}
    is_clustered = clusters is not None and len(set(clusters)) < len(clusters)
    return Predictions(labels, trials, _no_texts, True, clusters if is_clustered else None)


def scored(results: Results, predictions: dict[str, Predictions]) -> Results:
    """Give the study these predictions, and its runs their scores."""
    found = {}
    for name, own in predictions.items():
        for trial, stored in own.trials.items():
            tally = Tally(own.labels.numbers, stored.restored(own.labels), Weights(np.ones(len(stored.predicted))))
            found[name, trial] = [METRICS[metric].scores(tally)[0] for metric in results.metrics]

    def with_scores(runs: pd.DataFrame) -> pd.DataFrame:
        scores = [found[key] for key in zip(runs["test_set"], runs["trial"], strict=True)]
        return runs.assign(**dict(zip(results.metrics, np.transpose(scores), strict=True)))

    whole_file = None if results.whole_file is None else with_scores(results.whole_file)
    return replace(results, runs=with_scores(results.runs), whole_file=whole_file, predictions=predictions)


def _points(design: Design) -> Iterator[tuple[dict[str, str], float, str, float]]:
    """Give each point's keys, value, recipe and true gain. Every curve starts from one baseline recipe."""
    for version in range(2, design.versions + 1):
        keys = {"experiment": f"version {version}", "arm": "", "axis": "version"}
        yield keys, 1, "baseline", 0
        yield keys, version, f"version {version}", design.gain if version == 2 else 0
    for curve in range(0 if design.versions else design.curves):
        keys = {"experiment": f"curve {curve}", "arm": "", "axis": f"axis_{curve}"}
        for share in _SHARES:
            gain = design.gain * min(1, 2 * share) if curve == 0 else 0
            yield keys, share, f"{curve} at {share}" if share else "baseline", gain
    for arm in ["random", *(f"arm {number}" for number in range(design.arms))] if design.arms else []:
        for size in _SIZES:
            keys = {"experiment": "growth", "arm": arm, "axis": "train_size"}
            yield keys, size, f"{arm} at {size}" if size > _SIZES[0] else "baseline", 0


def _by_row(clusters: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    return (rng.standard_normal(clusters.max() + 1)[clusters] + rng.standard_normal(len(clusters))) / np.sqrt(2)


def _no_texts(rows: Sequence[int]) -> pd.DataFrame:
    return pd.DataFrame(index=sorted(set(rows)))
