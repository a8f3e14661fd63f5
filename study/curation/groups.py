"""Groups of rows, such as those of one document, user or topic, which are held out and resampled whole."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from study.errors import InputError
from study.formats.labelled import Labelled
from study.formats.table import cell_text, find_column
from study.samples import GROUP

Texts = tuple[str, ...]
Groups = Mapping[Texts, str]
"""The group of each text that has one. A text that recurs keeps its first group."""


def check_one_answer(group: str | None, no_group: bool) -> None:
    """Raises `InputError` if a column is named as the group, and there is also said to be none."""
    if group and no_group:
        raise InputError("Give --group or --no-group, and not both.")


def group_ids(frame: pd.DataFrame, column: str) -> list[str]:
    """Read each row's group. It is empty for a row that has none."""
    return [cell_text(cell).strip() for cell in frame[find_column(frame, column)].tolist()]


def read_groups(column: str | None, tables: Iterable[tuple[pd.DataFrame, Labelled]]) -> Groups:
    """Read the groups of those tables that have the column. At least one must have it."""
    groups: dict[Texts, str] = {}
    if not column:
        return groups
    errors = []
    for frame, table in tables:
        try:
            ids = group_ids(frame, column)
        except InputError as error:
            errors.append(error)
            continue
        for row, texts in zip(table.rows, table.texts, strict=True):
            if ids[row]:
                groups.setdefault(texts, ids[row])
    if not groups:
        raise errors[0] if errors else InputError(f"The column {column!r} is empty, so it names no groups.")
    return groups


def group_numbers(texts: Sequence[Texts], groups: Groups) -> np.ndarray | None:
    """Number the groups of these rows from 0. A text with no group is its own. None if no row has a group."""
    if not any(own in groups for own in texts):
        return None
    numbers: dict[Texts | str, int] = {}
    return np.array([numbers.setdefault(groups.get(own, own), len(numbers)) for own in texts], np.int32)


def with_groups(encoded: pa.Table, texts: Sequence[Texts], groups: Groups) -> pa.Table:
    """Add the rows' groups to a table, for a learner that cross-validates."""
    numbers = group_numbers(texts, groups) if groups else None
    return encoded if numbers is None else encoded.append_column(GROUP, pa.array(numbers))


def resampling_notes(name: str, test: Sequence[Texts], train: Iterable[Texts], groups: Groups) -> list[str]:
    """Say how a test set's groups bear on its scores. Raises `InputError` if one group is all that it has."""
    if not groups:
        return []
    if (numbers := group_numbers(test, groups)) is None:
        return [f"No row of {name} has a group, so its rows are resampled one by one."]
    if not numbers.any():
        raise InputError(
            f"All the rows of {name} are in one group, and an interval needs several. Give a test set with more "
            "groups, or give --no-group to score this group alone."
        )
    known = {groups[own] for own in train if own in groups}
    if not (shared := sum(groups.get(own) in known for own in test)):
        return []
    return [
        f"{shared:,} of the {len(test):,} rows of {name} share a group with training rows, so its scores do not "
        "hold for new groups. `study split --group` makes a test set of new ones."
    ]
