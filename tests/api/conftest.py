from tests.engine.conftest import launch_env, site  # noqa: F401
