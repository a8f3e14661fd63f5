"""What every benchmark shares: its options, alternating timed rounds, and its output."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import yaml


def parser(description: str | None) -> argparse.ArgumentParser:
    """A parser with `--json` and `--data`."""
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--json", action="store_true", help="print one JSON object")
    default = os.environ.get("STUDY_DATA", Path(os.environ.get("STUDY_HOME", "storage")) / "data")
    options.add_argument("--data", type=Path, default=default, help="the folder of corpora (STUDY_DATA)")
    return options


def alternate(contenders: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Each contender's median seconds. They take turns, so that a slow spell of the machine hits them all."""
    seconds: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, work in contenders.items():
            start = time.perf_counter()
            work()
            seconds[name].append(time.perf_counter() - start)
            print(f"{name}: {seconds[name][-1]:.2f} s", file=sys.stderr)
    return {name: statistics.median(times) for name, times in seconds.items()}


def emit(result: Mapping[str, Any], as_json: bool) -> None:
    """Print a result for a program or for a reader."""
    text = json.dumps(result)
    print(text if as_json else yaml.safe_dump(json.loads(text), sort_keys=False))


def study_in_a_new_home(module: list[str], data: Path, cells: int) -> pd.DataFrame:
    """Run a module that leaves a trials.csv, in a new process with empty caches, and give that table."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("STUDY_")}
    with tempfile.TemporaryDirectory() as home:
        environment |= {"STUDY_HOME": home, "STUDY_DATA": str(data)}
        done = subprocess.run([sys.executable, "-m", *module], env=environment, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{module[0]} failed:\n{done.stderr[-3000:]}")
        trials = pd.read_csv(next(Path(home).rglob("trials.csv")))
    if trials["f1"].count() != cells:
        sys.exit(f"{module[0]} finished {trials['f1'].count()} cells, not {cells}.")
    return trials
