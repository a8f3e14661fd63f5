"""The settings of every kind of study. None of them is part of a study's identity."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    BeforeValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    field_validator,
    model_validator,
)

from study.settings import Rate, Settings, Share, wrong_key

MAX_SEEDS = 1_000
MAX_TRIALS = 400
"""Of an adaptive study. A seed takes two at least, and its test allows for 200 seeds."""
EDGE_WIDTH, PEAK_SHARE, TOLERATED_LOSS = 0.4, 0.8, 0.02

T = TypeVar("T")
Values = Annotated[
    list[T], Field(min_length=1), BeforeValidator(lambda given: given if isinstance(given, list) else [given])
]
"""The values of an axis. One may be given without brackets."""


class Analysis(Settings):
    """How curves become findings."""

    peak_share: Share = PEAK_SHARE
    """The share of the peak gain that a window keeps."""
    tolerated_loss: Share = TOLERATED_LOSS
    """The loss that a safe range stays under, as a fraction."""


class Resources(Settings):
    """What one trial is given."""

    cpus: PositiveInt = 1
    """Cores, and threads, for each rank."""
    gpus: Rate | None = None
    """The fraction of one GPU for each rank. Unset, what the learner needs if Ray finds a GPU; 0 uses none."""
    ranks: PositiveInt = 1
    """Processes on one node that share each batch. For a trial on four GPUs, give 4."""

    @model_validator(mode="after")
    def _ranks_share_no_gpu(self) -> Self:
        if self.ranks > 1 and self.gpus not in (None, 0, 1):
            raise wrong_key("gpus", "NCCL refuses two ranks on one GPU. With several ranks, give each 1 or 0.")
        return self


class BaseSpace(Settings):
    """What every search space can say."""

    seeds: Annotated[list[Annotated[NonNegativeInt, Field(lt=2**31)]], Field(min_length=1)] = [0, 1, 2, 3, 4]
    """A list of seeds, or a number n for 0 to n-1. A seed draws the data as well as the weights."""
    analysis: Analysis = Analysis()
    """How curves become findings."""
    resources: Resources = Resources()
    """What one trial is given."""
    executor: Literal["auto", "process", "ray"] = Field(default="auto", exclude=True)
    """Where trials run. `auto` keeps quick ones in this process, and gives fine-tunes and long studies to Ray."""
    storage_path: str | None = Field(default=None, exclude=True)
    """A folder or an object-store URI for checkpoints and kept models, which every node can reach. Unset, the home."""
    checkpoint_seconds: NonNegativeFloat = 600
    """A trial is saved at the end of an epoch once this long has passed since it began or was last saved."""
    keep_models: bool = False
    """Whether each trial's best model is kept under `storage_path`."""
    cache_gb: NonNegativeFloat = 8
    """The most of a model's frozen layers that a study caches. Each trial computes what is past it."""
    retries: NonNegativeInt = 3
    """How often a trial whose worker or node has died is taken up again."""

    def recorded(self) -> dict[str, Any]:
        """Give the settings as plain values that load again. `executor` and `storage_path` are left out."""
        settings = self.model_dump(mode="json")
        for name, block in self:
            if named := getattr(block, "_named", ""):
                settings[name]["kind"] = named
        return settings

    @field_validator("seeds", mode="before")
    @classmethod
    def _count_seeds(cls, given: Any) -> Any:
        if isinstance(given, list):
            if len(given) > MAX_SEEDS:
                raise ValueError(f"a study can have {MAX_SEEDS} seeds at most")
            return given
        if not (str(given).isdecimal() and 1 <= int(given) <= MAX_SEEDS):
            raise ValueError(f"give a list of seeds or a whole number from 1 to {MAX_SEEDS}")
        return list(range(int(given)))


def python_objects(recorded: Mapping[str, Any]) -> str:
    """What a recorded space only describes, so that it cannot be loaded again. Empty if nothing."""
    if " DataFrame'" in repr(recorded.get("task")):
        return "DataFrames"
    return "an estimator object" if str(recorded.get("learner", {}).get("estimator")).endswith(")") else ""
