"""Running a study, and opening a stored one."""

import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from study import user_code
from study.api.stored import launch_request
from study.files import file_name, home_folder
from study.flags import without_secrets
from study.space.loading import Overrides, Source
from study.space.request import LaunchRequest

if TYPE_CHECKING:
    from study.api.result import Result
    from study.engine.forecast import Forecast
    from study.engine.launch import Launch


def run(
    space: Source,
    profile: str | None = None,
    set: Overrides | None = None,
    home: Path | str | None = None,
    data: Path | str | None = None,
    storage: str | None = None,
    *,
    experiments: Sequence[str] | str = (),
    address: str | None = None,
) -> "Result":
    """Run the cells of a study that are not stored yet, and write its report. Progress goes to standard error.

    Args:
        space: A shipped name such as `kdao`, a stored study's name, the path of a YAML file or of a report's
            `study.yaml`, or a dict of the same settings. A dict may hold
            DataFrames for files, an estimator for its name, and a `Task` or a `Learner` for its block.
        profile: One of the space's profiles. By default `quick`, if it has one.
        set: Settings to override, by their dotted names.
        home: Where studies, caches and reports go. By default `STUDY_HOME`, or else `storage`.
        data: The folder of corpora. By default `STUDY_DATA`, or else `data` in the home.
        storage: An SQLite or PostgreSQL URL. By default `STUDY_STORAGE`, or else SQLite in the home.
        experiments: Run only these.
        address: A Ray cluster to join, as `HOST:PORT` or `auto`. By default the Ray that this process has started.
            Without one, quick trials run in this process, and others in a Ray on loopback that ends with the call.

    Returns:
        The study with all that is stored of it. Its `failed` counts the cells that were asked for and failed.

    Raises:
        StudyError: A setting or the data are at fault, or the first trials failed alike, or all failed.

    Example:
        >>> found = study.run("kdao", set={"seeds": 5, "learner.kind": "maxent"})
        >>> print(found.finding)
    """
    with _launch(space, profile, set, home, data, storage, experiments, address) as launch:
        return run_to_end(launch)


def run_to_end(launch: "Launch") -> "Result":
    """Run a launch to its end."""
    from study.api.result import Result

    launched = launch.run()
    return Result(launched.findings, launched.page.parent, written=True, failed=launched.failed, advice=launched.advice)


def dry_run(
    space: Source,
    profile: str | None = None,
    set: Overrides | None = None,
    home: Path | str | None = None,
    data: Path | str | None = None,
    storage: str | None = None,
    *,
    experiments: Sequence[str] | str = (),
) -> "Forecast":
    """Check every cell that `run` would train, and estimate the time. Nothing is stored.

    Args:
        space, profile, set, home, data, storage, experiments: As for `run`.

    Returns:
        The `cells` to run, how many are `complete`, and the least and most `seconds` with `slots` trials at a time.

    Example:
        >>> study.dry_run("kdao").seconds
    """
    with _launch(space, profile, set, home, data, storage, experiments, None, is_dry=True) as launch:
        return launch.forecast()


def load(name: str, home: Path | str | None = None, storage: str | None = None) -> "Result":
    """Open a stored study. It needs neither its data nor its code, and may still be running.

    Args:
        name: The study's name, or the start of only one.
        home, storage: As for `run`.

    Example:
        >>> study.load("kdao").windows
    """
    from study.analysis.findings import analyse
    from study.api.result import Result
    from study.ledger.predictions import Artifacts
    from study.ledger.tables import stored_results

    home, url = home_and_storage(home, storage)
    results = stored_results(url, name, Artifacts(url, home))
    return Result(analyse(results), home / "reports" / file_name(results.name))


@contextmanager
def _launch(
    space: Source,
    profile: str | None,
    overrides: Overrides | None,
    home: Path | str | None,
    data: Path | str | None,
    storage: str | None,
    experiments: Sequence[str] | str,
    address: str | None,
    is_dry: bool = False,
) -> Iterator["Launch"]:
    home, url = home_and_storage(home, storage)
    with user_code.blamed():
        # A mistake here should not wait for a launch's imports.
        request = launch_request(space, profile, overrides or (), url)
    experiments = [experiments] if isinstance(experiments, str) else list(experiments)
    command = _repeat_command(space, profile, experiments, overrides or (), data_folder(data))
    if request.record:
        command = "study launch study.yaml" if overrides or experiments else request.record.get("command", "")
    with open_launch(request, home, url, data, command, experiments, address, is_dry) as launch:
        yield launch


@contextmanager
def open_launch(
    request: LaunchRequest,
    home: Path,
    url: str,
    data: Path | str | None,
    command: str,
    experiments: Sequence[str] = (),
    address: str | None = None,
    is_dry: bool = False,
) -> Iterator["Launch"]:
    """Prepare a launch, and show its progress while the context is open."""
    from study.api.progress import LaunchProgress
    from study.console import err
    from study.engine.launch import Launch, SpaceOrigin
    from study.engine.runtime.executor import preparing_workers
    from study.progress import display
    from study.tasks.base import Folders

    folders = Folders(home, data_folder(data) or request.data)
    origin = SpaceOrigin(request.folder, request.record, request.name, whole=not experiments)
    workers = nullcontext() if is_dry else preparing_workers(request.loaded.space, address)
    with workers, display() as shown, user_code.blamed(), user_code.side_effects_ignored():
        experiments, progress = experiments or request.experiments, LaunchProgress(shown)
        launch = Launch(request.loaded, folders, url, experiments, address, command, progress, origin)
        err.print(f"Study {launch.plan.name}")
        yield launch


def data_folder(data: Path | str | None) -> Path | None:
    """The folder of corpora, if the user has named one."""
    given = data or os.environ.get("STUDY_DATA")
    return Path(given).expanduser() if given else None


def home_and_storage(home: Path | str | None, storage: str | None) -> tuple[Path, str]:
    """Find the home and the storage's URL, from the arguments or else the environment."""
    from study.ledger.storage import storage_url

    home = home_folder(home)
    return home, storage_url(home, storage or os.environ.get("STUDY_STORAGE"))


def _repeat_command(
    space: Source, profile: str | None, experiments: list[str], overrides: Overrides, data: Path | None
) -> str:
    """Write the command that repeats a launch. It leaves out the storage settings, which may hold secrets."""
    if isinstance(space, Mapping) or (isinstance(overrides, Mapping) and overrides):
        return "study.run(space), from Python, with the search space that study.yaml records"
    options = {
        "--profile": [profile] if profile else [],
        "--experiment": experiments,
        "--set": without_secrets(overrides),
        "--data": [str(data)] if data else [],
    }
    words = (word for option in options for value in options[option] for word in (option, value))
    return shlex.join(["study", "launch", str(space), *words])
