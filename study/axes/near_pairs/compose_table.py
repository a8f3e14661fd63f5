"""A training set with given rates or shares, picked from the rows of a user's table."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from study.axes.near_pairs.drawing import NearPairDrawer
from study.axes.near_pairs.recipe import Recipe, ShareRecipe
from study.curation.mix import mix_shift
from study.curation.pool import Pool
from study.curation.table_samples import binary_samples, class_samples
from study.errors import InputError
from study.formats.labelled import LabelColumns, NoLabel, labelled
from study.label_sets import count_names
from study.pairs.nearness import Nearness
from study.pairs.words import Words


@dataclass(frozen=True)
class ComposedTable:
    """The chosen rows, and what was measured on them."""

    frame: pd.DataFrame
    """Rows of the input with their index and every column. The h-affable rates hold in this order."""
    positives: int
    """0 where there is no positive class."""
    rates: dict[str, float]
    """The three rates by name or, with no positive class, the two shares. For a study's set, those it varies."""
    notices: list[str]
    classes: dict[str, int] = field(default_factory=dict)
    """With no positive class, the rows of each label."""
    why: str = ""
    """For a set that a study recommends, the reasons."""
    titles: dict[str, str] = field(default_factory=dict)
    """For such a set, what the study calls each of the `rates`."""


def compose(
    frame: pd.DataFrame,
    text: Sequence[str] | str | None = None,
    label: LabelColumns = None,
    *,
    positive: str | None = None,
    size: int,
    positive_share: float | None = None,
    adversarial_rate: float = 0.0,
    affable_positive_rate: float = 0.0,
    affable_negative_rate: float = 0.0,
    adversarial_share: float = 0.0,
    affable_share: float = 0.0,
    seed: int = 0,
    epsilon: float = 0.25,
    words: Words = "tokens",
    keep_case: bool = False,
    no_label: NoLabel = (),
    label_separator: str | None = None,
) -> ComposedTable:
    """Pick a training set of a given size, with given rates or shares, from a table, using each row at most once.

    Args:
        frame: The table.
        text: The text column, or several, which are joined by a space. By default it is found by its name.
        label: The label column, or a yes-or-no column for each label. By default it is found by its name.
        positive: The label of the positive class. Every other label is negative. Without it every class is used,
            in the table's mix as far as the shares allow.
        size: The number of rows.
        positive_share: The share of positives. By default, the table's.
        adversarial_rate: Negatives near a positive, over the number of positives.
        affable_positive_rate: The share of positives that are near a later positive.
        affable_negative_rate: The same among negatives.
        adversarial_share: With no `positive`, the part of the rows that are edits under another label.
        affable_share: With no `positive`, the part that are edits under the same label.
        seed: The same seed gives the same set.
        epsilon, words, keep_case: When two texts are near, as for `Nearness`.
        no_label: Labels that mean a row is unlabelled, beyond an empty cell, a dash and N/A.
        label_separator: What joins several labels in a cell, as `"|"`. An empty text says that each cell is one class.

    Raises:
        UnreachableError: The table cannot give that set. The message has the range that it can.

    Example:
        >>> study.compose(frame, positive="Positive", size=200, adversarial_rate=0.2).frame
    """
    rates = adversarial_rate, affable_positive_rate, affable_negative_rate
    if positive is None and (any(rates) or positive_share is not None):
        raise InputError("The rates and the positive share need a positive class. Name one, or ask for shares instead.")
    if positive is not None and (adversarial_share or affable_share):
        raise InputError("The h-adversarial and h-affable shares are for all classes. Leave the positive class out.")
    table, nearness = (
        labelled(frame, text, label, no_label, label_separator),
        Nearness(epsilon=epsilon, words=words, keep_case=keep_case),
    )
    pool = Pool(class_samples(table) if positive is None else binary_samples(table, positive), nearness)
    composer, notices = NearPairDrawer(pool, seed), table.notices + pool.notices()
    if positive is None:
        samples, counts = composer.compose(ShareRecipe(size, pool.mix, adversarial_share, affable_share))
        if moved := round(size * mix_shift(samples, composer.class_counts(size, pool.mix))):
            notices.append(f"These shares moved the class mix from the table's by {moved:,} of the {size:,} rows.")
    else:
        share = pool.positive_share if positive_share is None else positive_share
        samples, counts = composer.compose(Recipe(size, share, *rates))
    rows, labels = frame.iloc[[sample.row for sample in samples]], count_names(sample.label for sample in samples)
    return ComposedTable(rows, labels[True], counts.rates(), notices, {name: labels[name] for name in pool.classes})
