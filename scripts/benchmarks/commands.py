"""The time of `study advise` on 5,000 rows with a cold cache, and the memory of `study pick` as its file grows."""

import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import pandas as pd

import study
from benchmarks import _corpora, harness

_ADVISED_ROWS = 5000
_POOLS = (100_000, 1_000_000)


def measured(arguments: list[str], folder: str) -> tuple[dict[str, Any], str]:
    """Run a command in a new home, and give its cost and what it said on standard error."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("STUDY_")}
    start, log = time.perf_counter(), Path(folder, "log")
    with log.open("w") as errors:
        command = [sys.executable, "-m", "study", *arguments]
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=sys.stderr, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"study {arguments[0]} failed:\n{log.read_text()[-3000:]}")
    cost = {"seconds": time.perf_counter() - start, "cpu_seconds": usage.ru_utime + usage.ru_stime}
    return {name: round(value) for name, value in (cost | {"peak_mb": usage.ru_maxrss / 1024}).items()}, log.read_text()


def advise(data: Path) -> dict[str, Any]:
    """Sentences of nine classes, with no other column."""
    with tempfile.TemporaryDirectory() as folder:
        study.write_table(_corpora.corpus("ten-dim", data)[0][:_ADVISED_ROWS], Path(folder, "rows.csv"))
        cost, said = measured(["advise", "rows.csv"], folder)
    return cost | {"rows": _ADVISED_ROWS, "estimate": re.findall(r"Estimated time: ([^.]+)", said)[0]}


def pick(data: Path) -> dict[str, Any]:
    """Eight words of PhraseBank a row. The model is maxent, since the encoder would take most of an hour."""
    train, rng, found = _corpora.corpus("phrasebank", data)[0], random.Random(0), {}
    words = " ".join(train["text"]).split()
    with tempfile.TemporaryDirectory() as folder:
        study.train(train, out=Path(folder, "model"), learner="maxent")
        for rows in _POOLS:
            # A child's peak memory starts from this process's, so the file is written in parts.
            for start in range(0, rows, 10_000):
                part = pd.DataFrame({"text": [" ".join(rng.choices(words, k=8)) for _ in range(10_000)]})
                part.to_csv(Path(folder, f"{rows}.csv"), mode="a", header=not start, index=False)
            arguments = ["pick", "model", f"{rows}.csv", "-n", "300", "--out", f"picked-{rows}.csv"]
            found[f"{rows} rows"] = measured(arguments, folder)[0]
    return found


if __name__ == "__main__":
    parts = {"advise": advise, "pick": pick}
    parser = harness.parser(__doc__)
    parser.add_argument("--only", choices=parts, help="measure one command")
    given = parser.parse_args()
    harness.emit({name: part(given.data) for name, part in parts.items() if given.only in (None, name)}, given.json)
