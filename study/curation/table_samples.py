"""A labelled table's rows as samples."""

from study.errors import InputError
from study.formats.labelled import Labelled
from study.label_sets import names_of
from study.samples import Sample, in_order

MAX_CLASSES = 1000


def class_samples(table: Labelled) -> list[Sample]:
    """The usable rows under their own labels."""
    if len(classes := in_order(table.labels)) < 2:
        if table.several:
            raise InputError(f"The only label is {classes[0]!r}. To learn which rows have it, name it with --positive.")
        raise InputError(f"Every row has the label {classes[0]!r}, so there is one class. Check the label column.")
    if len(classes) > MAX_CLASSES:
        raise InputError(
            f"The column {table.label_column!r} has {len(classes):,} labels, and the limit is {MAX_CLASSES:,} classes. "
            "Check that it is the label column, or name a positive class."
        )
    return list(map(Sample, table.texts, table.labels, table.rows))


def binary_samples(table: Labelled, positive: str) -> list[Sample]:
    """The usable rows, with one label as the positive class and all others as the negative."""
    name = table.resolve(positive)
    if all(has := [name in names_of(label) for label in table.labels]):
        raise InputError(f"Every row has the label {name!r}, so there is no negative class. Check the label column.")
    return list(map(Sample, table.texts, has, table.rows))
