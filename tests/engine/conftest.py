import shutil
import subprocess
import sys
import tempfile

import pytest

from tests.conftest import ONE_CORE
from tests.engine.launches import Site
from tests.ledger.postgres import postgres  # noqa: F401

STRACE = ("strace", "-f", "-qq", "--seccomp-bpf", "-e", "trace=connect,bind,sendto,sendmsg,sendmmsg", "-s", "0")


@pytest.fixture(scope="session")
def launch_env(clean_env):
    """With every core, and a temporary folder of its own that is short enough for Ray's sockets."""
    every_core = {name: value for name, value in clean_env.items() if name not in ONE_CORE}
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as folder:
        yield {**every_core, "TMPDIR": folder, "COLUMNS": "200", "RAY_worker_niceness": "0"}


@pytest.fixture
def site(tmp_path, launch_env):
    made = Site(tmp_path, launch_env)
    yield made
    made.close()


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory, launch_env):
    """The whole tiny study by the plain command, with a browser for its figures. Gives the site and its launch."""
    yield from traced_launch(tmp_path_factory.mktemp("undisturbed"), launch_env, "")


@pytest.fixture(scope="session")
def undisturbed_under_ray(tmp_path_factory, launch_env):
    yield from traced_launch(tmp_path_factory.mktemp("under-ray"), launch_env, "/absent", "executor=ray")


def traced_launch(folder, env, browser, *settings):
    """Launch under strace where that works. The home folder is new, as on a first launch when Ray has no token yet."""
    made = Site(folder, env | {"HOME": str(folder), "BROWSER_PATH": browser})
    if not browser:
        del made.env["BROWSER_PATH"]
    traceable = shutil.which("strace") and not subprocess.run([*STRACE, "true"], capture_output=True).returncode
    tracer = (*STRACE, "-o", "trace") if traceable else ()
    try:
        launch = made.start(*settings, command=(*tracer, sys.executable, "-m", "study"))
        launch.ends(0)
        yield made, launch
    finally:
        made.close()
