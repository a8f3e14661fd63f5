"""The settings of `mode: search`."""

from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, Field, PositiveInt, model_validator

from study.axes.near_pairs.recipe import RATES_AND_SHARES
from study.settings import Rate, Settings

T = TypeVar("T")


def _ascending(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] >= ends[1]:
        raise ValueError("a range is [low, high], with low under high")
    return ends


Range = Annotated[tuple[T, T], AfterValidator(_ascending)]


class Search(Settings):
    """Ranges to search for the best recipe. An axis without one stays at the baseline."""

    trials: PositiveInt = 40
    """How many recipes are trained. Raising it extends the search."""
    adversarial_rate: Range[Rate] | None = None
    """The lowest and highest h-adversarial rate."""
    affable_positive_rate: Range[Rate] | None = None
    """The lowest and highest h-affable rate of the positive class."""
    affable_negative_rate: Range[Rate] | None = None
    """The lowest and highest h-affable rate of the negative class."""
    adversarial_share: Range[Rate] | None = None
    """The lowest and highest h-adversarial share, in a study of all classes."""
    affable_share: Range[Rate] | None = None
    """The lowest and highest h-affable share, in a study of all classes."""
    train_size: Range[Annotated[int, Field(ge=10)]] | None = None
    """The smallest and largest training size, searched on a log scale."""
    learner: dict[str, Range[float]] = {}
    """Ranges of the learner's numeric settings, on a log scale unless they start at 0."""
    grace_epochs: PositiveInt = 2
    """No trial is stopped before this many epochs."""
    reduction_factor: Annotated[int, Field(ge=2)] = 3
    """One trial in this many goes on at the grace period, and again at each such multiple of it."""

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if not self.ranges():
            raise ValueError("give at least one range, such as adversarial_rate: [0, 0.9]")
        return self

    def ranges(self) -> dict[str, tuple[float, float]]:
        """The ends of each searched axis. Those of the learner are named `learner.SETTING`."""
        own = {axis: getattr(self, axis) for axis in ("train_size", *RATES_AND_SHARES) if getattr(self, axis)}
        return own | {f"learner.{name}": ends for name, ends in self.learner.items()}
