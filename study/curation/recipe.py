"""What a training set is asked to be, and what a finished one turns out to be."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from study.errors import InputError
from study.pairs.nearness import Nearness
from study.pairs.rates import rates
from study.samples import Sample

RATES = ("adversarial_rate", "affable_positive_rate", "affable_negative_rate")


class Counts(NamedTuple):
    """A set in whole samples. The last three are the numerators of `RATES`, and are counted among the first two."""

    positives: int
    negatives: int
    adversarials: int = 0
    positive_affables: int = 0
    negative_affables: int = 0

    def rates(self) -> dict[str, float]:
        """The three rates, by name."""
        classes = (self.positives, self.positives, self.negatives)
        return {name: count / of for name, count, of in zip(RATES, self[2:], classes, strict=True)}


@dataclass(frozen=True)
class Recipe:
    """The size, class share and rates asked of a training set. The h-adversarial rate is from positive to negative."""

    train_size: int
    positive_share: float
    adversarial_rate: float = 0.0
    affable_positive_rate: float = 0.0
    affable_negative_rate: float = 0.0

    def __post_init__(self) -> None:
        for name in ("positive_share", *RATES):
            if not 0 <= getattr(self, name) <= 1:
                raise InputError(f"{name} is {getattr(self, name)}. Give a fraction from 0 to 1, such as 0.25.")
        if min(self.counts()[:2]) < 1:
            raise InputError(
                f"A set of {self.train_size} with a positive share of {self.positive_share:g} leaves one class empty. "
                "Raise the size, or move the share toward 0.5."
            )

    def counts(self) -> Counts:
        """The nearest whole numbers."""
        positives = whole(self.train_size * self.positive_share)
        negatives = self.train_size - positives
        return Counts(
            positives,
            negatives,
            whole(self.adversarial_rate * positives),
            whole(self.affable_positive_rate * positives),
            whole(self.affable_negative_rate * negatives),
        )


def whole(amount: float) -> int:
    """Round half up, undisturbed by the float error in products such as 0.35 * 10."""
    return math.floor(round(amount, 6) + 0.5)


def measure(samples: Sequence[Sample], nearness: Nearness) -> Counts:
    """Count a finished set that has both classes, in its row order."""
    found = rates([sample.text for sample in samples], [sample.label for sample in samples], nearness)
    positive, negative = found.affable[True], found.affable[False]
    return Counts(positive.of, negative.of, found.adversarial[True, False].count, positive.count, negative.count)
