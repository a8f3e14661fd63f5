"""Predicting with a saved transformer."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from study.learners.base import to_probabilities
from study.learners.devices import fitting_in_memory
from study.learners.transformer import pretrained
from study.learners.transformer.batches import Batch
from study.learners.transformer.classifier import SEVERAL_LABELS, Classifier

if TYPE_CHECKING:
    from study.learners.transformer import Transformer


def predictor(learner: "Transformer", folder: Path, classes: Sequence[str]) -> Callable[[pa.Table], np.ndarray]:
    """Gives each sample's probability of each class, on this machine's device."""
    settings = learner.model_copy(update={"model": str(folder.resolve()), "frozen_layers": None, "precision": "auto"})
    several = pretrained.load_config(settings.model).problem_type == SEVERAL_LABELS
    loaded: list[Classifier] = []

    def predict(samples: pa.Table) -> np.ndarray:
        with TemporaryDirectory() as scratch, fitting_in_memory(f"the model in {folder}"):
            encoded = settings.encode(samples, Path(scratch))
            if not loaded:  # On a GPU it checks its tuned pass on the first samples.
                loaded.append(Classifier(settings, Batch.from_table(encoded.slice(0, 4)), 0, classes, trained=True))
            return to_probabilities(loaded[0].margins(encoded), several)

    return predict
