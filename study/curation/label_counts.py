"""With several labels a row: how many rows each label has, and which labels go together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import pandas as pd

from study.label_sets import LabelSet, count_names

_LISTED_PAIRS = 1000


@dataclass(frozen=True, eq=False)
class LabelCounts:
    """The labels of a table whose rows have several."""

    labels: pd.DataFrame
    """The commonest first. Columns: label, rows, share (of all rows) and alone (its rows with no other label)."""
    together: pd.DataFrame
    """The commonest pairs first. Columns: label (the rarer one), other, rows, share (of the label's rows) and lift,
    which is those rows over as many as chance would give."""
    per_row: dict[int, int]
    """How many rows have no labels, one, two and so on."""

    @classmethod
    def of(cls, sets: Sequence[LabelSet]) -> "LabelCounts":
        """Count the labels of these rows."""
        distinct, counts = Counter(sets), count_names(sets)
        order = sorted(counts, key=lambda name: (-counts[name], name))
        labels = [(name, counts[name], counts[name] / len(sets), distinct[LabelSet(name)]) for name in order]
        pairs, rank = Counter[tuple[str, str]](), {name: -place for place, name in enumerate(order)}
        for own, rows in distinct.items():
            pairs.update(dict.fromkeys(combinations(sorted(own, key=rank.__getitem__), 2), rows))
        together = [
            (name, other, rows, rows / counts[name], rows * len(sets) / (counts[name] * counts[other]))
            for (name, other), rows in sorted(pairs.items(), key=lambda pair: (-pair[1], pair[0]))[:_LISTED_PAIRS]
        ]
        return cls(
            pd.DataFrame(labels, columns=["label", "rows", "share", "alone"]),
            pd.DataFrame(together, columns=["label", "other", "rows", "share", "lift"]),
            dict(sorted(Counter(map(len, sets)).items())),
        )

    def to_dict(self) -> dict[str, Any]:
        """The counts, as values that JSON can hold."""
        return {
            "labels": self.labels.to_dict("records"),
            "together": self.together.to_dict("records"),
            "labels_per_row": [{"labels": labels, "rows": rows} for labels, rows in self.per_row.items()],
        }
