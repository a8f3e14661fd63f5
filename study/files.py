"""Files that the product writes and ships: whole or absent, and named by their content where they are caches."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from study.errors import InputError
from study.replacement import write_errors

DEFAULT_HOME = Path("storage")
CACHE = "cache"
"""The home's folder of files that are named by their content."""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` if the block succeeds, so that no reader meets half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Find out before the work, and without leaving a trace, whether a file can be written at `path`."""
    with write_errors(path):
        folder = next(folder for folder in path.absolute().parents if os.path.lexists(folder))
        if not folder.is_dir():
            raise InputError(f"Cannot write {path}: {folder} is not a folder. Choose another place.")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"Cannot write {path}: it is read-only. Choose another name.")
        with TemporaryFile(dir=folder) as probe:
            probe.write(b"\0")  # A full disk still has room for an empty file.


def file_name(study: str) -> str:
    """A study's name as that of its files. A rename in the dashboard can give it any characters."""
    if re.fullmatch(r"\w[\w. -]*", study) and len(study.encode()) < 200:
        return study
    return f"{'-'.join(re.findall('[A-Za-z0-9]+', study))[:60]}_{digest(study)[:8]}"


def digest(*parts: object) -> str:
    """A stable hash of values that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def file_digest(path: Path) -> str:
    """A hash of a file's bytes."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def shipped(folder: str) -> Path:
    """`search_spaces` or `dashboards`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def home_folder(home: Path | str | None) -> Path:
    """Find the home: the one given, or else `STUDY_HOME`, or else the default."""
    return Path(home or os.environ.get("STUDY_HOME") or DEFAULT_HOME).expanduser()
