"""The plan of a search, whose cells are not known beforehand."""

from dataclasses import replace

from study.engine.plans.composing import ComposingPlan
from study.engine.plans.workloads import SearchWorkload
from study.files import digest
from study.space.schema import Space
from study.tasks.base import Folders


class SearchPlan(ComposingPlan):
    """The plan of a search. It has no points until the best recipe is known. Ranges and first seed are in its name."""

    def __init__(self, name: str, space: Space, folders: Folders) -> None:
        assert space.search
        super().__init__(f"{name}-search", space.baseline_alone(), folders)
        self.search, self.points = space.search, []
        ranges = self.search.ranges()
        settings = ranges, self.search.grace_epochs, self.search.reduction_factor, self.baseline["seed"]
        stem, _, fingerprint = self.name.rpartition("-")
        self.name = f"{stem}-{digest(fingerprint, settings)[:10]}"
        self.description = replace(
            self.description,
            axes=list(dict.fromkeys([*self.description.axes, *ranges])),
            facts=[*self.description.facts, "draw"],
            baseline_arm="baseline",
            published=[],
        )

    def workload(self) -> SearchWorkload:
        """Give what workers need to train any recipe. All share much of the baseline's set, so that is cached."""
        data, model = self.data, self.baseline["model"]
        shared = self.compose(self.baseline).samples if self.can_compose(self.baseline) else data.pool.samples[:1]
        models = {model: self.encoded(model, shared)}
        return SearchWorkload(
            models, self.scoring, self.composer.for_workers(), data.markers, self._cache.resolve(), data.groups
        )
