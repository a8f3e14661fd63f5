"""Where a fine-tune stands between two epochs, and the file from which it goes on."""

import io
import logging
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch

from study.learners.transformer.classifier import Classifier
from study.learners.transformer.stopping import Stopping

_log = logging.getLogger(__name__)


@dataclass
class TrainingState:
    """All that the next epoch depends on."""

    classifier: Classifier
    shuffler: np.random.Generator
    stopping: Stopping
    scores: list[float] = field(default_factory=list)
    best: list[torch.Tensor] = field(default_factory=list)

    def to_save(self) -> dict[str, Any]:
        """Tensors, which are not copied, and plain values. Every rank must call it."""
        return {
            "classifier": self.classifier.state(),
            "shuffler": self.shuffler.bit_generator.state,
            "stopping": vars(self.stopping),
            "scores": self.scores,
            "best": self.best,
        }

    def resume(self, path: Path) -> bool:
        """Take up a saved state. If it cannot be used a notice says so, and this object must be thrown away."""
        try:
            state = _read(path)
            self.classifier.restore(state["classifier"])
            self.shuffler.bit_generator.state = state["shuffler"]
            self.stopping, self.scores, self.best = Stopping(**state["stopping"]), state["scores"], state["best"]
        except Exception as error:  # Each kind of damage has an error of its own.
            reason = str(error).partition("\n")[0]
            _log.warning("A checkpoint cannot be used (%s), so its trial starts from the first epoch.", reason)
            return False
        return True


def write(state: dict[str, Any], path: Path) -> None:
    """Raises `OSError` on a full disk, where torch's own writer speaks of an unexpected position."""
    content = io.BytesIO()
    torch.save(state, content)
    path.write_bytes(content.getbuffer())


def _read(path: Path) -> dict[str, Any]:
    with zipfile.ZipFile(path) as archive:
        if archive.testzip():  # torch would load damaged weights as they are.
            raise ValueError("it is damaged")
    return torch.load(path, map_location="cpu", weights_only=True)
