"""A tiny study, and launches of it in processes of their own."""

import json
import os
import random
import signal
import subprocess
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from study.ledger.ledger import Ledger
from study.ledger.storage import storage_url
from tests.forked import Forked

PATIENCE = 240
GATED = Path(__file__).with_name("gated.py")
EXECUTORS = ("process", "ray")
needs_full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")

SPACE = """
task: {kind: table, train: rows.csv, positive: "yes"}
learner: {kind: maxent}
objective: average_precision
baseline: {train_size: 40, positive_share: 0.5}
seeds: 3
whole_file: false
experiments:
  adversarial: {adversarial_rate: [0, 0.5, 0.8]}
"""


def rows():
    """Positives mostly hold `gene`, and each has a negative one word away."""
    rng, words = random.Random(0), [f"w{number}" for number in range(100)]
    yield "text,label"
    for _ in range(120):
        shared = " ".join(rng.sample(words, 9))
        positive, negative = rng.choices([("gene", "rat"), ("rat", "gene")], [4, 1])[0]
        yield from (f"{shared} {positive},yes", f"{shared} {negative},no", f"{' '.join(rng.sample(words, 10))},no")


def until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.2)
    return found


class Site:
    """A folder with a search space, its data and its home."""

    def __init__(self, folder, env):
        self.folder, self.home, self.gates = folder, folder / "storage", folder / "gates"
        self.env, self.url, self._launches = {**env, "TEST_SITE": str(folder)}, storage_url(self.home), []
        self.gates.mkdir()
        (folder / "tiny.yaml").write_text(SPACE)
        (folder / "rows.csv").write_text("\n".join(rows()))

    def start(self, *arguments, command=(), **env):
        """Launch `gated.py`, or else this command. Arguments of the form A=B are settings."""
        words = [word for given in arguments for word in (["--set"] * ("=" in given and given[0] != "-") + [given])]
        log = self.folder / f"launch-{len(self._launches)}"
        self._launches.append(Running(command, ["launch", "tiny.yaml", *words], self.env | env, log))
        return self._launches[-1]

    def hold(self, *gates):
        """A gate is RATE-SEED-EPOCH. That trial waits after that epoch."""
        for gate in gates:
            (self.gates / gate).touch()

    def held(self, gate, rank=0):
        """The process that waits at the gate."""
        path = self.gates / f"{gate}.{rank}"

        def arrived():
            assert any(launch.process.poll() is None for launch in self._launches), self._launches[-1].output
            return path.exists() and path.read_text()

        pid = int(until(arrived))
        path.unlink()
        return psutil.Process(pid)

    def release(self, *gates):
        for gate in gates:
            (self.gates / gate).unlink()

    def trained(self, rank=0):
        return [json.loads(line) for line in (self.gates / f"trained-{rank}").read_text().splitlines()]

    def trials(self, state=None):
        (ledger,) = Ledger.all(self.url)
        return [(cell, trial) for cell, trial in ledger.trials() if state in (None, trial.state.name)]

    def scores(self):
        """What each cell's complete trial found. Fails if a cell has two, or a trial is still running."""
        complete = self.trials("COMPLETE")
        assert set(Counter(cell for cell, _ in complete).values()) <= {1}
        assert not self.trials("RUNNING")
        return {
            cell: (
                trial.value,
                trial.intermediate_values,
                {k: v for k, v in trial.user_attrs.items() if k != "seconds"},
            )
            for cell, trial in complete
        }

    def report(self, name):
        (path,) = self.home.glob(f"reports/*/{name}")
        return path

    def artifacts(self):
        return {path.name: path.read_bytes() for path in self.home.glob("artifacts/*")}

    def checkpoints(self):
        return list(self.home.glob("checkpoints/*/*.checkpoint*"))

    def processes(self):
        """Every living descendant of this site's launches, orphans included."""
        for launch in self._launches:
            launch.process.poll()
        sessions, found = {launch.process.pid for launch in self._launches}, []
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                ours = os.getsid(process.pid) in sessions or process.environ().get("TEST_SITE") == str(self.folder)
                if ours and process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
        return found

    def close(self):
        for process in self.processes():
            with suppress(psutil.Error):
                process.kill()


class Running:
    """A launch, in a process group of its own as under a terminal."""

    def __init__(self, command, arguments, env, log):
        self._log, stdout, stderr = log, log.with_suffix(".out"), log.with_suffix(".err")
        if not command:
            self.process = Forked(GATED, arguments, log.parent, env, stdout, stderr)
            return
        with stdout.open("w") as out, stderr.open("w") as err:
            self.process = subprocess.Popen(
                [*command, *arguments],
                cwd=log.parent,
                env=env,
                stdout=out,
                stderr=err,
                start_new_session=True,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
            )

    @property
    def stderr(self):
        return self._log.with_suffix(".err").read_text()

    @property
    def output(self):
        return self._log.with_suffix(".out").read_text() + self.stderr

    def ends(self, code, seconds=PATIENCE):
        """Wait for this exit code, and give all that was printed."""
        assert self.process.wait(seconds) == code, self.output
        assert "Traceback" not in self.output, self.output
        return self.output

    def interrupt(self):
        os.killpg(self.process.pid, signal.SIGINT)
        return self.ends(130, seconds=20)

    def terminate(self):
        self.process.terminate()
        return self.ends(130, seconds=20)
