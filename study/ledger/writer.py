"""Writing one study, as its only driver, through spells in which the database is locked or away."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import optuna
import pyarrow as pa
from optuna.distributions import BaseDistribution, FloatDistribution, IntDistribution
from optuna.exceptions import StorageInternalError, UpdateFinishedTrialError
from optuna.storages import RDBStorage
from optuna.study import StudyDirection
from optuna.trial import TrialState
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from study.axes.kinds import vocabulary_of, with_earlier_axes
from study.axes.words import Vocabulary
from study.errors import INTERRUPTED, StudyError
from study.files import digest
from study.ledger import trial_rows
from study.ledger.ledger import FORMAT_VERSION, Ledger
from study.ledger.locks import study_lock
from study.ledger.predictions import Artifacts
from study.ledger.storage import DAMAGE_REMEDY, is_damage, open_storage
from study.metrics.stored import StoredPrediction
from study.space.cells import Cell, Point

OUTAGE_SECONDS = 300
"""How long the database may be locked or away before the launch gives up."""

_CLOSING_SECONDS = 10
"""The same for a launch that is ending. An open dashboard locks SQLite for moments at a time."""

_LOCK_SECONDS = 2

T = TypeVar("T")


class DeletedError(StudyError):
    """The study is gone from the storage."""


class Writer:
    """Writes a study's design and trials. Trials go by their Optuna numbers, and any write can be repeated."""

    def __init__(
        self,
        storage: RDBStorage,
        name: str,
        confirm_lock: Callable[[], None],
        artifacts: Artifacts | None,
        direction: StudyDirection,
    ) -> None:
        self.artifacts = artifacts
        self._storage, self._confirm_lock, self._wait_seconds = storage, confirm_lock, float(OUTAGE_SECONDS)
        self._ranges: dict[str, BaseDistribution] = {}
        self.on_wait: Callable[[str], None] = lambda reason: None
        """Hears why a write has begun to wait."""
        self.on_close: Callable[[], None] = lambda: None
        """The last chance to write, however the launch ends. No trial is running by then."""
        self._study, self._name = -1, name
        self.retrying(lambda: _create(storage, name, direction))
        self.ledger = self.retrying(lambda: Ledger(storage, name))
        self._study = self.retrying(lambda: storage.get_study_id_from_name(name))

    @classmethod
    @contextmanager
    def open(
        cls, url: str, name: str, artifacts: Artifacts | None = None, lower_is_better: bool = False
    ) -> "Iterator[Writer]":
        """Create or open a study. Trials left running, by an earlier launch or by this one, are marked interrupted."""
        storage = open_storage(url, create=True)
        with study_lock(url, name) as confirm_lock:
            direction = StudyDirection.MINIMIZE if lower_is_better else StudyDirection.MAXIMIZE
            writer = cls(storage, name, confirm_lock, artifacts, direction)
            writer._fail_running()
            try:
                yield writer
            finally:
                storage.remove_session()  # Ctrl-C can land inside a transaction.
                writer._wait_seconds = _CLOSING_SECONDS
                try:
                    writer._fail_running()
                except DeletedError:
                    pass
                except StudyError as error:
                    writer.on_wait(f"Stopped trials may show as running until the next launch. {error}")
                else:
                    with suppress(StudyError):  # It must not take the place of the error that ended the launch.
                        writer.on_close()

    def retrying(self, work: Callable[[], T]) -> T:
        """Do something with the database, trying again while it is locked or away."""
        deadline, told = time.monotonic() + self._wait_seconds, False
        while True:
            try:
                self._confirm_lock()
                self._confirm_study()
                return work()
            except (KeyError, IntegrityError):
                self._storage.remove_session()
                self._confirm_study()
                raise
            except (StorageInternalError, SQLAlchemyError) as error:
                self._storage.remove_session()
                reason = str(getattr(error.__cause__, "orig", None) or getattr(error, "orig", error)).splitlines()[0]
                if is_damage(reason):
                    raise StudyError(f"The storage is damaged: {reason}. {DAMAGE_REMEDY}") from error
                if time.monotonic() >= deadline or "full" in reason or "readonly" in reason:
                    remedy = "Finished trials are safe; put it right and launch again."
                    raise StudyError(f"The storage cannot be written: {reason}. {remedy}") from error
                if not told:
                    self.on_wait(f"Waiting for the storage: {reason}.")
                told = True
                time.sleep(0.5)

    def _confirm_study(self) -> None:
        """Check that the study still exists. SQLite gives a deleted study's id to the next one."""
        if self._study < 0:
            return
        with suppress(KeyError):
            if self._storage.get_study_name_from_id(self._study) == self._name:
                return
        raise DeletedError(
            f"The study {self._name} was deleted or renamed during its launch. Launch again to start anew."
        )

    @contextmanager
    def keeping_the_lock(self) -> Iterator[None]:
        """Confirm the lock every few seconds while trials run, lest a restarted server admit a second launch."""
        over = threading.Event()

        def keep() -> None:
            while not over.wait(_LOCK_SECONDS):
                with suppress(SQLAlchemyError, StudyError):  # The next write meets the same error, and reports it.
                    self._confirm_lock()

        threading.Thread(target=keep, daemon=True).start()
        try:
            yield
        finally:
            over.set()

    def extend(self, points: Sequence[Point], description: Mapping[str, Any]) -> None:
        """Add to the design. A curve has one cell for each value and seed: the one asked for last."""
        if self.retrying(lambda: self.ledger.points):
            description = with_earlier_axes(description, self.retrying(lambda: self.ledger.description))
        merged = {
            (point.curve, point.axis, point.cell[point.axis], point.cell["seed"]): point
            for point in [*self.retrying(lambda: self.ledger.points), *points]
        }
        design = {"points": [vars(point) for point in merged.values()], "description": description}
        self.retrying(lambda: self.ledger.study.set_user_attr("format_version", FORMAT_VERSION))
        self.retrying(lambda: self.ledger.study.set_user_attr("design", design))
        self._ranges = _ranges([point.cell for point in merged.values()], vocabulary_of(description))

    def keep_finding(self, finding: str) -> None:
        """Store the finding with the number of trials behind it, so that listing studies need not analyse each."""
        self.retrying(lambda: self.ledger.study.set_user_attr("finding", [finding, self.ledger.progress()]))

    def keep_test_rows(self, tests: Mapping[str, pa.Table]) -> None:
        """Store the test sets, unless they are there."""
        if self.artifacts and tests and not self.artifacts.has_rows(self.retrying(self.ledger.system_attributes)):
            attribute = self.artifacts.write_rows(self.ledger.name, tests)
            self.retrying(lambda: self._storage.set_study_system_attr(self._study, *attribute))

    def start(self, cell: Cell, facts: Mapping[str, Any], ranges: Mapping[str, BaseDistribution] | None = None) -> int:
        """Record a running trial, in one transaction. Its parameters are the axes in `ranges`, or the grid's."""
        ranges = {name: found for name, found in (ranges or self._ranges).items() if name in cell}
        template = optuna.trial.create_trial(
            state=TrialState.RUNNING,
            params={name: cell[name] for name in ranges},
            distributions=ranges,
            user_attrs={"cell": cell, **facts},
        )

        def write() -> int:
            with self._storage.engine.begin() as connection:
                return trial_rows.add_running(connection, self._study, template)

        return self.retrying(write)

    def record_epoch(self, number: int, epoch: int, score: float) -> None:
        """Record one epoch's validation score."""
        self.retrying(lambda: self._storage.set_trial_intermediate_value(self._id(number), epoch, score))

    def complete(
        self,
        number: int,
        score: float,
        tests: Mapping[str, Mapping[str, Any]],
        predictions: Mapping[str, StoredPrediction] | None = None,
        **facts: Any,
    ) -> None:
        """Record the kept model's validation score, and each test set's metrics and predictions."""
        if self.artifacts and predictions:
            cell = self.retrying(lambda: self._storage.get_trial_user_attrs(self._id(number)))["cell"]
            attribute = self.artifacts.write_predictions(self.ledger.name, digest(cell), predictions)
            self.retrying(lambda: self._storage.set_trial_system_attr(self._id(number), *attribute))
        metrics = {f"{test}/{name}": value for test, scores in tests.items() for name, value in scores.items()}
        self._finish(number, TrialState.COMPLETE, {**facts, **metrics}, [score])

    def fail(self, number: int, reason: str, resumable: bool = False) -> None:
        """Record why a trial failed. It is `resumable` if that was through its machine, and not through itself."""
        self._finish(number, TrialState.FAIL, {"error": reason} | ({"resumable": True} if resumable else {}))

    def prune(self, number: int, reason: str) -> None:
        """Record why a search gave a trial up."""
        self._finish(number, TrialState.PRUNED, {"error": reason})

    def _finish(
        self, number: int, state: TrialState, facts: Mapping[str, Any], values: list[float] | None = None
    ) -> None:
        def write() -> None:
            trial = self._id(number)
            with self._storage.engine.begin() as connection:
                trial_rows.set_attributes(connection, trial, facts)
            # A write can succeed and its answer be lost. The state goes last, so it vouches for the rest.
            with suppress(UpdateFinishedTrialError):
                self._storage.set_trial_state_values(trial, state, values)

        self.retrying(write)

    def _id(self, number: int) -> int:
        return self._storage.get_trial_id_from_study_id_trial_number(self._study, number)

    def _fail_running(self) -> None:
        self.retrying(lambda: self.ledger.points)  # Refuses a later format before anything is written.
        for trial in self.retrying(lambda: self._storage.get_all_trials(self._study, states=[TrialState.RUNNING])):
            self.fail(trial.number, INTERRUPTED)


def _create(storage: RDBStorage, name: str, direction: StudyDirection) -> None:
    """Create or open the Optuna study. Remove any trials that a deleted study left behind under its id."""
    created = optuna.create_study(study_name=name, storage=storage, direction=direction, load_if_exists=True)
    if "design" not in created.user_attrs and created.get_trials(deepcopy=False):
        storage.delete_study(storage.get_study_id_from_name(name))
        optuna.create_study(study_name=name, storage=storage, direction=direction)


def _ranges(cells: Sequence[Cell], words: Vocabulary) -> dict[str, BaseDistribution]:
    """Declare the numeric axes as parameters. Optuna cannot widen a list of choices, so other axes are not."""
    ranges: dict[str, BaseDistribution] = {}
    for name in dict.fromkeys(name for cell in cells for name in cell):
        values = [cell[name] for cell in cells if name in cell]
        if words.axis(name).scale == "share":
            # Optuna gives importance to whatever has a range, though it never varies.
            ranges[name] = FloatDistribution(*((0, 1) if len(set(values)) > 1 else (values[0], values[0])))
        elif all(type(value) is int for value in values) and not name.startswith("learner."):
            ranges[name] = IntDistribution(min(values), max(values), log=words.axis(name).scale == "size")
    return ranges
