"""The plan of a comparison: each cell is one whole version of a training file, under one seed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from study.axes.words import SIZE
from study.engine.plans.learning import LearningPlan
from study.errors import InputError
from study.samples import Sample, table_digest, to_table
from study.space.cells import Cell, Point, seeded
from study.space.comparison import ComparisonSpace
from study.tasks.base import Folders
from study.tasks.versions import VersionsData


class ComparisonPlan(LearningPlan):
    """Versions have no order, so each has a curve of its own, from the first version to it."""

    data: VersionsData

    def __init__(self, name: str, space: ComparisonSpace, folders: Folders, experiments: Sequence[str] = ()) -> None:
        if experiments:
            raise InputError("A comparison has no experiments. Leave --experiment out.")
        if space.learner.chooses_by_validation() and not space.task.validation:
            raise InputError("This learner may choose its model by a validation set. Give one with --validation.")
        super().__init__(space, folders)
        versions = self.data.versions
        points = [
            Point(Cell(experiment=f"version {other}"), "version", Cell(model=space.model, version=version))
            for other in range(2, len(versions) + 1)
            for version in (1, other)
        ]
        self.points = seeded(points, space.seeds)
        self._describe(
            name,
            self._fingerprints({"pool": [table_digest(to_table(samples)) for samples in versions.values()]}, {}),
            [(file, Counter(sample.label for sample in samples)) for file, samples in versions.items()],
            axes=("version", "model"),
            facts=("file", SIZE),
            fixed_rows=True,
            deterministic=space.learner.deterministic,
        )

    def _training_sets(
        self, cells: Sequence[Cell], on_step: Callable[[str], None]
    ) -> Iterator[tuple[Cell, list[list[Sample]]]]:
        for cell in cells:
            file, samples = list(self.data.versions.items())[cell["version"] - 1]
            self._facts[cell] = {"file": file, SIZE: len(samples)}
            yield cell, [list(samples)]
