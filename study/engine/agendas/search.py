"""`mode: search`: TPE draws recipes, ASHA stops the weak ones, and the best is confirmed on fresh seeds."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from study.axes.words import SIZE
from study.engine.agendas.base import Agenda, RemainingWork, Stage
from study.engine.agendas.draws import Draws, draws_of, trained
from study.engine.agendas.grid import CellQueue
from study.engine.plans.search import SearchPlan
from study.errors import TrainingError
from study.flags import flags
from study.ledger.ledger import Ledger
from study.ledger.writer import Writer
from study.space.cells import Cell, Point, cells_of, seeded
from study.space.whole_file import change_of
from study.tasks.table import Table


class Search(Agenda):
    """Two stages: the draws, then the best beside the baseline."""

    plan: SearchPlan

    def remaining_work(self, ledger: Ledger | None) -> RemainingWork:
        """The baseline stands in for the recipes that are still to be drawn."""
        done = len(trained(draws_of(ledger))) if ledger else 0
        left = max(0, self.plan.search.trials - done)
        return RemainingWork([self.plan.baseline] * (left + 2 * len(self.plan.space.seeds)), done, left)

    def check(self, ledger: Ledger | None) -> None:
        self.listener.step("Encoding the samples")
        self._workload = self.plan.workload()

    def stages(self, writer: Writer) -> Iterator[Stage]:
        plan, search = self.plan, self.plan.search
        writer.extend([], self.describe())
        if draws := Draws(plan, plan.baseline, writer):
            halving = search.grace_epochs, search.reduction_factor
            yield Stage(draws, self._workload, search.trials - draws.left, search.trials, halving, draws.earlier)
        self.advice = self._choose(writer, self._untrained(writer))
        missing = writer.retrying(lambda: self.missing(writer.ledger))
        if cells := [cell for cell in missing if change_of(cell) is None]:
            self.listener.notice("Confirming the best recipe on fresh seeds.")
            for cell in cells:
                plan.compose(cell)
            yield Stage(CellQueue(cells, plan, writer, lambda: None), self._workload, 0, len(cells))
        if whole := [cell for cell in missing if change_of(cell) is not None]:
            self.listener.notice("Training on the whole file, which the best recipe must beat.")
            workload = plan.prepare(whole, self.listener.step)
            yield Stage(CellQueue(whole, plan, writer, lambda: None), workload, 0, len(whole))

    def unfinished(self, writer: Writer) -> int:
        return super().unfinished(writer) + self._untrained(writer)

    def _untrained(self, writer: Writer) -> int:
        return Draws(self.plan, self.plan.baseline, writer).left

    def _choose(self, writer: Writer, untrained: int) -> list[str]:
        """Add to the design the best recipe that fresh seeds can also give, beside the baseline at its size."""
        seeds = [max(self.plan.space.seeds) + 1 + offset for offset in range(len(self.plan.space.seeds))]
        complete = [
            trial for trial in writer.retrying(lambda: draws_of(writer.ledger)) if trial.state.name == "COMPLETE"
        ]
        sign = self.plan.scoring.objective.metric.sign
        for trial in sorted(complete, key=lambda trial: -sign * trial.values[0]):
            best, experiment = Cell(trial.user_attrs["cell"]), f"draw {trial.user_attrs['draw']}"
            arms = {"baseline": Cell(self.plan.baseline | {SIZE: best[SIZE]}), "best": best}
            points = {
                arm: seeded([Point(Cell(experiment=experiment, arm=arm), SIZE, cell)], seeds)
                for arm, cell in arms.items()
            }
            feasible = [arm for arm in arms if all(map(self.plan.can_compose, cells_of(points[arm])))]
            if "best" in feasible:
                self.plan.points = sorted((p for arm in feasible for p in points[arm]), key=lambda p: p.cell["seed"])
                self.plan.add_whole_file()
                advice = self._advice(best, experiment)
                unfinished = f"{untrained} of the draws failed through their machine, so this may not be the best."
                notes = [advice[0], unfinished] if untrained else advice[:1]
                writer.extend(self.plan.points, self.describe(*notes))
                return advice[1:]
        raise TrainingError(
            "No recipe of the search finished and can be composed again. `study status` has the counts."
        )

    def _advice(self, best: Cell, experiment: str) -> list[str]:
        recipe = Cell({axis: value for axis, value in best.items() if axis != "seed"})
        found = f"The best recipe by validation score is {experiment}: {recipe}. Its scores here are from fresh seeds."
        task, values = self.plan.space.task, self.plan.axes.table_options(best, self.plan.composer.class_mix(best))
        if values is None:
            return [found]
        file, options = "FILE", dict[str, object](positive=None if task.all_classes() else "LABEL")
        if isinstance(task, Table):
            file = str(task.train) if isinstance(task.train, Path) else file
            options = task.model_dump(
                include={"positive", "text", "label", "label_separator", "encoding", "no_header", "no_label"}
            )
        options |= values | self.plan.space.near.identity()
        return [
            found,
            "To make such a set from a file that holds the near pairs:",
            f"  {shlex.join(['study', 'compose', file, *flags(**options, out='composed.csv')])}",
        ]
