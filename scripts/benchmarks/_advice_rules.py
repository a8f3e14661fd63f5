"""Simple rules to set beside our advice. Each chooses among the same options, as `study.budget` lists them."""

import numpy as np
import pandas as pd
from scipy import stats

import study


def cheapest(options: pd.DataFrame) -> str:
    """Choose the kind of new rows with the lowest price."""
    return str(options.query("kind != 'relabel'")["cost"].dropna().idxmin())


def power_laws(result: study.Result, options: pd.DataFrame, rows: int, metric: str) -> dict[str, list[float]]:
    """Project each kind of rows by a power law of the error in the size, with a t interval over the seeds.

    Own rows are fitted to the sizes tried. Another source is fitted to its share curve, read as rows added to the own
    rows that each set has. Each kind gets its gain, and the two ends of the interval.
    """
    runs = result.findings.results.runs
    runs = runs[runs["test_set"] == runs["test_set"].iloc[0]].assign(error=lambda own: np.log(1.0001 - own[metric]))
    sizes = runs.query("axis == 'train_size' and not arm.fillna('random') != 'random'", engine="python")
    size_of = result.trials.drop_duplicates("trial").set_index("trial")["train_size"]
    found = {}
    for kind, bought in options["rows"].items():
        shares = runs[runs["axis"].isin([kind, f"{kind}_share"]) & runs["value"].between(0.01, 0.99)]
        if kind != "random" and shares.empty:
            continue
        gains = []
        for seed, own in sizes.groupby("seed"):
            slope, level = np.polyfit(np.log(own["value"]), own["error"], 1)
            before = np.exp(level + slope * np.log(rows))
            if kind != "random":
                mixed = shares[shares["seed"] == seed]
                growth = -np.log(1 - mixed["value"])
                change = mixed["error"] - level - slope * (np.log(size_of[mixed["trial"]].to_numpy(float)) - growth)
                slope = growth @ change / (growth @ growth)
            gains.append(before * (1 - (1 + bought / rows) ** slope))
        half = stats.t.ppf(0.975, len(gains) - 1) * stats.sem(gains)
        found[str(kind)] = [float(np.mean(gains) + side * half) for side in (0, -1, 1)]
    return found
