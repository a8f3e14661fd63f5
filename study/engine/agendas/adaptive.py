"""`mode: adaptive`: stages of fresh seeds, each aimed by what the earlier ones showed."""

from collections.abc import Iterator, Mapping

from study.analysis.sequential import FEWEST_SEEDS
from study.analysis.stages import AdaptiveCurve, next_stage
from study.analysis.study_tests import StudyTests
from study.engine.agendas.base import Agenda, RemainingWork, Stage
from study.engine.agendas.grid import CellQueue
from study.engine.plans.adaptive import AdaptivePlan
from study.ledger.ledger import Ledger
from study.ledger.tables import results
from study.ledger.writer import Writer
from study.space.cells import Cell, Point, cells_of
from study.space.whole_file import on_curves


class Adaptive(Agenda):
    """A stage is stored before it is run, and the next is chosen only once all of it has ended."""

    plan: AdaptivePlan

    def remaining_work(self, ledger: Ledger | None) -> RemainingWork:
        self.check(ledger)
        self._take_stored(ledger)
        self.plan.points += [] if self._pending(ledger) else self._next(ledger, 1)
        cells = self.missing(ledger)
        complete = len(cells_of(self.plan.points)) - len(cells)
        return RemainingWork(cells, complete, most=max(self._budget - self._spent + len(cells), len(cells)))

    def check(self, ledger: Ledger | None) -> None:
        """A listed value that is out of reach is refused, as in a grid."""
        if ledger is None:
            self._next(None, 1)
            seeds = range(self.plan.space.seeds[0], self.plan.space.seeds[0] + FEWEST_SEEDS)
            ends = [curve.at(curve.candidates[-1], seed) for seed in seeds for curve in self.plan.steered]
            self.plan.prepare(cells_of([*ends, *self.plan.points]), self.listener.step)

    def stages(self, writer: Writer) -> Iterator[Stage]:
        plan, ledger, tried = self.plan, writer.ledger, set[Cell]()
        writer.retrying(lambda: self._take_stored(ledger))
        writer.extend(plan.points, self._described(over=False))
        while True:
            # Ray, which knows how many trials fit, is started only if there is to be a stage.
            if not writer.retrying(lambda: self._pending(ledger) - tried or not self._next(ledger, 1)):
                at_once = max(1, self.slots())
                plan.points += writer.retrying(lambda: self._next(ledger, at_once))  # noqa: B023
            if not (cells := [cell for cell in writer.retrying(lambda: self.missing(ledger)) if cell not in tried]):
                break
            workload, total = plan.prepare(cells, self.listener.step), len(cells_of(plan.points))
            writer.extend(plan.points, self._described(over=False))
            self.listener.notice(f"This stage brings the study to {self._spent} of at most {self._budget} trials.")
            tried.update(cells)
            yield Stage(CellQueue(cells, plan, writer, lambda: None), workload, total - len(cells), total)
            self.report(writer)
        writer.extend([], self._described(over=self._budget - self._spent < 2))

    @property
    def _budget(self) -> int:
        return self.plan.space.max_trials or 0

    @property
    def _spent(self) -> int:
        """The trials of the whole file come on top of the budget."""
        return len(cells_of(on_curves(self.plan.points)))

    def _described(self, over: bool) -> Mapping[str, object]:
        steering = {"axes": self.plan.shares, "edge_width": self.plan.space.edge_width, "over": over}
        return {**self.describe(), "adaptive": steering}

    def _take_stored(self, ledger: Ledger | None) -> None:
        self.plan.points = list(dict.fromkeys([*(ledger.points if ledger else ()), *self.plan.points]))
        self.plan.add_whole_file()

    def _pending(self, ledger: Ledger | None) -> set[Cell]:
        """The cells of earlier stages that are not complete."""
        return set(self.missing(ledger)).intersection(point.cell for point in self._adaptive_points())

    def _next(self, ledger: Ledger | None, at_once: int) -> list[Point]:
        """The points of the next stage."""
        plan, seeds = self.plan, {point.cell["seed"] for point in self._adaptive_points()}
        first = max(seeds) + 1 if seeds else plan.space.seeds[0]
        stage = next_stage(self._adaptive_curves(ledger), self._budget - self._spent, at_once, len(seeds))
        points = []
        for seed, chosen in enumerate(stage, first):
            for curve, wanted in ((plan.steered[place], values) for place, values in chosen.items()):
                values = {plan.reachable(curve, value, seed) for value in wanted} - {None}
                own = [curve.baseline.cell[curve.baseline.axis], *sorted(filter(None, values))] if values else []
                points += [curve.at(value, seed) for value in own]
        return points

    def _adaptive_curves(self, ledger: Ledger | None) -> list[AdaptiveCurve]:
        tests = StudyTests(results(ledger, self.artifacts)) if ledger and on_curves(ledger.points) else None
        adaptive_curves = []
        for curve in self.plan.steered:
            first = curve.baseline
            own = [
                each
                for each in (tests.curves if tests else ())
                if each.axis == first.axis
                and all(first.curve.get(name) == key for name, key in each.keys.items() if name != "test_set")
            ]
            adaptive_curves.append(AdaptiveCurve(first.cell[first.axis], curve.candidates, first.cell, own, tests))
        return adaptive_curves

    def _adaptive_points(self) -> list[Point]:
        return [point for point in self.plan.points if point.axis in self.plan.shares]
