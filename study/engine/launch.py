"""A launch from end to end: plan the cells, run those that the ledger lacks, and report."""

import time
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from study.analysis.findings import Findings, analyse
from study.engine.agendas.kinds import AGENDAS
from study.engine.earlier import check_same, notice_of_earlier, stored_as
from study.engine.forecast import Forecast, forecast
from study.engine.listener import Listener
from study.engine.plan import Plan
from study.engine.resuming import plan_as_stored
from study.engine.runtime.executor import Executor
from study.errors import InputError, TrainingError
from study.files import file_name
from study.kinds import kind_of
from study.ledger.ledger import Ledger
from study.ledger.locks import announcing_launch
from study.ledger.predictions import Artifacts
from study.ledger.tables import results
from study.ledger.writer import Writer
from study.reports.render.images import browser_started_early
from study.reports.study.dashboard import publish_findings
from study.reports.study.overview import headline
from study.reports.study.write import write_report
from study.space.cells import Cell
from study.space.loading import Loaded
from study.tasks.base import Folders

REPORT_SECONDS = 30
"""The least time between two reports while trials run."""


@dataclass(frozen=True)
class LaunchResult:
    """What a launch did."""

    findings: Findings
    page: Path
    failed: int
    """How many of the cells that it was asked for are without a complete trial."""
    advice: Sequence[str] = ()


@dataclass(frozen=True)
class SpaceOrigin:
    """Where a launch's space came from."""

    folder: Path = Path()
    """The search space's folder, where a user's code is found."""
    record: Mapping[str, Any] | None = None
    """The record of the study that it repeats. The launch must be that study, unless its settings were changed."""
    name: str = ""
    """That study's name, if it is in this storage."""
    whole: bool = False
    """Whether to run all that its earlier launches asked for."""


@dataclass
class Launch:
    """One launch of a search space. Making it reads the data and checks the learner, and `run` trains the cells."""

    loaded: Loaded
    folders: Folders
    url: str
    experiments: Sequence[str] = ()
    address: str | None = None
    command: str = ""
    """How to repeat the launch, for the report."""
    listener: Listener = field(default_factory=Listener)
    origin: SpaceOrigin = SpaceOrigin()
    writes_last_report: bool = True
    """False if the caller will write it, at the place that the result names."""

    def __post_init__(self) -> None:
        self.listener.step("Reading the data and checking the learner")
        self.space = self.loaded.space
        self.plan = self._planned()
        if self.space.keep_models and not self.plan.can_keep_models():
            raise InputError("keep_models is set, but only embedding, maxent and transformer can be kept. Unset it.")
        self._continue_stored_study()
        self._artifacts = Artifacts(self.url, self.folders.home)
        agenda = AGENDAS[getattr(self.space, "mode", "grid")]
        self._agenda = agenda(self.plan, self.listener, self._described, self._report_if_due, self._artifacts)
        for note in self.plan.description.notes:
            self.listener.notice(note)

    def forecast(self) -> Forecast:
        """Check every missing cell and estimate the time. Nothing is stored."""
        return forecast(self.space, self.plan, self._agenda.remaining_work(self._stored_study()), self.listener)

    def cells_to_run(self) -> list[Cell]:
        """List the cells that are not stored yet, without checking them."""
        return self._agenda.remaining_work(self._stored_study()).cells

    def run(self) -> LaunchResult:
        """Run the agenda's stages, and report."""
        browser = browser_started_early() if self.writes_last_report else nullcontext()
        with announcing_launch(self.url, self.plan.name), browser:
            self._agenda.check(self._stored_study())
            return self._run_stages()

    def _run_stages(self) -> LaunchResult:
        with Writer.open(self.url, self.plan.name, self._artifacts, self.plan.description.lower_is_better) as writer:
            writer.on_wait, writer.on_close = self.listener.notice, lambda: self._parting_report(writer)
            writer.keep_test_rows(self.plan.test_sets())
            self._reported = time.monotonic()
            with self._executor(writer) as executor:
                self._agenda.slots = executor.slots
                for stage in self._agenda.stages(writer):
                    executor.run(stage, writer)
            return self.finish(writer)

    def finish(self, writer: Writer) -> LaunchResult:
        """Write the whole report."""
        self.listener.step("Writing the report")
        findings, page = self._report(writer, static_figures=True, write=self.writes_last_report)
        outcomes = writer.retrying(writer.ledger.outcomes).values()
        if outcomes and all(trial.state.name == "FAIL" for trial in outcomes):
            raise TrainingError(f"Every trial failed, the first with: {next(iter(outcomes)).user_attrs['error']}")
        advice = list(self._agenda.advice)
        if self.space.keep_models:
            where = f"{'STORAGE_PATH' if '://' in self._checkpoints else self._checkpoints}/{file_name(self.plan.name)}"
            advice.append(f"Models: {where}/trial-N, for each trial of trials.csv that ran with keep_models.")
        return LaunchResult(findings, page, self._agenda.unfinished(writer), advice)

    @property
    def _checkpoints(self) -> str:
        return self.space.storage_path or str(self.folders.home / "checkpoints")

    def _planned(self) -> Plan:
        """Make the plan. A study that has run before is not asked again how to read its tables."""
        make_plan = resolve_name(kind_of(getattr(self.space, "task", None)).plan)
        make = partial(make_plan, self.loaded.name, self.space, self.folders, self.experiments)
        return plan_as_stored(make, self._earlier_records)

    def _earlier_records(self) -> list[Mapping[str, Any] | None]:
        """List the studies that this launch may resume. `compare` is a new question, and reuses no leaked scores."""
        records = [ledger.description["record"] for ledger in Ledger.all(self.url)]
        return [self.origin.record, *(record for record in records if not _is_comparison(record))]

    def _continue_stored_study(self) -> None:
        """Take the name of a stored study with this fingerprint, and what its earlier launches asked for."""
        record, origin = self.plan.description.stored(self.space, self.command)["record"], self.origin
        known = stored_as(origin.name or self.plan.name, record, stored := Ledger.all(self.url))
        if origin.record:
            check_same(origin.name, origin.record, record)
        self._earlier = known.description if known else {}
        self._earlier_experiments = {point.curve.get("experiment") for point in known.points} if known else set()
        if known:
            self.plan.name = known.name
            if origin.whole and origin.name == known.name and self.plan.points:
                self.plan.points = list(dict.fromkeys([*self.plan.points, *known.points]))
                self.plan.add_whole_file()
        elif notice := notice_of_earlier(self.plan.name, record, stored):
            self.listener.notice(notice)

    def _executor(self, writer: Writer) -> Executor:
        # Ray's first seed may take hours, and the design may have grown since the last report.
        report, logs = partial(self._interim_report, writer), self.folders.home / "logs"
        return Executor(self.space, self.plan, self.listener, self._checkpoints, logs, self.address, before_ray=report)

    def _described(self, *notes: str) -> dict[str, Any]:
        description, data = self.plan.description, self.folders.given_data
        asked = self._earlier_experiments | {point.curve.get("experiment") for point in self.plan.points}
        launch = {
            "name": self.loaded.name,
            "working": str(Path.cwd()),
            "folder": str(self.origin.folder.resolve()),
            "data": data and str(data.resolve()),
            "experiments": [name for name in getattr(self.space, "experiments", ()) if name in asked],
        }
        stored = replace(description, notes=[*description.notes, *notes]).stored(self.space, self.command, launch)
        # A URI may hold a secret.
        local = [] if "://" in self._checkpoints else [str(Path(self._checkpoints).expanduser().resolve())]
        traces = {"names": [self.plan.name], "checkpoints": local if self.space.storage_path else []}
        return stored | {key: list(dict.fromkeys([*self._earlier.get(key, ()), *own])) for key, own in traces.items()}

    def _stored_study(self) -> Ledger | None:
        return next((ledger for ledger in Ledger.all(self.url) if ledger.name == self.plan.name), None)

    def _report_if_due(self, writer: Writer) -> None:
        if time.monotonic() - self._reported >= REPORT_SECONDS:
            self._interim_report(writer)

    def _interim_report(self, writer: Writer) -> None:
        try:
            self._report(writer, static_figures=False)
        except (OSError, InputError) as error:  # No reason to give up trials that are running.
            self.listener.notice(f"The report could not be written this time: {error}")
        self._reported = time.monotonic()

    def _parting_report(self, writer: Writer) -> None:
        """Bring the report up to date, if the launch is stopped and trials have ended since the last one."""
        if writer.retrying(lambda: "design" in writer.ledger.study.user_attrs and writer.ledger.finding() is None):
            self._interim_report(writer)

    def _report(self, writer: Writer, static_figures: bool, write: bool = True) -> tuple[Findings, Path]:
        findings = analyse(writer.retrying(lambda: results(writer.ledger, writer.artifacts)))
        folder = self.folders.home / "reports" / file_name(self.plan.name)
        page = write_report(findings, folder, static_figures=static_figures) if write else folder / "report.html"
        writer.retrying(lambda: publish_findings(findings, writer.ledger.study))
        writer.keep_finding(headline(findings))
        return findings, page


def _is_comparison(record: Mapping[str, Any]) -> bool:
    return record.get("space", {}).get("task", {}).get("kind") == "versions"
