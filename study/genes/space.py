"""The search space of a re-labelling study on gene normalisation, and its cells."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from study.errors import InputError, suggest
from study.labelling.relabel import Method
from study.settings import Settings, wrong_key
from study.space.cells import MAX_CELLS, Cell, Point, chosen_experiments, seeded
from study.space.common import BaseSpace, Values

GENE_AXES = ("organism", "labels", "method", "tagger", "schedule", "step", "k")
GATE_ARMS = {False: "no-tagger", True: "tagger"}
LABEL_ARMS = ("as-given", "match-based")


class OrganismFiles(Settings):
    """One organism's data. A relative path starts from the data folder."""

    folder: Path
    """Holds noisy_train, devtest and test."""
    lexicon: Path
    """A synonym list or an NCBI gene_info file."""


class GenesTask(Settings):
    """The data and the normaliser, which are the same in every cell."""

    kind: Literal["genes"]
    organisms: Annotated[dict[str, OrganismFiles], Field(min_length=1)]
    """Organisms by name."""
    tagger: Path = Path("genenorm/tagger")
    """The folder of the tagger's corpora."""
    system: Literal["paper", "extended"] = "paper"
    """The paper's own normaliser, or the extended one."""
    prior_variance: PositiveFloat = 0.1
    """The variance of the Gaussian prior. `study genes train --system paper` finds the best."""
    train_size: Annotated[int, Field(ge=2)] | None = None
    """The most training abstracts of an organism, drawn by the seed. Unset, all."""


class GenesExperiment(Settings):
    """The product of its lists. Re-labelling starts from the match-based labels."""

    organism: Values[str]
    """Names in `task.organisms`."""
    k: Values[NonNegativeInt]
    """How many instances are re-labelled. 0, the baseline, is always added."""
    method: Values[Method] = ["self-training", "bagging", "co-training"]
    """What ranks the instances."""
    tagger: Values[bool] = [False, True]
    """Whether instances that the tagger marks rank above all others."""
    schedule: Values[Literal["batch", "incremental"]] = ["batch"]
    """Whether instances are ranked once, or again after every `step`."""
    step: PositiveInt = 500
    """The instances re-labelled in each epoch of the incremental schedule."""


class GenesSpace(BaseSpace):
    """A search space whose task is `genes`. The seed draws the partitions, the bags and any sample of abstracts."""

    task: GenesTask
    """The data and the normaliser."""
    experiments: Annotated[dict[str, GenesExperiment], Field(min_length=1)]
    """Experiments by name."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        for name in (name for experiment in self.experiments.values() for name in experiment.organism):
            if name not in self.task.organisms:
                raise wrong_key("experiments", f"there is no organism {name!r}. {suggest(name, self.task.organisms)}")
        if self.resources.ranks > 1:
            raise wrong_key("resources", "a gene trial runs in one process. Leave ranks at 1.")
        if self.keep_models:
            raise wrong_key("keep_models", "a gene study keeps no models. `study genes train` writes one.")
        return self

    def points(self, experiments: Sequence[str] = ()) -> list[Point]:
        """The points of the named experiments, or of all, and for each of their organisms the labels as given."""
        chosen = chosen_experiments(self.experiments, experiments)
        if (count := len(self.seeds) * sum(math.prod(map(len, _lists(one))) for one in chosen.values())) > MAX_CELLS:
            raise InputError(f"The space has {count:,} cells, and the limit is {MAX_CELLS:,}. List fewer values.")
        organisms = dict.fromkeys(name for experiment in chosen.values() for name in experiment.organism)
        labels = [
            Point(Cell(experiment="labels", arm=arm, organism=name), "k", Cell(organism=name, labels=arm, k=0))
            for name, arm in product(organisms, LABEL_ARMS)
        ]
        return seeded([*labels, *(point for item in chosen.items() for point in _points(*item))], self.seeds)


def _lists(experiment: GenesExperiment) -> list[list[Any]]:
    """Methods change fastest, so that trials that run side by side do not wait for the same ranking."""
    return [experiment.organism, experiment.schedule, sorted({0, *experiment.k}), experiment.tagger, experiment.method]


def _points(name: str, experiment: GenesExperiment) -> Iterator[Point]:
    for organism, schedule, k, tagger, method in product(*_lists(experiment)):
        held = Cell(organism=organism, method=method, schedule=schedule)
        held |= {"step": experiment.step} if schedule == "incremental" else {}
        own = {**held, "tagger": tagger} if k else {"organism": organism}
        yield Point(Cell(held, experiment=name, arm=GATE_ARMS[tagger]), "k", Cell(own, labels=LABEL_ARMS[1], k=k))
