"""The order in which a seed draws rows, so that a set is the start of every larger one."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from study.axes.rows import Row
from study.curation.mix import Mix, drawn_as
from study.samples import Label, in_order


def mix_of(rows: Iterable[Row]) -> Mix:
    """Find each class's part of these rows."""
    counts = Counter(drawn_as(row.label) for row in rows)
    classes: Sequence[Label] = in_order(label for label in counts if label is not None) or (True, False)
    return tuple((label, counts[label] / counts.total()) for label in classes if counts[label])


class Order:
    """Rows shuffled by a seed. Whatever the class mix, the rows of one class come in the same order."""

    def __init__(self, rows: Sequence[Row], seed: int) -> None:
        self.mix = mix_of(rows)
        self.by_class: dict[Label | None, list[Row]] = defaultdict(list)
        for row in random.Random(f"order {seed}").sample(rows, len(rows)):
            self.by_class[drawn_as(row.label)].append(row)
        self._last: tuple[Mix, list[Row]] = (), []

    def at(self, mix: Mix) -> list[Row]:
        """List the rows so that every start of the list has this mix. It ends where a class runs out."""
        if self._last[0] != mix:
            shares = {label: share for label, share in mix if share > 0}
            end = min(((len(self.by_class[label]) + 0.5) / share for label, share in shares.items()), default=0)
            due = [
                ((turn + 0.5) / share, row)
                for label, share in shares.items()
                for turn, row in enumerate(self.by_class[label])
            ]
            self._last = mix, [row for time, row in sorted(due, key=lambda each: each[0]) if time < end]
        return self._last[1]

    def scarcest(self, mix: Mix) -> Label:
        """Find the class that runs out first at this mix."""
        return min((each for each in mix if each[1]), key=lambda each: len(self.by_class[each[0]]) / each[1])[0]

    def toward(self, mix: Mix, start: Sequence[Row]) -> list[Row]:
        """List the rows outside `start`, those first whose class is furthest below its part of the mix."""
        have, used = Counter(row.label for row in start), {row.key for row in start}
        due = [
            ((have[label] + turn + 0.5) / share, row)
            for label, share in mix
            if share > 0
            for turn, row in enumerate(row for row in self.by_class[label] if row.key not in used)
        ]
        return [row for _, row in sorted(due, key=lambda each: each[0])]
