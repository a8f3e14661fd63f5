"""The study that `advise` runs. It is the one that `init` writes."""

import math
import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from study.analysis.purchases import RELABEL
from study.api.advising.first_look import Table
from study.api.starter import init
from study.errors import InputError, suggest
from study.flags import file_argument, flags
from study.formats.table_writer import write_table
from study.learners.kinds import LEARNERS
from study.learners.presets import DEFAULT_LEARNER, preset
from study.space.loading import Loaded, read_document, space_from
from study.space.request import LaunchRequest

_FILES = ("test", "validation", "variants")
_LONGEST_NAME = 60
_MOST_ROWS_WITHOUT_RAY = 20_000
"""Up to here a linear learner's study is planned to take about a minute, however busy the machine seems."""


def planned(
    tables: Sequence[Table], name: str | None, learner: str, rows: int, options: Mapping[str, Any]
) -> tuple[LaunchRequest, list[str]]:
    """Give the study to launch, and what `init` has to say. Its files keep the names that the user gave."""
    given = {"train": tables if tables[1:] else tables[0]}
    given |= {key: options[key] for key in _FILES if not _is_empty(options.get(key))}
    with TemporaryDirectory() as scratch:
        files = {key: _as_files(value, Path(scratch, key)) for key, value in given.items()}
        written = init(files.pop("train"), Path(scratch, "space.yaml"), **{**options, **files})
        document = read_document(written.path)
    changes: dict[str, Any] = {f"task.{key}": value for key, value in given.items()}
    profile = None
    if learner != DEFAULT_LEARNER:
        block = preset(learner, options.get("words", "tokens"), rows)
        profile = learner if learner in LEARNERS else "full"
        changes |= {f"learner.{key}": value for key, value in block.items()}
    if learner in LEARNERS and rows <= _MOST_ROWS_WITHOUT_RAY:
        changes["executor"] = "process"
    space = space_from(document, profile, changes, {"folder": Path()}).space
    return LaunchRequest(Loaded(_name(name, tables[0]), space), Path()), written.notices


def check_prices(request: LaunchRequest, spend: float | None, costs: Mapping[str, float], target: float | None) -> None:
    """Refuse, before any training, what the budget would refuse after it."""
    for what, number in {"--spend": spend, "--target": target, **{f"--cost {k}": v for k, v in costs.items()}}.items():
        if number is not None and not 0 < number < math.inf:
            raise InputError(f"{what} is {number:g}. Give a number above 0.")
    space = request.loaded.space
    names = [*getattr(space, "axes", ()), RELABEL]
    if any(getattr(getattr(space, "task", None), key, None) for key in ("variants", "original")):
        names += ["adversarial", "affable"]
    for given in costs:
        if given.casefold() not in map(str.casefold, names):
            raise InputError(
                f"--cost names {given!r}, which is no way to spend here. {suggest(given, names)} A row with your own "
                "label costs 1, and --labels-from, --rows-where and --variants add other ways."
            )


def command_of(tables: Sequence[Table], name: str | None, learner: str, options: Mapping[str, Any]) -> str:
    """Write the command that repeats the study, for its report."""
    given = [*tables, *(each for value in options.values() for each in _listed(value))]
    if any(isinstance(each, pd.DataFrame | Mapping) for each in given):
        return "study.advise(...), from Python, with the settings that study.yaml records"
    words = flags(**options, learner=learner != DEFAULT_LEARNER and learner, name=name)
    return shlex.join(["study", "advise", *map(file_argument, tables), *words])


def _name(given: str | None, first: Table) -> str:
    if given is not None and not re.fullmatch(rf"\w[\w-]{{0,{_LONGEST_NAME - 1}}}", given):
        raise InputError(f"--name {given!r}: use up to {_LONGEST_NAME} letters, digits, dashes and underscores.")
    stem = "" if isinstance(first, pd.DataFrame) else Path(first).name.lstrip(".").partition(".")[0]
    return given or re.sub(r"[^\w-]+", "-", stem[:_LONGEST_NAME]).strip("-") or "table"


def _as_files(given: Any, place: Path) -> Any:
    """`init` reads files, so a DataFrame is saved for it."""
    if isinstance(given, list | tuple):
        return [_as_files(each, place.with_name(f"{place.name}-{number}")) for number, each in enumerate(given, 1)]
    if isinstance(given, pd.DataFrame):
        write_table(given, path := place.with_suffix(".parquet"))
        return path
    return given


def _listed(given: Any) -> Sequence[Any]:
    return given if isinstance(given, list | tuple) else [given]


def _is_empty(given: Any) -> bool:
    return not isinstance(given, pd.DataFrame) and not given
