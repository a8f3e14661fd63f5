"""Dealing rows that have several labels into parts, so that each part has its share of every label."""

import random
from collections import Counter
from collections.abc import Hashable, Sequence

from study.label_sets import LabelSet, count_names

_ROWS, _NO_LABELS = object(), object()
"""These are balanced as if they were labels: all the rows, and those that have no labels."""
_LARGE = 0.05
"""A group with over this part of the rows is placed first, while smaller ones can still make up for it."""


def deal(groups: Sequence[Sequence[LabelSet]], shares: Sequence[float], seed: int) -> list[int]:
    """Give each group of rows a part, as a place in `shares`.

    As in iterative stratification (Sechidis et al. 2011), the groups with the rarest labels are placed first. Each
    goes to the part that is furthest behind on its labels, and there a label weighs the more the rarer it is.

    Args:
        groups: For each group of rows that stay together, the labels of each row.
        shares: Each part's share. They sum to 1.
        seed: Orders the groups that have the same rarest label.
    """
    contents = [_contents(group) for group in groups]
    total: Counter[Hashable] = Counter()
    for content in contents:
        total.update(content)

    def urgency(group: int) -> tuple[int, int]:
        rows = contents[group][_ROWS]
        return -rows if rows > max(1, _LARGE * total[_ROWS]) else 0, min(map(total.__getitem__, contents[group]))

    behind = [dict.fromkeys(total, 0.0) for _ in shares]
    parts = [0] * len(groups)
    for group in sorted(random.Random(seed).sample(range(len(groups)), len(groups)), key=urgency):
        own = contents[group].items()
        for lacking, share in zip(behind, shares, strict=True):
            for name, rows in own:
                lacking[name] += share * rows
        needs = [sum(lacking[name] * rows / total[name] for name, rows in own) for lacking in behind]
        parts[group] = needs.index(max(needs))
        for name, rows in own:
            behind[parts[group]][name] -= rows
    return parts


def _contents(group: Sequence[LabelSet]) -> Counter[Hashable]:
    return count_names(group) + Counter({_ROWS: len(group), _NO_LABELS: group.count(LabelSet())})
