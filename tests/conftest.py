import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests import forked

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

gc.set_threshold(200_000)  # As the command does, since torch and Ray hold a million objects.

ONE_CORE = {"RAY_OVERRIDE_RESOURCES": '{"CPU": 1}'}


@pytest.fixture(scope="session")
def corpus():
    """Gives the path of a real corpus under STUDY_DATA, or skips the test."""

    def find(relative):
        path = Path(os.environ.get("STUDY_DATA", "storage/data")).resolve() / relative
        if not path.exists():
            pytest.skip(f"needs the corpus {relative}; set STUDY_DATA to a folder that has it")
        return path

    return find


@pytest.fixture(scope="session")
def clean_env():
    """The environment without the variables that redirect the commands.

    It has no browser, and Ray has one worker, as a browser and each worker take seconds to start.
    """
    own = {name: value for name, value in os.environ.items() if not name.startswith("STUDY_")}
    return own | {"BROWSER_PATH": "/absent", **ONE_CORE}


@pytest.fixture
def study(tmp_path, clean_env):
    """Runs the `study` command in a process of its own, in an empty folder."""

    def run(*arguments):
        return forked.run("study", arguments, tmp_path, clean_env)

    return run
