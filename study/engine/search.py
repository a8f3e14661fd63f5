"""`mode: search`: TPE draws recipes, ASHA stops the weak ones, and the best is confirmed on fresh seeds."""

import shlex
import sys
import tempfile
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import optuna
from optuna.distributions import FloatDistribution, IntDistribution
from optuna.trial import FrozenTrial, TrialState

from study.curation.composer import Composer
from study.curation.pool import Pool
from study.curation.recipe import RATES
from study.engine.agenda import Grid, Job
from study.engine.composed import ComposedPlan, Encoded
from study.engine.launch import Forecast, Launch, Launched
from study.engine.plan import Outcome
from study.errors import InputError, TrainingError, UnreachableError
from study.files import digest
from study.learners.base import Checkpointing, OnEpoch
from study.ledger.ledger import INTERRUPTED, Ledger
from study.ledger.writer import Writer
from study.samples import to_table
from study.space.cells import Cell, Point, cells_of, recipe_of, seeded
from study.space.loading import Loaded
from study.space.schema import Experiment, Space
from study.tasks.generator import Generator
from study.tasks.table import Table

INFEASIBLE = "the data cannot give this recipe, so it was not trained"
MAX_INFEASIBLE_IN_A_ROW = 100


@dataclass(frozen=True)
class SearchWorkload:
    """Recipes are not known beforehand, so each worker composes and encodes its own training set."""

    pool: Pool
    positive_share: float
    markers: Sequence[str]
    encoded: Encoded
    objective: str

    def run(self, cell: Cell, on_epoch: OnEpoch, checkpointing: Checkpointing | None = None) -> Outcome:
        samples = Composer(self.pool, cell["seed"]).compose(recipe_of(cell, self.positive_share)).samples
        with tempfile.TemporaryDirectory() as cache:
            train = self.encoded.learner.encode(to_table(samples), Path(cache), self.markers)
            return self.encoded.fit_and_score(train, cell, self.objective, on_epoch, checkpointing)


class Draws:
    """An agenda of recipes, each drawn in the light of all that the ledger has. Interrupted ones go first."""

    def __init__(self, plan: ComposedPlan, baseline: Cell, writer: Writer) -> None:
        self._plan, self._baseline, self._writer, self._ranges = plan, baseline, writer, _distributions(plan.space)
        last = {trial.user_attrs["draw"]: trial for trial in self._history()}
        self._again = deque(trial for trial in last.values() if trial.user_attrs.get("error") == INTERRUPTED)
        self._drawn = len(last)
        self.left = max(0, plan.space.search.trials - len(_trained(list(last.values())))) if plan.space.search else 0

    def __bool__(self) -> bool:
        return self.left > 0

    def next(self) -> Job:
        for _ in range(MAX_INFEASIBLE_IN_A_ROW):
            draw, cell = self._draw()
            if self._plan.can_compose(cell):
                self.left -= 1
                self._plan.compose(cell)
                return Job(cell, self._writer.start(cell, {"draw": draw, **self._plan.facts(cell)}, self._ranges))
            self._writer.prune(self._writer.start(cell, {"draw": draw}, self._ranges), INFEASIBLE)
        raise UnreachableError(
            f"The data gave none of {MAX_INFEASIBLE_IN_A_ROW} recipes in a row, such as {cell}. Narrow the ranges."
        )

    def ended(self, cell: Cell) -> None:
        """The next draw reads the ledger."""

    def _draw(self) -> tuple[int, Cell]:
        if self._again:
            attributes = self._again.popleft().user_attrs
            return attributes["draw"], Cell(attributes["cell"])
        # A copy in memory, so that only whole trials reach the ledger and a resumed search does not repeat its draws.
        study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=self._drawn))
        study.add_trials(trial for trial in self._history() if trial.state in (TrialState.COMPLETE, TrialState.PRUNED))
        values = {
            name: float(f"{v:.3g}") if type(v) is float else v for name, v in study.ask({**self._ranges}).params.items()
        }
        within = {name: min(max(v, self._ranges[name].low), self._ranges[name].high) for name, v in values.items()}
        self._drawn += 1
        return self._drawn - 1, Cell(self._baseline, **within)

    def _history(self) -> list[FrozenTrial]:
        return self._writer.patiently(lambda: _draws(self._writer.ledger))


class SearchLaunch(Launch):
    """A launch of a space whose mode is `search`."""

    plan: ComposedPlan
    space: Space

    def __post_init__(self) -> None:
        name, space = self.loaded
        assert isinstance(space, Space) and space.search
        if self.experiments:
            raise InputError("--experiment picks experiments of a grid, and this space's mode is search. Leave it out.")
        self._search = space.search
        self.loaded = Loaded(f"{name}-search", space.model_copy(update={"experiments": {"baseline": Experiment()}}))
        super().__post_init__()
        plan, ranges = self.plan, self._search.ranges()
        self._baseline, plan.points = plan.points[0].cell, []
        terms = ranges, self._search.grace_epochs, self._search.reduction_factor, self._baseline["seed"]
        stem, _, fingerprint = plan.name.rpartition("-")
        plan.name, self.space = f"{stem}-{digest(fingerprint, terms)[:10]}", space
        plan.description = replace(
            plan.description,
            axes=list(dict.fromkeys([*plan.description.axes, *ranges])),
            facts=[*plan.description.facts, "draw"],
            baseline_arm="baseline",
            published=[],
        )

    def forecast(self) -> Forecast:
        """The baseline stands in for the recipes that are still to be drawn."""
        known = self._known()
        done = len(_trained(_draws(known))) if known else 0
        left = max(0, self._search.trials - done)
        cells = [self._baseline] * (left + 2 * len(self.space.seeds))
        return replace(self._timed(cells, done), cells=[], draws=left)

    def run(self) -> Launched:
        plan = self.plan
        self.listener.step("Encoding the samples")
        encoded = plan.encoded(self._baseline["model"], plan.data.pool.samples[:1])
        workload = SearchWorkload(plan.data.pool, plan.positive_share, plan.data.markers, encoded, self.space.objective)
        with Writer.open(self.url, plan.name) as writer:
            writer.on_wait = self.listener.notice
            writer.extend([], plan.description.stored(self.space, self.command))
            draws = Draws(plan, self._baseline, writer)
            with self.runner() as runner:
                _send_generator_by_value(plan.data.pool)
                if draws:
                    self.listener.begin(self._search.trials - draws.left, self._search.trials, runner.slots)
                    runner.run(draws, workload, writer, (self._search.grace_epochs, self._search.reduction_factor))
                advice = self._choose(writer)
                if cells := writer.patiently(lambda: self._missing(writer.ledger)):
                    self.listener.notice("Confirming the best recipe on fresh seeds.")
                    for cell in cells:
                        plan.compose(cell)
                    self.listener.begin(0, len(cells), runner.slots)
                    runner.run(Grid(cells, plan, writer, lambda: None), workload, writer)
            return replace(self.finish(writer), advice=advice)

    def _choose(self, writer: Writer) -> list[str]:
        """Add to the design the best recipe that fresh seeds can also give, beside the baseline at its size."""
        seeds = [max(self.space.seeds) + 1 + offset for offset in range(len(self.space.seeds))]
        complete = [
            trial for trial in writer.patiently(lambda: _draws(writer.ledger)) if trial.state.name == "COMPLETE"
        ]
        for trial in sorted(complete, key=lambda trial: -trial.values[0]):
            best, experiment = Cell(trial.user_attrs["cell"]), f"draw {trial.user_attrs['draw']}"
            arms = {"baseline": Cell(self._baseline, train_size=best["train_size"]), "best": best}
            points = {
                arm: seeded([Point(Cell(experiment=experiment, arm=arm), "train_size", cell)], seeds)
                for arm, cell in arms.items()
            }
            feasible = [arm for arm in arms if all(map(self.plan.can_compose, cells_of(points[arm])))]
            if "best" in feasible:
                self.plan.points = sorted((p for arm in feasible for p in points[arm]), key=lambda p: p.cell["seed"])
                advice = self._advice(best, experiment)
                description = replace(self.plan.description, notes=[*self.plan.description.notes, advice[0]])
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


def _distributions(space: Space) -> dict[str, IntDistribution | FloatDistribution]:
    assert space.search
    found: dict[str, IntDistribution | FloatDistribution] = {}
    for name, (low, high) in space.search.ranges().items():
        log = low > 0 and name not in RATES
        if name == "train_size" or (name not in RATES and type(space.learner_value(name, low)) is int):
            found[name] = IntDistribution(int(low), int(high), log=log)
        else:
            found[name] = FloatDistribution(low, high, log=log)
    return found


def _draws(ledger: Ledger) -> list[FrozenTrial]:
    return [trial for _, trial in ledger.trials() if "draw" in trial.user_attrs]


def _trained(draws: Sequence[FrozenTrial]) -> list[FrozenTrial]:
    ended = (trial for trial in draws if trial.state.is_finished())
    return [trial for trial in ended if trial.user_attrs.get("error") not in (INTERRUPTED, INFEASIBLE)]


def _send_generator_by_value(pool: Pool) -> None:
    """Workers cannot import a module that lies beside the user's search space."""
    from ray import cloudpickle

    if isinstance(pool.variants, Generator):
        cloudpickle.register_pickle_by_value(sys.modules[pool.variants.function.__module__])
