"""PubMed's baseline files. Their names change each year, so they are read from the server's listing."""

import hashlib
import re
import shutil
from pathlib import Path

from study.corpora._download import Listener, download
from study.errors import InputError
from study.files import replacing

_LINK = re.compile(r"""href=["']?(?:[^"'\s>]*/)?(\w[\w-]*\.xml\.gz)["'\s>]""", re.IGNORECASE)
_MD5 = re.compile(r"\b[0-9a-f]{32}\b")


def fetch_pubmed(url: str, folder: Path, scratch: Path, limit: int | None, listener: Listener) -> None:
    """Download the listed files that the folder lacks. With a limit, the last ones: older records rarely have text."""

    def get(name: str, md5: str | None = None) -> Path:
        try:
            return download(f"{url.rstrip('/')}/{name}", scratch / (name or "listing"), listener, md5)
        except InputError as error:
            raise InputError(f"{error} Run the command again to go on, or name a mirror with --base-url.") from error

    names = sorted(set(_LINK.findall(get("").read_text(errors="replace"))))[-(limit or 0) :]
    if not names:
        raise InputError(f"{url} lists no .xml.gz files. --base-url must be the folder that holds PubMed's files.")
    for number, name in enumerate(names, 1):
        path, count = folder / name, f"file {number:,} of {len(names):,}"
        if not (md5 := _MD5.search(get(f"{name}.md5").read_text(errors="replace").lower())):
            raise InputError(f"{name}.md5 at {url} holds no MD5, so the file cannot be verified. Try another mirror.")
        if path.exists():
            _check_present(path, md5[0])
            listener.say(f"Already whole: {path} ({count})")
        else:
            downloaded = get(name, md5[0])
            with replacing(path) as partial:
                shutil.copyfile(downloaded, partial)  # A move would keep pooch's owner-only permissions.
            downloaded.unlink()
            listener.say(f"Saved {path} ({count})")


def _check_present(path: Path, md5: str) -> None:
    with path.open("rb") as file:
        if hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest() != md5:
            raise InputError(f"{path} does not match its published MD5, and was left as it is. Move it away and rerun.")
