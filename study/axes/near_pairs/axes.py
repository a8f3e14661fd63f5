"""The three rates and the two shares as axes. `drawing` holds all of them at once, so none shapes a set by itself."""

from collections.abc import Sequence

from study.axes.base import Axis, Draw
from study.axes.near_pairs.recipe import RATES, measure, measure_shares
from study.axes.near_pairs.words import WORDS
from study.axes.rows import Row
from study.axes.words import AxisWords


class NearPairs(Axis):
    """A rate or a share of near pairs. Its name says which."""

    def words(self) -> AxisWords:
        return WORDS[self.name]

    def measure(self, rows: Sequence[Row], draw: Draw) -> float:
        count = measure if self.name in RATES else measure_shares
        return count([row.sample() for row in rows], draw.nearness).rates()[self.name]
