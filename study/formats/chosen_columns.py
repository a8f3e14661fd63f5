"""Which columns of a table hold its texts and its labels."""

import re
import shlex
from collections.abc import Collection, Sequence

import pandas as pd

from study.errors import InputError
from study.formats.doubts import DoubtError, ask
from study.formats.several import yes_or_no_columns
from study.formats.table._cells import cell_text
from study.formats.table._columns import (
    LABEL_NAMES,
    TEXT_NAMES,
    TEXT_PAIRS,
    bare_name,
    find_column,
    folded,
    listed,
    names_text_and_label,
)
from study.formats.table.tools import answer_columns, label_studio
from study.formats.table.tools.argilla import RESPONSES

LabelColumns = Sequence[str] | str | None
"""The label column, or a yes-or-no column for each label. Where it is None, the column is found by its name."""

_HEAD_ROWS = 1000
_LONGEST_NAME = 4
"""In words."""
_PROSE = re.compile(r"[^\W\d]\W*\s\W*[^\W\d]|[^\x00-\u024f]{4}")
"""Two words, or a run of a script that may have no spaces."""


def choose_columns(
    frame: pd.DataFrame, text: Sequence[str] | str | None, label: LabelColumns
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The text columns and the label columns. One that is not named is found if its name is a usual one."""
    try:
        texts = _named(frame, text)
        named = [_named_label(frame, name) for name in column_names(label)]
        free = [column for column in frame.columns if column not in (*texts, *named)]
        texts = texts or _usual_texts(frame, free)
        chosen = named or [_usual_label(frame, [column for column in free if column not in texts])]
    except DoubtError:
        raise
    except InputError as error:
        raise InputError(_true_cause(frame, str(error))) from None
    for place, column in enumerate(chosen):
        if column in texts:
            raise InputError(f"The column {column!r} is given as both the text and the label. Name two columns.")
        if column in chosen[:place]:
            raise InputError(f"The label column {column!r} is given twice. Give it once.")
    return tuple(texts), tuple(chosen)


def column_names(given: Sequence[str] | str | None) -> list[str]:
    """No name, one or several, as a list."""
    return [given] if isinstance(given, str | int) else [] if given is None else list(given)


def find_text_columns(
    frame: pd.DataFrame, text: Sequence[str] | str | None, trained: Sequence[str] = ()
) -> tuple[str, ...]:
    """The columns for a model to read: those named, or those that it was trained on, or the only ones with text."""
    if text is None and trained and set(map(bare_name, trained)) <= set(map(bare_name, frame.columns)):
        text = [next(column for column in frame.columns if bare_name(column) == bare_name(name)) for name in trained]
    try:
        if named := _named(frame, text):
            return tuple(named)
        found = _usual_texts(frame, list(frame.columns))
    except InputError as error:
        raise InputError(_true_cause(frame, str(error))) from None
    others = [name for name in frame if name not in found and bare_name(name) not in LABEL_NAMES]
    if len(found) == 1 and bare_name(found[0]) != "text" and (rivals := _with_prose(frame, others)):
        cause = f"The model was trained on {listed(trained)}, which this table lacks. " if trained else ""
        raise InputError(f"{cause}The text could be in any of {listed([*found, *rivals])}. Name it with --text.")
    return tuple(found)


def names_recur(frame: pd.DataFrame) -> bool:
    """Whether a column's name comes again among its own cells, as it does where the first row is data."""
    names, head = [name for name in frame if isinstance(name, str)], frame.head(_HEAD_ROWS)
    if all(name.isdecimal() for name in names) or names_text_and_label(names):
        return False
    return any(name in {cell_text(cell).strip() for cell in head[name]} for name in names)


def _true_cause(frame: pd.DataFrame, refusal: str) -> str:
    """Say so if the table seems to have no header. A sentence for a name is weaker evidence: surveys have them."""
    remedy = "--no-header, and give --text and --label as column numbers from 1."
    if names_recur(frame):
        return f"The table seems to have no header: its first row is {listed(frame.columns)}. Add {remedy}"
    names = [str(name) for name in frame if RESPONSES not in bare_name(name)]
    if any(len(name.split()) > _LONGEST_NAME or len(name) > 4 * _LONGEST_NAME for name in names):
        return f"{refusal} If that row is data and not a header, add {remedy}"
    return refusal


def _named(frame: pd.DataFrame, text: Sequence[str] | str | None) -> list[str]:
    return [find_column(frame, name) for name in column_names(text)]


def _named_label(frame: pd.DataFrame, label: str) -> str:
    """A question of Argilla's may go by its own name."""
    names = {folded(str(column)) for column in frame}
    question = folded(str(label)) not in names and folded(f"{label}{RESPONSES}") in names
    return find_column(frame, f"{label}{RESPONSES}" if question else label)


def _usual_texts(frame: pd.DataFrame, free: list[str]) -> list[str]:
    if (own := frame.attrs.get("text")) in free:
        return [own]
    free = [column for column in free if column not in answer_columns(frame)]
    names = set(map(bare_name, free))
    for pair in TEXT_PAIRS:
        # A column named `text` beside a pair is as likely to be the one that is meant, so the user is asked.
        if names.issuperset(pair) and "text" in names and "text" not in pair:
            raise InputError(f"Cannot tell which columns hold the text: {listed(free)}. Name them with --text.")
        if names.issuperset(pair):
            return [_obvious(frame, free, "text", [name]) for name in pair]
    return [_obvious(frame, free, "text", TEXT_NAMES)]


def _usual_label(frame: pd.DataFrame, free: list[str]) -> str:
    if answers := [column for column in answer_columns(frame) if column in free]:
        return answers[0] if len(answers) == 1 else _obvious(frame, answers, "label", LABEL_NAMES)
    chosen = _obvious(frame, free, "label", LABEL_NAMES)
    if rivals := [column for column in label_studio.possible_answers(frame, free) if column != chosen]:
        ask(
            f"The annotators' answers could be in any of {listed([chosen, *rivals])}: this export of Label Studio "
            "does not tell them from imported columns. Name the column with --label, or `label:` in a search space."
        )
    return chosen


def _obvious(frame: pd.DataFrame, free: list[str], role: str, usual: Collection[str]) -> str:
    names = {column: bare_name(column).removesuffix(RESPONSES) for column in free}
    candidates = [column for column in free if names[column] in usual]
    candidates = [column for column in candidates if names[column] == role] or candidates
    if len(candidates) == 1:
        return candidates[0]
    cause = f"it could be any of {listed(candidates)}" if candidates else "none has a usual name"
    hint = ""
    if role == "label" and not candidates and len(marks := yes_or_no_columns(frame, free)) > 1:
        options = shlex.join(word for column in marks for word in ("--label", str(column)))
        hint = f" For several labels a row, name the yes-or-no column of each: {options}"
    raise InputError(
        f"Cannot tell which column holds the {role}: {cause}. Name it with --{role}, or `{role}:` in a search space. "
        f"The columns, named by the first row, are {listed(frame.columns)}.{hint}"
    )


def _with_prose(frame: pd.DataFrame, columns: Sequence[str]) -> list[str]:
    head = frame.head(_HEAD_ROWS)
    cells = {column: map(cell_text, head[column].tolist()) for column in columns if RESPONSES not in bare_name(column)}
    return [column for column, own in cells.items() if any(map(_PROSE.search, own))]
