"""Checks on `--out`, made before any work so that no command writes over someone's work, and what to run next."""

import json
import os
import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from study import console
from study.errors import InputError
from study.files import home_folder
from study.flags import file_argument, flags
from study.formats.destinations import check_file as check_file
from study.formats.destinations import has_content, holds_other_work

if TYPE_CHECKING:
    import pandas as pd


Force = Annotated[bool, typer.Option("--force", help="Replace what is at --out, though it has other content.")]


def check_folder(out: Path, names: Iterable[str], inputs: Sequence[Path]) -> None:
    """`check_file` for a folder in which files of these names are to be written."""
    if out.is_file():
        raise InputError(f"{out} is a file. --out names a folder.")
    for name in names:
        check_file(out / name, inputs)


def check_same(path: Path, fits: Callable[["pd.DataFrame"], bool], header: bool = True) -> None:
    """Refuse, before the long work, a file that cannot turn out to have the same content as the new one.

    `fits` says whether the table in the file could be the one that the command is about to write.
    """
    from study.formats.table import read_table

    with suppress(InputError):
        if not has_content(path) or fits(read_table(path, header=header)):
            return
    raise holds_other_work(path)


def print_outcome(as_json: bool, *lines: str, **fields: object) -> None:
    """Print what a command did: as these lines, or with `--json` as one object that has these fields."""
    if as_json:
        print(json.dumps(fields, default=_as_plain_value))
        return
    for line in lines:
        console.out.print(line)


def _as_plain_value(value: Any) -> object:
    """Turn a path or a NumPy number into a value that JSON has."""
    return str(value) if isinstance(value, Path) else value.item()


def next_command(*words: object, **table_options: object) -> str:
    """A command to run next, with those options for reading tables that are not at their defaults."""
    return "  " + shlex.join(
        [
            "study",
            *(file_argument(word) if isinstance(word, Path) else str(word) for word in words),
            *flags(**table_options),
        ]
    )


def stored_at(home: Path, storage: str | None) -> list[str]:
    """The options with which a later command finds a study, where the environment does not."""
    usual_home = home_folder(None)
    storage = None if storage == os.environ.get("STUDY_STORAGE") else storage
    may_hold_password = storage and ("@" in storage or "?" in storage)
    return flags(home=home != usual_home and home, storage="URL" if may_hold_password else storage)
