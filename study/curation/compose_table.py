"""A training set with given rates, picked from the rows of a user's table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from study.curation.composer import Composer
from study.curation.pool import Pool
from study.curation.recipe import Recipe
from study.errors import InputError
from study.formats.labelled import Labelled, NoLabel, labelled
from study.pairs.nearness import Nearness
from study.samples import Sample


@dataclass(frozen=True)
class ComposedTable:
    """The chosen rows, and what was measured on them."""

    frame: pd.DataFrame
    """Rows of the input with their index and every column. The h-affable rates hold in this order."""
    positives: int
    rates: dict[str, float]
    """`adversarial_rate`, `affable_positive_rate` and `affable_negative_rate`."""
    notices: list[str]


def compose(
    frame: pd.DataFrame,
    text: Sequence[str] | str | None = None,
    label: str | None = None,
    *,
    positive: str,
    size: int,
    positive_share: float | None = None,
    adversarial_rate: float = 0.0,
    affable_positive_rate: float = 0.0,
    affable_negative_rate: float = 0.0,
    seed: int = 0,
    epsilon: float = 0.25,
    words: Literal["tokens", "whitespace", "characters"] = "tokens",
    keep_case: bool = False,
    no_label: NoLabel = (),
) -> ComposedTable:
    """Pick a training set of a given size, class share and rates from a table, using each row at most once.

    Args:
        frame: The table.
        text: The text column, or several, which are joined by a space. By default it is found by its name.
        label: The label column. By default it is found by its name.
        positive: The label of the positive class. Every other label is negative.
        size: The number of rows.
        positive_share: The share of positives. By default, the table's.
        adversarial_rate: Negatives near a positive, over the number of positives.
        affable_positive_rate: The share of positives that are near a later positive.
        affable_negative_rate: The same among negatives.
        seed: The same seed gives the same set.
        epsilon, words, keep_case: When two texts are near, as for `Nearness`.
        no_label: Labels that mean a row is unlabelled, beyond an empty cell, a dash and N/A.

    Raises:
        UnreachableError: The table cannot give that set. The message has the range that it can.

    Example:
        >>> study.compose(frame, positive="Positive", size=200, adversarial_rate=0.2).frame
    """
    table = labelled(frame, text, label, no_label)
    pool = Pool(binary_samples(table, positive), Nearness(epsilon=epsilon, words=words, keep_case=keep_case))
    share = pool.positive_share if positive_share is None else positive_share
    recipe = Recipe(size, share, adversarial_rate, affable_positive_rate, affable_negative_rate)
    samples, counts = Composer(pool, seed).compose(recipe)
    rows = frame.iloc[[sample.row for sample in samples]]
    return ComposedTable(rows, counts.positives, counts.rates(), table.notices + pool.notices())


def binary_samples(table: Labelled, positive: str) -> list[Sample]:
    """The usable rows, with one label as the positive class and all others as the negative."""
    name = table.resolve(positive)
    if len(set(table.labels)) < 2:
        raise InputError(f"Every row has the label {name!r}, so there is no negative class. Check the label column.")
    rows = zip(table.texts, table.labels, table.rows, strict=True)
    return [Sample(texts, label == name, row) for texts, label, row in rows]
