import pytest

from tests.engine.conftest import launch_env, site  # noqa: F401


@pytest.fixture
def no_browser(monkeypatch):
    monkeypatch.setenv("BROWSER_PATH", "/absent")
