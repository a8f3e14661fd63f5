"""Curves whose truth is known, and the noise of their runs, for the calibration."""

from collections.abc import Callable

import numpy as np
import pandas as pd

Truth = Callable[[np.ndarray], np.ndarray]
Noise = Callable[[np.random.Generator, tuple[int, int]], np.ndarray]
DESIGNS = (
    (0, 0.3, 0.6, 0.9),
    (0, 0.1, 0.3, 0.6, 0.9),
    (0, 0.1, 0.2, 0.3, 0.6, 0.9),
    (0, 0.05, 0.1, 0.2, 0.4, 0.6, 0.9),
)
FINE = np.linspace(0, 0.9, 1801)
BASE, EFFECT, NOISE, SEED_OFFSET = 0.55, 0.15, 0.03, 0.03


# None of these truths is in the family that the analysis fits. Each draws its own parameters.
def saturating(rng: np.random.Generator) -> Truth:
    knee = rng.uniform(0.08, 0.6)
    forms = (lambda x: 1 - np.exp(-3 * x / knee), lambda x: np.minimum(x / knee, 1), lambda x: np.log1p(10 * x / knee))
    return forms[rng.integers(3)]


def humped(rng: np.random.Generator) -> Truth:
    peak, end = rng.uniform(0.15, 0.5), rng.uniform(-0.3, 0.5)
    forms = (
        lambda x: (x / peak * np.exp(1 - x / peak)) ** 1.5,
        lambda x: np.interp(x, [0, peak, 0.9], [0, 1, end]),
        lambda x: np.exp(-(((x - peak) / (0.7 * peak)) ** 2)),
    )
    return forms[rng.integers(3)]


def falling(rng: np.random.Generator) -> Truth:
    onset = rng.uniform(0, 0.6)
    forms = (
        lambda x: -np.maximum(x - onset, 0),
        lambda x: -(x ** (1 + 4 * onset)),
        lambda x: np.exp(-x / (0.2 + onset)),
    )
    return forms[rng.integers(3)]


def flat(rng: np.random.Generator) -> Truth:
    return np.zeros_like


def scaled(factors: Callable[[int], np.ndarray]) -> Noise:
    return lambda rng, shape: rng.normal(0, NOISE, shape) * factors(shape[1])


EVEN = scaled(np.ones)
HARD_NOISE: dict[str, Noise] = {
    "baseline 3 times as noisy": scaled(lambda rates: 1 + 2 * np.eye(rates)[0]),
    "baseline 10 times as noisy": scaled(lambda rates: 0.3 + 2.7 * np.eye(rates)[0]),
    "second rate 3 times as noisy": scaled(lambda rates: 1 + 2 * np.eye(rates)[1]),
    "noise triples along the axis": scaled(lambda rates: np.linspace(1, 3, rates)),
    "heavy tails": lambda rng, shape: NOISE * rng.standard_t(3, shape),
    "a tenth of runs collapse": lambda rng, shape: np.where(rng.random(shape) < 0.1, -np.inf, EVEN(rng, shape)),
    "a tenth of runs fail": lambda rng, shape: np.where(rng.random(shape) < 0.1, np.nan, EVEN(rng, shape)),
}


def true_gain(family: Callable, effect: float, rng: np.random.Generator) -> np.ndarray:
    """Along FINE."""
    gain = family(rng)(FINE)
    return (gain - gain[0]) * effect / (np.abs(gain - gain[0]).max() or 1)


def runs_of(study: int, rates: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
    seed, value = np.meshgrid(range(len(scores)), rates, indexing="ij")
    columns = {"value": value, "seed": seed, "f1": scores.clip(0, 1), "collapsed": np.isneginf(scores)}
    columns["state"] = np.where(np.isnan(scores), "FAIL", "COMPLETE")
    return pd.DataFrame({"study": study, "axis": "adversarial_rate"} | {k: v.ravel() for k, v in columns.items()})


def true_edges(gain: np.ndarray, verdict: str) -> dict[str, float]:
    """By walking the fine grid, with none of the analysis's code."""
    start, inside = (gain.argmax(), gain >= 0.8 * gain.max()) if verdict == "gain" else (0, gain >= -0.02)
    low = high = start
    while low > 0 and inside[low - 1]:
        low -= 1
    while high < len(FINE) - 1 and inside[high + 1]:
        high += 1
    return {"low": FINE[low], "high": FINE[high]} if verdict == "gain" else {"high": FINE[high]}


def share(flags) -> float | None:
    flags = list(flags)
    return round(float(np.mean(flags)), 4) if flags else None
