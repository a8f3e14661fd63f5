"""What a training set is asked to be, and what a finished one turns out to be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from study.axes.words import SAMPLING, SIZE
from study.curation.mix import Mix, two_classes, whole
from study.errors import InputError
from study.pairs.nearness import Nearness
from study.pairs.rates import rates
from study.pairs.shares import shares
from study.samples import Sample

RATES = ("adversarial_rate", "affable_positive_rate", "affable_negative_rate")
SHARES = ("adversarial_share", "affable_share")
RATES_AND_SHARES = (*RATES, *SHARES)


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
        _check_fractions(self, ("positive_share", *RATES))
        if min(self.counts()[:2]) < 1:
            raise InputError(
                f"A set of {self.train_size} with a positive share of {self.positive_share:g} leaves one class empty. "
                "Raise the size, or move the share toward 0.5."
            )

    @property
    def mix(self) -> Mix:
        """The two classes."""
        return two_classes(self.positive_share)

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


class ShareCounts(NamedTuple):
    """A set of any number of classes in whole rows. The last two are the numerators of `SHARES`."""

    rows: int
    adversarials: int = 0
    affables: int = 0

    @property
    def sources(self) -> int:
        """The independent rows."""
        return self.rows - self.adversarials - self.affables

    def rates(self) -> dict[str, float]:
        """The two shares, by name."""
        return {name: count / self.rows for name, count in zip(SHARES, self[1:], strict=True)}


@dataclass(frozen=True)
class ShareRecipe:
    """The size and shares asked of a training set, and the class mix that it keeps as far as it can."""

    train_size: int
    mix: Mix
    adversarial_share: float = 0.0
    affable_share: float = 0.0
    grown: bool = False
    """Whether its independent rows must be the very set that their number gives with both shares at zero."""

    def __post_init__(self) -> None:
        _check_fractions(self, SHARES)
        if self.train_size < 2:
            raise InputError(f"A set of {self.train_size} cannot hold two classes. Raise the size.")

    def counts(self) -> ShareCounts:
        """The nearest whole numbers."""
        return ShareCounts(self.train_size, *(whole(getattr(self, name) * self.train_size) for name in SHARES))


def _check_fractions(recipe: Recipe | ShareRecipe, names: Sequence[str]) -> None:
    for name in names:
        if not 0 <= getattr(recipe, name) <= 1:
            raise InputError(f"{name} is {getattr(recipe, name)}. Give a fraction from 0 to 1, such as 0.25.")


def recipe_of(cell: Mapping[str, Any], mix: Mix) -> Recipe | ShareRecipe:
    """Give the recipe of a cell at a class mix."""
    if SHARES[0] in cell or isinstance(mix[0][0], str):
        return ShareRecipe(cell[SIZE], mix, cell[SHARES[0]], cell[SHARES[1]], grown=SAMPLING in cell)
    return Recipe(cell[SIZE], dict(mix)[True], *(cell.get(rate, 0.0) for rate in RATES))


def measure(samples: Sequence[Sample], nearness: Nearness) -> Counts:
    """Count a finished set that has both classes, in its row order."""
    return _counts(tuple(samples), nearness)


def measure_shares(samples: Sequence[Sample], nearness: Nearness) -> ShareCounts:
    """Count a finished set of any classes."""
    return _share_counts(tuple(samples), nearness)


# A set is counted when it is drawn, and again for each rate. The last count is kept, so that this takes one join.
@lru_cache(1)
def _counts(samples: tuple[Sample, ...], nearness: Nearness) -> Counts:
    found = rates([sample.text for sample in samples], [sample.label for sample in samples], nearness)
    positive, negative = found.affable[True], found.affable[False]
    return Counts(positive.of, negative.of, found.adversarial[True, False].count, positive.count, negative.count)


@lru_cache(1)
def _share_counts(samples: tuple[Sample, ...], nearness: Nearness) -> ShareCounts:
    found = shares([sample.text for sample in samples], [sample.label for sample in samples], nearness)
    return ShareCounts(len(samples), found.adversarial.count, found.affable.count)
