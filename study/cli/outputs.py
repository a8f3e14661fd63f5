"""Checks on `--out`, made before any work so that no command writes over what it reads, and what to run next."""

import os
import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path

from study.errors import InputError
from study.files import DEFAULT_HOME
from study.flags import flags


def check_file(out: Path, inputs: Sequence[Path]) -> None:
    """Refuse a folder, a device, or one of the inputs under any name."""
    if out.is_dir():
        raise InputError(f"{out} is a folder. Give --out the name of a file.")
    if out.exists() and (not out.is_file() or out.absolute().parent == Path("/dev")):
        raise InputError(f"{out} is a device or a pipe, which a finished file would replace. Give --out a file's name.")
    if out.exists() and any(path.exists() and out.samefile(path) for path in inputs):
        raise InputError(f"--out would overwrite {out}, which is one of the inputs. Choose another --out.")


def check_folder(out: Path, names: Iterable[str], inputs: Sequence[Path]) -> None:
    """The same for a folder in which files of these names are to be written."""
    if out.is_file():
        raise InputError(f"{out} is a file. --out names a folder.")
    for name in names:
        check_file(out / name, inputs)


def next_command(*words: object, **table_options: object) -> str:
    """A command to run next, with those options for reading tables that are not at their defaults."""
    return "  " + shlex.join(["study", *map(str, words), *flags(**table_options)])


def stored_at(home: Path, storage: str | None) -> list[str]:
    """The options with which a later command finds a study, where the environment does not."""
    usual_home = Path(os.environ.get("STUDY_HOME") or DEFAULT_HOME).expanduser()
    storage = None if storage == os.environ.get("STUDY_STORAGE") else storage
    may_hold_password = storage and ("@" in storage or "?" in storage)
    return flags(home=home != usual_home and home, storage="URL" if may_hold_password else storage)
