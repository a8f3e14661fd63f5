"""Importing for a local Ray's workers once, on another core, while the launch still reads its data."""

import json
import os
import shlex
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path

from study.engine.runtime import fork_server
from study.engine.runtime.scratch import scratch_folder
from study.engine.runtime.worker import thread_variables

_FOR_FINE_TUNES = (
    "study.engine.runtime.recorder",
    "study.engine.plans.workloads",
    "study.learners.transformer.training",
    "transformers.models.bert.modeling_bert",
)
"""None of them imports Ray, which reads a worker's environment when it is imported."""
_GPU_DRIVERS = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg")

_python: ContextVar[str | None] = ContextVar("python", default=None)


def importing_for_fine_tunes() -> AbstractContextManager:
    """Fork the workers of a Ray that starts in the block, where that is safe.

    It is not on macOS, nor beside a GPU: an import may start the GPU's driver, which then fails in every fork.
    """
    if sys.platform != "linux" or any(Path(driver).exists() for driver in _GPU_DRIVERS):
        return nullcontext()
    return forking_from(_FOR_FINE_TUNES)


def workers_python() -> str | None:
    """The command that stands in for Python within `forking_from`."""
    return _python.get()


@contextmanager
def forking_from(modules: Sequence[str]) -> Iterator[None]:
    """Run a fork server that imports these modules. A script that comes before it is ready waits."""
    with ExitStack() as stack:
        path = str(stack.enter_context(scratch_folder()) / "fork")
        program = [sys.executable, "-P", fork_server.__file__]
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(path)
            listener.listen(socket.SOMAXCONN)
            server = subprocess.Popen(
                [*program, "serve", str(listener.fileno()), json.dumps(list(map(str, sys.path))), *modules],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | thread_variables(1),  # A fork keeps no threads. Each trial sets its own number.
                pass_fds=[listener.fileno()],
                start_new_session=True,
            )
        stack.enter_context(server)
        stack.callback(server.kill)
        stack.callback(_python.reset, _python.set(shlex.join([*program, path])))
        yield
