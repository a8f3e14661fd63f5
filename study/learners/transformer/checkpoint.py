"""The files of a pretrained model: in a folder, in Hugging Face's cache, or downloaded into that cache once."""

import re
from collections.abc import Iterable
from contextlib import suppress
from fnmatch import filter as matching
from pathlib import Path

import huggingface_hub as hub

from study.errors import InputError
from study.files import digest, file_digest, replacing

_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")  # In the order that transformers prefers them.
_VOCABULARY = ("tokenizer.json", "vocab.*", "*.model", "merges.txt", "bpe.codes")
_SETTINGS = ("config.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")
_HUB_TIMEOUT_SECONDS = 10


class UnloadableError(InputError):
    """A model that cannot be used."""

    reason = ""


def unloadable(model: str, cause: object) -> UnloadableError:
    """The error for a model that cannot be used, with the remedy."""
    reason = str(cause).strip().partition("\n")[0].rstrip(".") or type(cause).__name__
    error = UnloadableError(
        f"Cannot load the model {model!r}: {reason}. Set learner.model to the name of an encoder on the Hugging Face "
        "Hub (its first use needs the network), or to a folder with its config.json, weights and tokenizer files."
    )
    error.reason = reason
    return error


def locate(model: str) -> Path:
    """The folder that holds the model. The network is used only if neither the disk nor the cache has it.

    A name on the Hub may end in `@` and a branch, tag or commit.
    """
    folder = Path(model).expanduser()
    if not folder.is_dir():
        try:
            folder = _cached(model) or _download(model)
        except Exception as error:  # The Hub's client raises its own errors, its HTTP library's and the system's.
            raise unloadable(model, f"it is not a folder, and downloading it failed with: {error}") from error
    if lacking := _lacking(folder):
        raise unloadable(model, f"{folder} has no {lacking}")
    return folder


def pinned(model: str) -> str:
    """A name under which these very files are found later: a folder's whole path, or the name with its commit."""
    folder = locate(model)
    return str(folder.resolve()) if Path(model).expanduser().is_dir() else f"{_on_hub(model)[0]}@{folder.name}"


def extra_file(model: str, name: str) -> Path | None:
    """A further file of the model, at the same commit as its weights. None if the model has no such file."""
    folder = locate(model)
    if (folder / name).is_file():
        return folder / name
    repository = _on_hub(model)[0]
    if Path(model).expanduser().is_dir() or hub.try_to_load_from_cache(repository, name, revision=folder.name):
        return None  # The cache also remembers which files a model lacks.
    try:
        with hub.utils.disable_progress_bars():
            return Path(hub.hf_hub_download(repository, name, revision=folder.name, etag_timeout=_HUB_TIMEOUT_SECONDS))
    except hub.errors.RemoteEntryNotFoundError:
        return None
    except Exception as error:
        cause = error.__cause__
        if isinstance(cause, hub.errors.HfHubHTTPError) and cause.response.status_code == 404:
            # A mirror answers without the Hub's own error code, so the client has not noted the lack in its cache.
            with suppress(OSError), replacing(folder.parents[1] / ".no_exist" / folder.name / name) as note:
                note.touch()
            return None
        raise unloadable(model, f"downloading its {name} failed with: {error}") from error


def weight_files(folder: Path) -> list[Path]:
    """The files that transformers reads the weights from."""
    return _files(folder, _WEIGHTS[:1]) or _files(folder, _WEIGHTS[1:])


def tokenizer_fingerprint(model: str) -> str:
    """A hash of the files that decide how text is tokenised."""
    return digest({path.name: file_digest(path) for path in _files(locate(model), _VOCABULARY + _SETTINGS)})


def is_cased_unsaid(model: str) -> bool:
    """Whether `vocab.txt` has capitals and no other file says so. transformers would lower-case every text."""
    folder = locate(model)
    settings, vocabulary = folder / "tokenizer_config.json", folder / "vocab.txt"
    if not vocabulary.is_file() or (settings.is_file() and b'"do_lower_case"' in settings.read_bytes()):
        return False
    return bool(re.search(rb"^[A-Z][a-z]", vocabulary.read_bytes(), re.MULTILINE))


def fingerprint(model: str) -> str:
    """A hash of the model's files, wherever they lie."""
    return digest(tokenizer_fingerprint(model), [file_digest(path) for path in weight_files(locate(model))])


def _files(folder: Path, patterns: Iterable[str]) -> list[Path]:
    return sorted({path for pattern in patterns for path in folder.glob(pattern)})


def _lacking(folder: Path) -> str | None:
    needs = {"config.json": ["config.json"], "weights": _WEIGHTS, "tokenizer files": _VOCABULARY}
    return next((name for name, patterns in needs.items() if not _files(folder, patterns)), None)


def _on_hub(model: str) -> tuple[str, str | None]:
    repository, _, revision = model.partition("@")
    return repository, revision or None


def _cached(model: str) -> Path | None:
    repository, revision = _on_hub(model)
    config = hub.try_to_load_from_cache(repository, "config.json", revision=revision)
    return Path(config).parent if isinstance(config, str) and not _lacking(Path(config).parent) else None


def _download(model: str) -> Path:
    repository, revision = _on_hub(model)
    listed = hub.model_info(repository, revision=revision, timeout=_HUB_TIMEOUT_SECONDS).siblings or []
    names = [file.rfilename for file in listed]
    weights = next((pattern for pattern in _WEIGHTS if matching(names, pattern)), _WEIGHTS[0])
    # The weights come last, so that a download that was cut short is not taken for whole.
    patterns = *_SETTINGS, *_VOCABULARY, "*.index.json", weights
    with hub.utils.disable_progress_bars():
        # File by file, at the commit that the first one came from: a mirror may list a newer commit than it holds.
        folder = Path(hub.hf_hub_download(repository, "config.json", revision=revision)).parent
        for name in (name for pattern in patterns for name in matching(names, pattern) if "/" not in name):
            hub.hf_hub_download(repository, name, revision=folder.name)
    return folder
