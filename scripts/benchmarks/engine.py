"""What the engine costs a trial, and whether trials outlive kills. The learner is trivial; the rest is a real launch.

Trials run singly, in Ray. Overhead is the time from the first trial's end to the last's, over the trials between, with
the ledger and any interim reports. The baseline is Ray Tune alone with warm workers, which records nothing.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import psutil

from benchmarks import harness
from study.engine import launch
from study.engine.listener import Listener
from study.engine.plan import Description, Outcome, Plan
from study.engine.runtime.cluster import connected
from study.kinds import KINDS, NEAR_PAIRS
from study.ledger.ledger import Ledger
from study.ledger.storage import storage_url
from study.space.cells import Cell, Point, seeded
from study.space.common import BaseSpace, Resources
from study.space.loading import Loaded
from study.tasks.base import Folders

_METRICS = ("precision", "recall", "f1", "accuracy", "average_precision")
_RATES, _SEEDS = 10, 5
_CORES = len(os.sched_getaffinity(0))
_KILLED_TRIAL_SECONDS, _LONGEST_LIFE_SECONDS = 0.1, 1.5


class TrivialSpace(BaseSpace):
    task: dict[str, str] = {"kind": "trivial"}
    trials: int
    sleep: float


def score(cell: Cell) -> float:
    return random.Random(str(sorted(cell.items()))).random()


@dataclass(frozen=True)
class TrivialWorkload:
    sleep: float

    def run(self, cell: Cell, on_epoch: Callable[[int, float], None], checkpointing: Any = None) -> Outcome:
        time.sleep(self.sleep)
        on_epoch(1, score(cell))
        return Outcome(score(cell), {"test": {**dict.fromkeys(_METRICS, score(cell)), "collapsed": False}})


class TrivialPlan(Plan):
    def __init__(self, name: str, space: TrivialSpace, *_: object) -> None:
        self.name, self._sleep, points = name, space.sleep, []
        for number in range(space.trials // _SEEDS):
            size, step = divmod(number, _RATES)
            cell = Cell(train_size=100 + size, adversarial_rate=step / _RATES)
            points.append(Point(Cell(experiment="trivial", train_size=100 + size), "adversarial_rate", cell))
        self.points = seeded(points, range(_SEEDS))
        self.description = Description(("train_size", "adversarial_rate"), _METRICS, "f1", ["test"], {})

    def prepare(self, cells: Sequence[Cell], on_step: Callable[[str], None]) -> TrivialWorkload:
        return TrivialWorkload(self._sleep)


class Clock(Listener):
    def __init__(self, on_end: Callable[[], None] = lambda: None) -> None:
        self.ends: list[float] = []
        self._on_end = on_end

    def finished(self, cell: Cell, state: str, detail: str) -> None:
        self.ends.append(time.perf_counter())
        self._on_end()

    def seconds_a_trial(self) -> float:
        return round((self.ends[-1] - self.ends[0]) / (len(self.ends) - 1), 4)


class Unreported(launch.Launch):
    def finish(self, writer: Any) -> Any:
        """The last report starts a browser, which is no part of a trial."""


def run(home: Path, space: TrivialSpace, clock: Clock) -> Clock:
    KINDS["trivial"] = replace(NEAR_PAIRS, plan=f"{__name__}:TrivialPlan")
    Unreported(Loaded("trivial", space), Folders(home, None), storage_url(home), listener=clock).run()
    return clock


def overhead(home: Path, trials: int) -> float:
    space = TrivialSpace(trials=trials, sleep=0, executor="ray", resources=Resources(cpus=_CORES))
    seconds = run(home / str(trials), space, Clock()).seconds_a_trial()
    print(f"{trials} trials: {seconds} s each", file=sys.stderr)
    return seconds


def tune_alone(home: Path, trials: int) -> float:
    clock = Clock()
    with (home / "tune.log").open("w") as log, connected(None, log) as (scratch, _), redirect_stdout(sys.stderr):
        from ray import tune

        class Ends(tune.Callback):
            def on_trial_complete(self, *_: Any, **__: Any) -> None:
                clock.ends.append(time.perf_counter())

        tune.Tuner(
            tune.with_resources(lambda config: tune.report({"score": 0}), {"cpu": _CORES}),
            tune_config=tune.TuneConfig(num_samples=trials, reuse_actors=True, max_concurrent_trials=1),
            run_config=tune.RunConfig(storage_path=str(scratch), callbacks=[Ends()], verbose=0),
        ).fit()
    return clock.seconds_a_trial()


def survive(home: Path, kills: int) -> dict[str, int]:
    """Kill the driver or a worker at random moments, launching again whenever the driver is gone."""
    rng, trials, killed, seen = random.Random(0), 20 * kills, Counter[str](), set[psutil.Process]()
    command = [sys.executable, "-m", "benchmarks.engine", "--drive", str(home), "--trials", str(trials)]
    while True:
        driver = psutil.Popen(command, stdout=subprocess.PIPE)
        while killed.total() < kills and driver.stdout.readline():  # A trial has ended.
            time.sleep(rng.uniform(0, _LONGEST_LIFE_SECONDS))
            with suppress(psutil.NoSuchProcess):
                seen.update(children := driver.children(recursive=True))
                workers = [child for child in children if child.name().startswith("ray::Implicit")]
                victim = rng.choice(workers) if workers and rng.random() < 0.5 else driver
                victim.kill()
                killed["drivers" if victim is driver else "workers"] += 1
                print(f"kill {killed.total()} of {kills}", file=sys.stderr)
                if victim is driver:
                    break
        driver.communicate()
        if driver.returncode >= 0:
            break
    orphans = [left for left in psutil.wait_procs(seen, 30)[1] if left.status() != psutil.STATUS_ZOMBIE]
    return {"cells": trials, **killed, **tally(home), "orphans": len(orphans), "last_exit": driver.returncode}


def tally(home: Path) -> dict[str, int]:
    (ledger,) = Ledger.all(storage_url(home))
    complete = [(cell, trial) for cell, trial in ledger.trials() if trial.state.name == "COMPLETE"]
    return {
        "lost": sum(state != "COMPLETE" for state in ledger.states().values()),
        "doubled": len(complete) - len(dict(complete)),
        "wrong": sum(not trial.value == trial.user_attrs.get("test/f1") == score(cell) for cell, trial in complete),
    }


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--trials", type=int, nargs="+", default=[200, 2000], help="the sizes of the studies")
    parser.add_argument("--kills", type=int, nargs="?", const=30, help="kill at this many moments (30) instead")
    parser.add_argument("--drive", type=Path, help="be the driver that --kills starts, in this home")
    options = parser.parse_args()
    if options.drive:
        space = TrivialSpace(trials=options.trials[0], sleep=_KILLED_TRIAL_SECONDS, executor="ray", retries=100)
        run(options.drive, space, Clock(lambda: print(file=sys.__stdout__, flush=True)))
        return
    with tempfile.TemporaryDirectory() as folder:
        if options.kills:
            harness.emit(survive(Path(folder), options.kills), options.json)
            return
        seconds = {trials: overhead(Path(folder), trials) for trials in options.trials}
        baseline = {min(seconds): tune_alone(Path(folder), min(seconds))}
    growth = round(seconds[max(seconds)] / seconds[min(seconds)], 2)
    harness.emit({"seconds_a_trial": seconds, "growth": growth, "tune_alone": baseline}, options.json)


if __name__ == "__main__":
    main()
