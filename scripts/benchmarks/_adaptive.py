"""Adaptive studies of a known truth, each run step by step through `study.next_runs`."""

from collections.abc import Callable

import numpy as np
import pandas as pd

import study
from benchmarks._truths import BASE, FINE, SEED_OFFSET, Noise, share, true_edges, true_gain

ZONES = np.array([0, 0.1, 0.3, 0.6, 0.9])
"""A noise is made for a grid, so a rate takes that of the nearest of these. Only rate 0 takes the baseline's."""


def run(gain: np.ndarray, noise: Noise, rng: np.random.Generator, max_trials: int = 35) -> tuple[dict, pd.DataFrame]:
    rows, offsets = [], rng.normal(0, SEED_OFFSET, max_trials)
    while len((step := study.next_runs(runs := pd.DataFrame(rows), max_trials=max_trials)).runs):
        for rate, seed in step.runs.itertuples(index=False):
            zone = 1 + np.abs(ZONES[1:] - rate).argmin() if rate else 0
            score = BASE + np.interp(rate, FINE, gain) + offsets[seed] + noise(rng, (1, len(ZONES)))[0, zone]
            rows.append({"rate": rate, "seed": seed, "f1": np.clip(score, 0, 1), "collapsed": np.isneginf(score)})
    return step.window, runs


def measure(family: Callable, noise: Noise, effect: float, right: str, studies: int, rng: np.random.Generator) -> dict:
    gains = [true_gain(family, effect, rng) for _ in range(studies)]
    windows, tables = zip(*(run(gain, noise, rng) for gain in gains), strict=True)
    figures = {"mean_trials": share(map(len, tables))}
    if right == "none":
        return {"false_verdicts": share(window["verdict"] != "none" for window in windows), **figures}
    found = [(window, gain) for window, gain in zip(windows, gains, strict=True) if window["verdict"] == right]
    figures |= {
        "found": round(len(found) / studies, 4),
        "sure_enough": share(w["ended"] == "sure enough" for w in windows),
    }
    for edge in ("low", "high") if right == "gain" else ("high",):
        ends = [(window[f"{edge}_min"], true_edges(gain, right)[edge], window[f"{edge}_max"]) for window, gain in found]
        figures[f"{edge}_covered"] = share(least <= truth <= most for least, truth, most in ends)
        figures[f"{edge}_mean_width"] = share(most - least for least, _, most in ends)
    peaks = [(w["peak_gain_min"], np.interp(w["peak"], FINE, gain), w["peak_gain_max"]) for w, gain in found]
    return figures | {"peak_gain_covered": share(least <= truth <= most for least, truth, most in peaks)}
