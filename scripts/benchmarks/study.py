"""Twelve cells of the quick KDAO study with fixed epochs, beside Trainer under Ray Tune's defaults with OptunaSearch.

Each side is a new process with an empty home, timed from start to exit. Both read the corpus and compose the same
training sets, validate after each epoch, and score the best epoch on the test set. Ours also writes its report.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks import harness

CELLS = 12
PLAIN = "learner={warmup_share: 0, learning_rate_decay: none, max_grad_norm: null, "
PLAIN += "average_share: 0, shuffle_by: position}"
"""The training recipe that the baseline has too."""
OVERRIDES = ["seeds=3", "experiments.adversarial.adversarial_rate=[0, 0.1, 0.3, 0.6]", PLAIN]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser.add_argument("--rounds", type=int, default=1)
    chosen = parser.parse_args()
    overrides = [*OVERRIDES, f"resources.gpus={int(chosen.device == 'cuda')}"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("STUDY_")}
    f1 = {}

    def run(side: str, command: list[str]) -> None:
        with tempfile.TemporaryDirectory() as home:
            places = {"STUDY_HOME": home, "STUDY_DATA": str(chosen.data)}
            done = subprocess.run(
                [sys.executable, "-m", *command], env=environment | places, capture_output=True, text=True
            )
            if done.returncode:
                sys.exit(f"{side} failed:\n{done.stderr[-3000:]}")
            scores = pd.read_csv(next(Path(home).rglob("trials.csv")))["f1"]
            if scores.count() != CELLS:
                sys.exit(f"{side} finished {scores.count()} cells, not {CELLS}.")
            f1[side] = round(scores.mean(), 3)

    ours = ["study.launch", "kdao", "--experiment=adversarial", *(f"--set={override}" for override in overrides)]
    sides = {
        "ours": lambda: run("ours", ours),
        "baseline": lambda: run("baseline", ["benchmarks._stock_study", *overrides]),
    }
    seconds = harness.alternate(sides, chosen.rounds)
    rates = {side: round(3600 * CELLS / spent, 1) for side, spent in seconds.items()}
    result = {"ratio": round(seconds["baseline"] / seconds["ours"], 2), **rates, "unit": "trials/hour"}
    details = {"seconds": {side: round(spent, 1) for side, spent in seconds.items()}, "mean_test_f1": f1}
    harness.emit({**result, **details, "cells": CELLS, "device": chosen.device}, chosen.json)


if __name__ == "__main__":
    main()
