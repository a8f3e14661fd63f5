import pytest

from tests.conftest import ONE_CORE
from tests.engine.conftest import launch_env, site  # noqa: F401


@pytest.fixture
def no_browser(monkeypatch):
    monkeypatch.setenv("BROWSER_PATH", "/absent")


@pytest.fixture
def one_core(monkeypatch):
    for name, value in ONE_CORE.items():
        monkeypatch.setenv(name, value)
