"""A model on the Hugging Face Hub: its files in the cache, and downloading them."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import huggingface_hub as hub
from huggingface_hub import errors

from study.files import replacing

_TIMEOUT_SECONDS = 10
_LOG_IN = "log in with `hf auth login` or set HF_TOKEN"


@dataclass(frozen=True)
class HubModel:
    """File names are relative to the subfolder."""

    repository: str
    subfolder: tuple[str, ...]
    revision: str | None

    @classmethod
    def named(cls, name: str) -> "HubModel":
        """Read `owner/model`, which may go on with `/subfolder`, and end in `@` and a branch, tag or commit."""
        path, _, revision = name.partition("@")
        parts = path.rstrip("/").split("/")
        if {"", ".", "..", "~"} & {*parts}:
            raise ValueError("that is no name on the Hub")
        return cls("/".join(parts[:2]), tuple(parts[2:]), revision or None)

    def __str__(self) -> str:
        return self._path(self.repository, *self.subfolder) + (f"@{self.revision}" if self.revision else "")

    def at_commit_of(self, folder: Path) -> "HubModel":
        """The same model, at the commit whose files that folder of the cache holds."""
        return HubModel(self.repository, self.subfolder, self._snapshot(folder).name)

    def cached_folder(self) -> Path | None:
        """The cache's folder with its config.json, if it has one. Other files may be missing."""
        config = self._cached("config.json")
        return Path(config).parent if isinstance(config, str) else None

    def listed(self) -> list[str]:
        """The files that lie beside its config.json on the Hub."""
        files = hub.model_info(self.repository, revision=self.revision, timeout=_TIMEOUT_SECONDS).siblings or []
        paths = (file.rfilename.rpartition("/") for file in files)
        return [name for folder, _, name in paths if folder == self._path(*self.subfolder)]

    def missing_bytes(self, names: Sequence[str]) -> int:
        """The size of those of these files that the cache lacks."""
        missing = [self._path(*self.subfolder, name) for name in names if not isinstance(self._cached(name), str)]
        addresses = [hub.hf_hub_url(self.repository, name, revision=self.revision) for name in missing]
        return sum(hub.get_hf_file_metadata(address, timeout=_TIMEOUT_SECONDS).size or 0 for address in addresses)

    def download(self, name: str) -> Path:
        """Put one file in the cache. It appears there only when it is whole."""
        with ExitStack() as stack:
            if not hub.utils.are_progress_bars_disabled():
                hub.utils.disable_progress_bars()
                stack.callback(hub.utils.enable_progress_bars)
            path = self._path(*self.subfolder, name)
            return Path(
                hub.hf_hub_download(self.repository, path, revision=self.revision, etag_timeout=_TIMEOUT_SECONDS)
            )

    def download_if_there(self, name: str, folder: Path) -> Path | None:
        """Download a file that the model need not have, into its folder. The cache remembers a lack."""
        if self._cached(name):
            return None
        try:
            return self.download(name)
        except errors.RemoteEntryNotFoundError:
            return None
        except Exception as error:
            if _status(error) != 404:
                raise
        # A mirror answers without the Hub's own error code, so the client has not noted the lack in its cache.
        snapshot = self._snapshot(folder)
        note = snapshot.parents[1].joinpath(".no_exist", snapshot.name, *self.subfolder, name)
        with suppress(OSError), replacing(note) as scratch:
            scratch.touch()
        return None

    def explain(self, error: Exception) -> str:
        """Say why a download failed, and what the user can do if the Hub refused it."""
        if isinstance(error, errors.GatedRepoError):
            return f"it is gated. Accept its terms at https://huggingface.co/{self.repository}, then {_LOG_IN}"
        if isinstance(error, errors.RevisionNotFoundError):
            return f"it has no branch, tag or commit {self.revision!r}"
        if _status(error) in (401, 403, 404):
            return f"it is not a folder, and the Hub shows no such model. If it is private or gated, {_LOG_IN}"
        return f"it is not a folder, and downloading it failed with: {error}"

    def _cached(self, name: str) -> object:
        return hub.try_to_load_from_cache(self.repository, self._path(*self.subfolder, name), revision=self.revision)

    def _snapshot(self, folder: Path) -> Path:
        return (folder / "config.json").parents[len(self.subfolder)]

    @staticmethod
    def _path(*parts: str) -> str:
        return "/".join(parts)


def _status(error: BaseException) -> int | None:
    refusal = error if isinstance(error, errors.HfHubHTTPError) else error.__cause__
    return refusal.response.status_code if isinstance(refusal, errors.HfHubHTTPError) else None
