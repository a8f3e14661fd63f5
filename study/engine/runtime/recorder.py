"""Writing what a stage's trials do into the ledger, whichever executor runs them."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from study import user_code
from study.engine.agendas.base import Job, Stage
from study.engine.listener import Listener
from study.engine.runtime.checkpoints import CheckpointStore
from study.engine.runtime.halving import Halving
from study.engine.runtime.log import TRIALS
from study.engine.runtime.trial import Failure, Success
from study.errors import INTERRUPTED, TrainingError
from study.ledger.writer import Writer

SAME_FAILURES = 4
"""A launch whose first trials all fail in one way, this many of them, is stopped."""


class _Abort(BaseException):
    """Carries an error past code that would take an ordinary exception for the failure of one trial."""


@contextmanager
def ending_the_launch() -> Iterator[None]:
    """Send any error of this block straight to the enclosing `launch_errors`."""
    try:
        yield
    except Exception as error:
        raise _Abort from error


@contextmanager
def launch_errors() -> Iterator[None]:
    """Raise what an `ending_the_launch` inside this block has caught."""
    try:
        yield
    except _Abort as abort:
        assert abort.__cause__ is not None
        raise abort.__cause__ from abort.__cause__.__cause__


class Recorder:
    """Tells the ledger, the listener and the queue of each trial. It lives in the driver, which alone may write."""

    def __init__(self, stage: Stage, writer: Writer, checkpoints: CheckpointStore, listener: Listener) -> None:
        self.writer, self.done, self.total = writer, stage.done, stage.total
        self._queue, self._checkpoints, self._listener = stage.queue, checkpoints, listener
        lower_is_better = writer.retrying(lambda: writer.ledger.study.direction.name == "MINIMIZE")
        self._halving = Halving(*stage.halving, stage.earlier, lower_is_better) if stage.halving else None
        failures = (pair for pair in writer.retrying(writer.ledger.trials) if pair[1].state.name == "FAIL")
        self._failed_before = {cell for cell, trial in failures if trial.user_attrs.get("error") != INTERRUPTED}
        self._first_errors: list[str | None] = []
        self._notices: set[str] = set()

    def pass_on(self, notices: Iterable[str]) -> None:
        """Show a trial's warnings, each once."""
        for notice in notices:
            if notice not in self._notices:
                self._notices.add(notice)
                self._listener.notice(notice)

    def epoch(self, job: Job, epoch: int, score: float) -> bool:
        """Record an epoch, and say whether the trial should go on."""
        self.writer.record_epoch(job.number, epoch, score)
        self._listener.epoch(job.cell, epoch, score)
        return self._halving is None or self._halving.goes_on(job.number, epoch, score)

    def pruned(self, job: Job, epoch: int) -> None:
        """Record that a trial was stopped after this epoch."""
        reason = f"stopped after epoch {epoch}, behind other trials"
        self.writer.prune(job.number, reason)
        self._close(job, "PRUNED", reason)

    def ended(self, job: Job, end: Success | Failure) -> None:
        """Record a trial's results or its failure. Raises `TrainingError` if the first trials have failed alike."""
        error = None
        if isinstance(end, Failure):
            error = user_code.described(end.error, end.line)
            logging.getLogger(TRIALS).error("Trial %s: %s", job.number, end.traceback or error)
            self.writer.fail(job.number, error, end.resumable)
            self._close(job, "FAIL", error, keep_checkpoint=end.resumable)
        else:
            self.writer.complete(job.number, end.score, end.tests, end.predictions, **end.facts)
            spent = "{seconds:.1f} s on {device}".format(**end.facts)
            self._close(job, "COMPLETE", f"validation {end.score:.3f}, {spent}")
        if job.cell not in self._failed_before:  # Those are expected to fail again, and a sound one may be behind them.
            self._stop_if_hopeless(error)

    def _close(self, job: Job, state: str, detail: str, keep_checkpoint: bool = False) -> None:
        if not keep_checkpoint:
            self._checkpoints.discard_checkpoint(job.cell)
        self.done += 1
        self._listener.finished(job.cell, state, detail)
        self._queue.ended(job.cell)

    def _stop_if_hopeless(self, error: str | None) -> None:
        if len(self._first_errors) < SAME_FAILURES:
            self._first_errors.append(error)
            if error and self._first_errors == [error] * SAME_FAILURES and self._queue:
                raise TrainingError(f"The first {SAME_FAILURES} trials failed alike, so the rest were not run: {error}")
