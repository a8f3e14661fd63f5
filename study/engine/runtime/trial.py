"""One trial, in a worker that Ray Tune keeps warm for the next."""

import json
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ray import tune
from ray.exceptions import RayError

from study import user_code
from study.engine.plan import Workload, device_of
from study.engine.runtime.checkpoints import CheckpointStore
from study.engine.runtime.placement import Request
from study.engine.runtime.ranks import spanning
from study.engine.runtime.worker import limited_to, notices
from study.errors import StudyError
from study.learners.devices import is_spoiled, without_gpus
from study.space.cells import Cell


@dataclass(frozen=True)
class TrialSettings:
    """What is the same for every trial of a launch."""

    checkpoints: CheckpointStore
    request: Request
    checkpoint_seconds: float
    keep_models: bool


def run_trial(config: dict[str, Any], workload: Workload, settings: TrialSettings) -> None:
    """Report each epoch, then the end as JSON. A failure is reported too: raising would cost the warm worker."""
    predictions = []
    with notices() as heard:
        try:
            end = _train(Cell(json.loads(config["cell"])), config["number"], workload, settings, heard)
            predictions.append(end.pop("log_odds"))
        except RayError:
            raise  # A lost process or node, which Tune answers by starting the trial again.
        except (StudyError, OSError) as error:
            end = {"error": str(error), "resumable": isinstance(error, OSError)}
        except Exception as error:
            if is_spoiled():
                raise  # Tune then gives up this worker, and starts the trial again in another.
            end = {"error": f"{type(error).__name__}: {error}", "traceback": traceback.format_exc()}
            end["line"] = user_code.users_line(error)
    tune.report({"end": json.dumps(end), "predictions": predictions, "notices": heard()})


def _train(
    cell: Cell, number: int, workload: Workload, settings: TrialSettings, heard: Callable[[], list[str]]
) -> dict[str, Any]:
    start, best, request = time.monotonic(), float("-inf"), settings.request

    def on_epoch(epoch: int, score: float) -> None:
        nonlocal best
        best = max(best, float(score))
        tune.report({"epoch": int(epoch), "score": float(score), "best": best, "notices": heard()})

    with without_gpus(request.hides_gpus), limited_to(request.cpus):
        device = device_of(workload, bool(request.gpus))
        with (
            settings.checkpoints.checkpointing(cell, settings.checkpoint_seconds) as checkpointing,
            spanning(request, workload, cell, checkpointing.resume_from),
        ):
            outcome = workload.run(cell, on_epoch, checkpointing)
    if settings.keep_models and outcome.save:
        settings.checkpoints.keep_model(number, outcome.save)
    facts: dict[str, Any] = {
        "epochs": outcome.epochs,
        "best_epoch": outcome.best_epoch,
        "seconds": round(time.monotonic() - start, 3),
    }
    facts |= {"device": device}
    return {"score": outcome.validation_score, "tests": outcome.tests, "facts": facts, "log_odds": outcome.log_odds}
