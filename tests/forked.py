"""Running a program in a process of its own, without paying each time for the libraries' imports.

The process is forked from a server that has imported them. It imports `study` itself, as a user's command does.
"""

import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

# Ray and the Hugging Face libraries read the environment when they are imported, so they are not among these.
LIBRARIES = [
    "alembic.migration",
    "alembic.script",
    "jinja2",
    "optuna",
    "optuna.storages._rdb.models",
    "optuna_dashboard",
    "pandas",
    "plotly.graph_objects",
    "pyarrow.compute",
    "pyarrow.parquet",
    "pydantic.main",
    "scipy.stats",
    "sklearn.feature_extraction.text",
    "sklearn.linear_model",
    "typer",
]
_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(LIBRARIES)


class Forked:
    """A module or a script, run in a session of its own. It has the part of `Popen` that the tests use."""

    def __init__(self, program, arguments, cwd, env, stdout, stderr):
        self.args = [str(program), *map(str, arguments)]
        for path in (stdout, stderr):
            path.write_text("")
        self._process = _CONTEXT.Process(target=_run, args=(self.args, cwd, dict(env), stdout, stderr))
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()


def run(program, arguments, cwd, env, timeout=600):
    """Run a program to its end, and give what `subprocess.run` would."""
    with tempfile.TemporaryDirectory() as folder:
        stdout, stderr = Path(folder, "stdout"), Path(folder, "stderr")
        process = Forked(program, arguments, cwd, env, stdout, stderr)
        try:
            return subprocess.CompletedProcess(
                process.args, process.wait(timeout), stdout.read_text(), stderr.read_text()
            )
        finally:
            process.kill()


def _run(arguments, cwd, env, stdout, stderr):
    os.setsid()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for descriptor, path in enumerate((stdout, stderr), 1):
        with path.open("a") as file:
            os.dup2(file.fileno(), descriptor)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    multiprocessing.set_start_method(None, force=True)
    tempfile.tempdir, sys.argv = None, arguments
    if arguments[0].endswith(".py"):
        runpy.run_path(arguments[0], run_name="__main__")
    else:
        runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)
