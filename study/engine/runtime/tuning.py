"""The executor that runs trials under Ray Tune, on a cluster that is already connected."""

import json
import time
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any

from ray import cloudpickle, tune
from ray.exceptions import RayError

from study import user_code
from study.engine.agendas.base import Job, Queue, Stage
from study.engine.listener import Listener
from study.engine.plan import Plan, Workload
from study.engine.runtime.checkpoints import CheckpointStore
from study.engine.runtime.filling import fill
from study.engine.runtime.nodes import NodeChecker, living_nodes
from study.engine.runtime.placement import ResourceRequest
from study.engine.runtime.ranks import spanning
from study.engine.runtime.recorder import Recorder, launch_errors
from study.engine.runtime.trial import TrialSettings, run_trial
from study.engine.runtime.tune_hooks import Dispatcher, EpochScheduler, TrialEvents
from study.engine.runtime.worker import limited_to, notices
from study.errors import InputError
from study.learners.devices import without_gpus
from study.space.cells import Cell
from study.space.common import BaseSpace

_RECOUNT_SECONDS = 5


class RayExecutor:
    """Runs trials side by side in warm workers. Making one checks the cluster against what the study asks of it."""

    def __init__(
        self,
        space: BaseSpace,
        plan: Plan,
        checkpoints: CheckpointStore,
        listener: Listener,
        scratch: Path,
        *,
        joined: bool,
    ) -> None:
        self._plan, self._listener, self._scratch, self._joined = plan, listener, scratch, joined
        self._retries = space.retries
        self._request = ResourceRequest.of(space.resources, plan.gpu_share(), living_nodes())
        self._settings = TrialSettings(checkpoints, self._request, space.checkpoint_seconds, space.keep_models)
        self.slots, self._counted = self._request.slots(living_nodes()), time.monotonic()
        if not self.slots and not joined:
            raise InputError(self._request.shortfall(living_nodes()))
        if not self.slots:
            listener.notice(f"{self._request.shortfall(living_nodes())} Until then, waiting for such a node to join.")
        self._checker = NodeChecker(checkpoints, self._request, listener.notice)
        if faults := self._checker.faults():
            raise InputError(faults[0])

    def run(self, stage: Stage, recorder: Recorder) -> None:
        """Check the devices, compute what the stage's trials share, and run all that are left in its queue."""
        modules = user_code.users_modules(getattr(stage.workload, "code", tuple)())
        with user_code.send_by_value(modules, cloudpickle):  # No worker need have the user's files.
            self._checker.check_devices(stage.workload)
            progress = partial(self._listener.progress, "Running texts through the frozen layers")
            readers = {
                model: fill(cache, self._request, self._joined, progress)
                for model, cache in self._plan.frozen_caches(stage.workload).items()
            }
            self._listener.begin(recorder.done, recorder.total, self.slots)
            self._tune(stage.queue, self._plan.with_learners(stage.workload, readers), recorder)

    def _tune(self, queue: Queue, workload: Workload, recorder: Recorder) -> None:
        dispatcher = Dispatcher(queue, self._room)
        tuner = tune.Tuner(
            self._trainable(workload),
            tune_config=tune.TuneConfig(
                search_alg=dispatcher,
                scheduler=EpochScheduler(dispatcher, recorder),
                num_samples=-1,
                reuse_actors=True,
                trial_dirname_creator=lambda trial: trial.trial_id,
            ),
            run_config=tune.RunConfig(
                storage_path=str(self._scratch),
                callbacks=[TrialEvents(dispatcher, recorder, self._listener, self._joined)],
                failure_config=tune.FailureConfig(max_failures=self._retries),
                verbose=0,
                progress_reporter=tune.CLIReporter(),  # In a notebook Tune would open a display of its own.
            ),
        )
        with launch_errors(), redirect_stdout(StringIO()), warnings.catch_warnings(action="ignore"):
            tuner.fit()

    def _trainable(self, workload: Workload) -> Callable:
        request = self._request
        bundles = tune.PlacementGroupFactory(
            [{"CPU": request.cpus, "GPU": request.gpus}] * request.ranks, "STRICT_PACK"
        )
        trainable = tune.with_parameters(_run_in_worker, workload=workload, settings=self._settings)
        return tune.with_resources(trainable, bundles)

    def _room(self) -> int:
        """Count the trials to ask for.

        On a cluster that is one more than fits, which makes an autoscaler add a node.
        """
        if self._joined and time.monotonic() - self._counted > _RECOUNT_SECONDS:
            for fault in self._checker.faults():  # No reason to give up the trials on the other nodes.
                self._listener.notice(f"Trials may fail on a node that has joined. {fault}")
            self.slots, self._counted = self._request.slots(living_nodes()), time.monotonic()
        return self.slots + self._joined


def _run_in_worker(config: dict[str, Any], workload: Workload, settings: TrialSettings) -> None:
    """Report each epoch, then the end. A failure is reported too, since raising would cost the warm worker.

    A lost process or node and a spoiled GPU do raise, and Tune starts the trial again in another worker.
    """
    job, request = Job(Cell(json.loads(config["cell"])), config["number"]), settings.request
    with notices() as heard, without_gpus(request.hides_gpus), limited_to(request.cpus):

        def on_epoch(epoch: int, score: float) -> None:
            tune.report({"epoch": epoch, "score": score, "notices": heard()})

        other_ranks = partial(spanning, request, workload, job.cell)
        end = run_trial(job, workload, settings, on_epoch, other_ranks=other_ranks, passed_on=(RayError,))
    tune.report({"end": [end], "notices": heard()})
