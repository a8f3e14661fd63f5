"""What plans share that give a learner one training set after another, and score it on the same test sets."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from study.curation.groups import with_groups
from study.curation.set_size import small_test_sets
from study.engine.plan import Description, Plan, Workload
from study.engine.plans.scoring import Scoring
from study.engine.plans.workloads import Encoded, GridWorkload, ModelsWorkload, data_cell
from study.errors import InputError
from study.files import digest
from study.label_sets import LabelSet, count_names
from study.learners.base import Learner
from study.learners.transformer import Transformer
from study.samples import GROUP, Label, Sample, classes_of, has_several, in_order, table_digest, to_table, with_classes
from study.space.cells import Cell
from study.space.learning import LearningSpace
from study.tasks.base import Folders, TaskData

if TYPE_CHECKING:
    from study.learners.transformer.frozen_cache import FrozenCache


class LearningPlan(Plan):
    """Reads the task's data and checks its learners at once. A subclass says what each cell trains on."""

    def __init__(self, space: LearningSpace, folders: Folders) -> None:
        self._code = space.own_code()  # Before it runs, and perhaps changes something that it holds.
        self.space, self.data = space, _with_one_list_of_classes(space.load_data(folders), space)
        self.classes = classes_of(self.data.validation)
        self.scoring = Scoring.of(space, self.data)
        self._cache, self._learners = folders.cache, space.learners()
        self._facts: dict[Cell, dict[str, Any]] = {}

    @abstractmethod
    def _training_sets(
        self, cells: Sequence[Cell], on_step: Callable[[str], None]
    ) -> Iterator[tuple[Cell, list[list[Sample]]]]:
        """Each of these cells with its samples for each fold. It also notes the cell's facts."""

    def prepare(self, cells: Sequence[Cell], on_step: Callable[[str], None]) -> GridWorkload:
        row_of: dict[Sample, int] = {}
        rows = {
            cell: [np.array([row_of.setdefault(sample, len(row_of)) for sample in own], np.int32) for own in sets]
            for cell, sets in self._training_sets(list(dict.fromkeys(map(data_cell, cells))), on_step)
        }
        on_step("Encoding the samples")
        models = {name: self.encoded(name, list(row_of)) for name in dict.fromkeys(cell["model"] for cell in cells)}
        return GridWorkload(models, self.scoring, rows, [fold.held_out for fold in self.data.each_fold()])

    def encoded(self, model: str, train: Sequence[Sample]) -> Encoded:
        """The samples, with the validation and test sets, as that model reads them."""
        learner = self._learners[model]
        train_table, validation, *tests = (
            learner.encode(table, self._cache, self.data.markers)
            for table in (to_table(train, self.classes), self.data.validation, *self.data.tests.values())
        )
        if learner.cross_validates:
            train_table = with_groups(train_table, [sample.texts for sample in train], self.data.groups)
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
        groups = self.scoring.test_groups
        return {
            name: test.append_column(GROUP, pa.array(groups[name]) if name in groups else pa.nulls(len(test), "int32"))
            for name, test in self.data.tests.items()
        }

    def gpu_share(self) -> float:
        return max(learner.gpu_share() for learner in self._learners.values())

    def estimate_seconds(self, workload: Workload, cells: Sequence[Cell]) -> tuple[float, float]:
        assert isinstance(workload, GridWorkload)
        total = np.zeros(2)
        for model, sets in workload.models.items():
            its = sorted(_fitted(workload, [cell for cell in cells if cell["model"] == model]), key=workload.size)
            # Time is linear in size, so the smallest and the largest set tell the rest.
            first = sets.of_fold(workload.folds[0])
            held_out = first.validation, [*first.tests.values()]
            timed = {
                size: sets.learner.estimate_seconds(workload.training_set(cell), *held_out)
                for size, cell in {workload.size(cell): cell for cell in (its[0], its[-1])}.items()
            }
            sizes = list(map(workload.size, its))
            total += [np.interp(sizes, list(timed), bound).sum() for bound in zip(*timed.values(), strict=True)]
        return total[0] * len(workload.folds), total[1] * len(workload.folds)

    def can_keep_models(self) -> bool:
        return self.space.learner.can_save

    def _describe(
        self, name: str, fingerprints: dict[str, Any], training: Sequence[tuple[str, Counter[Label]]], **own: Any
    ) -> None:
        """Set the name and the description. `training` has each training set's rows by class."""
        held_out = {"validation": self.data.validation, **self.data.tests}
        if self.data.folds and not self.data.validation_is_held_out:
            del held_out["validation"]
        sets = [*training, *((key, _label_counts(table)) for key, table in held_out.items())]
        self.name = "-".join(filter(None, [name, self.data.tag, fingerprints["study"][:10]]))
        self.description = Description(
            **self.scoring.described(),
            test_sets=list(self.data.tests),
            fingerprints=fingerprints,
            datasets=[{"name": key, "rows": rows.total(), **self._mix(rows)} for key, rows in sets],
            classes=self.classes,
            notes=[
                *self.data.notes,
                *small_test_sets(self.data.tests, self.space.objective),
                *(note for learner in self._learners.values() for note in learner.notes()),
            ],
            caveat=self.data.caveat,
            **own,
        )

    def _mix(self, rows: Counter[Label]) -> dict[str, float]:
        if self.classes:
            by_name = count_names(rows.elements())
            return {"classes": len(by_name), "largest_class_share": max(by_name.values(), default=0) / rows.total()}
        return {"positive_share": rows[True] / rows.total()}

    def _fingerprints(self, training: dict[str, Any], methods: dict[str, int], *more: object) -> dict[str, Any]:
        """`training` has the hashes of the training data, `methods` their versions, and `more` further settings."""
        space, data = self.space, self.data
        parts = training | {
            "validation": table_digest(data.validation),
            "tests": {name: table_digest(test) for name, test in data.tests.items()},
            "models": {name: learner.fingerprint() for name, learner in self._learners.items()},
        }
        versions = methods | {"training": max(learner.method_version() for learner in self._learners.values())}
        if raised := {method: version for method, version in versions.items() if version > 1}:
            parts["methods"] = raised
        if data.groups:
            parts["groups"] = digest(sorted(data.groups.items()))
        if self._code:
            parts["code"] = digest(self._code)
        learners = {name: learner.identity() for name, learner in self._learners.items()}
        settings = space.task.kind, space.task.identity(), space.near.identity(), *more
        return {"study": digest(parts, learners, settings, space.objective), **parts}


def _fitted(workload: GridWorkload, cells: Sequence[Cell]) -> list[Cell]:
    """Leave out the cells that take another's outcome."""
    shared = {workload.distinct(cell): cell for cell in cells if workload.distinct(cell) != cell}
    return [*(cell for cell in cells if workload.distinct(cell) == cell), *shared.values()]


def _label_counts(table: pa.Table) -> Counter[Label]:
    labels = table["label"].to_pylist()
    return Counter(map(LabelSet, labels) if has_several(table) else labels)


def _with_one_list_of_classes(data: TaskData, space: LearningSpace) -> TaskData:
    """A task's tables may each list only the classes that they hold."""
    tables = [data.validation, *data.tests.values()]
    listed = [data.pool.classes, *(classes_of(table) for table in tables)]
    if any(bool(classes) != space.task.all_classes() for classes in listed):
        raise InputError(
            f"The samples of {type(space.task).__name__} should all be labelled True or False, or all with names. For "
            "names, its method all_classes must return True."
        )
    if any(map(has_several, tables)) and not space.learner.several_labels:
        raise InputError(
            f"These rows have several labels, which {type(space.learner).__name__} does not take. Use a built-in "
            "learner, or name one label as the positive class. A learner of your own says `several_labels = True`."
        )
    if not (classes := in_order(name for classes in listed for name in classes)):
        return data
    validation, *tests = (with_classes(table, classes) for table in tables)
    return replace(data, validation=validation, tests=dict(zip(data.tests, tests, strict=True)))
