"""Starting a Ray of our own on loopback, or joining the user's. Import Ray only after one of these has run."""

import logging
import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from study.engine.runtime.scratch import scratch_folder
from study.errors import InputError, StudyError

LOOPBACK = "127.0.0.1"
LOOPBACK_INTERFACE = "lo0" if sys.platform == "darwin" else "lo"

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


def confine_to_loopback() -> None:
    """Keep a Ray that this process starts from looking up, listening on or calling any address but loopback.

    Left alone it finds its address through a public host, and its API server asks cloud metadata addresses which
    cloud it is on, even with usage statistics and the dashboard off.
    """
    if "ray" in sys.modules and sys.modules["ray"]._private.ray_constants.ENABLE_RAY_CLUSTER:
        raise StudyError("Ray was imported before the launch, so it cannot be kept on loopback. Import it afterwards.")
    os.environ.update(
        RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", GLOO_SOCKET_IFNAME=LOOPBACK_INTERFACE
    )
    from ray._private.node import Node

    if not hasattr(Node, "start_api_server"):
        raise StudyError("This version of Ray cannot be kept on loopback. Install the one in constraints.txt.")
    Node.start_api_server = lambda *_, **__: None  # type: ignore[method-assign]


@contextmanager
def connected(address: str | None, log: Path) -> Iterator[tuple[Path, bool]]:
    """Be connected to Ray, with its messages in `log`. Yields a scratch folder, and whether the Ray is another's."""
    os.environ.update(_QUIET)
    if address is None:
        confine_to_loopback()
        if (
            "RAY_AUTH_TOKEN_PATH" not in os.environ
        ):  # Ray would make one in the user's home, and say so on the terminal.
            os.environ.setdefault("RAY_AUTH_TOKEN", secrets.token_hex(32))
    import ray

    with scratch_folder() as scratch, _logging_to(log):
        try:
            if address is None:
                _start(scratch)
            else:
                _join(address)
            with _sigterm_as_ctrl_c(), nullcontext() if address else _agents_tied_to_this_process():
                yield scratch, bool(address)
        finally:
            ray.shutdown()


def _start(scratch: Path) -> None:
    import ray

    # Workers inherit TMPDIR, so that what a killed one leaves behind goes with the scratch folder.
    before, os.environ["TMPDIR"] = tempfile.gettempdir(), str(scratch)
    try:
        ray.init(
            address="local",
            include_dashboard=False,
            _node_ip_address=LOOPBACK,
            _temp_dir=str(scratch),
            log_to_driver=False,
            configure_logging=False,
        )
    finally:
        os.environ["TMPDIR"] = before


@contextmanager
def _sigterm_as_ctrl_c() -> Iterator[None]:
    """Schedulers pre-empt a job with SIGTERM, which Ray would answer with a dump of its stack."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def _agents_tied_to_this_process() -> Iterator[None]:
    """Ray's processes die with a killed driver, but for two agents that go on calling the dead ones for a minute."""
    import psutil

    agents = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if re.search(r"^ray::\w+Agent|/agent(/main)?\.py ", " ".join(child.cmdline())):
                agents.append(str(child.pid))
    command = ["sh", "-c", 'read -r nothing; kill -9 "$@"', "sh", *agents]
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
def _logging_to(path: Path) -> Iterator[None]:
    import ray.tune  # noqa: F401  It sets up handlers of its own when imported.

    path.parent.mkdir(parents=True, exist_ok=True)
    handler = logging.FileHandler(path, "w", encoding="utf-8")
    # At the end Tune looks for files of its own on each trial, which it was told not to write.
    handler.addFilter(lambda record: not record.getMessage().startswith("Failed to fetch metrics"))
    for name in ("ray", "ray.tune", "ray.train", "ray.air"):
        logging.getLogger(name).handlers, logging.getLogger(name).propagate = [handler], False
    try:
        yield
    finally:
        handler.close()
