"""The labels that a table's cells give, in whichever form, before they are merged or voted on."""

from collections.abc import Collection, Sequence

import pandas as pd

from study.errors import InputError
from study.formats.doubts import may_be_several, unquestioned
from study.formats.labels import DOUBTFUL, label_key
from study.formats.nested import label_names, single_label
from study.formats.several import NO_LABELS, Form, Given, by_majority_of_sets, sets_in_cells, sets_in_columns
from study.formats.several.cell_form import bracketed
from study.formats.table._cells import cell_text
from study.formats.table._limits import MAX_LABEL_CHARACTERS, MAX_LABELS_CHARACTERS
from study.formats.table.tools import argilla
from study.formats.votes import SEPARATORS, refusal, votes_in
from study.label_sets import SEPARATOR, LabelSet


def given_labels(
    frame: pd.DataFrame, columns: Sequence[str], separator: str | None, like: Form | None, no_label: Collection[str]
) -> Given:
    """Read the label columns as one label a row or as several. The arguments are those of `sets_in_cells`."""
    if not may_be_several() and (len(columns) > 1 or separator):
        raise InputError("These settings give a row several labels.")
    if len(columns) > 1:
        return sets_in_columns(frame, columns, no_label)
    column = columns[0]
    cells = list(map(cell_text, frame[column].tolist()))
    sets = None
    if separator != "" and may_be_several() and max(map(len, cells), default=0) <= MAX_LABELS_CHARACTERS:
        sets = sets_in_cells(frame, column, cells, separator, like, no_label)
    if sets is None:
        return _one_each(frame, column, limited_cells(frame, column, "label", MAX_LABEL_CHARACTERS), separator == "")
    if long := {own for own in set(sets.labels) if any(len(name) > MAX_LABEL_CHARACTERS for name in own)}:
        row, own = next(each for each in zip(sets.rows, sets.labels, strict=True) if each[1] in long)
        raise _too_long("label", row, column, max(own, key=len), MAX_LABEL_CHARACTERS)
    return sets


def second_sets(
    frame: pd.DataFrame, column: str, known: Collection[str], no_label: Collection[str]
) -> list[LabelSet | None]:
    """Read another column of labels, such as a model's, in a table whose own rows have several.

    It may have any form of one column, since the labels' keys are `known`. An empty cell is unlabelled, and gives None.
    """
    cells = list(map(cell_text, frame[column].tolist()))
    plain = {cell for cell in set(cells) if bracketed(cell) is None and label_key(cell) not in known}
    separator = next((each for each in SEPARATORS if any(each in cell for cell in plain)), SEPARATOR)
    gone = DOUBTFUL.difference(known) | set(map(label_key, no_label))
    with unquestioned():
        given = given_labels(frame, [column], separator, None, ())
    votes = {
        place: own for place, own in enumerate(given.labels) if gone.isdisjoint(map(label_key, own or [NO_LABELS]))
    }
    rows, sets = [given.rows[place] for place in votes], list[LabelSet | None]([None] * len(cells))
    places, chosen, _ = by_majority_of_sets(rows, list(votes.values())) if votes else ((), (), ())
    for place, own in zip(places, chosen, strict=True):
        sets[rows[place]] = own
    return sets


def limited_cells(frame: pd.DataFrame, column: str, role: str, most: int) -> list[str]:
    """Give a column's cells as text. Raises `InputError` if one has more than `most` characters."""
    cells = list(map(cell_text, frame[column].tolist()))
    for row, cell in enumerate(cells):
        if len(cell) > most:
            raise _too_long(role, row, column, cell, most)
    return cells


def _too_long(role: str, row: int, column: str, cell: str, most: int) -> InputError:
    return InputError(
        f"The {role} in row {row + 1:,} of column {column!r} has {len(cell):,} characters; the limit is {most:,}. "
        f"Shorten it or remove the row, or check that this is the {role} column."
    )


def _one_each(frame: pd.DataFrame, column: str, cells: list[str], is_said: bool) -> Given:
    """A cell may hold several annotators' labels."""
    notices: list[str] = []
    if column in argilla.answer_columns(frame):
        responses, notices = argilla.submitted(frame, column)
        votes = [[_response(value, row, column) for value in own] for row, own in enumerate(responses)]
    elif in_cells := votes_in(cells, column, is_said):
        votes = [in_cells.get(cell, [cell]) for cell in cells]
    else:
        return Given(range(len(cells)), cells, notices)
    return Given([row for row, own in enumerate(votes) for _ in own], [name for own in votes for name in own], notices)


def _response(value: object, row: int, column: str) -> str:
    if (name := single_label(value)) is None:
        raise InputError(refusal(row, column, cell_text(value), several=label_names(value) is not None))
    return name
