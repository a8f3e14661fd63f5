"""The files of a pretrained model: in a folder, in Hugging Face's cache, or downloaded into that cache once."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from fnmatch import filter as matching
from pathlib import Path

from study.console import err
from study.errors import InputError
from study.files import digest, file_digest
from study.learners.transformer.architecture import config_fault
from study.learners.transformer.hub import HubModel
from study.progress import Status, display

_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")  # In the order that transformers prefers them.
_VOCABULARY = ("tokenizer.json", "vocab.*", "*.model", "merges.txt", "bpe.codes")
_SETTINGS = ("config.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")
_FOR_CHAT = ("chat_template.jinja", "generation_config.json")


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
    """The folder that holds the model. The network is used only if neither the disk nor the cache has all of it.

    A name on the Hub may go on with `/` and a subfolder, and end in `@` and a branch, tag or commit.
    """
    folder = config_folder(model)
    if _lacking(folder) and not _is_folder(model):
        with _on_hub(model) as remote:
            folder = _download(remote)
    if lacking := _lacking(folder):
        raise unloadable(model, f"{folder} has no {lacking}")
    return folder


def config_folder(model: str) -> Path:
    """The folder with the model's config.json. Its weights are not downloaded, since the model may yet be refused."""
    if not _is_folder(model):
        with _on_hub(model) as remote:
            if cached := remote.cached_folder():
                return cached
            if "config.json" not in remote.listed():  # With no network this fails at once, where a download retries.
                raise unloadable(model, f"it has no config.json. Name any subfolder as {remote.repository}/SUBFOLDER")
            return remote.download("config.json").parent
    if not ((folder := Path(model).expanduser()) / "config.json").is_file():
        raise unloadable(model, f"{folder} has no config.json")
    return folder


def download_bytes(model: str) -> int:
    """The size of the weights that `locate` would download."""
    if _is_folder(model) or not _lacking(folder := config_folder(model)):
        return 0
    with _on_hub(model) as remote:
        return remote.at_commit_of(folder).missing_bytes(_weights_among(remote.listed()))


def pinned(model: str) -> str:
    """A name under which these very files are found later: a folder's whole path, or the name with its commit."""
    folder = locate(model)
    return str(folder.resolve() if _is_folder(model) else HubModel.named(model).at_commit_of(folder))


def extra_file(model: str, name: str) -> Path | None:
    """A further file of the model, at the same commit as its config.json. None if the model has no such file."""
    folder = config_folder(model)
    if (folder / name).is_file():
        return folder / name
    if _is_folder(model):
        return None
    with _on_hub(model) as remote:
        return remote.at_commit_of(folder).download_if_there(name, folder)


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
    """Name what transformers would miss there. One shard is not the whole."""
    if not (weights := weight_files(folder)):
        return "weights"
    whole = folder / ("model.safetensors" if weights[0].suffix == ".safetensors" else "pytorch_model.bin")
    shards = [whole.name]
    with suppress(OSError, ValueError, KeyError):
        if not whole.is_file():
            shards = json.loads(Path(f"{whole}.index.json").read_bytes())["weight_map"].values()
    if missing := sorted(name for name in set(shards) if not (folder / name).is_file()):
        return missing[0]
    return None if _files(folder, _VOCABULARY) else "tokenizer files"


def _is_folder(model: str) -> bool:
    return Path(model).expanduser().is_dir()


@contextmanager
def _on_hub(model: str) -> Iterator[HubModel]:
    try:
        remote = HubModel.named(model)
    except ValueError as error:
        raise unloadable(model, f"it is not a folder, and {error}") from None
    try:
        yield remote
    except UnloadableError:
        raise
    except Exception as error:  # The Hub's client raises its own errors, its HTTP library's and the system's.
        raise unloadable(model, remote.explain(error)) from error


def _weights_among(names: list[str]) -> list[str]:
    """A file that holds all the weights comes last, so that a download that was cut short is not taken for whole."""
    weights = matching(names, _WEIGHTS[0]) or matching(names, _WEIGHTS[1])
    return sorted(weights, key=lambda name: name in ("model.safetensors", "pytorch_model.bin"))


def _download(remote: HubModel) -> Path:
    """Go file by file, at the commit that config.json came from. A mirror may list a newer commit than it holds."""
    names, folder = remote.listed(), remote.download("config.json").parent
    weights = _weights_among(names)
    if fault := config_fault(folder):
        raise unloadable(str(remote), fault)
    if not weights:
        raise unloadable(str(remote), "it has no weights in safetensors or PyTorch files")
    if not any(matching(names, pattern) for pattern in _VOCABULARY):
        raise unloadable(str(remote), "it has no tokenizer files")
    small = [name for kind in (*_SETTINGS, *_FOR_CHAT, *_VOCABULARY, "*.index.json") for name in matching(names, kind)]
    commit = remote.at_commit_of(folder)
    if size := commit.missing_bytes(weights):
        in_words = f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{max(1, round(size / 1e6))} MB"
        err.print(f"Downloading {remote} ({in_words}) into Hugging Face's cache. This is needed only once.")
    with display() as shown:
        for number, name in enumerate(files := [*small, *weights], 1):
            shown.status = Status(f"Downloading {name}, file {number} of {len(files)}")
            commit.download(name)
    return folder
