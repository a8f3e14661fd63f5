"""The plan of a near-pair study: each cell is a composed training set, given to a learner."""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from study.axes.near_pairs.drawing import Composition, NearPairDrawer, method_version
from study.axes.near_pairs.recipe import Recipe, ShareRecipe, measure, measure_shares
from study.curation.mix import mix_shift, quotas, two_classes
from study.engine.plans.learning import LearningPlan
from study.engine.plans.workloads import data_cell
from study.errors import UnreachableError
from study.files import digest
from study.pairs import words
from study.samples import Label, Sample, table_digest, to_table
from study.space.cells import RELABELLED, Cell, cells_of, points_of, recipe_of
from study.space.published import published_values
from study.space.schema import Space
from study.tasks.base import Folders

_TEXTS_SEEN = 10_000
MAX_REFUSALS = 5
"""Finding a reachable range takes many attempts, so the check ends after this many."""


class ComposingPlan(LearningPlan):
    """Composes cells when they are prepared."""

    space: Space

    def __init__(self, name: str, space: Space, folders: Folders, experiments: Sequence[str] = ()) -> None:
        points_of(space, experiments)  # A mistake here should not wait for the data.
        super().__init__(space, folders)
        self.positive_share = space.baseline.positive_share or self.data.pool.positive_share
        self.mix = self.data.pool.mix if self.classes else self.positive_share
        self.points = points_of(space, experiments, self.data.largest_size)
        self._composer = cache(lambda seed: NearPairDrawer(self.data.pool, seed))
        self._composed = lru_cache(1)(self._compose)
        self._suggestions: dict[Cell, list[tuple[int, Label]]] = {}
        mix = self.data.pool.mix or two_classes(self.positive_share)
        sizes = sorted({cell["train_size"] for cell in cells_of(points_of(space, (), self.data.largest_size))})
        mixes = self.classes or any("adversarial-only" in (each.arms or ()) for each in space.experiments.values())
        self._describe(
            name,
            self._fingerprints(*self._composed_from(), space.baseline.identity()),
            [("training", quotas(size, mix)) for size in sizes],
            axes=("train_size", *space.rates, "model", "sampling", RELABELLED),
            facts=[f"measured_{rate}" for rate in space.rates] + ["class_counts", "class_mix_shift"] * bool(mixes),
            baseline_arm="random",
            published=list(published_values(space, self.data)),
        )

    def compose(self, cell: Cell) -> Composition:
        """A cell's training set, measured. Raises `UnreachableError`."""
        recipe, composer = recipe_of(cell, self.mix), self._composer(cell["seed"])
        as_given = Cell({axis: value for axis, value in data_cell(cell).items() if axis != RELABELLED})
        samples = (composition := self._composed(as_given)).samples
        if count := cell.get(RELABELLED):
            samples = self._relabelled(as_given, samples, count)
            composition = Composition(samples, (measure_shares if self.classes else measure)(samples, self.space.near))
        by_shares = isinstance(recipe, ShareRecipe)
        counts = measure(samples, self.space.near) if by_shares and not self.classes else composition.counts
        facts: dict[str, Any] = {f"measured_{name}": rate for name, rate in counts.rates().items()}
        if by_shares:
            rows = Counter(sample.label for sample in samples)
            named = {name: rows[name] for name in self.classes} or {"positive": rows[True], "negative": rows[False]}
            facts["class_counts"] = json.dumps(named, ensure_ascii=False)
            facts["class_mix_shift"] = mix_shift(
                self._composed(as_given).samples, composer.class_counts(len(samples), recipe.mix)
            )
        self._facts[data_cell(cell)] = facts
        return composition

    def can_compose(self, cell: Cell) -> bool:
        """Whether a cell's rates and size are within reach."""
        return self._composer(cell["seed"]).can_compose(recipe_of(cell, self.mix))

    def _compose(self, cell: Cell) -> Composition:
        recipe = recipe_of(cell, self.mix)
        if isinstance(recipe, Recipe) and (sampling := cell.get("sampling")):
            samples = self.data.samplings[sampling](recipe.counts(), random.Random(cell["seed"]))
            return Composition(samples, measure(samples, self.space.near))
        return self._composer(cell["seed"]).compose(recipe)

    def _relabelled(self, cell: Cell, samples: Sequence[Sample], count: int) -> list[Sample]:
        """Suspects are ranked within this very set, once, so a larger count holds the changes of a smaller one."""
        from study.labelling.suspects import suggestions

        if count > len(samples):
            raise UnreachableError(f"relabelled {count:,} is out of reach with {len(samples):,} samples: lower it.")
        if cell not in self._suggestions:
            self._suggestions[cell] = suggestions(samples, cell["seed"], self.space.near.words)
        new = dict(self._suggestions[cell][:count])
        changed = [Sample(each.texts, new.get(place, each.label), each.row) for place, each in enumerate(samples)]
        if len({sample.label for sample in changed}) < 2:
            raise UnreachableError(f"relabelled {count:,} leaves one class of the {len(samples):,} samples: lower it.")
        return changed

    def _training_sets(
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

    def _composed_from(self) -> tuple[dict[str, Any], dict[str, int]]:
        """What the fingerprint needs of the training data: a hash, and the versions of the methods."""
        space, data = self.space, self.data
        splitting = space.near.words, getattr(space.learner, "words", None)
        versions = {
            "composing": method_version(data.pool, data.sources or data.pool.samples),
            "words": words.method_version(self._texts()) if "tokens" in splitting else 1,
        }
        return {"pool": digest(table_digest(to_table(data.pool.samples)), data.variants_digest)}, versions

    def _texts(self) -> list[str]:
        """Enough of the pool to tell its scripts."""
        samples = self.data.pool.samples
        return [sample.text for sample in samples[:: len(samples) // _TEXTS_SEEN + 1]]
