"""Running a stage's trials under Ray Tune, on a cluster that is already connected."""

import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from io import StringIO
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from ray import cloudpickle, tune
from ray.tune.schedulers import ASHAScheduler

from study import user_code
from study.engine.agendas.base import Stage
from study.engine.listener import Listener
from study.engine.plan import Plan, Workload
from study.engine.runtime.checkpoints import CheckpointStore
from study.engine.runtime.filling import fill
from study.engine.runtime.nodes import Inspector, living_nodes
from study.engine.runtime.placement import Request
from study.engine.runtime.recorder import Abort, Dispatcher, Recorder
from study.engine.runtime.trial import TrialSettings, run_trial
from study.errors import InputError
from study.ledger.writer import Writer
from study.space.common import BaseSpace

_RECOUNT_SECONDS = 5


class Runner:
    """The cluster, checked against what a study asks of it."""

    def __init__(
        self,
        space: BaseSpace,
        gpu_share: float,
        checkpoints: CheckpointStore,
        listener: Listener,
        scratch: Path,
        *,
        joined: bool,
    ) -> None:
        self._space, self._checkpoints, self._listener, self._scratch, self._joined = (
            space,
            checkpoints,
            listener,
            scratch,
            joined,
        )
        self._request = Request.of(space.resources, gpu_share, living_nodes())
        self.slots, self._counted = self._request.slots(living_nodes()), time.monotonic()
        if not self.slots and not joined:
            raise InputError(self._request.shortfall(living_nodes()))
        if not self.slots:
            listener.notice(f"{self._request.shortfall(living_nodes())} Until then, waiting for such a node to join.")
        self._inspector = Inspector(checkpoints, self._request, listener.notice)
        if faults := self._inspector.faults():
            raise InputError(faults[0])

    def run(self, stage: Stage, plan: Plan, writer: Writer) -> None:
        """Check the devices, compute what the stage's trials share, and run them."""
        modules = user_code.users_modules(getattr(stage.workload, "code", tuple)())
        with user_code.send_by_value(modules, cloudpickle):  # No worker need have the user's files.
            self._inspector.check_devices(stage.workload)
            progress = partial(self._listener.progress, "Running the frozen layers, texts")
            readers = {
                model: fill(cache, self._request, self._joined, progress)
                for model, cache in plan.frozen_caches(stage.workload).items()
            }
            self._listener.begin(stage.done, stage.total, self.slots)
            self._run(replace(stage, workload=plan.with_learners(stage.workload, readers)), writer)

    def _run(self, stage: Stage, writer: Writer) -> None:
        dispatcher = Dispatcher(stage.queue, self._room)
        recorder = Recorder(
            dispatcher.live, stage.queue, writer, self._checkpoints, self._listener, dispatcher.dropped, self._joined
        )
        tuner = tune.Tuner(
            self._trainable(stage.workload),
            tune_config=tune.TuneConfig(
                search_alg=dispatcher,
                scheduler=stage.halving and _asha(*stage.halving, stage.earlier),
                num_samples=-1,
                reuse_actors=True,
                trial_dirname_creator=lambda trial: trial.trial_id,
            ),
            run_config=tune.RunConfig(
                storage_path=str(self._scratch),
                callbacks=[recorder],
                failure_config=tune.FailureConfig(max_failures=self._space.retries),
                verbose=0,
                progress_reporter=tune.CLIReporter(),  # In a notebook Tune would open a display of its own.
            ),
        )
        try:
            with redirect_stdout(StringIO()), warnings.catch_warnings(action="ignore"):
                tuner.fit()
        except Abort as abort:
            assert abort.__cause__ is not None
            raise abort.__cause__ from abort.__cause__.__cause__

    def _trainable(self, workload: Workload) -> Callable:
        space, request = self._space, self._request
        settings = TrialSettings(self._checkpoints, request, space.checkpoint_seconds, space.keep_models)
        bundles = tune.PlacementGroupFactory(
            [{"CPU": request.cpus, "GPU": request.gpus}] * request.ranks, "STRICT_PACK"
        )
        return tune.with_resources(tune.with_parameters(run_trial, workload=workload, settings=settings), bundles)

    def _room(self) -> int:
        """On a cluster one more trial than fits is asked for, which is how an autoscaler learns to add a node."""
        if self._joined and time.monotonic() - self._counted > _RECOUNT_SECONDS:
            for fault in self._inspector.faults():  # No reason to give up the trials on the other nodes.
                self._listener.notice(f"Trials may fail on a node that has joined. {fault}")
            self.slots, self._counted = self._request.slots(living_nodes()), time.monotonic()
        return self.slots + self._joined


def _asha(grace_epochs: int, reduction_factor: int, earlier: Sequence[Mapping[int, float]]) -> ASHAScheduler:
    # A trial ends by its own patience or epochs; were ASHA to end it, its test sets would go unscored.
    scheduler: Any = ASHAScheduler("epoch", "best", "max", 10**6, grace_epochs, reduction_factor)
    for number, scores in enumerate(earlier):
        trial, best = SimpleNamespace(trial_id=f"earlier-{number}"), float("-inf")
        scheduler.on_trial_add(None, trial)
        for epoch, score in sorted(scores.items()):
            scheduler.on_trial_result(None, trial, {"epoch": epoch, "best": (best := max(best, score))})
    return scheduler
