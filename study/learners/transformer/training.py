"""The training loop."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import torch
from scipy.special import expit, log_expit

from study.errors import TrainingError
from study.learners import metrics
from study.learners.base import Fitted, OnEpoch
from study.learners.transformer.batches import Batch
from study.learners.transformer.classifier import Classifier
from study.learners.transformer.stopping import Stopping

if TYPE_CHECKING:
    from study.learners.transformer import Transformer


@dataclass(frozen=True)
class FittedTransformer(Fitted):
    """A fine-tuned encoder at its best epoch."""

    save: Callable[[Path], None]
    """Writes a folder that `AutoModelForSequenceClassification` and `AutoTokenizer` load."""


def fit(
    settings: "Transformer", train: pa.Table, validation: pa.Table, objective: str, seed: int, on_epoch: OnEpoch
) -> FittedTransformer:
    """Fine-tune until patience or the epochs run out, and go back to the best epoch."""
    samples, truth = Batch.from_table(train), validation["label"].to_numpy()
    classifier = Classifier(settings, samples, seed)
    shuffler, stopping = np.random.default_rng(seed), Stopping(settings.patience)

    for epoch in range(1, settings.max_epochs + 1):
        order, losses = shuffler.permutation(len(samples)), []
        for start in range(0, len(samples), settings.batch_size):
            losses.append(classifier.accumulate(samples.take(order[start : start + settings.batch_size])))
            classifier.update()
        if not torch.stack(losses).isfinite().all():  # Waits for the device.
            raise TrainingError(f"The training loss is not finite in epoch {epoch}. Lower learner.learning_rate.")

        margins = classifier.margins(validation)
        probabilities, loss = expit(margins), -log_expit(np.where(truth, margins, -margins)).mean()
        score = metrics.score(truth, probabilities)[objective]
        if stopping.record(score, loss, metrics.collapsed(probabilities)):
            best = classifier.snapshot()
        on_epoch(epoch, score)
        if stopping.exhausted:
            break

    classifier.finish(best)
    return FittedTransformer(
        predict=lambda encoded: expit(classifier.margins(encoded)),
        validation_score=stopping.best_score,
        best_epoch=stopping.best_epoch,
        epochs=stopping.epochs,
        save=classifier.save,
    )
