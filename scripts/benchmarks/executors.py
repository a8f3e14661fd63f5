"""Nine maxent cells from start to exit, with the trials in the caller's process and under Ray Tune.

`table` is a study of 360 made-up rows, which is nearly all start-up. `kdao` also reads a corpus and builds its pool.
Each side is a new process with an empty home. It writes the whole report, with SVG and PDF figures if it has a browser.
"""

import random
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import harness

CELLS = 9
SCORES = ["seed", "adversarial_rate", "validation_score", "f1", "average_precision"]
SETTINGS = ["learner.kind=maxent", "seeds=3", "experiments.adversarial.adversarial_rate=[0, 0.1, 0.3]"]
TABLE = """
task: {kind: table, train: rows.csv, positive: "yes"}
whole_file: false
baseline: {train_size: 40, positive_share: 0.5}
experiments: {adversarial: {adversarial_rate: 0}}
"""


def write_table_study(folder: Path) -> Path:
    """Write a search space and its rows, in which each positive has a negative one word away."""
    rng, words, lines = random.Random(0), [f"w{number}" for number in range(100)], ["text,label"]
    for _ in range(120):
        shared, other = (" ".join(rng.sample(words, count)) for count in (9, 10))
        positive, negative = rng.choices([("gene", "rat"), ("rat", "gene")], [4, 1])[0]
        lines += [f"{shared} {positive},yes", f"{shared} {negative},no", f"{other},no"]
    (folder / "rows.csv").write_text("\n".join(lines))
    (space := folder / "table.yaml").write_text(TABLE.replace("rows.csv", str(folder / "rows.csv")))
    return space


def compare(space: str, data: Path, rounds: int) -> dict[str, Any]:
    """Time one study under the default executor and under Ray."""
    scores = {}

    def run(executor: str) -> None:
        options = [f"--set={setting}" for setting in [*SETTINGS, f"executor={executor}"]]
        command = ["study", "launch", space, "--experiment=adversarial", *options]
        scores[executor] = harness.study_in_a_new_home(command, data, CELLS)[SCORES]

    seconds = harness.alternate({executor: partial(run, executor) for executor in ("auto", "ray")}, rounds)
    if not scores["auto"].equals(scores["ray"]):
        sys.exit("The executors gave different scores.")
    rounded = {executor: round(spent, 1) for executor, spent in seconds.items()}
    return {"ratio": round(seconds["ray"] / seconds["auto"], 2), "seconds": rounded}


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--studies", nargs="+", choices=("table", "kdao"), default=["table", "kdao"])
    parser.add_argument("--rounds", type=int, default=3)
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        spaces = {"table": str(write_table_study(Path(folder))), "kdao": "kdao"}
        harness.emit({name: compare(spaces[name], chosen.data, chosen.rounds) for name in chosen.studies}, chosen.json)


if __name__ == "__main__":
    main()
