"""The axes of the class mix: `balance` for any classes, and `positive_share` for a positive class."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, ClassVar, Literal

from study.axes.base import Axis, Draw
from study.axes.rows import Row
from study.axes.words import ArmWords, AxisWords
from study.curation.mix import Mix, two_classes
from study.label_sets import count_names
from study.settings import Share

_NEARLY_EQUAL = 1.1


class Balance(Axis):
    """The class mix, from the file's at 0 to equal classes at 1. No row is repeated."""

    kind: Literal["balance"] = "balance"

    def words(self) -> AxisWords:
        return AxisWords(
            "class balance",
            "How far the class mix is moved from the file's, at 0, to equal classes, at 1.",
            "classes {percent} of the way to equal",
        )

    def arm(self) -> ArmWords:
        return ArmWords("adds rows of the rarest classes", "rows of the rarest classes", "adds", self.name, self.name)

    def check(self, rows: Sequence[Row]) -> list[str]:
        counts = count_names(row.label for row in rows if row.label is not None).values()
        if max(counts) > _NEARLY_EQUAL * min(counts):
            return []
        return [f"The classes are nearly equal already, so {self.name} changes little."]

    def class_mix(self, mix: Mix, value: float) -> Mix:
        return tuple((label, (1 - value) * share + value / len(mix)) for label, share in mix)

    def measure(self, rows: Sequence[Row], draw: Draw) -> float:
        """Find the value whose mix is closest to the set's, by least squares. Equal classes in the file give 1."""
        counts, equal = Counter(row.given_label for row in rows), 1 / len(draw.mix)
        whole_way = sum((equal - share) ** 2 for _, share in draw.mix)
        gone = sum((counts[label] / len(rows) - share) * (equal - share) for label, share in draw.mix)
        return min(max(gone / whole_way, 0.0), 1.0) if whole_way else 1.0


class PositiveShare(Axis):
    """The share of positives in a study with a positive class."""

    value_type: ClassVar[Any] = Share

    def words(self) -> AxisWords:
        meaning = "The share of the training rows that are positive."
        return AxisWords("positive share", meaning, "{percent} positives", optional=True)

    def class_mix(self, mix: Mix, value: float) -> Mix:
        return two_classes(value)

    def measure(self, rows: Sequence[Row], draw: Draw) -> float:
        return sum(row.given_label is True for row in rows) / len(rows)
