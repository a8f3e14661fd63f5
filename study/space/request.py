"""What a launch is asked to run: a search space, and the earlier study that it repeats, if any."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from study.errors import InputError
from study.space.common import python_objects
from study.space.loading import Loaded, Overrides, Source, read_document, space_from


@dataclass(frozen=True)
class LaunchRequest:
    """A validated search space, with what a launch must know of where it came from."""

    loaded: Loaded
    folder: Path
    """Where its paths start from."""
    record: Mapping[str, Any] | None = None
    """The content of `study.yaml` for the study that it repeats."""
    name: str = ""
    """That study's name, if it is stored here."""
    experiments: Sequence[str] = ()
    """The experiments to run. Empty for all."""
    data: Path | None = None
    """The folder of corpora that the earlier launch used."""


def request_from_source(source: Source, profile: str | None = None, overrides: Overrides = ()) -> LaunchRequest:
    """Load a shipped space, a dict, a YAML file or a report's `study.yaml`."""
    document = read_document(source)
    if document.path is None:
        return LaunchRequest(space_from(document, profile, overrides), Path())
    content = document.settings.plain()
    if "fingerprints" in content and isinstance(content.get("space"), dict):
        return request_from_record(content, "", profile, overrides)
    folder = document.path.parent if Path(str(source)).is_file() else Path()
    return LaunchRequest(space_from(document, profile, overrides), folder)


def request_from_record(
    record: Mapping[str, Any], name: str, profile: str | None, overrides: Overrides
) -> LaunchRequest:
    """Load the space that an earlier launch recorded. `name` is that study's, if it is stored here."""
    if profile:
        raise InputError("A stored study or a study.yaml has its profile applied already. Leave --profile out.")
    if objects := python_objects(record["space"]):
        raise InputError(f"That study was run on {objects}, which it does not store. Give the same space from Python.")
    launch = _launch_from_command(str(record.get("command", ""))) | record.get("launch", {})
    # On another machine the folders are gone, and paths start from here.
    working, folder = _existing(launch.get("working")), _existing(launch.get("folder")) or Path()
    context = {"folder": folder, "files": working if working and working != Path.cwd() else Path()}
    document = read_document(record["space"])
    space = space_from(document, None, overrides, context).space
    as_it_was = space_from(document, None, (), context).space if overrides else space
    record = {**record, "space": as_it_was.recorded()}  # With this release's defaults, and paths from here.
    ran, before = launch.get("experiments"), record["space"].get("experiments", {})
    experiments = [
        each
        for each in getattr(space, "experiments", ())
        if ran and getattr(space, "mode", "grid") != "search"
        if each in ran or each not in before or f"experiments.{each}" in str(overrides)
    ]
    stem = launch.get("name") or name.rpartition("-")[0] or "study"
    return LaunchRequest(Loaded(stem, space), folder, record, name, experiments, _existing(launch.get("data")))


def _existing(folder: str | None) -> Path | None:
    return Path(folder) if folder and Path(folder).is_dir() else None


def _launch_from_command(command: str) -> dict[str, Any]:
    """Recover a launch's folders and experiments from its command, which is all that the first release recorded."""
    words = shlex.split(command) if command.startswith("study launch ") else []
    options = list(zip(words, words[1:], strict=False))
    found: dict[str, Any] = {"data": dict(options).get("--data")}
    found["experiments"] = [value for option, value in options if option == "--experiment"]
    return found | ({"folder": str(Path(words[2]).parent)} if words else {})
