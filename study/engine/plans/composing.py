"""The plan of a study along axes: each cell is a composed training set, given to a learner."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from statistics import fmean
from typing import Any

from study.axes.composer import Composer, Composition
from study.axes.words import NEW, SIZE
from study.curation.mix import quotas
from study.engine.plans.learning import LearningPlan
from study.engine.plans.workloads import data_cell
from study.errors import InputError, UnreachableError
from study.files import digest
from study.pairs import words
from study.samples import TWO_CLASSES, Sample, has_several, table_digest, to_table
from study.space.cells import Cell, baseline_cell, cells_of, points_of, seeded
from study.space.published import published_values
from study.space.schema import Space
from study.space.whole_file import change_of, learner_of, on_curves, whole_file_point
from study.tasks.base import Folders
from study.tasks.folds import AS_IT_IS, Fold
from study.tasks.owning import owned_of

_TEXTS_SEEN = 10_000
_SEEDS_TRIED = 5
MAX_REFUSALS = 5
"""Finding a reachable range takes many attempts, so the check ends after this many."""


class ComposingPlan(LearningPlan):
    """Composes cells when they are prepared."""

    space: Space

    def __init__(self, name: str, space: Space, folders: Folders, experiments: Sequence[str] = ()) -> None:
        points_of(space, experiments)  # A mistake here should not wait for the data.
        super().__init__(space, folders)
        self._folds = self.data.each_fold()
        self._composers = [self.composer_of(fold) for fold in self._folds]
        self.composer = self._composers[0]
        if self._near_pairs_are_in_the_way():
            self.space = space = space.leaving_near_pairs()
        self.axes = space.axis_set()
        self.points = points_of(space, experiments, self.data.largest_size)
        stopped = self._stop_own_rows_where_they_end()
        self.baseline = baseline_cell(space, self.data.largest_size)
        sizes = sorted({cell[SIZE] for cell in cells_of(points_of(space, (), self.data.largest_size))})
        self._describe(
            name,
            self._fingerprints(*self._composed_from(), space.baseline.identity()),
            [("training", quotas(size, self.composer.class_mix(self.baseline))) for size in sizes],
            axes=self.axes.columns(),
            facts=self.axes.facts(),
            words=self.axes.vocabulary().stored(),
            baseline_arm=NEW,
            published=list(published_values(space, self.data)),
            owned_rows=len(self.data.owned),
            class_mix=self._own_mix(),
            owned=asdict(owned_of(self.data, self.axes, self.composer.class_mix(self.baseline))),
            folds=len(self._folds) if len(self._folds) > 1 else 0,
        )
        self.add_whole_file()
        self.description = replace(self.description, notes=[*self.description.notes, *stopped])
        if taken := space.axes.keys() & set(self.description.metrics):
            raise InputError(f"The axis {taken.pop()!r} has the name of a metric. Rename the axis.")

    def composer_of(self, fold: Fold) -> Composer:
        """Make the composer that draws from one fold's training rows."""
        return self.data.composer(list(self.space.axes.values()), self.space.baseline.by_axis(), fold)

    def add_whole_file(self) -> None:
        drawn = on_curves(self.points)
        seeds = dict.fromkeys(point.cell["seed"] for point in drawn) if self.space.mode != "adaptive" else {}
        used = (learner_of(point.cell) for point in drawn if point.cell["model"] in self._learners)
        learners = sorted(dict.fromkeys(used), key=len) or [Cell(model=self.baseline["model"])]
        whole = [whole_file_point(learner, *each) for learner in learners for each in self._whole_files]
        turn = {seed: place for place, seed in enumerate(seeds or self.space.seeds)}
        every = [*drawn, *seeded(whole, list(turn))]
        self.points = sorted(every, key=lambda point: turn.get(point.cell["seed"], len(turn))) if whole else drawn

    def compose(self, cell: Cell) -> Composition:
        """Draw and measure a cell's training set in the first fold. Raises `UnreachableError`."""
        return self.compose_folds(cell)[0]

    def compose_folds(self, cell: Cell) -> list[Composition]:
        """Make a cell's training set for each fold. Its facts are their mean, with the first's class counts."""
        if (change := change_of(cell)) is None:
            sets = [composer.compose(data_cell(cell)) for composer in self._composers]
        else:
            sets = [self.composer.as_given(fold.own.changed(change)) for fold in self._folds if fold.own]
        facts = {name: [each.facts[name] for each in sets] for name in sets[0].facts}
        self._facts[data_cell(cell)] = {name: _typical(values) for name, values in facts.items()}
        return sets

    def can_compose(self, cell: Cell) -> bool:
        """Tell whether a cell is within reach in every fold."""
        is_drawn = change_of(cell) is None
        return not is_drawn or all(composer.can_compose(data_cell(cell)) for composer in self._composers)

    @cached_property
    def _whole_files(self) -> list[tuple[str, int, str]]:
        """The file as it is and with each change: the change, the rows of one fit, and a hash of them."""
        own = [fold.own for fold in self._folds if fold.own]
        if not (own and self.data.owned and self.space.whole_file):
            return []
        found = []
        for change in (AS_IT_IS, *(each for each in own[0].changes() if all(each in fold.changes() for fold in own))):
            sets = [fold.changed(change) for fold in own]
            content = digest([table_digest(to_table(samples)) for samples in sets])
            found.append((change, round(fmean(map(len, sets))), content[:10]))
        return found

    def _own_mix(self) -> dict[str, float]:
        """Name the class mix of a user's ordinary rows. Rows with several labels have none."""
        if not self.data.owned or has_several(self.data.validation):
            return {}
        counts = Counter(sample.label for sample in self.data.pool.samples)
        mix = self.data.test_mix or {label: rows / counts.total() for label, rows in counts.items()}
        return {TWO_CLASSES[label] if isinstance(label, bool) else str(label): share for label, share in mix.items()}

    def _near_pairs_are_in_the_way(self) -> bool:
        """Tell whether a study that asks nothing about near pairs has a size that can be reached only with some."""
        axes = self.space.axis_set()
        if axes.varies_near_pairs or not axes.holds_near_pairs or self.space.mode == "search":
            return False

        def reached(space: Space) -> bool:
            largest = max(cells_of(points_of(space, (), self.data.largest_size)), key=lambda cell: cell[SIZE])
            return all(self.can_compose(Cell(largest, seed=seed)) for seed in space.seeds[:_SEEDS_TRIED])

        return not reached(self.space) and reached(self.space.leaving_near_pairs())

    def _stop_own_rows_where_they_end(self) -> list[str]:
        """Drop the sizes of the arm `random` that only a declared axis has the rows for, and return a note.

        A file with few labels of the user's own can then be grown by many cheap ones, in one experiment.
        """
        grown = {point.curve["experiment"] for point in self.points if point.curve.get("arm") in self.axes.declared}
        own = [point for point in self.points if point.curve.get("arm") == NEW and point.curve["experiment"] in grown]
        first = {point.cell[SIZE]: point.cell for point in reversed(own)}
        larger = [size for size in first if size > self.axes.baseline[SIZE]]
        beyond = {size for size in larger if not self.can_compose(first[size])}
        if not beyond or beyond == first.keys():
            return []
        dropped = {point for point in own if point.cell[SIZE] in beyond}
        self.points = [point for point in self.points if point not in dropped]
        most = max(first.keys() - beyond)
        return [f"The arm {NEW} stops at {most:,} rows, as too few have your own label for a larger size."]

    def _training_sets(
        self, cells: Sequence[Cell], on_step: Callable[[str], None]
    ) -> Iterator[tuple[Cell, list[list[Sample]]]]:
        refusals: dict[Cell, str] = {}
        for done, cell in enumerate(cells):
            step = f"Composing {len(cells)} training sets"
            on_step(f"{step}: {done} done" if done else step)
            if (recipe := Cell(cell, seed=None)) not in refusals and len(refusals) < MAX_REFUSALS:
                try:
                    yield cell, [each.samples for each in self.compose_folds(cell)]
                except UnreachableError as error:
                    refusals[recipe] = f"{error} ({self._place(cell)})"
        if refusals:
            lines = ["Nothing was trained.", *dict.fromkeys(refusals.values()), self.data.remedy]
            raise UnreachableError("\n".join(filter(None, lines)))

    def _place(self, cell: Cell) -> Cell:
        """Find where the search space first asks for a training set. An arm sets values that the user never wrote."""
        curve = next((point.curve for point in self.points if data_cell(point.cell) == cell), Cell())
        return Cell({key: curve[key] for key in ("experiment", "arm") if key in curve}, seed=cell["seed"])

    def _composed_from(self) -> tuple[dict[str, Any], dict[str, int]]:
        """Give what the fingerprint needs of the training data: hashes, and the versions of the methods."""
        space, data, exact = self.space, self.data, self.axes.holds_near_pairs
        splitting = space.near.words, getattr(space.learner, "words", None)
        versions = {
            "composing": self.composer.method_version(self.baseline, data.sources),
            "words": words.method_version(self._texts()) if "tokens" in splitting else 1,
        }
        parts = {"pool": digest(table_digest(to_table(data.pool.samples)), data.variants_digest)}
        if space.axes or not exact:
            parts["axes"] = digest([(name, axis.kind, axis.identity()) for name, axis in space.axes.items()], exact)
        if data.rows and (columns := data.rows[0].columns):
            parts["columns"] = columns.digest(
                [row for fold in self._folds for row in fold.rows], every_column=space.has_own_axes()
            )
        return parts, versions

    def _texts(self) -> list[str]:
        """Take enough of the pool to tell its scripts."""
        samples = self.data.pool.samples
        return [sample.text for sample in samples[:: len(samples) // _TEXTS_SEEN + 1]]


def _typical(values: Sequence[Any]) -> Any:
    """Give one value of a fact for all the folds."""
    if isinstance(values[0], str) or len(set(values)) == 1:
        return values[0]
    return round(fmean(values)) if type(values[0]) is int else fmean(values)
