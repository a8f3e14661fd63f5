"""Starting a Ray of our own on loopback, or joining the user's."""

import logging
import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO
from unittest.mock import patch

from study.engine.runtime.forking import workers_python
from study.engine.runtime.log import logging_to
from study.engine.runtime.scratch import scratch_folder
from study.errors import InputError, StudyError

LOOPBACK = "127.0.0.1"
LOOPBACK_INTERFACE = "lo0" if sys.platform == "darwin" else "lo"

_CLUSTER = "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"
_QUIET = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_CHDIR_TO_TRIAL_DIR": "0",  # A model's folder may be relative.
    "TUNE_DISABLE_AUTO_INIT": "1",
    "TUNE_DISABLE_AUTO_CALLBACK_LOGGERS": "1",  # The ledger is the only record, so Tune need keep none.
    "TUNE_GLOBAL_CHECKPOINT_S": "1e9",
    "TUNE_DISABLE_SIGINT_HANDLER": "1",
    "TUNE_DISABLE_STRICT_METRIC_CHECKING": "1",
    "TUNE_MAX_PENDING_TRIALS_PG": "10000",  # The searcher holds trials back until there is room.
}
_KILL_AT_END_OF_INPUT = """
import contextlib, os, sys
sys.stdin.read()
for process in sys.argv[1:]:
    with contextlib.suppress(OSError):
        os.kill(int(process), 9)
"""


def confine_to_loopback() -> Callable[[], None]:
    """Keep a Ray that this process starts from looking up, listening on or calling any address but loopback.

    Left alone it finds its address through a public host, and its API server asks cloud metadata addresses which
    cloud it is on, even with usage statistics and the dashboard off. The function returned puts Ray's own ways back.
    """
    joins = os.environ.get(_CLUSTER, str(sys.platform == "linux")).lower() in ("1", "true")
    os.environ.update({"RAY_USAGE_STATS_ENABLED": "0", _CLUSTER: "0", "GLOO_SOCKET_IFNAME": LOOPBACK_INTERFACE})
    from ray._private import ray_constants
    from ray._private.node import Node

    if not (hasattr(Node, "start_api_server") and hasattr(ray_constants, "ENABLE_RAY_CLUSTER")):
        raise StudyError("This version of Ray cannot be kept on loopback. Install the one in constraints.txt.")
    start_api_server = Node.start_api_server
    Node.start_api_server = lambda *_, **__: None  # type: ignore[method-assign]
    ray_constants.ENABLE_RAY_CLUSTER = False  # Ray reads the variable on import, which the caller may have done.

    def undo() -> None:
        Node.start_api_server, ray_constants.ENABLE_RAY_CLUSTER = start_api_server, joins  # type: ignore[method-assign]

    return undo


def is_connected() -> bool:
    """Say whether this process has started or joined a Ray, without importing it."""
    return "ray" in sys.modules and sys.modules["ray"].is_initialized()


@contextmanager
def connected(address: str | None, log: TextIO) -> Iterator[tuple[Path, bool]]:
    """Be connected to Ray, with its messages in `log`. Yields a scratch folder, and whether the Ray is another's.

    A Ray that the caller has started or joined is used, and left running. The process is left as it was found.
    """
    running = is_connected()
    if running and address not in (None, "auto"):
        raise InputError("This process is connected to a Ray already. Leave out the address, or call ray.shutdown().")
    local, main = address is None and not running, threading.current_thread() is threading.main_thread()
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, _QUIET))
        if local:
            stack.callback(confine_to_loopback())
        import ray

        scratch = stack.enter_context(scratch_folder())
        stack.enter_context(_messages_to(log))
        if main:
            stack.callback(signal.signal, signal.SIGTERM, signal.getsignal(signal.SIGTERM) or signal.SIG_DFL)
        if not running:
            stack.callback(ray.shutdown)
            _join(address) if address else _start(scratch)
        if main:  # Schedulers pre-empt a job with SIGTERM, which Ray would answer with a dump of its stack.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        if local:
            stack.enter_context(_agents_tied_to_this_process())
        yield scratch, not local


def _make_token() -> None:
    """Write Ray's token file. Ray would do so at its first start, and say so on the terminal."""
    if os.environ.keys() & {"RAY_AUTH_TOKEN", "RAY_AUTH_TOKEN_PATH"}:
        return
    with suppress(OSError):  # It is there already, or Ray will say what is wrong.
        (folder := Path.home() / ".ray").mkdir(mode=0o700, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=folder) as file:
            print(secrets.token_hex(32), end="", file=file, flush=True)
            os.link(file.name, folder / "auth_token")


def _start(scratch: Path) -> None:
    import ray
    from ray._private.node import Node

    _make_token()
    # Each of these is a Python process to start. Tune's trials never take a worker that Ray has started beforehand,
    # one machine needs no autoscaler, and no log is sent to the driver.
    os.environ.setdefault("RAY_enable_worker_prestart", "0")
    os.environ.setdefault("RAY_prestart_worker_first_driver", "0")
    unneeded: dict[str, Any] = dict.fromkeys(("start_monitor", "start_log_monitor"), lambda *_: None)
    os.environ.setdefault("RAY_worker_niceness", "0")  # At Ray's own 15, any other busy program starves the trials.
    # Workers inherit TMPDIR, so that what a killed one leaves behind goes with the scratch folder.
    before, os.environ["TMPDIR"] = tempfile.gettempdir(), str(scratch)
    try:
        with patch.multiple(Node, create=True, **unneeded):
            ray.init(
                address="local",
                include_dashboard=False,
                _node_ip_address=LOOPBACK,
                _temp_dir=str(scratch),
                runtime_env={"py_executable": python} if (python := workers_python()) else None,
                log_to_driver=False,
                configure_logging=False,
            )
    finally:
        os.environ["TMPDIR"] = before


@contextmanager
def _agents_tied_to_this_process() -> Iterator[None]:
    """End Ray's two agents if the driver is killed. Unlike its other processes, they would live on for a minute."""
    import psutil

    agents = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if re.search(r"^ray::\w+Agent|\bagent(.main)?\.py ", " ".join(child.cmdline())):
                agents.append(str(child.pid))
    command = [sys.executable, "-I", "-S", "-c", _KILL_AT_END_OF_INPUT, *agents]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True) as watch:
        try:
            yield
        finally:
            watch.kill()


def _join(address: str) -> None:
    import socket

    import ray

    host, _, port = address.rpartition(":")
    try:
        if address != "auto":
            # Ray itself would try a wrong address for many minutes.
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
        ray.init(address=address, log_to_driver=False, configure_logging=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(
            f"Cannot join a Ray cluster at {address}: {str(error).splitlines()[0]}. Launch from a node of the cluster, "
            "and give --address the head's HOST:PORT, or auto."
        ) from error


@contextmanager
def _messages_to(log: TextIO) -> Iterator[None]:
    import ray.tune  # noqa: F401  It sets up handlers of its own when imported.

    handler = logging.StreamHandler(log)
    # At the end Tune looks for files of its own on each trial, which it was told not to write.
    handler.addFilter(lambda record: not record.getMessage().startswith("Failed to fetch metrics"))
    with logging_to(handler, "ray", "ray.tune", "ray.train", "ray.air"):
        yield
