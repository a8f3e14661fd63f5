"""Take one named file out of a download.

Nothing is ever extracted under a name that an archive gives, and links are passed over, so an archive cannot write or
read outside the data folder.
"""

import csv
import gzip
import io
import re
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from study.errors import InputError
from study.formats.streams import open_bytes

# The largest file that is wanted, Amazon's test set, is under 200 MB.
_MAX_BYTES = 1_000_000_000
_REVIEW = re.compile(r"aclImdb/train/(pos|neg)/(\d+)_\d+\.txt")


def copy(download: Path, name: str, destination: Path) -> None:
    """The download is the file."""
    shutil.copyfile(download, destination)


def from_tar(folder: str, download: Path, name: str, destination: Path) -> None:
    """The file `folder/name` of a tar archive."""
    for _, file in _tar_files(download, re.compile(re.escape(f"{folder}/{name}"))):
        with destination.open("wb") as output:
            shutil.copyfileobj(file, output)


def reviews_from_tar(download: Path, name: str, destination: Path) -> None:
    """Maas et al.'s training reviews, one to a file there, as a table like IMDB-C's in the order of their numbers."""
    reviews = sorted(
        (int(match[2]), "Positive" if match[1] == "pos" else "Negative", file.read().decode(errors="replace"))
        for match, file in _tar_files(download, _REVIEW)
    )
    with destination.open("w", encoding="utf-8", newline="") as output:
        csv.writer(output, delimiter="\t").writerows([("Sentiment", "Text"), *(review[1:] for review in reviews)])


def from_zip(download: Path, name: str, destination: Path) -> None:
    """The file of that name in a zip archive, or in a zip archive inside it, as ChemProt's splits are."""
    try:
        with zipfile.ZipFile(download) as outer:
            inner = [zipfile.ZipFile(io.BytesIO(data)) for data in _zip_files(outer, "[!.]*.zip")]
            for archive in (outer, *inner):
                for data in _zip_files(archive, name):
                    destination.write_bytes(data)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{download} is not a whole zip archive ({error}).") from error


def gzipped_from_zip(download: Path, name: str, destination: Path) -> None:
    """The file of a zip archive that has this name but for its `.gz`."""
    from_zip(download, name.removesuffix(".gz"), destination)
    if destination.exists():
        destination.write_bytes(gzip.compress(destination.read_bytes(), mtime=0))


def _tar_files(download: Path, wanted: re.Pattern[str]) -> Iterator[tuple[re.Match[str], IO[bytes]]]:
    size = 0
    try:
        with open_bytes(download) as stream, tarfile.open(fileobj=stream, mode="r:") as archive:
            for member in archive:
                match = wanted.fullmatch(member.name.removeprefix("./"))
                if match and member.isfile() and (file := archive.extractfile(member)):
                    _check_size(download, size := size + member.size)
                    yield match, file
            while stream.read(1 << 20):  # gzip verifies its checksum only at the end.
                pass
    except tarfile.TarError as error:
        raise InputError(f"{download} is not a whole tar archive ({error}).") from error


def _zip_files(archive: zipfile.ZipFile, pattern: str) -> Iterator[bytes]:
    members = [member for member in archive.infolist() if PurePosixPath(member.filename or "/").match(pattern)]
    _check_size(archive.filename or "The archive", sum(member.file_size for member in members))
    return map(archive.read, members)


def _check_size(archive: object, size: int) -> None:
    if size > _MAX_BYTES:
        raise InputError(f"{archive} unpacks to {size:,} bytes, far more than the published corpus.")
