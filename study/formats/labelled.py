"""The texts and labels in a user's table."""

import re
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import pandas as pd

from study.errors import InputError
from study.formats.chosen_columns import choose_columns, names_recur
from study.formats.labels import check_not_scores, label_key, merged, without_placeholders
from study.formats.nested import joined_tokens, label_names, parsed, single_label
from study.formats.table._cells import cell_text, is_nested
from study.formats.table._columns import folded, listed
from study.formats.table._limits import MAX_LABEL_CHARACTERS, MAX_TEXT_CHARACTERS, check_shape
from study.formats.table.tools import argilla, task_column
from study.formats.votes import by_majority, refusal, votes_in

NoLabel = Collection[str | int] | str | int
STAND_IN = "(any label)"
_UNNAMED = re.compile(r"column \d+|Unnamed: \d+")


@dataclass(frozen=True)
class Labelled:
    """The rows of a table that have both a text and a label. The first three fields run in step."""

    rows: list[int]
    """Positions in the table, from 0."""
    texts: list[tuple[str, ...]]
    """One text for each text column, unchanged."""
    labels: list[str]
    text_columns: tuple[str, ...]
    label_column: str
    notices: list[str]
    """What was merged or left out, in sentences for the user."""
    numbered: Sequence[str] = ()
    """The classes in the order of their numbers, where the file has both."""
    outvoted: Sequence[int] = ()
    """Where annotators have a row each, the positions of those rows that do not stand for their task."""

    def spellings(self) -> dict[str, str]:
        """Each label by its key, and by its number if it has one."""
        known = {label_key(name): name for name in dict.fromkeys(self.labels)}
        return {str(number): name for number, name in enumerate(self.numbered) if name in known.values()} | known

    def spelt_as(self, other: "Labelled") -> "Labelled":
        """With the other table's spelling of each label that both have."""
        known = other.spellings()
        return replace(self, labels=[known.get(label_key(label), label) for label in self.labels])

    def keeping(self, rows: Collection[int | None]) -> "Labelled":
        """With only the rows at these positions in the table."""
        kept = [row in rows for row in self.rows]
        return replace(
            self,
            rows=list(compress(self.rows, kept)),
            texts=list(compress(self.texts, kept)),
            labels=list(compress(self.labels, kept)),
        )

    def resolve(self, label: str) -> str:
        """The label that a user means by this spelling."""
        known = self.spellings()
        name = single_label(parsed(cell_text(label))) or cell_text(label)
        if (key := label_key(name)) not in known:
            labels = listed(sorted(set(known.values())))
            raise InputError(
                f"No row has the label {label!r} in column {self.label_column!r}. The labels are {labels}."
            )
        return known[key]


def labelled(
    frame: pd.DataFrame, text: Sequence[str] | str | None = None, label: str | None = None, no_label: NoLabel = ()
) -> Labelled:
    """The usable rows of a table. A column that is not named is found if its name is a usual one."""
    check_shape("The table", len(frame))
    text_columns, label_column = choose_columns(frame, text, label)
    texts = texts_of(frame, text_columns)
    owners, given, of_tool = _votes(frame, label_column)
    notices = [*frame.attrs.get("notices", []), *of_tool]
    check_not_scores([name for name in given if name.strip()], label_column)
    labels, placeholders = without_placeholders(given, no_labels(no_label))
    no_text = {row for row, parts in enumerate(texts) if not any(map(str.strip, parts))}
    blank = set(range(len(frame))).difference(no_text, compress(owners, map(str.strip, given)))
    usable = [place for place, name in enumerate(labels) if name.strip() and owners[place] not in no_text]
    if not usable:
        cause = f"No row has both a text in {listed(text_columns)} and a label in {label_column!r}."
        raise InputError(" ".join([cause, *notices]))
    notices += [*_left_out(sorted(no_text), "text"), *_left_out(sorted(blank), "label"), *placeholders]
    notices += _unused(no_labels(no_label), given, frame, text_columns)
    labels, merges = merged([labels[place] for place in usable])
    rows = every = [owners[place] for place in usable]
    tasks = _tasks(frame, texts, rows)
    if tasks or len(set(rows)) < len(rows):
        kept, majorities = by_majority(tasks or rows, labels)
        rows, labels, merges = [rows[place] for place in kept], [labels[place] for place in kept], merges + majorities
    notices += [*merges, *_spilt(frame, text_columns[-1], {*text_columns, label_column})]
    if label_key(str(label_column)) in map(label_key, set(labels)) and names_recur(frame):
        notices.append("The first row looks like data, and was read as the header. If it is data, add --no-header.")
    numbered = frame.attrs.get("classes", {}).get(label_column, ())
    outvoted = sorted(set(every).difference(rows)) if tasks else []
    return Labelled(rows, [texts[row] for row in rows], labels, text_columns, label_column, notices, numbered, outvoted)


def texts_of(frame: pd.DataFrame, columns: Sequence[str]) -> list[tuple[str, ...]]:
    """The texts of every row, labelled or not."""
    return list(zip(*(_texts(frame, column) for column in columns), strict=True))


def no_labels(given: NoLabel) -> list[str]:
    """One value or several, as texts."""
    return list(map(cell_text, [given] if isinstance(given, str | int) else given))


def _unused(no_label: list[str], labels: list[str], frame: pd.DataFrame, text_columns: Sequence[str]) -> list[str]:
    """Give notice of values of --no-label that are neither among the labels nor in a column of second labels."""
    known = set(map(label_key, set(labels))) - {""}
    absent = [value for value in no_label if value.strip() and label_key(value) not in known]
    for column in frame.columns.drop(list(text_columns)) if absent else ():
        keys = set(map(label_key, set(map(cell_text, frame[column].tolist()))))
        if keys & known:
            absent = [value for value in absent if label_key(value) not in keys]
    return [f"No row has the label {listed(absent)} that --no-label names."] if absent else []


def _votes(frame: pd.DataFrame, column: str) -> tuple[Sequence[int], list[str], list[str]]:
    """The row of each label that was given, those labels, and notices. A cell may hold several annotators' labels."""
    cells = _limited(frame, column, "label", MAX_LABEL_CHARACTERS)
    notices: list[str] = []
    if column in argilla.answer_columns(frame):
        responses, notices = argilla.submitted(frame, column)
        votes = [[_response(value, row, column) for value in own] for row, own in enumerate(responses)]
    elif in_cells := votes_in(cells, column):
        votes = [in_cells.get(cell, [cell]) for cell in cells]
    else:
        return range(len(cells)), cells, notices
    return [row for row, own in enumerate(votes) for _ in own], [name for own in votes for name in own], notices


def _response(value: object, row: int, column: str) -> str:
    if (name := single_label(value)) is None:
        raise InputError(refusal(row, column, cell_text(value), several=label_names(value) is not None))
    return name


def _tasks(frame: pd.DataFrame, texts: Sequence[tuple[str, ...]], rows: Sequence[int]) -> list[Hashable]:
    """The task of each of these rows, where a tool writes a row for each annotator. Empty for any other table."""
    if (column := task_column(frame)) is None:
        return []
    ids = [label_key(cell_text(cell)) for cell in frame[column].tolist()]
    return [(ids[row] or row, *map(folded, texts[row])) for row in rows]


def _spilt(frame: pd.DataFrame, text_column: str, used: Collection[str]) -> list[str]:
    """A separator in a text that was not quoted pushes its rest into columns that have no name."""
    after = frame.columns[list(frame.columns).index(text_column) + 1 :]
    unnamed = [name for name in after if name not in used and _UNNAMED.fullmatch(str(name))]
    rows = sorted(
        {row for name in unnamed for row, cell in enumerate(frame[name].tolist(), 1) if cell_text(cell).strip()}
    )
    if not rows or len(rows) == len(frame):
        return []
    return [
        f"{len(rows):,} of the rows go on in columns that have no name, the first being data row {rows[0]}. If that is "
        f"the rest of the text in {text_column!r}, it was read without it: put such texts in quotation marks."
    ]


def _texts(frame: pd.DataFrame, column: str) -> list[str]:
    known = column in frame.attrs.get("nested", ()) or (frame[column].dtype == object and is_nested(frame[column]))
    return joined_tokens(_limited(frame, column, "text", MAX_TEXT_CHARACTERS), column, known)


def _limited(frame: pd.DataFrame, column: str, role: str, most: int) -> list[str]:
    cells = list(map(cell_text, frame[column].tolist()))
    for row, cell in enumerate(cells, 1):
        if len(cell) > most:
            raise InputError(
                f"The {role} in row {row:,} of column {column!r} has {len(cell):,} characters; the limit is {most:,}. "
                f"Shorten it or remove the row, or check that this is the {role} column."
            )
    return cells


def _left_out(rows: list[int], lacking: str) -> list[str]:
    if not rows:
        return []
    noun = "row" if len(rows) == 1 else "rows"
    places = ", ".join(str(row + 1) for row in rows[:5]) + (", …" if len(rows) > 5 else "")
    return [f"Left out {len(rows):,} {noun} with no {lacking} (data {noun} {places})."]
