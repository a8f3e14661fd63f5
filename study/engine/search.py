"""`mode: search`: TPE draws recipes, ASHA stops the weak ones, and the best is confirmed on fresh seeds."""

import shlex
import sys
from dataclasses import replace

from study.curation.pool import Pool
from study.curation.recipe import RATES
from study.engine.agenda import Grid
from study.engine.composed import ComposedPlan
from study.engine.draws import Draws, draws_of, trained
from study.engine.launch import Forecast, Launch, Launched
from study.engine.workloads import SearchWorkload
from study.errors import InputError, TrainingError
from study.files import digest
from study.ledger.writer import Writer
from study.space.cells import Cell, Point, cells_of, seeded
from study.space.schema import Experiment, Space
from study.tasks.base import Folders
from study.tasks.generator import Generator
from study.tasks.table import Table


class SearchPlan(ComposedPlan):
    """It has no points until the best recipe is known. The ranges and the first seed are part of its name."""

    def __init__(self, name: str, space: Space, folders: Folders) -> None:
        assert space.search
        baseline_alone = space.model_copy(update={"experiments": {"baseline": Experiment()}})
        super().__init__(f"{name}-search", baseline_alone, folders)
        self.search, self.baseline, self.points = space.search, self.points[0].cell, []
        ranges = self.search.ranges()
        terms = ranges, self.search.grace_epochs, self.search.reduction_factor, self.baseline["seed"]
        stem, _, fingerprint = self.name.rpartition("-")
        self.name = f"{stem}-{digest(fingerprint, terms)[:10]}"
        self.description = replace(
            self.description,
            axes=list(dict.fromkeys([*self.description.axes, *ranges])),
            facts=[*self.description.facts, "draw"],
            baseline_arm="baseline",
            published=[],
        )


class SearchLaunch(Launch):
    """A launch of a space whose mode is `search`."""

    plan: SearchPlan
    space: Space

    def _plan(self, name: str) -> SearchPlan:
        if self.experiments:
            raise InputError("--experiment picks experiments of a grid, and this space's mode is search. Leave it out.")
        return SearchPlan(name, self.space, self.folders)

    def forecast(self) -> Forecast:
        """The baseline stands in for the recipes that are still to be drawn."""
        known = self._known()
        done = len(trained(draws_of(known))) if known else 0
        left = max(0, self.plan.search.trials - done)
        cells = [self.plan.baseline] * (left + 2 * len(self.space.seeds))
        return replace(self._timed(cells, done), cells=[], draws=left)

    def run(self) -> Launched:
        plan = self.plan
        self.listener.step("Encoding the samples")
        encoded = plan.encoded(plan.baseline["model"], plan.data.pool.samples[:1])
        workload = SearchWorkload(plan.data.pool, plan.positive_share, plan.data.markers, encoded, self.space.objective)
        with self.writer() as writer:
            writer.extend([], plan.description.stored(self.space, self.command))
            draws = Draws(plan, plan.baseline, writer)
            with self.runner() as runner:
                _send_generator_by_value(plan.data.pool)
                if draws:
                    self.listener.begin(plan.search.trials - draws.left, plan.search.trials, runner.slots)
                    halving = plan.search.grace_epochs, plan.search.reduction_factor
                    runner.run(draws, workload, writer, halving, draws.earlier)
                untrained = Draws(plan, plan.baseline, writer).left
                advice = self._choose(writer, untrained)
                if cells := writer.patiently(lambda: self._missing(writer.ledger)):
                    self.listener.notice("Confirming the best recipe on fresh seeds.")
                    for cell in cells:
                        plan.compose(cell)
                    self.listener.begin(0, len(cells), runner.slots)
                    runner.run(Grid(cells, plan, writer, lambda: None), workload, writer)
            launched = self.finish(writer)
            return replace(launched, advice=advice, failed=launched.failed + untrained)

    def _choose(self, writer: Writer, untrained: int) -> list[str]:
        """Add to the design the best recipe that fresh seeds can also give, beside the baseline at its size."""
        seeds = [max(self.space.seeds) + 1 + offset for offset in range(len(self.space.seeds))]
        complete = [
            trial for trial in writer.patiently(lambda: draws_of(writer.ledger)) if trial.state.name == "COMPLETE"
        ]
        for trial in sorted(complete, key=lambda trial: -trial.values[0]):
            best, experiment = Cell(trial.user_attrs["cell"]), f"draw {trial.user_attrs['draw']}"
            arms = {"baseline": Cell(self.plan.baseline, train_size=best["train_size"]), "best": best}
            points = {
                arm: seeded([Point(Cell(experiment=experiment, arm=arm), "train_size", cell)], seeds)
                for arm, cell in arms.items()
            }
            feasible = [arm for arm in arms if all(map(self.plan.can_compose, cells_of(points[arm])))]
            if "best" in feasible:
                self.plan.points = sorted((p for arm in feasible for p in points[arm]), key=lambda p: p.cell["seed"])
                advice = self._advice(best, experiment)
                unfinished = f"{untrained} of the draws failed through their machine, so this may not be the best."
                notes = [*self.plan.description.notes, advice[0], *[unfinished] * bool(untrained)]
                description = replace(self.plan.description, notes=notes)
                writer.extend(self.plan.points, description.stored(self.space, self.command))
                return advice[1:]
        raise TrainingError(
            "No recipe of the search finished and can be composed again. `study status` has the counts."
        )

    def _advice(self, best: Cell, experiment: str) -> list[str]:
        task = self.space.task
        words = ["FILE", "--positive", "LABEL"]
        if isinstance(task, Table):
            named = [
                *(("--text", column) for column in task.text),
                ("--label", task.label),
                ("--encoding", task.encoding),
            ]
            words = [str(task.train), "--positive", task.positive, *(str(w) for pair in named if pair[1] for w in pair)]
        options = {"size": best["train_size"], "positive_share": round(self.plan.positive_share, 6)}
        options |= {rate: best[rate] for rate in RATES if best[rate]} | self.space.near.identity()
        for name, value in options.items():
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
        recipe = Cell({axis: value for axis, value in best.items() if axis != "seed"})
        return [
            f"The best recipe by validation score is {experiment}: {recipe}. Its scores here are from fresh seeds.",
            "To make such a set from a file that holds the near pairs:",
            f"  {shlex.join(['study', 'compose', *words, '--out', 'composed.csv'])}",
        ]


def _send_generator_by_value(pool: Pool) -> None:
    """Workers cannot import a module that lies beside the user's search space."""
    from ray import cloudpickle

    if isinstance(pool.variants, Generator):
        cloudpickle.register_pickle_by_value(sys.modules[pool.variants.function.__module__])
