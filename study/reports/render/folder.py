"""A page and the files beside it. The page records what was written, which tells those files from a user's."""

import re
from collections.abc import Collection, Iterable
from itertools import count
from pathlib import Path

from study.errors import InputError
from study.files import file_digest
from study.formats.destinations import has_content
from study.replacement import Replacement

_RECORD = re.compile(r"^<!-- sha256 (\w{64}) (\S+) -->$", re.MULTILINE)


def own_files(page: Path, names: Collection[str]) -> list[Path]:
    """The page, and those of these files that were written with it and not changed since.

    A page that has no record of its files is taken to own those that it links to. One that names none is a user's.
    """
    html = page.read_text(encoding="utf-8", errors="replace") if page.is_file() else ""
    digests = {name: digest for digest, name in _RECORD.findall(html)}
    listed = [name for name in names if (name in digests if digests else f'<a href="{name}">' in html)]
    present = [path for path in map(page.with_name, listed) if path.is_file()]
    unchanged = [path for path in present if not digests or file_digest(path) == digests[path.name]]
    return [page, *unchanged] if listed else []


def users_files(page: Path, names: Iterable[str], every_name: Collection[str]) -> list[Path]:
    """The files that a user wrote or edited, and that a new page with files of these `names` would replace."""
    own = own_files(page, every_name)
    return [path for path in (page, *map(page.with_name, names)) if has_content(path) and path not in own]


def refuse_to_replace(paths: Iterable[Path]) -> None:
    for path in paths:
        raise InputError(
            f"The page would overwrite {path}, which Nearpair did not write, or which was edited since. Move that "
            "file, or choose another --out."
        )


def set_aside(path: Path) -> Path:
    """Give a user's file an unused name in its folder, and return it."""
    names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def write_page(files: Replacement, page: Path, html: str, every_name: Collection[str]) -> None:
    """Add the page to the files written so far. What only an earlier page had goes, or it would pass for a result."""
    for path in own_files(page, every_name):
        files.remove(path)
    record = "".join(f"\n<!-- sha256 {file_digest(new)} {path.name} -->" for path, new in files.written.items())
    files.write_text(page, f"{html}{record}\n")
