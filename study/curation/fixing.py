"""Reviewed suggestions, checked against their table and written into it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from study.errors import InputError, suggest
from study.formats.fixes import ADD, Fix, read_change, read_fixes, same_label, same_text
from study.formats.labelled import Labelled
from study.formats.labels import label_key
from study.formats.several import as_text
from study.formats.table import cell_text
from study.formats.table.tools import label_parts
from study.label_sets import LabelSet


def fixed_labels(table: Labelled, texts: Sequence[str], fixes: pd.DataFrame) -> dict[int, Any]:
    """Give the new label for each place among the labelled rows. Every line is checked, a rejected one too."""
    place_of, known = {row + 1: place for place, row in enumerate(table.rows)}, table.spellings()
    asked: dict[int, Any] = {}
    for fix in read_fixes(fixes):
        if (place := place_of.get(fix.row)) is None:
            raise _not_ours(f"it has no labelled row {fix.row:,}")
        if not same_text(fix.text, texts[place]):
            raise _not_ours(f"its row {fix.row:,} is {texts[place]!r:.50}, and theirs is {fix.text!r:.50}")
        if not same_label(fix.label, own := as_text(table.labels[place])):
            raise _not_ours(f"its row {fix.row:,} has the label {own!r:.50}, and theirs has {fix.label!r:.50}")
        if table.several:
            asked[place] = _changed(fix, table.labels[place], asked.get(place, table.labels[place]), known)
        elif asked.setdefault(place, new := _known(fix, fix.suggested, known) if fix.suggested else own) != new:
            raise InputError(f"The fixes give row {fix.row:,} two labels, {asked[place]!r} and {new!r}. Keep one line.")
    return {place: new for place, new in asked.items() if new != table.labels[place]}


def with_labels(frame: pd.DataFrame, table: Labelled, fixed: Mapping[int, Any]) -> pd.DataFrame:
    """Give a copy of the table with these labels, by place among the labelled rows, in the form that it has."""
    if table.form:
        # The row that stands for a task may hold other labels than most of the task's annotators chose.
        labels = (dict(enumerate(table.labels)) if table.outvoted else {}) | dict(fixed)
        return table.form.write(frame, {table.rows[place]: own for place, own in labels.items()})
    # A new label is the cell of a row that has it, so that the column keeps its type and its spelling.
    column, examples = frame[table.label_column], dict[str, int]()
    for row, name, cell in zip(table.rows, table.labels, column.iloc[table.rows].tolist(), strict=True):
        if name not in examples or cell_text(cell) == name:
            examples[name] = row
    origin = np.arange(len(frame))
    origin[[table.rows[place] for place in fixed]] = [examples[name] for name in fixed.values()]
    changed = frame.copy()
    for name in label_parts(frame, table.label_column):
        changed[name] = frame[name].iloc[origin].array
    return changed


def _changed(fix: Fix, given: LabelSet, so_far: LabelSet, known: Mapping[str, str]) -> LabelSet:
    """Add or remove one label. A row may have several lines, each about the labels that the table gives it."""
    if not fix.suggested:
        return so_far
    verb, name = read_change(fix)
    name = _known(fix, name, known)
    if (verb == ADD) == (name in given):
        has = "has it already" if name in given else "does not have it"
        raise InputError(f"The fixes {verb} the label {name!r:.50} in row {fix.row:,}, which {has}. Correct the line.")
    return LabelSet({*so_far, name} if verb == ADD else {*so_far} - {name})


def _known(fix: Fix, name: str, known: Mapping[str, str]) -> str:
    alike = (each for each in known.values() if same_label(name, each))
    if not (found := known.get(label_key(name)) or next(alike, None)):
        hint = suggest(name, sorted(set(known.values())))
        raise InputError(f"The fixes give row {fix.row:,} the label {name!r:.50}, which no row has. {hint}")
    return found


def _not_ours(cause: str) -> InputError:
    return InputError(
        f"The fixes do not belong to this table: {cause}. Give the very file that `study relabel` read, before any "
        "row of it was dropped, moved or fixed."
    )
