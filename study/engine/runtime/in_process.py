"""The executor that runs trials one after another in the caller's process. It never imports Ray."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any, TextIO

from study.engine.agendas.base import Job, Stage
from study.engine.listener import Listener
from study.engine.plan import Plan, Workload, device_of
from study.engine.runtime.checkpoints import CheckpointStore
from study.engine.runtime.placement import ResourceRequest, this_machine
from study.engine.runtime.recorder import Recorder, ending_the_launch, launch_errors
from study.engine.runtime.trial import Failure, Success, TrialSettings, run_trial
from study.engine.runtime.worker import limited_to, notices
from study.errors import InputError, TrainingError
from study.learners.devices import without_gpus
from study.space.common import BaseSpace


class _Pruned(BaseException):
    """Takes a trial that a search has stopped out of its learner's loop. It holds the last epoch."""


class ProcessExecutor:
    """Gives each trial the threads and the GPU that a Ray worker would have, so that it gives the same scores."""

    def __init__(
        self, space: BaseSpace, plan: Plan, checkpoints: CheckpointStore, listener: Listener, log: TextIO
    ) -> None:
        self._plan, self._listener, self._log = plan, listener, log
        nodes = [this_machine(with_gpus=bool(plan.gpu_share() or space.resources.gpus))]
        self._request = ResourceRequest.of(space.resources, plan.gpu_share(), nodes)
        self._settings = TrialSettings(checkpoints, self._request, space.checkpoint_seconds, space.keep_models)
        self.slots = self._request.slots(nodes)
        """How many trials Ray would run at once on this machine."""
        if not self.slots:
            raise InputError(self._request.shortfall(nodes))
        self.seconds: list[float] = []
        """How long each trial so far has taken."""

    def run(self, stage: Stage, recorder: Recorder, until: Callable[[], bool]) -> None:
        """Run the stage's trials until its queue is empty, or `until` says so between two of them."""
        request = self._request
        with without_gpus(request.hides_gpus), limited_to(request.cpus), _interruptions() as raise_if_interrupted:
            device_of(stage.workload, bool(request.gpus))
            workload = self._with_frozen_layers(stage.workload)
            self._listener.begin(recorder.done, recorder.total, 1)
            while stage.queue and not until() and (job := stage.queue.next()):
                self._listener.started(job.cell)
                start = time.monotonic()
                end = self._run_one(job, workload, recorder, raise_if_interrupted)
                self.seconds.append(time.monotonic() - start)
                raise_if_interrupted()
                if isinstance(end, int):
                    recorder.pruned(job, end)
                else:
                    recorder.ended(job, end)

    def _run_one(
        self, job: Job, workload: Workload, recorder: Recorder, raise_if_interrupted: Callable[[], None]
    ) -> Success | Failure | int:
        """Give the trial's end, or the epoch after which it was pruned."""

        def on_epoch(epoch: int, score: float) -> None:
            raise_if_interrupted()
            with ending_the_launch():
                recorder.pass_on(heard())
                if not recorder.epoch(job, epoch, score):
                    raise _Pruned(epoch)

        with launch_errors(), notices() as heard, redirect_stdout(self._log):
            try:
                end = run_trial(job, workload, self._settings, on_epoch)
            except _Pruned as pruned:
                return pruned.args[0]
            except SystemExit as error:
                end = Failure(f"the learner called sys.exit({error.code!r})")
            except Exception as error:
                raise TrainingError(
                    f"The GPU cannot be used again in this process: {error}. Launch again with executor=ray."
                ) from error
        recorder.pass_on(heard())
        return end

    def _with_frozen_layers(self, workload: Workload) -> Workload:
        """Compute what the caches of frozen layers lack, and give the workload whose learners read them."""
        caches = self._plan.frozen_caches(workload)
        for cache in caches.values():
            done = cache.texts - sum(map(len, cache.missing))
            for part in cache.learner.compute_frozen(cache.missing) if cache.missing else ():
                cache.keep(part)
                self._listener.progress(
                    "Running texts through the frozen layers", done := done + len(part), cache.texts
                )
        return self._plan.with_learners(workload, {model: cache.reader() for model, cache in caches.items()})


@contextmanager
def _interruptions() -> Iterator[Callable[[], None]]:
    """Answer SIGTERM as Ctrl-C, and yield a function that raises `KeyboardInterrupt` again if either has come.

    Some learners, such as scikit-learn's MLP, catch the interruption and return a half-trained model. Its scores must
    not be stored.
    """
    came = False

    def interrupt(*_: Any) -> None:
        nonlocal came
        came = True
        raise KeyboardInterrupt

    def raise_if_interrupted() -> None:
        if came:
            raise KeyboardInterrupt

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                    stack.callback(signal.signal, number, signal.signal(number, interrupt))
        yield raise_if_interrupted
