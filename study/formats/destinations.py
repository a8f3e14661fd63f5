"""What a written file may replace. Commands check before their work, and `writing_files` checks again after it."""

import codecs
import io
import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from study.errors import InputError
from study.files import check_writable
from study.formats.streams import open_bytes
from study.replacement import Replacement, replacing_together

_ZIP, _LOCKED_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SHEET = re.compile(rb"<(?:\w+:)?sheet\s")
_TIMES_OF_A_WORKBOOK = "docProps/core.xml"


def check_file(out: Path, inputs: Sequence[Path] = ()) -> None:
    """Refuse a place that cannot be written, a workbook with several sheets, or one of the inputs under any name."""
    if out.is_dir():
        raise InputError(f"{out} is a folder. Give --out the name of a file.")
    if out.exists() and (not out.is_file() or out.absolute().parent == Path("/dev")):
        raise InputError(f"{out} is a device or a pipe, which a finished file would replace. Give --out a file's name.")
    target = Path(os.path.realpath(out))  # `new/../a.csv` exists only once its folder has been made.
    if target.exists() and any(path.exists() and target.samefile(path) for path in inputs):
        raise InputError(f"--out would overwrite {out}, which is one of the inputs. Choose another --out.")
    check_writable(out)
    if has_content(out):
        _check_sheets(out)


def has_content(path: Path) -> bool:
    """Whether replacing it could lose anything."""
    return path.is_file() and path.stat().st_size > 0


def holds_other_work(path: Path) -> InputError:
    """The refusal to replace a file that differs from the new one."""
    return InputError(
        f"{path} is there already with other content, which may be someone's work. Nothing was written. Choose "
        "another --out, or give --force to replace it."
    )


@contextmanager
def writing_files(*, force: bool = True) -> Iterator[Replacement]:
    """Write a user's files, all or none. Without `force`, a file is replaced only by one with the same content."""
    with replacing_together() as files:
        yield files
        for path, scratch in files.written.items():
            if path.exists():
                check_file(path)
            if not force and has_content(path) and not same_content(path, scratch):
                raise holds_other_work(path)


def same_content(path: Path, other: Path) -> bool:
    """Whether two files are equal, but for a byte-order mark and the time at which a workbook was saved.

    Equal cells are not enough, since a reviewer's work may be in colours and comments.
    """
    return _content(path) == _content(other)


def _content(path: Path) -> bytes | dict[str, bytes]:
    try:
        with open_bytes(path) as file:
            data = file.read()
        if not data.startswith(_ZIP):
            return data.removeprefix(codecs.BOM_UTF8)
        archive = zipfile.ZipFile(io.BytesIO(data))
        return {name: archive.read(name) for name in archive.namelist() if name != _TIMES_OF_A_WORKBOOK}
    except (InputError, zipfile.BadZipFile):
        return path.read_bytes()


def _check_sheets(path: Path) -> None:
    try:
        with open_bytes(path) as file:
            start = file.read(len(_ZIP))
            sheets = len(_SHEET.findall(zipfile.ZipFile(file).read("xl/workbook.xml"))) if start == _ZIP else 0
    except (InputError, zipfile.BadZipFile, KeyError):  # It is no workbook.
        return
    if start == _LOCKED_WORKBOOK:
        raise InputError(f"{path} is a workbook whose sheets cannot be read, and would be lost. Choose another name.")
    if sheets > 1:
        raise InputError(f"{path} is a workbook with {sheets} sheets, which would be lost. Choose another name.")
