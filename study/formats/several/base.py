"""What the forms of several labels a row have in common."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from study.errors import InputError
from study.formats.doubts import ask
from study.label_sets import LabelSet, count_names

NO_LABELS = "[]"
"""A cell that says that its row has no labels. As a value of `no_label`, it says that such rows are unlabelled."""


class Form(ABC):
    """How a table holds several labels a row."""

    separator: str = ""
    """What joins the labels in a cell, if they are joined."""

    @abstractmethod
    def write(self, frame: pd.DataFrame, labels: Mapping[int, LabelSet]) -> pd.DataFrame:
        """Give a copy of the table in which the rows at these positions have these labels."""


class Given(NamedTuple):
    """The labels that were given, as they are spelt. A row has an entry for each annotator."""

    rows: Sequence[int]
    labels: Sequence[Any]
    """All texts, or all `LabelSet`s."""
    notices: list[str]
    form: Form | None = None
    """None where a row has one label."""


def as_text(label: str | LabelSet) -> str:
    """Spell out a row's label, or its labels joined by `|`, for a report."""
    return label if isinstance(label, str) else str(label) or NO_LABELS


def blanks_have_no_labels(count: int, what: str, no_label: Collection[str]) -> bool:
    """Decide about rows that may have none of the labels, or may be unlabelled. Stops unless `no_label` says which."""
    if not count or NO_LABELS in no_label:
        return False
    if "" not in no_label:
        ask(
            f"{count:,} of the rows {'has' if count == 1 else 'have'} {what}. That may mean that no label applies, or "
            "that nobody has labelled them. To keep them as rows with no labels, add --no-label ''. To leave them out, "
            f'add --no-label \'{NO_LABELS}\'. In Python or a task, set no_label to [""] or to ["{NO_LABELS}"].'
        )
    return "" in no_label


def by_majority_of_sets(
    tasks: Sequence[Hashable], labels: Sequence[LabelSet]
) -> tuple[list[int], list[LabelSet], list[str]]:
    """Give each task the labels that most of its annotators chose. A task with a tied label is left out.

    Returns:
        The place of one vote for each task, the task's labels, and a notice.
    """
    places: dict[Hashable, list[int]] = defaultdict(list)
    for place, task in enumerate(tasks):
        places[task].append(place)
    kept, disagreements = dict[int, LabelSet](), 0
    for own in places.values():
        votes = count_names(labels[place] for place in own)
        disagreements += any(count < len(own) for count in votes.values())
        if all(2 * count != len(own) for count in votes.values()):
            chosen = LabelSet(name for name, count in votes.items() if 2 * count > len(own))
            kept[next((place for place in own if labels[place] == chosen), own[0])] = chosen
    if not kept:
        raise InputError("The annotators are tied on every task. Check the label column, or keep one annotator's rows.")
    notice = f"Read {len(tasks):,} annotations as {len(places):,} tasks, one row each. "
    notice += f"The annotators disagree on {disagreements:,}"
    if disagreements:
        notice += ": a label counts if most of them chose it"
    if ties := len(places) - len(kept):
        notice += f", and {ties:,} with a tied label {'is' if ties == 1 else 'are'} left out"
    order = sorted(kept)
    return order, [kept[place] for place in order], [f"{notice}."] if len(places) < len(tasks) else []


def set_cells(frame: pd.DataFrame, column: str, cells: Mapping[int, object]) -> None:
    """Replace the cells at these positions. The column keeps its type."""
    values = frame[column].tolist()
    for row, cell in cells.items():
        values[row] = cell
    frame[column] = pd.Series(values, index=frame.index, dtype=object).astype(_open_type(frame[column]))


def _open_type(column: pd.Series) -> Any:
    """A categorical column could not take a new value."""
    return object if isinstance(column.dtype, pd.CategoricalDtype) else column.dtype
