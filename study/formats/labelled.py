"""The texts and labels in a user's table."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from study.errors import InputError
from study.formats.labels import by_majority, label_key, merged, without_placeholders
from study.formats.nested import joined_tokens, single_labels
from study.formats.table._cells import cell_text, is_nested
from study.formats.table._columns import (
    LABEL_NAMES,
    TEXT_NAMES,
    TEXT_PAIRS,
    bare_name,
    find_column,
    listed,
    names_text_and_label,
)
from study.formats.table._limits import MAX_LABEL_CHARACTERS, MAX_TEXT_CHARACTERS, check_shape
from study.formats.table.tools import task_column

NoLabel = Collection[str | int] | str | int
_HEAD_ROWS = 1000
STAND_IN = "(any label)"
_LONGEST_NAME = 4
"""In words."""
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

    def resolve(self, label: str) -> str:
        """The label that a user means by this spelling."""
        known = self.spellings()
        if (key := label_key(single_labels([cell_text(label)], self.label_column)[0])) not in known:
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
    try:
        text_columns, label_column = _choose_columns(frame, text, label)
    except InputError as error:
        raise InputError(_true_cause(frame, str(error))) from None
    texts = texts_of(frame, text_columns)
    given = single_labels(_limited(frame, label_column, "label", MAX_LABEL_CHARACTERS), label_column)
    labels, placeholders = without_placeholders(given, no_labels(no_label))
    no_text = [row for row, parts in enumerate(texts) if not any(map(str.strip, parts))]
    blank = sorted({row for row, name in enumerate(given) if not name.strip()}.difference(no_text))
    rows = sorted({row for row, name in enumerate(labels) if name.strip()}.difference(no_text))
    if not rows:
        raise InputError(f"No row has both a text in {listed(text_columns)} and a label in {label_column!r}.")
    notices = [*frame.attrs.get("notices", []), *_left_out(no_text, "text"), *_left_out(blank, "label"), *placeholders]
    labels, merges = merged([labels[row] for row in rows])
    every = rows
    if (column := task_column(frame)) is not None:
        ids = list(map(cell_text, frame[column].tolist()))
        kept, tasks = by_majority([(ids[row] or row, texts[row]) for row in rows], labels)
        rows, labels, merges = [rows[place] for place in kept], [labels[place] for place in kept], merges + tasks
    notices += [*merges, *_spilt(frame, text_columns[-1], {*text_columns, label_column})]
    if label_key(str(label_column)) in map(label_key, set(labels)) and _names_recur(frame):
        notices.append("The first row looks like data, and was read as the header. If it is data, add --no-header.")
    numbered = frame.attrs.get("classes", {}).get(label_column, ())
    outvoted = [] if rows is every else sorted(set(every).difference(rows))
    return Labelled(rows, [texts[row] for row in rows], labels, text_columns, label_column, notices, numbered, outvoted)


def texts_of(frame: pd.DataFrame, columns: Sequence[str]) -> list[tuple[str, ...]]:
    """The texts of every row, labelled or not."""
    return list(zip(*(_texts(frame, column) for column in columns), strict=True))


def find_text_columns(
    frame: pd.DataFrame, text: Sequence[str] | str | None, usual: Sequence[str] = ()
) -> tuple[str, ...]:
    """Of a table that may have no labels: those named, or else the `usual` ones, or else those with a usual name."""
    if text is None and usual and {bare_name(name) for name in usual} <= set(map(bare_name, frame.columns)):
        text = [next(column for column in frame.columns if bare_name(column) == bare_name(name)) for name in usual]
    try:
        return _choose_columns(frame.head(0).assign(**{STAND_IN: ""}), text, STAND_IN)[0]
    except InputError as error:
        raise InputError(_true_cause(frame, str(error).replace(f", {STAND_IN!r}", ""))) from None


def no_labels(given: NoLabel) -> list[str]:
    """One value or several, as texts."""
    return list(map(cell_text, [given] if isinstance(given, str | int) else given))


def _true_cause(frame: pd.DataFrame, refusal: str) -> str:
    """A sentence for a name may be a survey's question. A name that comes again among its own cells is data."""
    remedy = "--no-header, and give --text and --label as column numbers from 1."
    if _names_recur(frame):
        return f"The table seems to have no header: its first row is {listed(frame.columns)}. Add {remedy}"
    if any(len(name.split()) > _LONGEST_NAME or len(name) > 4 * _LONGEST_NAME for name in map(str, frame)):
        return f"{refusal} If that row is data and not a header, add {remedy}"
    return refusal


def _names_recur(frame: pd.DataFrame) -> bool:
    names, head = [name for name in frame if isinstance(name, str)], frame.head(_HEAD_ROWS)
    if all(name.isdecimal() for name in names) or names_text_and_label(names):
        return False
    return any(name in {cell_text(cell).strip() for cell in head[name]} for name in names)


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


def _choose_columns(
    frame: pd.DataFrame, text: Sequence[str] | str | None, label: str | None
) -> tuple[tuple[str, ...], str]:
    names = [text] if isinstance(text, str | int) else [] if text is None else list(text)
    texts = [find_column(frame, name) for name in names]
    labels = [] if label is None else [find_column(frame, label)]
    free = [column for column in frame.columns if column not in texts + labels]
    answers = [column for column in frame.attrs.get("label", ()) if column in free]
    if not labels and answers:  # A tool's own answers, and not a label that was imported with the texts.
        labels = answers if len(answers) == 1 else [_obvious(frame, answers, "label", LABEL_NAMES)]
    texts = texts or [column for column in free if column == frame.attrs.get("text")]
    texts = texts or _obvious_pair(frame, free) or [_obvious(frame, free, "text", TEXT_NAMES)]
    labels = labels or [_obvious(frame, free, "label", LABEL_NAMES)]
    if labels[0] in texts:
        raise InputError(f"The column {labels[0]!r} is given as both the text and the label. Name two columns.")
    return tuple(texts), labels[0]


def _obvious_pair(frame: pd.DataFrame, free: list[str]) -> list[str]:
    names = set(map(bare_name, free))
    for pair in TEXT_PAIRS:
        # A column named `text` beside a pair is as likely to be the one that is meant, so the user is asked.
        if names.issuperset(pair) and "text" in names and "text" not in pair:
            raise InputError(f"Cannot tell which columns hold the text: {listed(free)}. Name them with --text.")
        if names.issuperset(pair):
            return [_obvious(frame, free, "text", [name]) for name in pair]
    return []


def _obvious(frame: pd.DataFrame, free: list[str], role: str, usual: Collection[str]) -> str:
    candidates = [column for column in free if bare_name(column) in usual]
    candidates = [column for column in candidates if bare_name(column) == role] or candidates
    if len(candidates) == 1:
        return candidates[0]
    cause = f"it could be any of {listed(candidates)}" if candidates else "none has a usual name"
    raise InputError(
        f"Cannot tell which column holds the {role}: {cause}. Name it with --{role}, or `{role}:` in a search space. "
        f"The columns, named by the first row, are {listed(frame.columns)}."
    )


def _texts(frame: pd.DataFrame, column: str) -> list[str]:
    known = column in frame.attrs.get("nested", ()) or (frame[column].dtype == object and is_nested(frame[column]))
    return joined_tokens(_limited(frame, column, "text", MAX_TEXT_CHARACTERS), column, known)


def _limited(frame: pd.DataFrame, column: str, role: str, most: int) -> list[str]:
    cells = list(map(cell_text, frame[column].tolist()))
    for row, cell in enumerate(cells, 1):
        if len(cell) > most:
            raise InputError(
                f"The {role} in row {row:,} of column {column!r} has {len(cell):,} characters; the limit is {most:,}. "
                "Shorten it or remove the row" + ", or check that this is the label column" * (role == "label") + "."
            )
    return cells


def _left_out(rows: list[int], lacking: str) -> list[str]:
    if not rows:
        return []
    noun = "row" if len(rows) == 1 else "rows"
    places = ", ".join(str(row + 1) for row in rows[:5]) + (", …" if len(rows) > 5 else "")
    return [f"Left out {len(rows):,} {noun} with no {lacking} (data {noun} {places})."]
