"""A small maxent study from start to exit, with its trials in the caller's process and under Ray Tune.

Nine cells of the quick KDAO study run in a new process with an empty home. Each side reads the corpus, composes the
training sets, trains, and writes the whole report, with its SVG and PDF figures where there is a browser.
"""

import sys
from functools import partial

from benchmarks import harness

RATES = [0, 0.1, 0.3]
SCORES = ["seed", "adversarial_rate", "validation_score", "f1", "average_precision"]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="there are three cells a seed")
    parser.add_argument("--rounds", type=int, default=3)
    chosen = parser.parse_args()
    cells, scores = len(RATES) * chosen.seeds, {}
    settings = ["learner.kind=maxent", f"seeds={chosen.seeds}", f"experiments.adversarial.adversarial_rate={RATES}"]

    def run(executor: str) -> None:
        options = [f"--set={setting}" for setting in [*settings, f"executor={executor}"]]
        command = ["study", "launch", "kdao", "--experiment=adversarial", *options]
        scores[executor] = harness.study_in_a_new_home(command, chosen.data, cells)[SCORES]

    seconds = harness.alternate({executor: partial(run, executor) for executor in ("auto", "ray")}, chosen.rounds)
    if not scores["auto"].equals(scores["ray"]):
        sys.exit("The executors gave different scores.")
    result = {"ratio": round(seconds["ray"] / seconds["auto"], 2), "cells": cells}
    harness.emit(result | {"seconds": {side: round(spent, 1) for side, spent in seconds.items()}}, chosen.json)


if __name__ == "__main__":
    main()
