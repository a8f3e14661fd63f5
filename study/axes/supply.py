"""The rows that a composer draws from: the ordinary ones, and those that each axis offers."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property

from study.axes.base import Axis
from study.axes.order import Order, mix_of
from study.axes.rows import Row
from study.curation.mix import Mix
from study.samples import Sample


class Supply:
    """Sorts rows by who may draw them, and keeps each seed's orders.

    Args:
        samples: The ordinary rows.
        rows: Every row that training may use, with its columns.
        axes: The declared axes by name.
    """

    def __init__(self, samples: Sequence[Sample], rows: Sequence[Row], axes: Mapping[str, Axis]) -> None:
        self._samples, self._rows, self.axes = samples, rows, axes
        self.slices = [axis for axis in axes.values() if axis.defines("holds")]
        self._offered: dict[str, dict[Hashable, Row]] = {}
        self._orders: dict[tuple[str | None, int], Order] = {}

    @cached_property
    def ordinary(self) -> list[Row]:
        """The rows that have the user's own label and lie outside every slice."""
        return list(map(self.row, dict.fromkeys(self._samples)))

    @cached_property
    def mix(self) -> Mix:
        """The class mix of the ordinary rows."""
        return mix_of(self.ordinary)

    def row(self, sample: Sample) -> Row:
        """Give a sample the table's columns. Those of a generated sample are empty."""
        return Row.of(sample, self._rows[0].columns if self._rows else None)

    def offered(self, name: str) -> dict[Hashable, Row]:
        """Find the rows that an axis offers, by their key. A row of a slice is offered by that slice's axis alone."""
        if name not in self._offered:
            axis = self.axes[name]
            rows = (row for row in self._rows if axis.holds(row) or not any(each.holds(row) for each in self.slices))
            offers = (axis.offer(row) for row in rows)
            self._offered[name] = {row.key: row for row in offers if row is not None and row.label is not None}
        return self._offered[name]

    def order(self, seed: int, name: str | None = None) -> Order:
        """Give a seed's order of the ordinary rows, or of those that an axis offers."""
        if (name, seed) not in self._orders:
            self._orders[name, seed] = Order(self.ordinary if name is None else [*self.offered(name).values()], seed)
        return self._orders[name, seed]
