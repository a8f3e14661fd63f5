"""One trial, as both executors run it."""

import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from study import user_code
from study.engine.agendas.base import Job
from study.engine.plan import Workload, device_of
from study.engine.runtime.checkpoints import CheckpointStore
from study.engine.runtime.placement import ResourceRequest
from study.errors import StudyError
from study.learners.base import OnEpoch
from study.learners.devices import is_spoiled
from study.metrics.stored import StoredPrediction


@dataclass(frozen=True)
class TrialSettings:
    """What is the same for every trial of a launch."""

    checkpoints: CheckpointStore
    request: ResourceRequest
    checkpoint_seconds: float
    keep_models: bool


@dataclass(frozen=True)
class Success:
    """The results of a trial that ran to its end."""

    score: float
    tests: Mapping[str, Mapping[str, float]]
    predictions: Mapping[str, StoredPrediction]
    facts: Mapping[str, Any]


@dataclass(frozen=True)
class Failure:
    """Why a trial failed."""

    error: str
    resumable: bool = False
    """Whether the machine was at fault, so that the same trial may succeed later."""
    traceback: str = ""
    line: tuple[str, int, str] | None = None
    """The place in the user's code, if it failed there."""


def run_trial(
    job: Job,
    workload: Workload,
    settings: TrialSettings,
    on_epoch: OnEpoch,
    *,
    other_ranks: Callable[[Path | None], AbstractContextManager] = nullcontext,
    passed_on: tuple[type[Exception], ...] = (),
) -> Success | Failure:
    """Train and score a cell. An error is returned, unless it leaves this process unfit for the next trial.

    Args:
        job, workload, settings: What to run.
        on_epoch: Hears each epoch's validation score.
        other_ranks: Takes the checkpoint to resume from, and keeps the trial's other processes running.
        passed_on: Errors that the executor answers itself.
    """
    start = time.monotonic()
    try:
        device = device_of(workload, bool(settings.request.gpus))
        with (
            settings.checkpoints.checkpointing(job.cell, settings.checkpoint_seconds) as checkpointing,
            other_ranks(checkpointing.resume_from),
        ):
            outcome = workload.run(job.cell, lambda epoch, score: on_epoch(int(epoch), float(score)), checkpointing)
        if settings.keep_models and outcome.save:
            settings.checkpoints.keep_model(job.number, outcome.save)
    except passed_on:
        raise
    except (StudyError, OSError) as error:
        return Failure(str(error), resumable=isinstance(error, OSError) or isinstance(error.__cause__, OSError))
    except Exception as error:
        if is_spoiled():
            raise
        return Failure(f"{type(error).__name__}: {error}", False, traceback.format_exc(), user_code.users_line(error))
    seconds = round(time.monotonic() - start, 3)
    facts = {"epochs": outcome.epochs, "best_epoch": outcome.best_epoch, "seconds": seconds, "device": device}
    return Success(outcome.validation_score, outcome.tests, outcome.predictions, facts)
