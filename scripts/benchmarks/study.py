"""Twelve cells of the quick KDAO study with fixed epochs, beside Trainer under Ray Tune with OptunaSearch.

The baseline has Ray Tune's defaults. At its best it reuses its actors, groups texts by length and tokenises them once.
Each side is a new process with an empty home, timed from start to exit. All read the corpus and compose the same
training sets, validate after each epoch, and score the best epoch on the test set. Ours also writes its report.
"""

from functools import partial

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
    ours = ["study.launch", "kdao", "--experiment=adversarial", *(f"--set={override}" for override in overrides)]
    stock = "benchmarks._stock_study"
    modules = {"ours": ours, "baseline": [stock, "default", *overrides], "best": [stock, "best", *overrides]}
    f1 = {}

    def run(side: str) -> None:
        f1[side] = round(harness.study_in_a_new_home(modules[side], chosen.data, CELLS)["f1"].mean(), 3)

    seconds = harness.alternate({side: partial(run, side) for side in modules}, chosen.rounds)
    rates = {side: round(3600 * CELLS / spent, 1) for side, spent in seconds.items()}
    ratios = {"ratio": seconds["baseline"], "ratio_to_best": min(seconds["baseline"], seconds["best"])}
    result = (
        {name: round(spent / seconds["ours"], 2) for name, spent in ratios.items()} | rates | {"unit": "trials/hour"}
    )
    details = {"seconds": {side: round(spent, 1) for side, spent in seconds.items()}, "mean_test_f1": f1}
    harness.emit({**result, **details, "cells": CELLS, "device": chosen.device}, chosen.json)


if __name__ == "__main__":
    main()
