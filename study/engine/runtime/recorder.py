"""Ray Tune's side of the ledger: a searcher that hands out a queue's trials, and a callback that records them."""

import json
import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from ray import tune
from ray.tune.search import Searcher

from study import user_code
from study.engine.agendas.base import Job, Queue
from study.engine.listener import Listener
from study.engine.runtime.checkpoints import CheckpointStore
from study.errors import INTERRUPTED, TrainingError
from study.ledger.writer import Writer

SAME_FAILURES = 4
"""A launch whose first trials all fail in one way, this many of them, is stopped."""
IDLE_SECONDS = 30
_MOST_DROPS = 3
_LOCK_SECONDS = 2


class Abort(BaseException):
    """Carries an error out of Tune's loop, which would take an ordinary exception for the failure of one trial."""


@contextmanager
def _fatal() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise Abort from error


class _Unpickled:
    """Tune stores its searcher and callbacks in a file. Ours hold the storage's password, and are never restored."""

    def __getstate__(self) -> dict[str, Any]:
        return {}


class Dispatcher(_Unpickled, Searcher):
    """Starts a trial whenever there is room, so that trials run in the queue's order."""

    def __init__(self, queue: Queue, room: Callable[[], int]) -> None:
        super().__init__(metric="best", mode="max")
        self._queue, self._room = queue, room
        self.live: dict[str, Job] = {}
        self.dropped: list[Job] = []
        """Jobs that Tune gave up before they ran, to be handed out again."""

    def suggest(self, trial_id: str) -> Any:
        with _fatal():
            if self.dropped:
                job: Job | None = self.dropped.pop()
            else:
                job = self._queue.next() if self._queue and len(self.live) < self._room() else None
        if job is None:
            return None if self.live else Searcher.FINISHED
        self.live[trial_id] = job
        return {"cell": json.dumps(job.cell), "number": job.number}

    def on_trial_complete(self, trial_id: str, result: dict | None = None, error: bool = False) -> None:
        """The recorder deals with ends: an error's text reaches only callbacks, and only after this call."""


class Recorder(_Unpickled, tune.Callback):
    """Writes what trials report into the ledger, as the driver alone may."""

    def __init__(
        self,
        live: dict[str, Job],
        queue: Queue,
        writer: Writer,
        checkpoints: CheckpointStore,
        listener: Listener,
        dropped: list[Job],
        joined: bool,
    ) -> None:
        self._waiting_for = _NODE if joined else _WORKER
        self._live, self._queue, self._writer, self._checkpoints, self._listener = (
            live,
            queue,
            writer,
            checkpoints,
            listener,
        )
        self._dropped, self._drops = dropped, Counter[int]()
        failures = (pair for pair in writer.retrying(writer.ledger.trials) if pair[1].state.name == "FAIL")
        self._failed_before = {cell for cell, trial in failures if trial.user_attrs.get("error") != INTERRUPTED}
        self._first_ends: list[str | None] = []
        self._running: set[str] = set()
        self._notices: set[str] = set()
        self._last_busy = self._last_locked = time.monotonic()

    def on_step_end(self, iteration: int, trials: list, **info: Any) -> None:
        with _fatal():
            self._take_back_dropped(trials)
            if time.monotonic() - self._last_locked > _LOCK_SECONDS:
                self._writer.keep_lock()
                self._last_locked = time.monotonic()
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
        if not (job := self._live.get(trial.trial_id)):
            return
        with _fatal():
            self._pass_on(result.get("notices", []))
            if "end" in result:
                # Taken out of their list, since Tune keeps every trial's last result in memory.
                log_odds = result["predictions"].pop() if result.get("predictions") else {}
                self._record_end(trial, job, json.loads(result["end"]) | {"log_odds": log_odds})
            elif "epoch" in result:
                self._writer.record_epoch(job.number, result["epoch"], result["score"])
                self._listener.epoch(job.cell, result["epoch"], result["score"])

    def on_trial_complete(self, iteration: int, trials: list, trial: Any, **info: Any) -> None:
        if job := self._live.get(trial.trial_id):  # It never reported its end, so the scheduler has stopped it.
            with _fatal():
                reason = f"stopped after epoch {trial.last_result.get('epoch')}, behind other trials"
                self._writer.prune(job.number, reason)
                self._close(trial, "PRUNED", reason)

    def on_trial_error(self, iteration: int, trials: list, trial: Any, **info: Any) -> None:
        if trial.trial_id in self._running:
            with _fatal():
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
        self._record_end(
            trial, self._live[trial.trial_id], {"error": reason, "traceback": str(error), "resumable": True}
        )

    def _pass_on(self, notices: list[str]) -> None:
        for notice in notices:
            if notice not in self._notices:
                self._notices.add(notice)
                self._listener.notice(notice)

    def _record_end(self, trial: Any, job: Job, end: dict[str, Any]) -> None:
        if "error" in end:
            end["error"] = user_code.described(end["error"], end.get("line"))
            logging.getLogger("ray.tune").error("Trial %s: %s", job.number, end.get("traceback", end["error"]))
            resumable = end.get("resumable", False)
            self._writer.fail(job.number, end["error"], resumable)
            self._close(trial, "FAIL", end["error"], resumable)
        else:
            self._writer.complete(job.number, end["score"], end["tests"], end["log_odds"], **end["facts"])
            spent = "{seconds:.1f} s on {device}".format(**end["facts"])
            self._close(trial, "COMPLETE", f"validation {end['score']:.3f}, {spent}")
        if job.cell not in self._failed_before:  # Those are expected to fail again, and a sound one may be behind them.
            self._stop_if_hopeless(end.get("error"))

    def _close(self, trial: Any, state: str, detail: str, resumable: bool = False) -> None:
        """A trial that failed through its machine, not through itself, keeps its checkpoint for the next launch."""
        job = self._live.pop(trial.trial_id)
        self._running.discard(trial.trial_id)
        if not resumable:
            self._checkpoints.discard_checkpoint(job.cell)
        self._listener.finished(job.cell, state, detail)
        self._queue.ended(job.cell)

    def _stop_if_hopeless(self, error: str | None) -> None:
        if len(self._first_ends) < SAME_FAILURES:
            self._first_ends.append(error)
            if error and self._first_ends == [error] * SAME_FAILURES and self._queue:
                raise TrainingError(f"The first {SAME_FAILURES} trials failed alike, so the rest were not run: {error}")


_DIED = "its worker died each time it was tried, which most often means that memory ran out"
_NODE = "waiting for the cluster to free or add a node that fits one"
_WORKER = "a worker is slow to start, most often because other programs keep this machine busy"
