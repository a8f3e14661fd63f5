"""The settings of `mode: search`."""

from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, Field, PositiveInt, model_validator

from study.axes.words import SIZE
from study.settings import Rate, wrong_key
from study.space.values import with_built_in_axes

T = TypeVar("T")
_SMALLEST = 10


def _ascending(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] >= ends[1]:
        raise ValueError("a range is [low, high], with low under high")
    return ends


Range = Annotated[tuple[T, T], AfterValidator(_ascending)]


_BuiltInRanges = with_built_in_axes("BuiltInRanges", lambda axis: (Range[axis.value_type] | None, None))  # type: ignore[misc, name-defined]


class Search(_BuiltInRanges):  # type: ignore[misc, valid-type]
    """Ranges to search for the best recipe. An axis without one stays at the baseline."""

    __pydantic_extra__: dict[str, Range[Rate]]
    trials: PositiveInt = 40
    """How many recipes are trained. Raising it extends the search."""
    learner: dict[str, Range[float]] = {}
    """Ranges of the learner's numeric settings, on a log scale unless they start at 0."""
    grace_epochs: PositiveInt = 2
    """No trial is stopped before this many epochs."""
    reduction_factor: Annotated[int, Field(ge=2)] = 3
    """One trial in this many goes on at the grace period, and again at each such multiple of it."""

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if not self.ranges():
            raise ValueError("give at least one axis a range, as in NAME: [0, 0.9]")
        if min(self.by_axis().get(SIZE, [_SMALLEST])) < _SMALLEST:
            raise wrong_key(SIZE, f"a search needs sets of {_SMALLEST} rows at least.")
        return self

    def ranges(self) -> dict[str, tuple[float, float]]:
        """The ends of each searched axis. Those of the learner are named `learner.SETTING`."""
        return self.by_axis() | {f"learner.{name}": ends for name, ends in self.learner.items()}
