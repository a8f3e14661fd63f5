"""Class mixes, and how they round to whole rows."""

import heapq
import math
from collections import Counter
from collections.abc import Sequence
from itertools import count, islice
from typing import Any

from study.label_sets import LabelSet
from study.samples import Label, Sample

Mix = tuple[tuple[Label, float], ...]
"""Each class with its part of a set."""
ANY_LABELS = "(any labels)"
NO_MIX: Mix = ((ANY_LABELS, 1.0),)
"""A row with several labels belongs to no one class, so such rows are drawn at random, as if from a single class."""


def drawn_as(label: Any) -> Label:
    """Give the class of a mix that a row with this label counts toward."""
    return ANY_LABELS if isinstance(label, LabelSet) else label


def two_classes(positive_share: float) -> Mix:
    """The mix of a positive and a negative class."""
    return (True, positive_share), (False, 1 - positive_share)


def quotas(size: int, mix: Mix) -> Counter[Label]:
    """Each class's rows, by Sainte-Laguë's rounding, under which a larger set never has fewer of a class."""
    if len(mix) == 2:
        return Counter({mix[0][0]: (first := whole(size * mix[0][1])), mix[1][0]: size - first})
    turns = (zip(count(0.5 / share, 1 / share), count(place, 0)) for place, (_, share) in enumerate(mix))
    return Counter(mix[place][0] for _, place in islice(heapq.merge(*turns), size))


def mix_shift(samples: Sequence[Sample], wanted: Counter[Label]) -> float:
    """The part of a set that would have to change class for it to have the wanted rows of each."""
    return (Counter(drawn_as(sample.label) for sample in samples) - wanted).total() / len(samples)


def whole(amount: float) -> int:
    """Round half up, undisturbed by the float error in products such as 0.35 * 10."""
    return math.floor(round(amount, 6) + 0.5)
