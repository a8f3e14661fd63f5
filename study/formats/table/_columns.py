"""Find columns by name, and know the names that usually hold a text or a label."""

import re
from collections.abc import Iterable

import pandas as pd

from study.errors import InputError, suggest

# Names are compared by `bare_name`.
TEXT_NAMES = {
    *("text", "texts", "sentence", "review", "reviewtext", "abstract", "tweet", "tweettext", "comment", "commenttext"),
    *("content", "document", "body", "message", "utterance", "passage", "paragraph", "phrase", "question", "headline"),
    *("input", "inputtext"),
}
LABEL_NAMES = {
    *("label", "labels", "goldlabel", "gold", "class", "classlabel", "category", "sentiment", "polarity", "target"),
    *("intent", "isduplicate", "y"),
}
TEXT_PAIRS = (
    ("text", "textpair"),
    ("premise", "hypothesis"),
    ("question", "sentence"),
    *((f"{stem}{a}", f"{stem}{b}") for stem in ("sentence", "text", "question") for a, b in ("12", "ab")),
)
_LISTED_COLUMNS = 30


def find_column(frame: pd.DataFrame, name: str) -> str:
    """The frame's own spelling of a column's name, whatever its case and stray spaces."""
    matches = [column for column in frame.columns if column == name] or [
        column for column in frame.columns if folded(str(column)) == folded(str(name))
    ]
    if len(matches) > 1:
        raise InputError(f"{name!r} could be any of the columns {listed(matches)}. Rename all but one.")
    if not matches:
        hint = suggest(str(name), map(str, frame.columns))
        hint = f"{hint} " if hint.endswith("?") else ""
        raise InputError(f"There is no column {name!r}. {hint}The columns are {listed(frame.columns)}.")
    return matches[0]


def folded(name: str) -> str:
    """What is left of a name when case and stray spaces are ignored."""
    return " ".join(name.casefold().split())


def bare_name(column: object) -> str:
    """`goldlabel` for `Gold Label`, `gold_label` and `gold-label`."""
    return re.sub(r"[\s_-]", "", str(column).casefold())


def names_text_and_label(cells: Iterable[object]) -> bool:
    """Whether a row is surely a header."""
    names = set(map(bare_name, cells))
    return bool(names & LABEL_NAMES) and (bool(names & TEXT_NAMES) or any(map(names.issuperset, TEXT_PAIRS)))


def listed(names: Iterable[object]) -> str:
    """Names for a message: quoted, and cut short where a row of data was taken for them."""
    quoted = [repr(str(name)[:40]) for name in names]
    more = len(quoted) - _LISTED_COLUMNS
    return ", ".join(quoted[:_LISTED_COLUMNS]) + (f" and {more:,} more" if more > 0 else "")
