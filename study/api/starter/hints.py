"""Columns of a user's table that look like a second label or a source, and so could be axes."""

import re
import shlex
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import pandas as pd

from study.errors import InputError
from study.formats.given_labels import second_sets
from study.formats.labelled import Labelled
from study.formats.labels import label_key, without_placeholders
from study.formats.table import cell_text

_MOST_HINTS = 3
_FEWEST_ROWS = 10
_KNOWN = 0.9
"""The share of a second label's cells that must be classes."""
_KAPPA = 0.2
"""How far above chance it must agree with the user's own. Any yes-or-no column holds the classes 0 and 1."""
_MOST_SOURCES, _LONGEST_SOURCE = 10, 40
_SOURCE_NAMES = re.compile("source|origin(?!al)|domain|generat|synthetic|augment|model|author|corpus|dataset", re.I)


def column_hints(frame: pd.DataFrame, table: Labelled, used: Collection[object]) -> list[str]:
    """Say which other columns could be studied, each with the option that would do it."""
    own = {row: label_key(str(label)) for row, label in zip(table.rows, table.labels, strict=True)}
    of_labels, of_sources = [], []
    for column in frame.columns:
        if column in (*used, *table.text_columns, *table.label_columns):
            continue
        if table.several and (hint := _second_sets(frame, column, table, own)):
            of_labels.append(hint)
            continue
        cells = [cell_text(cell).strip() for cell in frame[column].tolist()]
        if len(distinct := set(cells)) > len(table.spellings()) * 4 + 100:
            continue
        keys = {cell: label_key(cell) for cell in without_placeholders(list(distinct), ())[0] if cell}
        given = {row: keys[cell] for row, cell in enumerate(cells) if cell in keys}
        both = [(own[row], key) for row, key in given.items() if row in own]
        if hint := _second_label(str(column), list(given.values()), both, set(own.values())):
            of_labels.append(hint)
        elif len(set(both)) > len(set(own.values())) and not set(given.values()) <= set(own.values()):
            of_sources += _source(str(column), Counter(cell for cell in cells if cell in keys))
    return of_labels[:_MOST_HINTS] + of_sources[:_MOST_HINTS]


def _second_sets(frame: pd.DataFrame, column: str, table: Labelled, own: Mapping[int, str]) -> str | None:
    """Where rows have several labels, two columns agree on a row if its whole sets are equal."""
    known = table.spellings()
    try:
        sets = second_sets(frame, column, known, ())
    except InputError:
        return None
    given = {row: label_key(str(each)) for row, each in enumerate(sets) if each is not None}
    classes = {
        label_key(str(each)) for each in set(sets) if each is not None and known.keys() >= {*map(label_key, each)}
    }
    both = [(own[row], key) for row, key in given.items() if row in own]
    return _second_label(str(column), list(given.values()), both, classes)


def _second_label(column: str, given: Sequence[str], both: Sequence[tuple[str, str]], classes: set[str]) -> str | None:
    if len(given) < _FEWEST_ROWS or sum(key in classes for key in given) < _KNOWN * len(given):
        return None
    advice = f"To study it, add --labels-from {shlex.quote(column)}"
    if len(both) < _FEWEST_ROWS:
        return f"The column {column!r} looks like a second label, on {len(given):,} rows. {advice}"
    ours, theirs = (Counter(side) for side in zip(*both, strict=True))
    agreement = sum(first == second for first, second in both) / len(both)
    chance = sum(count * theirs[key] for key, count in ours.items()) / len(both) ** 2
    is_copy = agreement == 1 and len(both) == len(given)
    if is_copy or agreement - chance <= _KAPPA * (1 - chance):
        return None
    return f"The column {column!r} looks like a second label: it agrees with yours on {agreement:.0%}. {advice}"


def _source(column: str, counts: Counter[str]) -> list[str]:
    """A few short names are sources. Numbers and truth values are so only under a name such as `synthetic`."""
    if not 2 <= len(counts) <= _MOST_SOURCES or max(map(len, counts)) > _LONGEST_SOURCE:
        return []
    are_names = not any(re.fullmatch(r"[-\d.]+|true|false|yes|no", value, re.I) for value in counts)
    other, rows = counts.most_common(2)[1]
    if rows < _FEWEST_ROWS or not (are_names or _SOURCE_NAMES.search(column)):
        return []
    values = ", ".join(f"{value!r} ({count:,})" for value, count in counts.most_common(4))
    more = f" and {len(counts) - 4} more" if len(counts) > 4 else ""
    return [
        f"The column {column!r} looks like a source of rows: {values}{more}. To study what one adds to the others, "
        f"name it, as in --rows-where {shlex.quote(f'{column}={other}')}"
    ]
