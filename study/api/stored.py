"""From what a user names to a space: a file or a dict as it is, and a stored study or a `study.yaml` as it was."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from study.errors import InputError
from study.space.common import python_objects
from study.space.loading import Loaded, Overrides, Source, is_source, load_space, read_record


@dataclass(frozen=True)
class Asked:
    """A space, with what a launch must know of where it came from."""

    loaded: Loaded
    folder: Path
    record: Mapping[str, Any] | None = None
    """Of the study that it repeats."""
    name: str = ""
    """That study's, if it is stored here."""
    experiments: Sequence[str] = ()
    data: Path | None = None


def asked(source: Source, profile: str | None, overrides: Overrides, url: str) -> Asked:
    """A shipped name or a file goes before a stored study's name."""
    if isinstance(source, str) and not is_source(source):
        from study.ledger.ledger import Ledger

        if any(ledger.name.startswith(source) for ledger in Ledger.all(url)):
            return stored(source, url, overrides, profile)
    if record := read_record(source):
        return _recorded(record, "", profile, overrides)
    is_file = isinstance(source, str | Path) and Path(source).is_file()
    return Asked(load_space(source, profile, overrides), Path(str(source)).parent if is_file else Path())


def stored(name: str, url: str, overrides: Overrides = (), profile: str | None = None) -> Asked:
    """The space of a stored study, as it was last launched."""
    from study.ledger.ledger import Ledger

    ledger = Ledger.find(url, name)
    record, places = ledger.description["record"], ledger.description.get("checkpoints")
    ran = {point.curve.get("experiment") for point in ledger.points}
    launch = {"experiments": [name for name in record["space"].get("experiments", ()) if name in ran]}
    space = record["space"] | ({"storage_path": places[-1]} if places else {})
    return _recorded(
        {**record, "space": space, "launch": launch | record.get("launch", {})}, ledger.name, profile, overrides
    )


def _recorded(record: Mapping[str, Any], name: str, profile: str | None, overrides: Overrides) -> Asked:
    if profile:
        raise InputError("A stored study or a study.yaml has its profile applied already. Leave --profile out.")
    launch = _from_command(str(record.get("command", ""))) | record.get("launch", {})
    working, folder, data = (
        Path(place) if (place := launch.get(key)) else None for key in ("working", "folder", "data")
    )
    # On another machine the folders are gone, and paths start from here.
    files = working if working and working.is_dir() and working != Path.cwd() else Path()
    folder = folder if folder and folder.is_dir() else Path()
    if objects := python_objects(record["space"]):
        raise InputError(f"That study was run on {objects}, which it does not store. Give the same space from Python.")
    context = {"folder": folder, "files": files}
    space, as_it_was = (load_space(record["space"], None, each, context).space for each in (overrides, ()))
    record = {**record, "space": as_it_was.recorded()}  # With this release's defaults, and paths from here.
    ran, before = launch.get("experiments"), record["space"].get("experiments", {})
    experiments = [
        each
        for each in getattr(space, "experiments", ())
        if ran and getattr(space, "mode", "grid") != "search"
        if each in ran or each not in before or f"experiments.{each}" in str(overrides)
    ]
    stem = launch.get("name") or name.rpartition("-")[0] or "study"
    return Asked(Loaded(stem, space), folder, record, name, experiments, data if data and data.is_dir() else None)


def _from_command(command: str) -> dict[str, Any]:
    """All that the first release recorded of a launch."""
    words = shlex.split(command) if command.startswith("study launch ") else []
    options = list(zip(words, words[1:], strict=False))
    found: dict[str, Any] = {"data": dict(options).get("--data")}
    found["experiments"] = [value for option, value in options if option == "--experiment"]
    return found | ({"folder": str(Path(words[2]).parent)} if words else {})
