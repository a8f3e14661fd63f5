"""A yes-or-no column for each label."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from study.errors import InputError
from study.formats.labels import NOT_AVAILABLE, is_true, label_key
from study.formats.several.base import Form, Given, blanks_have_no_labels, set_cells
from study.formats.table._cells import cell_text
from study.formats.table._columns import listed
from study.label_sets import LabelSet

_NO, _YES, _EMPTY, _UNLABELLED = range(4)
_HEAD_ROWS = 1000


@dataclass(frozen=True)
class YesOrNoColumns(Form):
    """Several labels a row, as a yes-or-no column for each. A column's name is its label."""

    columns: Sequence[str]
    examples: Mapping[str, tuple[object, object]]
    """How each column writes no and yes."""

    def write(self, frame: pd.DataFrame, labels: Mapping[int, LabelSet]) -> pd.DataFrame:
        changed = frame.copy()
        for column in self.columns:
            cells, name = frame[column].tolist(), str(column).strip()
            wanted = {row: name in own for row, own in labels.items()}
            marks = {row: has for row, has in wanted.items() if _says(cells[row]) is not has}
            set_cells(changed, column, {row: self.examples[column][has] for row, has in marks.items()})
        return changed


def sets_in_columns(frame: pd.DataFrame, columns: Sequence[str], no_label: Collection[str]) -> Given:
    """Read each row's labels from its marks.

    An empty cell is a no in a column that holds only yeses. In one that also says no, it is a missing answer.
    """
    marks = np.column_stack([_marks(frame, column, no_label) for column in columns])
    says_no = (marks == _NO).any(axis=0)
    missing = (marks == _UNLABELLED) | ((marks == _EMPTY) & says_no)
    unlabelled, blank = missing.any(axis=1), (marks == _EMPTY).all(axis=1)
    if not (says_no.any() or blanks_have_no_labels(int(blank.sum()), "no mark in any label column", no_label)):
        unlabelled |= blank
    notices = []
    if len(partly := np.flatnonzero(unlabelled & (marks <= _YES).any(axis=1))):
        notices.append(
            f"{len(partly):,} of the rows lack a yes or no for some label, and so count as unlabelled. The first is "
            f"data row {partly[0] + 1}, in {columns[missing[partly[0]].argmax()]!r}."
        )
    rows, names = np.flatnonzero(~unlabelled), np.array([str(column).strip() for column in columns], object)
    chosen = marks[rows] == _YES
    if unused := names[~chosen.any(axis=0)].tolist():
        notices.append(f"No row has a yes in {listed(unused)}.")
    patterns, pattern_of = np.unique(np.packbits(chosen, axis=1), axis=0, return_inverse=True)
    sets = [LabelSet(names[np.unpackbits(pattern, count=len(names)) == 1]) for pattern in patterns]
    form = YesOrNoColumns(columns, _examples(frame, columns, marks))
    return Given(rows.tolist(), [sets[pattern] for pattern in pattern_of.ravel().tolist()], notices, form)


def yes_or_no_columns(frame: pd.DataFrame, columns: Iterable[str]) -> list[str]:
    """Find the columns whose first rows hold nothing but yes and no."""
    head = frame.head(_HEAD_ROWS)
    values = {column: set(map(cell_text, head[column].tolist())) for column in columns}
    return [column for column, own in values.items() if own != {""} and None not in map(is_true, own)]


def _says(cell: object) -> bool | None:
    return is_true(text) if (text := cell_text(cell)).strip() else None


def _marks(frame: pd.DataFrame, column: str, no_label: Collection[str]) -> np.ndarray:
    places, distinct = pd.factorize(np.array(list(map(cell_text, frame[column].tolist())), object))
    unlabelled, kinds = NOT_AVAILABLE | set(map(label_key, no_label)), []
    for place, cell in enumerate(distinct):
        if not cell.strip():
            kinds.append(_EMPTY)
        elif label_key(cell) in unlabelled:
            kinds.append(_UNLABELLED)
        elif (says := is_true(cell)) is not None:
            kinds.append(_YES if says else _NO)
        else:
            raise InputError(
                f"Each of several label columns must say yes or no, as 1 and 0 do, and row "
                f"{(places == place).argmax() + 1:,} of {column!r} has {cell[:40]!r}. Correct it, or name it with "
                "--no-label if it means that nobody has answered. For a column of classes, give --label once."
            )
    return np.array(kinds, np.int8)[places]


def _examples(frame: pd.DataFrame, columns: Sequence[str], marks: np.ndarray) -> dict[str, tuple[object, object]]:
    """Find a no and a yes for each column: its own if it has one, and otherwise another column's."""

    def example(place: int, kinds: Sequence[int], otherwise: object) -> object:
        for other in (place, *range(len(columns))):
            for kind in kinds:
                if (found := marks[:, other] == kind).any():
                    return frame[columns[other]].iloc[found.argmax()]
        return otherwise

    return {
        column: (example(place, (_NO, _EMPTY), 0), example(place, (_YES,), 1)) for place, column in enumerate(columns)
    }
