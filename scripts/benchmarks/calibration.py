"""How often the analysis is right on studies whose truth is known, and how long a large report takes.

The parts `flat`, `extended`, `gains` and `real` are whole studies with predictions, beside judging each curve by its
seeds alone. The others are single curves of scores, beside reading a plot: any rate whose one-sided t test against rate
0 is under 0.05, either way.
"""

import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import _adaptive, _budgets, _real_studies, _whole_studies, harness
from benchmarks._truths import (
    BASE,
    DESIGNS,
    EFFECT,
    EVEN,
    FINE,
    HARD_NOISE,
    SEED_OFFSET,
    Noise,
    falling,
    flat,
    humped,
    runs_of,
    saturating,
    share,
    true_edges,
    true_gain,
)
from study.analysis.effects import Effect
from study.analysis.findings import analyse
from study.analysis.results import Results
from study.analysis.study_tests import StudyTests, TestedCurve
from study.reports.study.write import write_report

MORE_FLAT = 5


@dataclass(frozen=True)
class Simulation:
    studies: list[Results]
    gains: list[np.ndarray]
    """Each study's true gain along FINE."""


def simulate(
    family: Callable, noise: Noise, seeds: int, studies: int, rng: np.random.Generator, effect=EFFECT, designs=DESIGNS
):
    frames, gains = [], []
    for study in range(studies):
        gain, rates = true_gain(family, effect, rng), np.array(designs[study % len(designs)])
        scores = BASE + np.interp(rates, FINE, gain) + rng.normal(0, SEED_OFFSET, (seeds, 1))
        frames.append(runs_of(study, rates, scores + noise(rng, scores.shape)))
        gains.append(gain)
    return Simulation([Results("calibration", runs, ["study"], ["f1"], "f1") for runs in frames], gains)


def read_off_the_plot(curve: TestedCurve) -> bool:
    return any(cell.p_paper is not None and not 0.05 < cell.p_paper < 0.95 for cell in curve.cells["f1"])


def edge_figures(found: list[tuple[Effect, np.ndarray]], verdict: str) -> dict[str, float | None]:
    figures = {}
    for edge in ("low", "high") if verdict == "gain" else ("high",):
        pairs = [(getattr(effect.window, edge), true_edges(gain, verdict)[edge]) for effect, gain in found]
        figures[f"{edge}_covered"] = share(ours.min <= truth <= ours.max for ours, truth in pairs)
        figures[f"{edge}_mean_width"] = share(ours.max - ours.min for ours, _ in pairs)
    return figures


def false_verdicts(simulation: Simulation) -> dict[str, float | None]:
    """Only the tests are made here, since the fit would take most of the time and gives no verdict."""
    ours, baseline = [], []
    for tests in map(StudyTests, simulation.studies):
        curve, test = tests.curves[0], tests.curves[0].tests["f1"]
        ours.append(not test.reason and test.test.p <= tests.level(curve, "f1"))
        baseline.append(read_off_the_plot(curve))
    return {"false_verdicts": share(ours), "baseline_false_verdicts": share(baseline)}


def measure(simulation: Simulation, right: str) -> dict[str, float | None]:
    if right == "none":
        return false_verdicts(simulation)
    curves = [analyse(results).curves[0] for results in simulation.studies]
    outcomes = [(curve.effects["f1"], gain) for curve, gain in zip(curves, simulation.gains, strict=True)]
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
    arms = {"keys": ["arm"], "metrics": ["f1"], "objective": "f1", "arm": "arm", "baseline_arm": "random"}
    return share(
        worth.samples.min <= factor * worth.size <= worth.samples.max
        for (_, runs), factor in zip(pd.concat(frames).groupby("study"), factors, strict=True)
        for worth in analyse(Results("calibration", runs, **arms)).curves[1].worth[:3]
    )


def calibrate(seeds: int, studies: int, rng: np.random.Generator) -> dict[str, dict]:
    truths = {saturating: "gain", humped: "gain", falling: "harm"}
    figures = {each.__name__: measure(simulate(each, EVEN, seeds, studies, rng), truths[each]) for each in truths}
    figures["humped, 7 points"] = measure(simulate(humped, EVEN, seeds, studies, rng, effect=0.07), "gain")
    figures["humped, noise triples along the axis"] = measure(
        simulate(humped, HARD_NOISE["noise triples along the axis"], seeds, studies, rng), "gain"
    )
    for name, noise in {"even": EVEN, **HARD_NOISE}.items():  # It takes more studies to tell 5% from 7%.
        figures[f"flat, {name}"] = measure(simulate(flat, noise, seeds, MORE_FLAT * studies, rng), "none")
    return figures | {"learning curves": {"worth_covered": worth_covered(seeds, studies, rng)}}


def beside_the_grid(studies: int, rng: np.random.Generator) -> dict[str, dict]:
    """Adaptive studies of at most 35 trials, and the grid of 7 rates and 5 seeds."""
    cases = {f"flat, {name}": (flat, noise, EFFECT, "none") for name, noise in {"even": EVEN, **HARD_NOISE}.items()}
    cases |= {"saturating": (saturating, EVEN, EFFECT, "gain"), "humped": (humped, EVEN, EFFECT, "gain")}
    cases |= {"falling": (falling, EVEN, EFFECT, "harm"), "humped, 7 points": (humped, EVEN, 0.07, "gain")}
    cases["humped, noise triples along the axis"] = humped, HARD_NOISE["noise triples along the axis"], EFFECT, "gain"
    return {
        name: {
            "grid": measure(simulate(family, noise, 5, studies, rng, effect, DESIGNS[-1:]), right),
            "adaptive": _adaptive.measure(family, noise, effect, right, studies, rng),
        }
        for name, (family, noise, effect, right) in cases.items()
    }


def report_seconds(rng: np.random.Generator) -> float:
    studies = simulate(humped, EVEN, 5, 400, rng).studies
    results = replace(studies[0], runs=pd.concat(each.runs for each in studies))
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        write_report(analyse(results), Path(folder))
        return round(time.perf_counter() - start, 1)


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--studies", type=int, default=200, help="simulated studies for each figure")
    parser.add_argument("--seed", type=int, default=0, help="of the simulation")
    parts = {
        "3 seeds": partial(calibrate, 3),
        "5 seeds": partial(calibrate, 5),
        "adaptive": beside_the_grid,
        "budget": _budgets.calibrate,
        "seconds_for_400_curves": lambda _, rng: report_seconds(rng),
        "flat": _whole_studies.simulated_flat,
        "extended": _whole_studies.simulated_extended,
        "gains": _whole_studies.simulated_gains,
        "real": _real_studies.calibrate,
    }
    parser.add_argument("--only", action="append", choices=parts, help="run this part alone; repeatable")
    options = parser.parse_args()
    result = {
        name: part(options.studies, np.random.default_rng([options.seed, number]))
        for number, (name, part) in enumerate(parts.items())
        if name in (options.only or parts)
    }
    harness.emit({"studies": options.studies, **result}, options.json)


if __name__ == "__main__":
    main()
