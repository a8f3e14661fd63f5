"""The axis `noise`: labels that are wrong at random."""

import random
from collections.abc import Sequence
from typing import ClassVar, Literal

from study.axes.base import Axis, Draw
from study.axes.rows import Row
from study.axes.words import ArmWords, AxisWords
from study.curation.mix import whole
from study.label_sets import LabelSet, names_of
from study.samples import Label


class Noise(Axis):
    """The share of labels that are changed to another class, each of the others being as likely.

    With several labels a row, it is the share of rows in which one label is so changed.
    """

    kind: Literal["noise"] = "noise"
    arm_has_rate: ClassVar[bool] = True

    def words(self) -> AxisWords:
        return AxisWords(
            "share of changed labels",
            "The share of the training labels that are changed to another class at random.",
            "{percent} of the labels changed at random",
            expects="loss",
        )

    def arm(self) -> ArmWords:
        does = "adds rows of which some have a wrong label, chosen at random"
        return ArmWords(does, "rows with noisy labels", "adds", self.name, self.name)

    def change(self, rows: Sequence[Row], value: float, draw: Draw) -> list[Row]:
        changed = list(rows)
        for place in draw.pick(rows, whole(value * len(rows)), "noise"):
            row = rows[place]
            rng = draw.random("wrong label", row.texts, row.place)
            others = [label for label in draw.classes if label not in names_of(row.label)]
            wrong = _swapped(row.label, others, rng) if isinstance(row.label, LabelSet) else rng.choice(others)
            changed[place] = row.with_label(wrong)
        return changed

    def measure(self, rows: Sequence[Row], draw: Draw) -> float:
        return sum(row.label != row.given_label for row in rows) / len(rows)


def _swapped(own: LabelSet, others: Sequence[Label], rng: random.Random) -> LabelSet:
    """Swap one label for another. A row that has none only gains one, and a row that has all only loses one."""
    return LabelSet({*own} ^ {str(rng.choice(side)) for side in (own, others) if side})
