"""A launch from end to end: plan the cells, run those that the ledger lacks, and report."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from study.analysis.findings import Findings, analyse
from study.engine.agenda import Grid, Listener
from study.engine.cluster import connected
from study.engine.composed import ComposedPlan
from study.engine.genes import GenesPlan
from study.engine.placement import Request
from study.engine.plan import Plan
from study.engine.shelf import Shelf
from study.ledger.ledger import Ledger
from study.ledger.predictions import Artifacts
from study.ledger.tables import results
from study.ledger.writer import Writer
from study.reports.dashboard import publish_findings
from study.reports.write import write_report
from study.space.cells import Cell, cells_of
from study.space.common import BaseSpace
from study.space.genes import GenesSpace
from study.space.loading import Loaded
from study.space.schema import Space
from study.tasks.base import Folders

if TYPE_CHECKING:
    from study.engine.tuning import Runner

PLANS: Mapping[type[BaseSpace], Callable[[str, Any, Folders, Sequence[str]], Plan]] = {
    Space: ComposedPlan,
    GenesSpace: GenesPlan,
}


@dataclass(frozen=True)
class Forecast:
    """What a launch would do. Every one of its cells can be composed."""

    cells: list[Cell]
    complete: int
    slots: int
    seconds: tuple[float, float] | None
    """The least and the most time on this machine."""
    draws: int | None = None
    """For a search, how many recipes are still to be trained."""


@dataclass(frozen=True)
class Launched:
    """What a launch did."""

    findings: Findings
    page: Path
    failed: int
    """How many of the cells that it was asked for are without a complete trial."""
    advice: Sequence[str] = ()


@dataclass
class Launch:
    """A search space, and where it is to run."""

    loaded: Loaded
    folders: Folders
    url: str
    experiments: Sequence[str] = ()
    address: str | None = None
    command: str = ""
    """How to repeat the launch, for the report."""
    listener: Listener = field(default_factory=Listener)

    def __post_init__(self) -> None:
        self.listener.step("Reading the data and checking the learner")
        name, self.space = self.loaded
        self.plan = self._plan(name)
        for note in self.plan.description.notes:
            self.listener.notice(note)

    def _plan(self, name: str) -> Plan:
        return PLANS[type(self.space)](name, self.space, self.folders, self.experiments)

    def forecast(self) -> Forecast:
        """Check every missing cell and time a few steps. Neither Ray nor the storage is touched."""
        cells = self._missing(self._known())
        return self._timed(cells, len(cells_of(self.plan.points)) - len(cells))

    def _timed(self, cells: list[Cell], complete: int) -> Forecast:
        if not cells:
            return Forecast([], complete, 0, None)
        workload = self.plan.prepare(cells, self.listener.step)
        self.listener.step("Timing a few steps")
        with self._as_one_trial() as slots:
            seconds = self.plan.estimate_seconds(workload, cells)
        at_once = max(1, min(slots, len(cells)))
        return Forecast(cells, complete, at_once, seconds and (seconds[0] / at_once, seconds[1] / at_once))

    def run(self) -> Launched:
        """Run what is missing, reporting after each seed and at the end."""
        # Before the study is stored, so that one whose targets are out of reach leaves nothing behind.
        workload = None if self._known() else self.plan.prepare(self._missing(None), self.listener.step)
        with self.writer() as writer:
            cells = writer.patiently(lambda: self._missing(writer.ledger))
            if cells and not workload:
                workload = self.plan.prepare(cells, self.listener.step)
            writer.extend(self.plan.points, self.plan.description.stored(self.space, self.command))
            if cells and workload:
                with self.runner() as runner:
                    total = len(cells_of(self.plan.points))
                    self.listener.begin(total - len(cells), total, runner.slots)
                    runner.run(Grid(cells, self.plan, writer, lambda: self._interim_report(writer)), workload, writer)
            return self.finish(writer)

    @contextmanager
    def writer(self) -> Iterator[Writer]:
        """Open the study, with its test rows stored."""
        with Writer.open(self.url, self.plan.name, Artifacts(self.url, self.folders.home)) as writer:
            writer.on_wait = self.listener.notice
            writer.keep_test_rows(self.plan.test_sets())
            yield writer

    @contextmanager
    def runner(self) -> Iterator["Runner"]:
        """Start or join Ray."""
        self.listener.step("Joining the cluster" if self.address else "Starting Ray")
        shelf = Shelf(self.space.storage_path or str(self.folders.home / "checkpoints"), self.plan.name)
        with connected(self.address, self.folders.home / "logs" / f"{self.plan.name}.log") as scratch:
            from study.engine.tuning import Runner

            yield Runner(self.space, self.plan.gpu_share(), shelf, self.listener, scratch, joined=bool(self.address))

    def finish(self, writer: Writer) -> Launched:
        """Write the whole report."""
        self.listener.step("Writing the report")
        findings, page = self._report(writer, static_figures=True)
        return Launched(findings, page, len(writer.patiently(lambda: self._missing(writer.ledger))))

    def _known(self) -> Ledger | None:
        return next((known for known in Ledger.all(self.url) if known.name == self.plan.name), None)

    def _missing(self, ledger: Ledger | None) -> list[Cell]:
        """Cells that failed before go last, so that they cannot be taken for a study in which everything fails."""
        states = {cell: trial.state.name for cell, trial in ledger.outcomes().items()} if ledger else {}
        cells = [cell for cell in cells_of(self.plan.points) if states.get(cell) != "COMPLETE"]
        return sorted(cells, key=lambda cell: cell in states)

    def _interim_report(self, writer: Writer) -> None:
        try:
            self._report(writer, static_figures=False)
        except OSError as error:  # No reason to give up trials that are running.
            self.listener.notice(f"The report could not be written this time: {error}")

    def _report(self, writer: Writer, static_figures: bool) -> tuple[Findings, Path]:
        findings = analyse(writer.patiently(lambda: results(writer.ledger, writer.artifacts)))
        page = write_report(findings, self.folders.home / "reports" / self.plan.name, static_figures=static_figures)
        writer.patiently(lambda: publish_findings(findings, writer.ledger.study))
        return findings, page

    @contextmanager
    def _as_one_trial(self) -> Iterator[int]:
        """Limit this process to a trial's threads. Yields how many trials this machine runs at once."""
        from threadpoolctl import threadpool_limits

        gpus = 0
        if share := self.plan.gpu_share():
            import torch

            gpus = torch.cuda.device_count()
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        nodes = [{"CPU": cores, "GPU": gpus}]
        with threadpool_limits(self.space.resources.cpus):
            yield Request.of(self.space.resources, share, nodes).slots(nodes)
