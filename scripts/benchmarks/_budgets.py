"""Budgets of a known truth: error falls as a power of size, and edits are worth more or fewer new examples."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from benchmarks._truths import SEED_OFFSET, runs_of, share
from study.analysis.arm_gains import ArmGains
from study.analysis.budget import budget_of
from study.analysis.findings import analyse
from study.analysis.purchases import growth_experiment
from study.analysis.results import Results

START, NOISE = 1000, 0.01
DESIGNS = ((1000, 1500), (1000, 1500, 2000), (1000, 1250, 1500, 2000), (1000, 1075, 1150))
ARMS = ("random", "adversarial-only", "affable")


def worth(rng: np.random.Generator) -> Callable[[np.ndarray], np.ndarray]:
    """How many new examples so many edits are worth: in proportion, up to a ceiling, or less and less than none."""
    factor, knee = rng.uniform(0.2, 3), rng.uniform(300, 2000)
    forms = (
        lambda rows: factor * rows,
        lambda rows: factor * knee * (1 - np.exp(-rows / knee)),
        lambda rows: -factor * 100 * rows / (rows + knee),
    )
    return forms[rng.integers(3)]


def simulate(seeds: int, sizes: np.ndarray, alike: bool, rng: np.random.Generator) -> tuple[Results, list[Callable]]:
    """Larger sets hold the smaller ones, so half of the noise adds up along an arm."""
    power = rng.uniform(0.2, 1)
    worths = [np.asarray, *(np.asarray if alike else worth(rng) for _ in ARMS[1:])]
    gains = [lambda rows, own=own: 0.3 - 0.3 * (1 + own(rows) / START) ** -power for own in worths]
    start, frames = 0.6 + rng.normal(0, SEED_OFFSET, (seeds, 1)), []
    at_start = start + rng.normal(0, NOISE, (seeds, 1))
    for arm, gain in zip(ARMS, gains, strict=True):
        own, carried = rng.normal(0, NOISE / np.sqrt(2), (2, seeds, len(sizes) - 1))
        scores = np.hstack([at_start, start + gain(sizes[1:] - START) + own + carried.cumsum(axis=1)])
        frames.append(runs_of(0, sizes, scores).assign(axis="train_size", arm=arm))
    record = {"space": {"baseline": {"train_size": START}}}
    return Results(
        "budget", pd.concat(frames), ["arm"], ["f1"], "f1", arm="arm", baseline_arm="random", record=record
    ), gains


def outcomes(seeds: int, number: int, alike: bool, rng: np.random.Generator) -> list[tuple[str, bool]]:
    sizes = np.array(DESIGNS[number % len(DESIGNS)])
    results, gains = simulate(seeds, sizes, alike, rng)
    most, cost = min(2 * sizes[-1] - START, 5 * (sizes[-1] - START)), 1 if alike else rng.uniform(0.3, 1)
    spend = rng.uniform(0.1, 1) * most * cost
    budget = budget_of(
        ArmGains(growth_experiment(analyse(results).sets[0], results), results),
        results,
        spend,
        {"adversarial": cost, "affable": cost},
    )
    if alike:
        return [("best_named_among_equals", budget.best is not None)]
    truths, found, rows = (
        [gain(each.rows) for gain, each in zip(gains, budget.options, strict=True)],
        [],
        np.arange(1, most),
    )
    for option, gain, truth in zip(budget.options, gains, truths, strict=True):
        found.append(
            (
                f"{'projected' if option.projected else 'tried'}_gain_covered",
                option.gain.min <= truth <= option.gain.max,
            )
        )
        if even := option.break_even:
            enough = rows[gain(rows) >= truths[0]]
            found.append(("break_even_covered", even.min <= (spend / enough[0] if len(enough) else 0) <= even.max))
    wrong = budget.best is not None and budget.best is not budget.options[int(np.argmax(truths))]
    return [*found, ("best_named", budget.best is not None), ("wrong_best_named", wrong)]


def calibrate(studies: int, rng: np.random.Generator) -> dict[str, dict]:
    figures = {}
    for seeds in (3, 5):
        found = [
            each for number in range(studies) for alike in (False, True) for each in outcomes(seeds, number, alike, rng)
        ]
        figures[f"{seeds} seeds"] = {
            name: share(flag for own, flag in found if own == name) for name in sorted(dict(found))
        }
    return figures
