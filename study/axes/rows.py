"""The rows that axes read: texts and a label, with every other column of the user's table."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from study.errors import InputError
from study.files import digest
from study.formats.doubts import unquestioned
from study.formats.given_labels import second_sets
from study.formats.labels import label_key, without_placeholders
from study.formats.table import cell_text, find_column
from study.formats.table._columns import listed
from study.formats.votes import single_labels
from study.label_sets import LabelSet, count_names
from study.samples import Label, Sample


class Columns:
    """The columns of one table as text, each read when it is first asked for.

    Args:
        frame: The table.
        classes: Each of the study's labels, by the `label_key` of every spelling that stands for it.
        no_label: Cells that mean a row has no label.
    """

    def __init__(self, frame: pd.DataFrame, classes: dict[str, Label], no_label: Collection[str] = ()) -> None:
        self._frame, self._classes, self._no_label = frame, classes, no_label
        self._cells: dict[str, list[str]] = {}
        self._labels: dict[str, list[Label | None]] = {}

    def cells(self, name: str) -> list[str]:
        """Read a column. Raises `MissingColumnError`."""
        if name not in self._cells:
            try:
                column = self._frame[find_column(self._frame, name)]
            except InputError as error:
                raise MissingColumnError(str(error)) from None
            self._cells[name] = [cell_text(cell).strip() for cell in column.tolist()]
        return self._cells[name]

    def labels(self, name: str) -> list[Label | None]:
        """Read a column of labels in any letter case. A value that is no known class raises `InputError`."""
        if name not in self._labels:
            given = self._given(name)
            keys = {cell: label_key(cell) for cell in count_names(set(given) - {None})}
            if unknown := sorted(cell for cell, key in keys.items() if key not in self._classes):
                raise InputError(
                    f"The column {name!r} has values that are no class of the label column: {listed(unknown)}. The "
                    f"classes are {listed(self._classes)}. Correct those values, or name them with --no-label "
                    "(in a task, `no_label`) if they mean that the row has no label."
                )
            self._labels[name] = [None if cell is None else self._label(cell, keys) for cell in given]
        return self._labels[name]

    def _given(self, name: str) -> Sequence[Any]:
        """Give each row's label as it is spelt, or None."""
        with unquestioned():  # The classes are settled, and any other value is refused by the caller.
            cells = single_labels(self.cells(name), name)
            # The known classes go along, so that a dash beside a single other label still means none.
            given = without_placeholders([*cells, *self._classes], self._no_label)[0][: len(cells)]
        return [cell if cell.strip() else None for cell in given]

    def _label(self, given: Any, keys: Mapping[str, str]) -> Label:
        return self._classes[keys[given]]

    def digest(self, rows: "Sequence[Row]", every_column: bool) -> str:
        """Hash these rows with their cells in the columns that have been read so far, or in all."""
        names = sorted(map(str, self._frame.columns) if every_column else self._cells)
        return digest(names, [(row.place, row.texts, row.own_label, [row[name] for name in names]) for row in rows])


class SetColumns(Columns):
    """The columns of a table with several labels a row. With one label against the rest, `classes` are Booleans."""

    def _given(self, name: str) -> Sequence[LabelSet | None]:
        self.cells(name)
        return second_sets(self._frame, find_column(self._frame, name), self._classes, self._no_label)

    def _label(self, given: LabelSet, keys: Mapping[str, str]) -> Label:
        labels: list[Any] = [self._classes[keys[name]] for name in given]
        return any(labels) if isinstance(next(iter(self._classes.values())), bool) else LabelSet(labels)


class MissingColumnError(InputError):
    """An axis asked for a column that the table lacks."""


@dataclass(frozen=True)
class Row:
    """One row of the training data. `row["column"]` gives any of its cells as text."""

    texts: tuple[str, ...]
    label: Label | None
    """The label that it would be trained with. None where the user's own is missing."""
    own_label: Label | None = None
    """The user's own label, whatever an axis has done to `label`."""
    place: int | None = None
    """Its position in the user's table. A generated row has none, and all its cells are empty."""
    label_column: str = ""
    """The column that `label` was taken from, unless that is the user's own."""
    suggested: bool = False
    """Whether `label` is a model's suggestion for a suspect label."""
    columns: Columns | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, sample: Sample, columns: Columns | None = None) -> "Row":
        """Make the row of a sample that has the user's own label."""
        return cls(sample.texts, sample.label, sample.label, sample.row, columns=columns)

    @property
    def text(self) -> str:
        """Its text, or its two texts joined by a space."""
        return " ".join(self.texts)

    @property
    def key(self) -> Hashable:
        """What tells it from other rows, whichever label it has been given."""
        return self.texts, self.own_label, self.place

    @property
    def given_label(self) -> Label | None:
        """The label that the table has for it, in the column that its label was taken from."""
        second = self.with_label_from(self.label_column) if self.label_column else None
        return second.label if second else self.own_label

    def __getitem__(self, column: str) -> str:
        cells = self._table(column).cells(column)
        return "" if self.place is None else cells[self.place]

    def with_label_from(self, column: str) -> "Row | None":
        """Give the row the label in another column. None if that cell is empty."""
        labels = self._table(column).labels(column)
        label = None if self.place is None else labels[self.place]
        return None if label is None else replace(self, label=label, label_column=column)

    def with_label(self, label: Label) -> "Row":
        """Give the row another label."""
        return replace(self, label=label)

    def with_text(self, change: Callable[[str], str]) -> "Row":
        """Apply a function to the row's text, or to each of its two."""
        return replace(self, texts=tuple(map(change, self.texts)))

    def sample(self) -> Sample:
        """Convert to what a learner trains on."""
        if self.label is None:
            raise InputError(f"An axis put a row with no label into a training set: {self.text!r:.60}.")
        return Sample(self.texts, self.label, self.place)

    def _table(self, column: str) -> Columns:
        if self.columns is None:
            raise MissingColumnError(f"This task's rows have no column {column!r}. Use a task of the kind `table`.")
        return self.columns
