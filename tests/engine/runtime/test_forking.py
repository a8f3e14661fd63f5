"""The fork server, with a script in place of Ray's worker."""

import os
import shlex
import subprocess
import sys

import psutil
import pytest

from study.engine.runtime.forking import forking_from, workers_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
SCRIPT = """
import os, sys
print(os.getpid(), "wave" in sys.modules, os.environ["OWN"], os.getcwd(), sys.argv[1], flush=True)
sys.stdin.readline()
"""


def start(folder):
    (folder / "worker.py").write_text(SCRIPT)
    command, pipes = [*shlex.split(workers_python()), "worker.py", "a b"], {"stdin": -1, "stdout": -1}
    stand_in = subprocess.Popen(command, cwd=folder, env=os.environ | {"OWN": "7"}, text=True, **pipes)
    worker, said = stand_in.stdout.readline().strip().split(" ", 1)
    return stand_in, psutil.Process(int(worker)), said


def test_a_worker_has_the_imports_and_ends_with_its_stand_in(tmp_path):
    with forking_from(["wave"]):
        (first, its_worker, said), (second, other_worker, _) = start(tmp_path), start(tmp_path)
        assert said == f"True 7 {tmp_path} a b"
        first.kill()
        its_worker.wait(30)
        assert other_worker.is_running() and second.poll() is None
        other_worker.kill()
        second.wait(30)
    assert workers_python() is None


def test_a_worker_starts_by_itself_if_the_server_fails(tmp_path):
    with forking_from(["no_such_module"]):
        stand_in, worker, said = start(tmp_path)
        assert worker.pid == stand_in.pid and said == f"False 7 {tmp_path} a b"
        stand_in.communicate("\n", timeout=30)
