"""A model's folder: the learner's own files, and `nearpair.json`, which lists them and says how to read them."""

import errno
import json
import math
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from study.errors import InputError
from study.files import check_writable, file_digest
from study.metrics.decision import DecisionRule
from study.replacement import replacing_together, write_errors

MANIFEST = "nearpair.json"
TRAINING_ROWS = "training-rows.npz"
FORMAT_VERSION = 3
"""A model is saved in the first format that holds it: 2 added the decision rule, and 3 several labels a row."""
_SCRATCH = ".nearpair-scratch-"
_CHECKPOINT_FILES = (
    *("config.json", "model*.safetensors", "model.safetensors.index.json", "tokenizer.json", "tokenizer_config.json"),
    *("special_tokens_map.json", "added_tokens.json", "vocab.txt", "vocab.json", "merges.txt", "bpe.codes"),
    *("spiece.model", "spm.model", "sentencepiece.bpe.model", "tokenizer.model", "chat_template.jinja"),
)


@dataclass(frozen=True)
class Manifest:
    """The content of `nearpair.json`, beside its `format_version`."""

    learner: dict[str, Any]
    """Its settings, with `kind`."""
    classes: Sequence[str]
    text: Sequence[str] = ()
    """The training table's text columns, where they are known."""
    files: Mapping[str, str] = field(default_factory=dict)
    """The SHA-256 of each of the model's files. The first models were saved without it."""
    offsets: Sequence[float] = ()
    """Those of its `DecisionRule`. Without them it predicts the class of the highest probability."""
    several: bool = False
    """Whether it gives a row several labels, or none."""

    @property
    def rule(self) -> DecisionRule:
        """How its probabilities become labels."""
        return DecisionRule(self.offsets, self.several)

    @contextmanager
    def saving(self, folder: Path) -> Iterator[Path]:
        """Yield an empty folder for the learner's files. If the block succeeds, they become the model in `folder`."""
        with scratch_folder(folder) as scratch, write_errors(folder):
            yield scratch
            files = {file.name: file_digest(file) for file in sorted(scratch.iterdir())}
            replace(self, files=files).install(scratch, folder)

    def install(self, source: Path, folder: Path) -> None:
        """Move the listed files from `source` into `folder`, in place of any model there. Other files stay."""
        earlier = model_files(folder)
        for path in (folder / name for name in self.files):
            if path.exists() and path not in earlier:
                raise InputError(f"The model would replace {path}, which is no model's file. Choose a new folder.")
        with replacing_together() as files:
            for name in self.files:
                with files.writing(folder / name) as scratch:
                    scratch.touch()
                    shutil.copymode(scratch, source / name)  # safetensors makes files that only their owner can read.
                    shutil.move(source / name, scratch)
            files.write_text(folder / MANIFEST, self.as_json())
            for path in earlier:
                files.remove(path)

    def as_json(self) -> str:
        """The text of `nearpair.json`."""
        version = 3 if self.several else 2 if self.offsets else 1
        fields = {name: value for name, value in vars(self).items() if name != "several" or value}
        return json.dumps({"format_version": version, **fields}, indent=2, ensure_ascii=False)

    def check_files(self, folder: Path) -> None:
        """Refuse weights that were not saved with this manifest, since they would give labels the wrong names."""
        for name, expected in self.files.items():
            if not (path := folder / name).is_file():
                raise InputError(f"{path} is missing from the model. Copy the whole folder again, or train again.")
            if file_digest(path) != expected:
                raise InputError(
                    f"{path} is damaged, or belongs to another model than {folder / MANIFEST}. Copy the whole folder "
                    "again, or train again."
                )

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        if not (folder / MANIFEST).is_file():
            raise InputError(f"{folder} holds no {MANIFEST}. Give a folder that `study train` or keep_models wrote.")
        try:
            content = json.loads((folder / MANIFEST).read_bytes())
            if (version := content.pop("format_version")) > FORMAT_VERSION:
                raise InputError(f"The model in {folder} is in format {version}, from a later Nearpair. Upgrade.")
            files = dict(content.get("files", {}))
            classes, offsets = list(content["classes"]), list(map(float, content.get("offsets", ())))
            if len(offsets) not in (0, len(classes)) or not all(map(math.isfinite, offsets)):
                raise ValueError("offsets should hold a number for each class")
            return cls(
                dict(content["learner"]), classes, list(content["text"]), files, offsets, bool(content.get("several"))
            )
        except InputError:
            raise
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise InputError(f"{folder / MANIFEST} is damaged ({error}). Copy it again, or train again.") from error


def save_with_rule(fitted: Any, rule: DecisionRule, folder: Path) -> None:
    """Save a fitted model into a scratch folder, so that it predicts by the rule. A user's own format has no rule."""
    if rule.offsets and getattr(fitted, "save_with_offsets", None):
        fitted.save_with_offsets(folder, rule.offsets)
        return
    fitted.save(folder)
    if (folder / MANIFEST).is_file():
        manifest = replace(Manifest.read(folder), offsets=list(rule.offsets))
        (folder / MANIFEST).write_text(manifest.as_json(), encoding="utf-8")


def model_files(folder: Path) -> list[Path]:
    """The files of the model in a folder, without any that a user keeps there."""
    if not (folder / MANIFEST).is_file():
        return []
    listed: Mapping[str, str] = {}
    with suppress(InputError):
        listed = Manifest.read(folder).files
    if listed:
        return [path for path in folder.iterdir() if path.name in {*listed, MANIFEST}]
    usual = [MANIFEST, TRAINING_ROWS, "maxent.npz"]
    usual += _CHECKPOINT_FILES if any(folder.glob("model*.safetensors")) else ()
    return [path for pattern in usual for path in folder.glob(pattern)]


def check_model_folder(folder: Path) -> None:
    """Refuse, before training, a folder that is not new, not empty and not an earlier model's."""
    has_files = any(not path.name.startswith(_SCRATCH) for path in folder.glob("*"))
    if folder.is_file() or (has_files and not (folder / MANIFEST).exists()):
        raise InputError(f"{folder} is a file, or holds other files than a model's. Choose a new folder.")
    check_writable(folder / MANIFEST)


@contextmanager
def scratch_folder(folder: Path) -> Iterator[Path]:
    """A temporary folder on the same disk as a model's, so that large files move into place at once."""
    nearest = next(each for each in (folder.resolve(), *folder.resolve().parents) if each.is_dir())
    with write_errors(folder):
        scratch = TemporaryDirectory(prefix=_SCRATCH, dir=nearest)
    try:
        with scratch:
            yield Path(scratch.name)
    except (OSError, InputError) as error:
        cause = error if isinstance(error, OSError) else error.__cause__
        if isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            with write_errors(folder):  # A full disk is reported under the user's folder, and not this one.
                raise cause from None
        raise
