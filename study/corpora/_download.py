"""One download through pooch, with retries and progress."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from study.errors import InputError

_RETRIES = 3
_CHUNK_BYTES = 1 << 16
_TIMEOUT_SECONDS = 60
_REFUSALS = (401, 403, 404, 410)


@dataclass(frozen=True)
class Listener:
    """Hears a sentence about each file, and a download's name, bytes so far and bytes in all (0 if unknown)."""

    say: Callable[[str], None]
    progress: Callable[[str, int, int], None]


@dataclass
class _Bar:
    """The part of tqdm's interface that pooch calls."""

    name: str
    listener: Listener
    total: int = 0
    done: int = 0

    def update(self, size: int) -> None:
        self.done += size
        self.listener.progress(self.name, min(self.done, self.total or self.done), self.total)

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        pass


def download(url: str, path: Path, listener: Listener, md5: str | None = None) -> Path:
    """Save an address to a path that does not exist yet. The file appears only when it is whole."""
    import pooch

    def attempt(url: str, scratch: str, _: object) -> None:
        # A server that compresses on the way would have a `.gz` file unpacked on arrival, and fail its MD5.
        get = pooch.HTTPDownloader(
            _Bar(path.name, listener), _CHUNK_BYTES, timeout=_TIMEOUT_SECONDS, headers={"Accept-Encoding": "identity"}
        )
        try:
            get(url, scratch, None)
        except OSError as error:
            if (status := getattr(getattr(error, "response", None), "status_code", None)) in _REFUSALS:
                raise InputError(f"Cannot download {url}: the server answers {status}.") from error
            listener.say(f"An attempt at {path.name} failed ({type(error).__name__}).")
            raise

    pooch.get_logger().disabled = True
    registry = {path.name: md5 and f"md5:{md5}"}
    fetcher = pooch.Pooch(path.parent, "", registry, {path.name: url}, retry_if_failed=_RETRIES)
    try:
        return Path(fetcher.fetch(path.name, downloader=attempt))
    except OSError as error:
        raise InputError(f"Cannot download {url}: {error}.") from error
    except ValueError as error:
        cause = f"it did not match its published MD5 in {_RETRIES + 1} attempts" if md5 else error
        raise InputError(f"Cannot download {url}: {cause}.") from error
