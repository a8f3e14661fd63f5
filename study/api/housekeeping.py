"""Listing stored studies, and removing them or the cache."""

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import pandas as pd

from study.analysis.findings import analyse
from study.api.studies import home_and_storage
from study.engine.earlier import differences
from study.errors import InputError
from study.files import CACHE, file_name
from study.learners.saved import model_files
from study.ledger import cell_status
from study.ledger.ledger import Ledger, is_draw
from study.ledger.locks import study_lock
from study.ledger.predictions import Artifacts
from study.ledger.tables import results
from study.ledger.watch import was_killed
from study.reports.study.overview import headline
from study.reports.study.subject import learner
from study.reports.study.write import report_files

_COLUMNS = ["name", "started", "updated", "learner", "finished", "failed", "missing", "finding", "disk_bytes"]
_COLUMNS += ["like", "differs", "search", "failed_cells", "missing_cells", "command", "running", "interrupted"]


def status(name: str | None = None, home: Path | str | None = None, storage: str | None = None) -> pd.DataFrame:
    """List the stored studies, the oldest first.

    Args:
        name: Only the study with this name, or the only one whose name starts with it.
        home, storage: As for `run`.

    Returns:
        `name`; `started` and `updated`, in local time; `learner`; the cells `finished`, `failed` and `missing`;
        `finding`; `disk_bytes`; the namesake that it is `like` and what `differs`; a `search`'s draws by their state;
        the lists `failed_cells` and `missing_cells`; the last `command`; and of the unfinished cells, how many are
        `running` and how many were `interrupted`.

    Example:
        >>> study.status()[["name", "finding"]]
    """
    home, url = home_and_storage(home, storage)
    every = Ledger.all(url)
    chosen = [Ledger.find(url, name)] if name else every
    rows = []
    for ledger in chosen:
        try:
            row = status_row(ledger, every, home, url, was_killed(url, ledger))
            rows.append(row | {"disk_bytes": disk_bytes(_files(ledger, every, home, url))})
        except InputError as error:  # One study in a later format should not hide the rest.
            if name:
                raise
            rows.append(dict.fromkeys(_COLUMNS) | {"name": ledger.name, "finding": str(error)})
    return pd.DataFrame(rows, columns=_COLUMNS, dtype=object)


def delete(name: str, home: Path | str | None = None, storage: str | None = None) -> int:
    """Remove a study with its report, log, predictions, checkpoints and kept models. It does not ask.

    A file that a user has written or edited in the study's folders stays.

    Args:
        name: The study's whole name, as `status` lists it.
        home, storage: As for `run`.

    Returns:
        The bytes of the files removed.

    Raises:
        InputError: The study is being run, or this is only the start of a name.

    Example:
        >>> study.delete(study.load("kdao-quick").name)
    """
    home, url = home_and_storage(home, storage)
    ledger = Ledger.find(url, name)
    if ledger.name != name:
        raise InputError(
            f"{name!r} is only the start of a name. Without a question, a study is deleted by its whole name alone: "
            f"{ledger.name}"
        )
    with study_lock(url, ledger.name):
        every = Ledger.all(url)
        freed = _remove(_files(ledger, every, home, url))  # First, so that a second try can finish the job.
        reports, checkpoints = _folders(ledger, every, home)
        for folder in reports + checkpoints:
            for emptied in (folder / "figures", *folder.glob("trial-*"), folder):
                with suppress(OSError):
                    emptied.rmdir()
        ledger.delete()
    return freed


def clear_cache(home: Path | str | None = None, storage: str | None = None) -> int:
    """Remove the home's cache of tokens, pools and frozen layers, which launches make again. Gives the bytes removed.

    Args:
        home, storage: As for `run`. It is refused while a study of that storage is being run.

    Example:
        >>> study.clear_cache()
    """
    home, url = home_and_storage(home, storage)
    with ExitStack() as held:
        for ledger in Ledger.all(url):
            held.enter_context(study_lock(url, ledger.name))
        return _remove(cache_files(home))


def cache_files(home: Path) -> list[Path]:
    """List the files that `clear_cache` would remove."""
    return sorted((home / CACHE).glob("*"))


def disk_bytes(paths: Iterable[Path]) -> int:
    """Add up the sizes of these files and folders. Links are not followed."""
    within = (each for path in paths for each in (path, *(() if path.is_symlink() else path.rglob("*"))))
    total = 0
    for each in within:
        with suppress(FileNotFoundError):  # A running launch replaces its files.
            total += 0 if each.is_dir() else each.lstat().st_size
    return total


def status_row(ledger: Ledger, every: Sequence[Ledger], home: Path, url: str, killed: bool) -> dict[str, Any]:
    """Make a study's row of `status`, without its disk use. `killed` says whether its launch died."""
    record, cells = ledger.description["record"], cell_status.cells(ledger, killed)
    trials = [trial for _, trial in ledger.trials()]
    counts = Counter(kind for each in cells for kind in (each.state, each.activity))
    times = [time for trial in trials for time in (trial.datetime_start, trial.datetime_complete) if time]
    stem = ledger.name.rpartition("-")[0]
    namesakes = [other for other in every if stem and other.name.rpartition("-")[0] == stem]
    place = [other.name for other in namesakes].index(ledger.name) if namesakes else 0
    like = namesakes[abs(place - 1)] if len(namesakes) > 1 else None
    return {
        "name": ledger.name,
        "started": min(times).isoformat(timespec="seconds") if times else None,
        "updated": max(times).isoformat(timespec="seconds") if times else None,
        "learner": learner(record),
        **{column: counts[column] for column in ("finished", "failed", "missing", "running", "interrupted")},
        "finding": ledger.finding() or headline(analyse(results(ledger, Artifacts(url, home)))),
        "like": like and like.name,
        "differs": like and differences(like.description["record"], record),
        "search": dict(Counter(trial.state.name for trial in trials if is_draw(trial))) or None,
        "failed_cells": [{"cell": each.cell, "error": each.error} for each in cells if each.state == "failed"],
        "missing_cells": [each.cell for each in cells if each.state == "missing"],
        "command": record["command"],
    }


def _names(ledger: Ledger, every: Sequence[Ledger]) -> list[str]:
    """List the names that a study has files under: its own, and earlier ones that no other study has now."""
    others = {other.name for other in every} - {ledger.name}
    return [name for name in dict.fromkeys([ledger.name, *ledger.description.get("names", ())]) if name not in others]


def _folders(ledger: Ledger, every: Sequence[Ledger], home: Path) -> tuple[list[Path], list[Path]]:
    """Find the folders of a study's reports, and those of its checkpoints and kept models."""
    names = list(map(file_name, _names(ledger, every)))
    roots = [home / "checkpoints", *map(Path, ledger.description.get("checkpoints", ()))]
    return [home / "reports" / name for name in names], [root / name for root in roots for name in names]


def _checkpoint_files(folder: Path) -> Iterator[Path]:
    yield from (*folder.glob("*.checkpoint"), *folder.glob("*.checkpoint.part"))
    for model in folder.glob("trial-*"):
        if model.is_dir() and model.name.removeprefix("trial-").isdecimal():
            files = model_files(model)  # Without a manifest it is a model that was never stored in full.
            yield from [*files, *model.glob("*.part")] if files else [model]


def _files(ledger: Ledger, every: Sequence[Ledger], home: Path, url: str) -> list[Path]:
    """List the files that launches and reports wrote for the study."""
    names, (reports, checkpoints) = _names(ledger, every), _folders(ledger, every, home)
    paths = [path for folder in reports for path in report_files(folder)]
    paths += [path for folder in checkpoints for path in _checkpoint_files(folder)]
    paths += [home / "logs" / f"{file_name(name)}.log" for name in names]
    attributes = [ledger.system_attributes(), *(trial.system_attrs for _, trial in ledger.trials())]
    found = {path.absolute(): path for path in paths if path.exists()}
    return [*found.values(), *Artifacts(url, home).files(names, attributes)]


def _remove(paths: Sequence[Path]) -> int:
    freed = disk_bytes(paths)
    try:
        for path in paths:
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"{error.filename} cannot be removed: {error.strerror}. Put that right, and try again."
        ) from error
    return freed
