"""Choosing where a launch's trials run: in the caller's process, or under Ray Tune."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, TextIO

from study.engine.agendas.base import Stage
from study.engine.listener import Listener
from study.engine.plan import Plan
from study.engine.runtime.checkpoints import CheckpointStore
from study.engine.runtime.cluster import connected, is_connected
from study.engine.runtime.forking import importing_for_fine_tunes
from study.engine.runtime.in_process import ProcessExecutor
from study.engine.runtime.log import launch_log
from study.engine.runtime.recorder import Recorder
from study.errors import InputError
from study.files import file_name
from study.learners.transformer import Transformer
from study.ledger.writer import Writer
from study.space.common import BaseSpace

if TYPE_CHECKING:
    from study.engine.runtime.tuning import RayExecutor

RAY_START_SECONDS = 20
"""About what it costs to start Ray and its workers."""
RAY_TRIAL_SECONDS = 0.2
"""About what Ray Tune adds to each trial."""


def starts_in_ray(space: BaseSpace, gpu_share: float, address: str | None) -> bool:
    """Say whether a launch uses Ray from its first trial. Fine-tunes and clusters do, unless `executor` forbids it."""
    if space.executor == "process" and (address or space.resources.ranks > 1):
        needing = "--address" if address else "resources.ranks"
        raise InputError(f"{needing} needs Ray, but executor is process. Leave one of them out.")
    if space.executor != "auto":
        return space.executor == "ray"
    return bool(address or is_connected() or gpu_share or space.resources.gpus or space.resources.ranks > 1)


def preparing_workers(space: BaseSpace, address: str | None) -> AbstractContextManager:
    """Start on the workers' imports now, if the launch in the block will fine-tune under a Ray of its own."""
    is_own_ray = space.executor != "process" and not address and not is_connected()
    is_fine_tune = type(getattr(space, "learner", None)) is Transformer
    return importing_for_fine_tunes() if is_own_ray and is_fine_tune else nullcontext()


def ray_is_sooner(seconds: Sequence[float], left: int, slots: int) -> bool:
    """Say whether Ray would finish the trials that are left sooner, given how long those so far took here.

    It is never so before they have taken as long as Ray's start, lest a few slow ones give a quick study away.
    """
    if sum(seconds) < RAY_START_SECONDS or not left:
        return False
    each = fmean(seconds[1:] or seconds)  # The first also pays for imports.
    return RAY_START_SECONDS + left * (each / min(slots, left) + RAY_TRIAL_SECONDS) < left * each


class Executor(ExitStack):
    """Runs a launch's stages. Nothing is started before a stage needs it, and leaving the block ends all.

    Args:
        space, plan, listener: Those of the launch.
        checkpoints: The folder or URI for checkpoints and kept models.
        logs: The folder for the log file.
        address: A Ray cluster to join.
        before_ray: Called once, before Ray is started or joined.
    """

    def __init__(
        self,
        space: BaseSpace,
        plan: Plan,
        listener: Listener,
        checkpoints: str,
        logs: Path,
        address: str | None,
        before_ray: Callable[[], None],
    ) -> None:
        super().__init__()
        self._space, self._plan, self._listener, self._address = space, plan, listener, address
        self._location, self._logs, self._before_ray = checkpoints, logs, before_ray
        self._starts_in_ray = self._in_ray = starts_in_ray(space, plan.gpu_share(), address)

    def slots(self) -> int:
        """Count the trials that fit at once. An adaptive study plans by this, so it does not depend on timings."""
        return self._ray.slots if self._starts_in_ray else self._process.slots

    def run(self, stage: Stage, writer: Writer) -> None:
        """Run every trial of a stage."""
        recorder = Recorder(stage, writer, self._checkpoints, self._listener)
        with writer.keeping_the_lock():
            if not self._in_ray:
                self._process.run(stage, recorder, until=lambda: self._should_move(recorder))
                if not stage.queue:
                    return
                self._listener.notice("These trials take long, so the rest will run side by side under Ray.")
                self._in_ray = True
            self._ray.run(stage, recorder)

    def _should_move(self, recorder: Recorder) -> bool:
        left = recorder.total - recorder.done
        return self._space.executor == "auto" and ray_is_sooner(self._process.seconds, left, self._process.slots)

    @cached_property
    def _checkpoints(self) -> CheckpointStore:
        return CheckpointStore(self._location, file_name(self._plan.name))

    @cached_property
    def _log(self) -> TextIO:
        return self.enter_context(launch_log(self._logs / f"{file_name(self._plan.name)}.log"))

    @cached_property
    def _process(self) -> ProcessExecutor:
        return ProcessExecutor(self._space, self._plan, self._checkpoints, self._listener, self._log)

    @cached_property
    def _ray(self) -> "RayExecutor":
        checkpoints = self._checkpoints
        self._before_ray()
        self._listener.step("Joining the cluster" if self._address else "Starting Ray")
        scratch, joined = self.enter_context(connected(self._address, self._log))
        from study.engine.runtime.tuning import RayExecutor

        return RayExecutor(self._space, self._plan, checkpoints, self._listener, scratch, joined=joined)
