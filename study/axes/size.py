"""The axis `train_size`."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from pydantic import Field

from study.axes.base import Axis, Draw
from study.axes.rows import Row
from study.axes.words import ArmWords, AxisWords

MAX_SIZE = 10_000_000
Size = Annotated[int, Field(ge=2, le=MAX_SIZE)]


class TrainSize(Axis):
    """The number of training rows. A larger set holds the rows of a smaller one."""

    value_type: ClassVar[Any] = Size

    def words(self) -> AxisWords:
        return AxisWords("training size", "The number of training rows.", "{value} rows", scale="size")

    def arm(self) -> ArmWords:
        return ArmWords("adds unrelated samples", "rows with your own labels", "new", axis=self.name)

    def measure(self, rows: Sequence[Row], draw: Draw) -> float:
        return len(rows)
