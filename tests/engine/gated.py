"""The `study` command, with trials that a test can watch, hold and break through files in the folder `gates`."""

import json
import os
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

from study import samples
from study.cli import main
from study.engine import launch
from study.engine.agendas.grid import CellQueue
from study.engine.plans import search
from study.engine.plans.composing import ComposingPlan
from study.engine.plans.workloads import GridWorkload
from study.engine.runtime import executor
from study.replacement import Replacement


def taken(gate):
    """True for one process alone."""
    with suppress(FileNotFoundError):
        gate.unlink()
        return True
    return False


def cuda_error(*_):
    raise RuntimeError("CUDA error: device-side assert triggered")


@dataclass(frozen=True)
class Gated(GridWorkload):
    gates: Path

    def __setstate__(self, state):
        """A rank other than 0 reads its workload before it meets the others."""
        vars(self).update(state)
        if "_follow" in psutil.Process().cmdline()[0] and taken(self.gates / "die-before-meeting"):
            psutil.Process().kill()

    def device(self, gpu):
        return "stand-in" if gpu and (self.gates / "usable-gpu").exists() else super().device(gpu)

    def run(self, cell, on_epoch, checkpointing=None):
        name = f"{cell['adversarial_rate']:g}-{cell['seed']}"
        if (self.gates / "break").exists() or (self.gates / f"break-{name}").exists():
            raise ValueError("broken on purpose")
        if (self.gates / f"die-in-{name}").exists():
            psutil.Process().kill()
        if taken(self.gates / f"spoil-in-{name}"):
            import torch

            torch.cuda.is_initialized, torch.cuda.synchronize, Gated.run = lambda: True, cuda_error, cuda_error
            cuda_error()
        (self.gates / "last-worker").write_text(str(os.getpid()))

        def offer(write):
            self.note(name)
            checkpointing.offer(write)

        def after(epoch, score):
            on_epoch(epoch, score)
            self.wait(f"{name}-{epoch}")

        return super().run(cell, after, replace(checkpointing, offer=offer))

    def note(self, name):
        """A line for each epoch that is really trained."""
        line = {"cell": name, "pid": os.getpid(), "threads": sys.modules["torch"].get_num_threads()}
        line |= {"gpus": os.environ.get("CUDA_VISIBLE_DEVICES"), "cached": self.cached()}
        with (self.gates / f"trained-{os.environ.get('RANK', 0)}").open("a") as file:
            print(json.dumps(line), file=file)

    def cached(self):
        """How many texts' frozen layers this worker can read."""
        states = getattr(next(iter(self.models.values())).learner, "_cached", None)
        return len(states.read()) if states else 0

    def wait(self, gate):
        if (self.gates / gate).exists():
            (self.gates / f"{gate}.{os.environ.get('RANK', 0)}").write_text(str(os.getpid()))
        while (self.gates / gate).exists():
            time.sleep(0.1)


class GatedSearch(search.SearchWorkload):
    def run(self, *arguments):
        gates = Path(os.environ["TEST_SITE"], "gates")
        if any(map(taken, gates.glob("full-disk-*"))):
            raise OSError("No space left on device")
        try:
            return super().run(*arguments)
        except SystemExit:  # How Tune stops a pruned trial. It waits two seconds for that before it reuses the worker.
            if taken(gates / "stop-slowly"):
                time.sleep(4)
            raise


def killing_the_warm_worker(next_job):
    """Once, between two trials."""

    def next_after_the_kill(grid):
        if Path("gates/last-worker").exists() and taken(Path("gates/die-between-trials")):
            time.sleep(1)  # For the last trial to end, so that Tune means to reuse its worker.
            psutil.Process(int(Path("gates/last-worker").read_text())).kill()
        return next_job(grid)

    return next_after_the_kill


def on_a_full_disk(writing):
    """Wrap a function that takes a path last, and yields the scratch file for it."""

    @contextmanager
    def wrapped(*arguments):
        with writing(*arguments) as scratch:
            if arguments[-1].match(os.environ.get("FULL_DISK_AT", "nothing")):
                scratch.symlink_to("/dev/full")
            yield scratch

    return wrapped


if __name__ == "__main__":
    prepare, gates = ComposingPlan.prepare, Path("gates").resolve()
    ComposingPlan.prepare = lambda *arguments: Gated(**vars(prepare(*arguments)), gates=gates)
    search.SearchWorkload, CellQueue.next = GatedSearch, killing_the_warm_worker(CellQueue.next)
    if each := os.environ.get("EACH_TRIAL_SECONDS"):
        is_sooner = executor.ray_is_sooner
        executor.ray_is_sooner = lambda seconds, *rest: is_sooner([float(each)] * len(seconds), *rest)
    launch.REPORT_SECONDS = float(os.environ.get("REPORT_SECONDS", launch.REPORT_SECONDS))
    samples.replacing, Replacement.writing = map(on_a_full_disk, (samples.replacing, Replacement.writing))
    try:
        main()
    finally:
        (gates / "imported").write_text(" ".join(sys.modules))
