"""The plan of a near-pair study: each cell is a composed training set, given to a learner."""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from study.curation.composer import Composer, Composition, method_version
from study.curation.recipe import Recipe, ShareRecipe, measure, mix_shift, quotas, whole
from study.curation.set_size import small_test_sets
from study.engine.plan import Description, Plan, Workload
from study.engine.plans.workloads import Encoded, GridWorkload, ModelsWorkload, data_cell
from study.errors import InputError, UnreachableError
from study.files import digest
from study.learners import metrics
from study.learners.base import Learner
from study.learners.transformer import Transformer
from study.pairs import words
from study.samples import Sample, classes_of, in_order, label_values, table_digest, to_table, with_classes
from study.space.cells import Cell, cells_of, points_of, recipe_of
from study.space.published import published_values
from study.space.schema import Space
from study.tasks.base import Folders, TaskData

if TYPE_CHECKING:
    from study.learners.transformer.frozen_cache import FrozenCache

_TEXTS_SEEN = 10_000
MAX_REFUSALS = 5
"""Finding a reachable range takes many attempts, so the check ends after this many."""


class NearPairPlan(Plan):
    """Reads the task's data and checks its learners at once; composes cells when they are prepared."""

    def __init__(self, name: str, space: Space, folders: Folders, experiments: Sequence[str] = ()) -> None:
        points_of(space, experiments)  # A mistake here should not wait for the data.
        self._code = space.own_code()  # Before it runs, and perhaps changes something that it holds.
        self.space, self.data = space, _with_one_list_of_classes(space.task.load(folders, space.near), space)
        self.classes = classes_of(self.data.validation)
        self.positive_share = space.baseline.positive_share or self.data.pool.positive_share
        self.mix = self.data.pool.mix if self.classes else self.positive_share
        self.points = points_of(space, experiments, self.data.largest_size)
        mixes = self.classes or any("adversarial-only" in (each.arms or ()) for each in space.experiments.values())
        self._cache, self._learners = folders.cache, space.learners()
        self._facts: dict[Cell, dict[str, Any]] = {}
        self._composer = cache(lambda seed: Composer(self.data.pool, seed))
        fingerprints = self._fingerprints()
        self.name = "-".join(filter(None, [name, self.data.tag, fingerprints["study"][:10]]))
        self.description = Description(
            axes=("train_size", *space.rates, "model", "sampling"),
            metrics=metrics.CLASS_METRICS if self.classes else (*metrics.METRICS, *metrics.DIAGNOSTICS),
            objective=space.objective,
            test_sets=list(self.data.tests),
            fingerprints=fingerprints,
            datasets=self._datasets(),
            facts=[f"measured_{rate}" for rate in space.rates] + ["class_counts", "class_mix_shift"] * bool(mixes),
            classes=self.classes,
            baseline_arm="random",
            notes=[
                *self.data.notes,
                *small_test_sets(self.data.tests, space.objective),
                *(note for learner in self._learners.values() for note in learner.notes()),
            ],
            caveat=self.data.caveat,
            published=list(published_values(space, self.data)),
        )

    def compose(self, cell: Cell) -> Composition:
        """A cell's training set, measured. Raises `UnreachableError`."""
        recipe, composer = recipe_of(cell, self.mix), self._composer(cell["seed"])
        if isinstance(recipe, Recipe) and (sampling := cell.get("sampling")):
            samples = self.data.samplings[sampling](recipe.counts(), random.Random(cell["seed"]))
            composition = Composition(samples, measure(samples, self.space.near))
        else:
            samples = (composition := composer.compose(recipe)).samples
        by_shares = isinstance(recipe, ShareRecipe)
        counts = measure(samples, self.space.near) if by_shares and not self.classes else composition.counts
        facts: dict[str, Any] = {f"measured_{name}": rate for name, rate in counts.rates().items()}
        if by_shares:
            rows = Counter(sample.label for sample in samples)
            named = {name: rows[name] for name in self.classes} or {"positive": rows[True], "negative": rows[False]}
            facts["class_counts"] = json.dumps(named, ensure_ascii=False)
            facts["class_mix_shift"] = mix_shift(samples, composer.class_counts(len(samples), recipe.mix))
        self._facts[data_cell(cell)] = facts
        return composition

    def can_compose(self, cell: Cell) -> bool:
        """Whether a cell's rates and size are within reach."""
        return self._composer(cell["seed"]).can_compose(recipe_of(cell, self.mix))

    def prepare(self, cells: Sequence[Cell], on_step: Callable[[str], None]) -> GridWorkload:
        row_of: dict[Sample, int] = {}
        rows = {
            cell: np.array([row_of.setdefault(sample, len(row_of)) for sample in samples], np.int32)
            for cell, samples in self._compose_all(list(dict.fromkeys(map(data_cell, cells))), on_step)
        }
        on_step("Encoding the samples")
        models = {name: self.encoded(name, list(row_of)) for name in dict.fromkeys(cell["model"] for cell in cells)}
        return GridWorkload(models, rows, self.space.objective)

    def encoded(self, model: str, train: Sequence[Sample]) -> Encoded:
        """The samples, with the validation and test sets, as that model reads them."""
        learner = self._learners[model]
        train_table, validation, *tests = (
            learner.encode(table, self._cache, self.data.markers)
            for table in (to_table(train, self.classes), self.data.validation, *self.data.tests.values())
        )
        return Encoded(learner, train_table, validation, dict(zip(self.data.tests, tests, strict=True)))

    def frozen_caches(self, workload: Workload) -> dict[str, "FrozenCache"]:
        assert isinstance(workload, ModelsWorkload)
        limit = int(self.space.cache_gb * 1e9)
        caches = {
            model: sets.learner.frozen_cache([sets.train, sets.validation, *sets.tests.values()], self._cache, limit)
            for model, sets in workload.models.items()
            if isinstance(sets.learner, Transformer)
        }
        return {model: found for model, found in caches.items() if found}

    def with_learners(self, workload: Workload, learners: Mapping[str, Learner]) -> Workload:
        assert isinstance(workload, ModelsWorkload)
        models = {
            name: replace(sets, learner=learners.get(name, sets.learner)) for name, sets in workload.models.items()
        }
        return replace(workload, models=models)

    def facts(self, cell: Cell) -> dict[str, Any]:
        return self._facts[data_cell(cell)]

    def test_sets(self) -> Mapping[str, pa.Table]:
        return self.data.tests

    def gpu_share(self) -> float:
        return max(learner.gpu_share() for learner in self._learners.values())

    def estimate_seconds(self, workload: Workload, cells: Sequence[Cell]) -> tuple[float, float]:
        assert isinstance(workload, GridWorkload)
        total = np.zeros(2)
        for model, sets in workload.models.items():
            its = sorted((cell for cell in cells if cell["model"] == model), key=lambda cell: cell["train_size"])
            # Time is linear in size, so the smallest and the largest set tell the rest.
            held_out = sets.validation, [*sets.tests.values()]
            timed = {
                size: sets.learner.estimate_seconds(workload.training_set(cell), *held_out)
                for size, cell in {cell["train_size"]: cell for cell in (its[0], its[-1])}.items()
            }
            sizes = [cell["train_size"] for cell in its]
            total += [np.interp(sizes, list(timed), bound).sum() for bound in zip(*timed.values(), strict=True)]
        return total[0], total[1]

    def _compose_all(
        self, cells: Sequence[Cell], on_step: Callable[[str], None]
    ) -> Iterator[tuple[Cell, list[Sample]]]:
        refusals: dict[Cell, str] = {}
        for number, cell in enumerate(cells, 1):
            on_step(f"Composing {len(cells)} training sets" + f": {number - 1} done" * (number > 1))
            if (recipe := Cell(cell, seed=None)) not in refusals and len(refusals) < MAX_REFUSALS:
                try:
                    yield cell, self.compose(cell).samples
                except UnreachableError as error:
                    refusals[recipe] = f"{error} ({self._place(cell)})"
        if refusals:
            lines = ["Nothing was trained.", *dict.fromkeys(refusals.values()), self.data.remedy]
            raise UnreachableError("\n".join(filter(None, lines)))

    def _place(self, cell: Cell) -> Cell:
        """Where in the search space a training set is first asked for. An arm sets rates that the user never wrote."""
        curve = next((point.curve for point in self.points if data_cell(point.cell) == cell), Cell())
        return Cell({key: curve[key] for key in ("experiment", "arm") if key in curve}, seed=cell["seed"])

    def _fingerprints(self) -> dict[str, Any]:
        space, data = self.space, self.data
        parts = {
            "pool": digest(table_digest(to_table(data.pool.samples)), data.variants_digest),
            "validation": table_digest(data.validation),
            "tests": {name: table_digest(test) for name, test in data.tests.items()},
            "models": {name: learner.fingerprint() for name, learner in self._learners.items()},
        }
        splitting = space.near.words, getattr(space.learner, "words", None)
        versions = {
            "composing": method_version(data.pool, data.sources or data.pool.samples),
            "words": words.method_version(self._texts()) if "tokens" in splitting else 1,
            "training": max(learner.method_version() for learner in self._learners.values()),
        }
        if raised := {method: version for method, version in versions.items() if version > 1}:
            parts["methods"] = raised
        if self._code:
            parts["code"] = digest(self._code)
        learners = {name: learner.identity() for name, learner in self._learners.items()}
        settings = space.task.kind, space.task.identity(), space.near.identity(), space.baseline.identity()
        return {"study": digest(parts, learners, settings, space.objective), **parts}

    def _texts(self) -> list[str]:
        """Enough of the pool to tell its scripts."""
        samples = self.data.pool.samples
        return [sample.text for sample in samples[:: len(samples) // _TEXTS_SEEN + 1]]

    def _datasets(self) -> list[dict[str, Any]]:
        sizes = sorted({cell["train_size"] for cell in cells_of(points_of(self.space, (), self.data.largest_size))})
        held_out = {
            name: label_values(table["label"])
            for name, table in {"validation": self.data.validation, **self.data.tests}.items()
        }
        if self.classes:
            counts = [("training", list(quotas(size, self.data.pool.mix).values())) for size in sizes]
            counts += [(name, np.unique(labels, return_counts=True)[1].tolist()) for name, labels in held_out.items()]
            return [
                {"name": name, "rows": sum(rows), "classes": len(rows), "largest_class_share": max(rows) / sum(rows)}
                for name, rows in counts
            ]
        shares = [("training", size, whole(size * self.positive_share) / size) for size in sizes]
        shares += [(name, len(labels), float(labels.mean())) for name, labels in held_out.items()]
        return [{"name": name, "rows": rows, "positive_share": share} for name, rows, share in shares]


def _with_one_list_of_classes(data: TaskData, space: Space) -> TaskData:
    """A task's tables may each list only the classes that they hold."""
    tables = [data.validation, *data.tests.values()]
    listed = [data.pool.classes, *(classes_of(table) for table in tables)]
    if any(bool(classes) != space.task.all_classes() for classes in listed):
        raise InputError(
            f"The samples of {type(space.task).__name__} should all be labelled True or False, or all with names. For "
            "names, its method all_classes must return True."
        )
    if not (classes := in_order(name for classes in listed for name in classes)):
        return data
    validation, *tests = (with_classes(table, classes) for table in tables)
    return replace(data, validation=validation, tests=dict(zip(data.tests, tests, strict=True)))


ComposedPlan = NearPairPlan
"""Its name in the first release."""
