"""How often the analysis is right on simulated studies whose truth is known, and how long a large report takes.

The baseline is reading a plot: any rate whose one-sided t test against rate 0 is under 0.05, either way.
"""

import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import harness
from study.analysis.effects import Effect
from study.analysis.findings import Curve, analyse
from study.analysis.results import Results
from study.reports.study.write import write_report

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


@dataclass(frozen=True)
class Simulation:
    results: Results
    gains: list[np.ndarray]
    """Each study's true gain along FINE."""


def simulate(family: Callable, noise: Noise, seeds: int, studies: int, rng: np.random.Generator, effect=EFFECT):
    frames, gains = [], []
    for study in range(studies):
        gain = family(rng)(FINE)
        gain = (gain - gain[0]) * effect / (np.abs(gain - gain[0]).max() or 1)
        rates = np.array(DESIGNS[study % len(DESIGNS)])
        scores = BASE + np.interp(rates, FINE, gain) + rng.normal(0, SEED_OFFSET, (seeds, 1))
        frames.append(runs_of(study, rates, scores + noise(rng, scores.shape)))
        gains.append(gain)
    return Simulation(Results("calibration", pd.concat(frames), ["study"], ["f1"], "f1"), gains)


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


def read_off_the_plot(curve: Curve) -> bool:
    return any(cell.p_paper is not None and not 0.05 < cell.p_paper < 0.95 for cell in curve.cells["f1"])


def edge_figures(found: list[tuple[Effect, np.ndarray]], verdict: str) -> dict[str, float | None]:
    figures = {}
    for edge in ("low", "high") if verdict == "gain" else ("high",):
        pairs = [(getattr(effect.window, edge), true_edges(gain, verdict)[edge]) for effect, gain in found]
        figures[f"{edge}_covered"] = share(ours.min <= truth <= ours.max for ours, truth in pairs)
        figures[f"{edge}_mean_width"] = share(ours.max - ours.min for ours, _ in pairs)
    return figures


def measure(simulation: Simulation, right: str) -> dict[str, float | None]:
    curves = analyse(simulation.results).curves
    outcomes = [(curve.effects["f1"], gain) for curve, gain in zip(curves, simulation.gains, strict=True)]
    if right == "none":
        false_verdicts = share(effect.verdict != "none" for effect, _ in outcomes)
        return {"false_verdicts": false_verdicts, "baseline_false_verdicts": share(map(read_off_the_plot, curves))}
    found = [(effect, gain) for effect, gain in outcomes if effect.verdict == right]
    figures = {"found": round(len(found) / len(outcomes), 4)} | edge_figures(found, right)
    peaks = [(effect.window.peak_gain, np.interp(effect.window.peak, FINE, gain)) for effect, gain in found]
    figures["peak_gain_covered"] = share(ours.min <= truth <= ours.max for ours, truth in peaks)
    missed = [
        (effect.missed.gain, np.interp(curve.runs.values, FINE, gain).max())
        for curve, (effect, gain) in zip(curves, outcomes, strict=True)
        if effect.missed
    ]
    figures["missed_gain_too_small"] = round(sum(int(bound < truth) for bound, truth in missed) / len(outcomes), 4)
    return figures


def worth_covered(seeds: int, studies: int, rng: np.random.Generator) -> float | None:
    """Error falls as a power of size, and each sample of the better arm is worth 1 to 2 random ones."""
    sizes, frames, factors = np.array([1000, 2000, 4000, 6000, 10000]), [], rng.uniform(1, 2, studies)
    for study, factor in enumerate(factors):
        power = rng.uniform(0.4, 1)
        for arm, worth in {"random": sizes, "better": factor * sizes}.items():
            scores = 0.9 - 0.4 * (worth / 1000) ** -power + EVEN(rng, (seeds, len(sizes)))
            frames.append(runs_of(study, sizes, scores).assign(axis="train_size", arm=arm))
    results = Results(
        "calibration", pd.concat(frames), ["study", "arm"], ["f1"], "f1", arm="arm", baseline_arm="random"
    )
    return share(
        worth.samples.min <= factor * worth.size <= worth.samples.max
        for each, factor in zip(analyse(results).sets, factors, strict=True)
        for worth in each.curves[1].worth.get("f1", [])[:3]
    )


def calibrate(seeds: int, studies: int, rng: np.random.Generator) -> dict[str, dict]:
    truths = {flat: "none", saturating: "gain", humped: "gain", falling: "harm"}
    figures = {each.__name__: measure(simulate(each, EVEN, seeds, studies, rng), truths[each]) for each in truths}
    figures["humped, 7 points"] = measure(simulate(humped, EVEN, seeds, studies, rng, effect=0.07), "gain")
    figures["humped, noise triples along the axis"] = measure(
        simulate(humped, HARD_NOISE["noise triples along the axis"], seeds, studies, rng), "gain"
    )
    for name, noise in HARD_NOISE.items():
        figures[f"flat, {name}"] = measure(simulate(flat, noise, seeds, studies, rng), "none")
    return figures | {"learning curves": {"worth_covered": worth_covered(seeds, studies, rng)}}


def report_seconds(rng: np.random.Generator) -> float:
    results = simulate(humped, EVEN, 5, 400, rng).results
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        write_report(analyse(results), Path(folder))
        return round(time.perf_counter() - start, 1)


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--studies", type=int, default=400, help="simulated studies for each figure")
    parser.add_argument("--seed", type=int, default=0, help="of the simulation")
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    result = {f"{seeds} seeds": calibrate(seeds, options.studies, rng) for seeds in (3, 5)}
    harness.emit({"studies": options.studies, **result, "seconds_for_400_curves": report_seconds(rng)}, options.json)


if __name__ == "__main__":
    main()
