"""A model's folder: the learner's own files, and `nearpair.json`, which says how to read them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from study.errors import InputError

MANIFEST = "nearpair.json"
FORMAT_VERSION = 1
TWO_CLASSES = ("negative", "positive")


@dataclass(frozen=True)
class Manifest:
    """The content of `nearpair.json`, beside its `format_version`."""

    learner: dict[str, Any]
    """Its settings, with `kind`."""
    classes: Sequence[str]
    text: Sequence[str] = ()
    """The training table's text columns, where they are known."""

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        content = json.dumps({"format_version": FORMAT_VERSION, **vars(self)}, indent=2, ensure_ascii=False)
        (folder / MANIFEST).write_text(content, encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        if not (folder / MANIFEST).is_file():
            raise InputError(f"{folder} holds no {MANIFEST}. Give a folder that `study train` or keep_models wrote.")
        try:
            content = json.loads((folder / MANIFEST).read_bytes())
            if (version := content.pop("format_version")) > FORMAT_VERSION:
                raise InputError(f"The model in {folder} is in format {version}, from a later Nearpair. Upgrade.")
            return cls(dict(content["learner"]), list(content["classes"]), list(content["text"]))
        except InputError:
            raise
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise InputError(f"{folder / MANIFEST} is damaged ({error}). Copy it again, or train again.") from error
