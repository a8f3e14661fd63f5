"""A saved model's record of the rows that it was trained on. It holds a hash of each, and none of their text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np

from study.files import file_digest
from study.learners.saved import TRAINING_ROWS, Manifest

_PUNCTUATION = "".join(chr(point) for point in range(0x10000) if unicodedata.category(chr(point))[0] in "PZ")
_IGNORED = re.compile(rf"[\s\u200b\ufeff{re.escape(_PUNCTUATION)}]+")


def text_hashes(texts: Iterable[Sequence[str]]) -> np.ndarray:
    """Give each row a 64-bit number, which it shares with rows that differ only by case, spaces or punctuation.

    Saved models hold these numbers, so the way to compute them must never change.
    """
    keys = ("\n".join(map(_bare, row)) for row in texts)
    return np.frombuffer(b"".join(blake2b(key.encode(errors="replace"), digest_size=8).digest() for key in keys), "<u8")


def _bare(text: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKC", text).casefold())


@dataclass(frozen=True)
class KnownRows:
    """What a model remembers of its training table."""

    hashes: np.ndarray
    """Sorted, so that their order tells nothing of the table's."""
    label_columns: Sequence[str]
    command: Sequence[str] = ()
    """The arguments of `study train` but for --out, where that made the model. The files come first."""

    @classmethod
    def of(cls, texts: Iterable[Sequence[str]], label_columns: Sequence[str], command: Sequence[str]) -> "KnownRows":
        return cls(np.unique(text_hashes(texts)), list(map(str, label_columns)), command)

    def add_to(self, manifest: Manifest, folder: Path) -> Manifest:
        """Write the file beside a model's, and give the manifest that lists it too."""
        words: dict[str, Any] = {name: np.array(getattr(self, name), str) for name in ("label_columns", "command")}
        np.savez(folder / TRAINING_ROWS, hashes=self.hashes, **words)
        return replace(manifest, files={**manifest.files, TRAINING_ROWS: file_digest(folder / TRAINING_ROWS)})

    @classmethod
    def read(cls, manifest: Manifest, folder: Path) -> "KnownRows | None":
        """Read the file of a model whose files have been checked. Only `train` writes one."""
        if TRAINING_ROWS not in manifest.files:
            return None
        with np.load(folder / TRAINING_ROWS, allow_pickle=False) as file:
            return cls(file["hashes"], file["label_columns"].tolist(), file["command"].tolist())
