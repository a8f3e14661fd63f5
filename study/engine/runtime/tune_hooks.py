"""Our side of Ray Tune: a searcher that hands out a queue's trials, and the hooks that hear how they go."""

import json
import time
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import Any

from ray import tune
from ray.tune.schedulers import FIFOScheduler
from ray.tune.search import Searcher

from study.engine.agendas.base import Job, Queue
from study.engine.listener import Listener
from study.engine.runtime.recorder import Recorder, ending_the_launch
from study.engine.runtime.trial import Failure, Success

IDLE_SECONDS = 30
_MOST_DROPS = 3

_DIED = "its worker died each time it was tried, which most often means that memory ran out"
_NODE = "waiting for the cluster to free or add a node that fits one"
_WORKER = "a worker is slow to start, most often because other programs keep this machine busy"


class _Unpickled:
    """Tune stores its searcher and hooks in a file. Ours hold the storage's password, and are never restored."""

    def __getstate__(self) -> dict[str, Any]:
        return {}


class Dispatcher(_Unpickled, Searcher):
    """Starts a trial whenever there is room, so that trials run in the queue's order."""

    def __init__(self, queue: Queue, room: Callable[[], int]) -> None:
        super().__init__()
        self._queue, self._room = queue, room
        self.live: dict[str, Job] = {}
        self.dropped: list[Job] = []
        """Jobs that Tune gave up before they ran, to be handed out again."""

    def suggest(self, trial_id: str) -> Any:
        with ending_the_launch():
            if self.dropped:
                job: Job | None = self.dropped.pop()
            else:
                job = self._queue.next() if self._queue and len(self.live) < self._room() else None
        if job is None:
            return None if self.live else Searcher.FINISHED
        self.live[trial_id] = job
        return {"cell": json.dumps(job.cell), "number": job.number}

    def on_trial_complete(self, trial_id: str, result: dict | None = None, error: bool = False) -> None:
        """`TrialEvents` deals with ends: an error's text reaches only callbacks, and only after this call."""


class EpochScheduler(_Unpickled, FIFOScheduler):
    """Gives each epoch to the recorder, and stops the trial if that says so."""

    def __init__(self, dispatcher: Dispatcher, recorder: Recorder) -> None:
        super().__init__()
        self._live, self._recorder = dispatcher.live, recorder

    def on_trial_result(self, tune_controller: Any, trial: Any, result: dict) -> str:
        job = self._live.get(trial.trial_id)
        with ending_the_launch():
            if job and "epoch" in result and not self._recorder.epoch(job, result["epoch"], result["score"]):
                return self.STOP
        return self.CONTINUE


class TrialEvents(_Unpickled, tune.Callback):
    """Gives the recorder each trial's end, and deals with lost workers."""

    def __init__(self, dispatcher: Dispatcher, recorder: Recorder, listener: Listener, joined: bool) -> None:
        self._live, self._dropped = dispatcher.live, dispatcher.dropped
        self._recorder, self._listener = recorder, listener
        self._waiting_for = _NODE if joined else _WORKER
        self._drops = Counter[int]()
        self._running: set[str] = set()
        self._last_busy = time.monotonic()

    def on_step_end(self, iteration: int, trials: list, **info: Any) -> None:
        with ending_the_launch():
            self._take_back_dropped(trials)
        if self._running:
            self._last_busy = time.monotonic()
        elif time.monotonic() - self._last_busy > IDLE_SECONDS:
            self._last_busy = time.monotonic()
            self._listener.notice(f"No trial is running: {self._waiting_for}.")

    def on_trial_start(self, iteration: int, trials: list, trial: Any, **info: Any) -> None:
        if job := self._live.get(trial.trial_id):
            self._running.add(trial.trial_id)
            self._listener.started(job.cell)

    def on_trial_recover(self, iteration: int, trials: list, trial: Any, **info: Any) -> None:
        if job := self._live.get(trial.trial_id):
            self._running.discard(trial.trial_id)
            self._listener.notice(f"Trial {job.number} lost its worker, and goes on from its last checkpoint, if any.")

    def on_trial_result(self, iteration: int, trials: list, trial: Any, result: dict, **info: Any) -> None:
        if trial.trial_id in self._live:
            with ending_the_launch():
                self._recorder.pass_on(result.get("notices", []))
                if result.get("end"):
                    # Taken out of its list, since Tune keeps every trial's last result in memory.
                    self._record_end(trial, result["end"].pop())

    def on_trial_complete(self, iteration: int, trials: list, trial: Any, **info: Any) -> None:
        if trial.trial_id in self._live:  # It never reported its end, so the scheduler has stopped it.
            with ending_the_launch():
                self._recorder.pruned(self._release(trial), trial.last_result.get("epoch"))

    def on_trial_error(self, iteration: int, trials: list, trial: Any, **info: Any) -> None:
        if trial.trial_id in self._running:
            with ending_the_launch():
                self._record_loss(trial)

    def _take_back_dropped(self, trials: list) -> None:
        """Tune ends a waiting trial, at times with no callback, if the warm worker meant for it is dead or late."""
        waiting = self._live.keys() - self._running
        for trial in islice((trial for trial in reversed(trials) if trial.trial_id in waiting), len(waiting)):
            if trial.status == "ERROR":
                number = self._live[trial.trial_id].number
                self._drops[number] += 1
                if self._drops[number] > _MOST_DROPS:
                    self._record_loss(trial)
                else:
                    self._dropped.append(self._live.pop(trial.trial_id))

    def _record_loss(self, trial: Any) -> None:
        error = trial.get_error()
        cause = getattr(error, "cause", None)
        reason = f"{type(cause).__name__}: {cause}" if isinstance(cause, Exception) else _DIED
        self._record_end(trial, Failure(reason, resumable=True, traceback=str(error)))

    def _record_end(self, trial: Any, end: Success | Failure) -> None:
        self._recorder.ended(self._release(trial), end)

    def _release(self, trial: Any) -> Job:
        self._running.discard(trial.trial_id)
        return self._live.pop(trial.trial_id)
