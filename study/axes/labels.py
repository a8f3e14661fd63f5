"""The axis `labels`: a second source of labels, such as a language model or a crowd."""

from collections.abc import Sequence
from typing import Literal

from study.axes.base import Axis, Draw
from study.axes.rows import Row
from study.axes.words import ArmWords, AxisWords
from study.errors import InputError


class Labels(Axis):
    """The share of rows that take their label from another column."""

    kind: Literal["labels"] = "labels"
    column: str
    """The column of second labels. A row may lack this label, or its own."""

    def words(self) -> AxisWords:
        return AxisWords(
            f"share of labels from {self.column}",
            f"The share of the training rows that take their label from the column {self.column}.",
            f"{{percent}} of the labels from {self.column}",
        )

    def arm(self) -> ArmWords:
        rows = f"rows labelled by {self.column}"
        return ArmWords(f"adds {rows}", rows, "adds", self.name, self.name)

    def check(self, rows: Sequence[Row]) -> list[str]:
        if not (offered := [found for row in rows if (found := self.offer(row))]):
            raise InputError(f"No row has a label in the column {self.column!r}. Check the column's name.")
        agree = [row.label == row.own_label for row in offered if row.own_label is not None]
        if not agree:
            return [f"{self.column} labels {len(offered):,} rows, none of which has a label of yours."]
        share = sum(agree) / len(agree)
        return [f"{self.column} agrees with your labels on {share:.1%} of the {len(agree):,} rows that have both."]

    def offer(self, row: Row) -> Row | None:
        return row.with_label_from(self.column)

    def measure(self, rows: Sequence[Row], draw: Draw) -> float:
        return sum(row.label_column == self.column for row in rows) / len(rows)
