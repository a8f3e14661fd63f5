"""What the engine needs to know of a study. Nothing here imports Ray."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import pyarrow as pa

from study.learners.base import Checkpointing, Learner, OnEpoch
from study.metrics.kinds import infos_of
from study.metrics.stored import StoredPrediction
from study.space.cells import Cell, Point
from study.space.common import BaseSpace

if TYPE_CHECKING:
    from study.learners.transformer.frozen_cache import FrozenCache

_RECORDED = ("nearpair", "torch", "transformers", "accelerate", "ray", "optuna", "scikit-learn", "numpy", "rapidfuzz")


@dataclass(frozen=True)
class Outcome:
    """A finished trial."""

    validation_score: float
    tests: Mapping[str, Mapping[str, float]]
    """For each test set, each metric and `collapsed`, as plain Python values."""
    epochs: int = 1
    best_epoch: int = 1
    save: Callable[[Path], None] | None = field(default=None, compare=False)
    """Writes the model into a folder."""
    predictions: Mapping[str, StoredPrediction] = field(default_factory=dict, compare=False)
    """For each test set, the prediction for each row."""


class Workload(Protocol):
    """All that workers need. It reaches each of them once, through Ray's object store, where arrays are read-only.

    One that holds a user's code also has a method `code`, which gives the objects that do. One that can use a
    GPU has `device`, as a learner does.
    """

    def run(self, cell: Cell, on_epoch: OnEpoch, checkpointing: Checkpointing | None = None) -> Outcome:
        """Train and score one cell."""


def device_of(workload: Workload, gpu: bool) -> str:
    """What its trials train on in this process. Raises `InputError` if they cannot."""
    return workload.device(gpu) if hasattr(workload, "device") else "cpu"


@dataclass(frozen=True)
class Description:
    """What the ledger keeps so that a study can be reported without its data. Every value is plain JSON."""

    axes: Sequence[str]
    """The keys of cells, but for the seed, in the order of their columns."""
    metrics: Sequence[str]
    """Those that its report analyses."""
    objective: str
    test_sets: Sequence[str]
    fingerprints: Mapping[str, Any]
    datasets: Sequence[Mapping[str, Any]] = ()
    facts: Sequence[str] = ()
    """The keys of `Plan.facts`."""
    baseline_arm: str | None = None
    notes: Sequence[str] = ()
    caveat: str = ""
    published: Sequence[Mapping[str, Any]] = field(default_factory=list)
    classes: Sequence[str] = ()
    """In a study of all classes, their names, in the order in which predictions number them."""
    fixed_rows: bool = False
    """Whether every seed of a cell trains on the same rows."""
    deterministic: bool = False
    """Whether the learner is known to ignore the seed."""
    scores: Sequence[str] = ()
    """Every metric that trials record, where those are more than `metrics`."""
    own_metrics: Sequence[Mapping[str, Any]] = ()
    """The `MetricInfo` of each of a user's own."""
    words: Mapping[str, Any] = field(default_factory=dict)
    """How reports speak of its axes and arms, as `axes.words.Vocabulary` stores it."""
    owned_rows: int = 0
    """In a study of a user's table, its labelled rows, those held out included."""
    class_mix: Mapping[str, float] = field(default_factory=dict)
    """In such a study, each class's part of the user's own rows, which a drawn set's decision rule is tuned for."""
    folds: int = 0
    """In a cross-validated study, the models that each trial fits."""
    owned: Mapping[str, Any] = field(default_factory=dict)
    """What budgets need to know of a user's table, as `axes.owned.Owned` has it."""

    @property
    def lower_is_better(self) -> bool:
        """Whether the objective is a loss."""
        return infos_of([self.objective], self.own_metrics)[self.objective].lower_is_better

    def stored(self, space: BaseSpace, command: str, launch: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """The description as the ledger holds it. `launch` is what else it takes to launch the space again."""
        fields = dict(vars(self))
        record = {
            "space": space.recorded(),
            "versions": {name: version(name) for name in _RECORDED},
            "fingerprints": fields.pop("fingerprints"),
            "datasets": fields.pop("datasets"),
            "command": command,
        }
        return {**fields, "record": record | ({"launch": dict(launch)} if launch else {})}


class Plan(ABC):
    """A search space bound to its data. Building one reads the data and checks the model, but trains nothing."""

    name: str
    """The study's name, which ends in its fingerprint."""
    points: list[Point]
    description: Description

    @abstractmethod
    def prepare(self, cells: Sequence[Cell], on_step: Callable[[str], None]) -> Workload:
        """Do once whatever these cells share, naming each step. Raises `StudyError` if any of them cannot be run."""

    def add_whole_file(self) -> None:  # noqa: B027
        """In a study of a user's table, give every seed among the points its cells of the whole file."""

    def frozen_caches(self, workload: Workload) -> Mapping[str, "FrozenCache"]:
        """For each model with frozen layers, the cache that the workload's trials share."""
        return {}

    def with_learners(self, workload: Workload, learners: Mapping[str, Learner]) -> Workload:
        """The workload with these models' learners in place of its own."""
        return workload

    def facts(self, cell: Cell) -> dict[str, Any]:
        """What is known of a prepared cell before it is trained, such as its measured rates."""
        return {}

    def test_sets(self) -> Mapping[str, pa.Table]:
        """The samples that trials give predictions for, if they do."""
        return {}

    def can_keep_models(self) -> bool:
        """Whether its trials have models to save."""
        return False

    def gpu_share(self) -> float:
        """The fraction of a GPU that one trial needs; 0 if it cannot use one."""
        return 0.0

    def estimate_seconds(self, workload: Workload, cells: Sequence[Cell]) -> tuple[float, float] | None:
        """The least and the most that these prepared cells take in turn, frozen layers aside; None if unknown."""
        return None
