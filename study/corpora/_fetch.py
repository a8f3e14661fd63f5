"""Bring corpora into the data folder. A file is checked before it takes its name, and none is ever overwritten."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from study.corpora._catalogue import PUBMED_URL, SOURCES, Source, Target
from study.corpora._download import Listener, download
from study.corpora._pubmed import fetch_pubmed
from study.errors import InputError, suggest
from study.files import replacing

_CORPORA = ("pubmed", *SOURCES)


def fetch(
    corpora: Sequence[str],
    data: Path,
    *,
    base_url: str | None = None,
    files: int | None = None,
    say: Callable[[str], None] = lambda sentence: None,
    progress: Callable[[str, int, int], None] = lambda name, done, total: None,
) -> None:
    """Download what `data` lacks of these corpora.

    `base_url` is a mirror: one folder with the files under their published names. `files` limits PubMed to its last
    files. `say` hears a sentence about each file, and `progress` a download's bytes so far and in all.
    """
    _check_request(corpora, base_url, files)
    listener = Listener(say, progress)
    data.mkdir(parents=True, exist_ok=True)
    for corpus in dict.fromkeys(corpora):
        with TemporaryDirectory(prefix=".fetch-", dir=data.resolve()) as scratch:
            if corpus == "pubmed":
                fetch_pubmed(base_url or PUBMED_URL, data / "pubmed", Path(scratch), files, listener)
            for source in SOURCES.get(corpus, []):
                _fetch_source(source, base_url, data, Path(scratch), listener)


def _check_request(corpora: Sequence[str], base_url: str | None, files: int | None) -> None:
    for corpus in corpora:
        if corpus not in _CORPORA:
            raise InputError(f"There is no corpus {corpus!r}. {suggest(corpus, _CORPORA)}")
    if base_url is not None and not base_url.lower().startswith(("http://", "https://")):
        raise InputError(f"--base-url {base_url!r} must begin with http:// or https://.")
    if files is not None and (files < 1 or "pubmed" not in corpora):
        raise InputError(f"--files {files} must be 1 or more, and applies only to pubmed.")


def _fetch_source(source: Source, base_url: str | None, data: Path, scratch: Path, listener: Listener) -> None:
    missing = [target for target in source.targets if not _is_present(target, data, listener)]
    if not missing:
        return
    names = [source.name_of(url) for url in source.urls]
    urls = [f"{base_url.rstrip('/')}/{name}" for name in names] if base_url else source.urls
    by_hand = [data / "downloads" / name for name in names]
    try:
        downloads = []
        for name, url, own in zip(names, urls, by_hand, strict=True):
            (scratch / name).parent.mkdir(exist_ok=True)
            downloads.append(own if own.exists() else download(url, scratch / name, listener))
        for target in missing:
            _save(source, target, downloads, data / target.path)
            listener.say(f"Saved {data / target.path} ({target.rows:,} rows)")
    except InputError as error:
        cause = str(error)
        for name, url in zip(names, urls, strict=True):
            cause = cause.replace(str(scratch / name), url)
        places = [f"get {url} and put it at {own}" for url, own in zip(source.urls, by_hand, strict=True)]
        raise InputError(f"{cause} You can {', '.join(places)}, and then rerun.") from error


def _is_present(target: Target, data: Path, listener: Listener) -> bool:
    if not (path := data / target.path).exists():
        return False
    try:
        _check_rows(target, path)
    except InputError as error:
        raise InputError(f"{error} It was left as it is: move it away and rerun to get the published file.") from error
    listener.say(f"Already whole: {path}")
    return True


def _save(source: Source, target: Target, downloads: Sequence[Path], path: Path) -> None:
    downloaded = " and ".join(map(str, downloads))
    with replacing(path) as partial:
        source.unpack(*downloads, name=path.name, destination=partial)
        if not partial.exists():
            raise InputError(f"{downloaded} does not hold {path.name}.")
        try:
            _check_rows(target, partial)
        except InputError as error:
            raise InputError(str(error).replace(str(partial), f"{path.name} from {downloaded}")) from error


def _check_rows(target: Target, path: Path) -> None:
    if (rows := sum(1 for _ in target.read(path))) != target.rows:
        raise InputError(f"{path} has {rows:,} rows, not the published {target.rows:,}.")
