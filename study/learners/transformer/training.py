"""The training loop."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import torch
from scipy.special import log_softmax

from study.errors import TrainingError
from study.learners.base import Checkpointing, OnEpoch, Saveable, to_probabilities
from study.learners.transformer.batches import Batch
from study.learners.transformer.classifier import Classifier
from study.learners.transformer.order import epoch_order
from study.learners.transformer.schedule import Schedule
from study.learners.transformer.state import TrainingState, write
from study.learners.transformer.stopping import Stopping
from study.metrics.decision import DecisionRule
from study.metrics.scoring import collapsed, metric_named, objective_score
from study.samples import Labels, classes_of

if TYPE_CHECKING:
    from study.learners.transformer import Transformer


@dataclass(frozen=True)
class FittedTransformer(Saveable):
    """A fine-tuned encoder, with its averaged weights or else its best epoch's. transformers loads what it saves."""

    save_with_offsets: Callable[[Path, Sequence[float]], None] | None = None
    """Saves it with a decision rule in its head's biases, so that transformers follows the rule too."""


def fit(
    settings: "Transformer",
    train: pa.Table,
    validation: pa.Table,
    objective: str,
    seed: int,
    on_epoch: OnEpoch,
    checkpointing: Checkpointing | None = None,
) -> FittedTransformer:
    """Fine-tune until patience or the epochs run out, and keep the averaged weights or else the best epoch's."""
    samples, schedule = Batch.from_table(train), Schedule(settings, len(train))
    labels = Labels.of(validation["label"], classes := classes_of(train, validation))
    state = _begin(settings, samples, classes, seed, checkpointing.resume_from if checkpointing else None)
    classifier, stopping = state.classifier, state.stopping
    for epoch, score in enumerate(state.scores, 1):  # Whoever listens now may not have heard them.
        on_epoch(epoch, score)

    while stopping.epochs < settings.max_epochs and not stopping.exhausted:
        _train_epoch(state, samples, schedule)
        with classifier.average.in_place():
            _validate(state, validation, objective, settings)
        if checkpointing:
            checkpointing.offer(partial(write, state.to_save()))
        on_epoch(stopping.epochs, state.scores[-1])

    kept_epoch = stopping.epochs if settings.average_share else stopping.best_epoch
    classifier.finish(classifier.average.means[:] or state.best)
    return FittedTransformer(
        predict=lambda encoded: labels.as_given(to_probabilities(classifier.margins(encoded), labels.several)),
        validation_score=state.scores[kept_epoch - 1],
        best_epoch=kept_epoch,
        epochs=stopping.epochs,
        save=classifier.save,
        save_with_offsets=None if classifier.biases is None else classifier.save_with_offsets,
    )


def _begin(
    settings: "Transformer", samples: Batch, classes: list[str], seed: int, resume_from: Path | None
) -> TrainingState:
    state = TrainingState(
        Classifier(settings, samples, seed, classes), np.random.default_rng(seed), Stopping(settings.patience)
    )
    if resume_from is None or state.resume(resume_from):
        return state
    del state  # The device need not have room for two.
    return _begin(settings, samples, classes, seed, None)


def _train_epoch(state: TrainingState, samples: Batch, schedule: Schedule) -> None:
    classifier, batch_size = state.classifier, schedule.settings.batch_size
    order, losses = epoch_order(samples, state.shuffler, schedule.settings.shuffle_by), []
    first_step = state.stopping.epochs * schedule.steps_an_epoch
    for step, start in enumerate(range(0, len(samples), batch_size), first_step):
        losses.append(classifier.accumulate(samples.take(order[start : start + batch_size])))
        classifier.update(schedule.learning_rate(step))
        if count := schedule.averaged(step):
            classifier.average.add(count)
    if not torch.stack(losses).isfinite().all():  # Waits for the device.
        epoch = state.stopping.epochs + 1
        raise TrainingError(f"The training loss is not finite in epoch {epoch}. Lower learner.learning_rate.")


def _validate(state: TrainingState, validation: pa.Table, objective: str, settings: "Transformer") -> None:
    labels, logits = Labels.of(validation["label"]), state.classifier.margins(validation)
    probabilities = to_probabilities(logits, labels.several)
    state.scores.append(objective_score(validation["label"], labels.as_given(probabilities), objective))
    if settings.average_share and not state.classifier.average.means:
        state.stopping.pass_over()
        return
    is_collapsed = collapsed(probabilities, DecisionRule.plain(labels))
    best = state.stopping.record(metric_named(objective).sign * state.scores[-1], _loss(logits, labels), is_collapsed)
    if best and not settings.average_share:
        state.best = state.classifier.snapshot()


def _loss(logits: np.ndarray, labels: Labels) -> float:
    if labels.several:
        return float(np.logaddexp(0, np.where(labels.numbers, -logits, logits)).sum(axis=1).mean())
    return float(-log_softmax(logits, axis=1)[np.arange(len(logits)), labels.numbers].mean())
