"""The file of picked rows: the column that marks them, and their texts as they were before a spreadsheet had them."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from study.errors import InputError
from study.formats.labelled import Labelled
from study.formats.table._cells import cell_text
from study.formats.table._columns import bare_name
from study.formats.table_writer import without_apostrophes

PICKED = "picked_by"
PICKER = "study pick"
"""What `pick` writes in that column. The mark survives in any file that the rows are copied into."""


def picked_column(frame: pd.DataFrame) -> Hashable | None:
    """Find the column that marks picked rows, in any letter case."""
    return next((name for name in frame if bare_name(name) == bare_name(PICKED)), None)


def is_picked(frame: pd.DataFrame) -> np.ndarray:
    """Tell for each row whether it was picked. Such rows are harder than the rest, so no model is scored on them."""
    if (column := picked_column(frame)) is None:
        return np.zeros(len(frame), bool)
    return np.array([bare_name(cell_text(cell)) == bare_name(PICKER) for cell in frame[column].tolist()], bool)


def without_picked(frame: pd.DataFrame, test: Labelled) -> Labelled:
    """Leave the picked rows out of a test set, with a notice."""
    ordinary = test.keeping(set(np.flatnonzero(~is_picked(frame)).tolist()))
    if not ordinary.rows:
        raise InputError(
            "Every row of the test set was chosen by `study pick`. Such rows are harder than most, so a score on them "
            "would mislead. Train on them, and test on rows that were drawn at random."
        )
    if not (count := len(test.rows) - len(ordinary.rows)):
        return test
    return replace(ordinary, notices=[*test.notices, f"Left out the rows that `study pick` chose: {count:,}."])


def as_picked(frame: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    """Give the picked rows back the texts that they had in these columns before they were written for review."""
    picked, plain = is_picked(frame), frame.copy()
    for name in columns if picked.any() else ():
        plain[name] = without_apostrophes(frame[name]).where(picked, frame[name].astype(object))
    return plain
