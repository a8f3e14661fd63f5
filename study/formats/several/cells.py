"""All of a row's labels in one cell: as a list, or joined by a separator."""

import shlex
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import pandas as pd

from study.errors import InputError
from study.formats.doubts import ask
from study.formats.labels import DOUBTFUL, label_key
from study.formats.nested import label_names, parsed
from study.formats.several.base import NO_LABELS, Form, Given, blanks_have_no_labels
from study.formats.several.cell_form import InCells, Responses, bracketed, split
from study.formats.table._cells import cell_text
from study.formats.table._columns import listed
from study.formats.table.tools import argilla, doccano
from study.formats.votes import in_any_order, joined_in, mostly_repeat, refusal, several_labels
from study.label_sets import LabelSet

_FEWEST_VECTORS = 10


def sets_in_cells(
    frame: pd.DataFrame,
    column: str,
    cells: Sequence[str],
    separator: str | None,
    like: Form | None,
    no_label: Collection[str],
) -> Given | None:
    """Read a column that gives a row several labels. None if it gives each row one.

    Args:
        frame, column, cells: The table, its label column, and that column as text.
        separator: What the user says joins the labels.
        like: The form of a table that this one goes with. Its rows then have sets of labels, though none has several.
        no_label: As for `labelled`.
    """
    is_known = bool(separator or like)
    if column in argilla.answer_columns(frame):
        return _of_argilla(frame, column, is_known)
    counts = Counter(cells)
    lists, has_several = _lists(cells, counts, column, is_known)
    rest = [cell for cell in counts if cell.strip() and cell not in lists]
    separator = _separator(frame, column, rest, counts, separator or (like.separator if like else ""))
    if not (is_known or has_several or separator):
        return None
    if lists and (broken := [cell for cell in rest if cell.lstrip().startswith("[")]):
        raise InputError(
            f"Row {cells.index(broken[0]) + 1:,} of column {column!r} is not a whole list of labels: "
            f'{broken[0][:60]!r}. Write it as ["joy", "love"].'
        )
    entries = lists | {cell: split(cell, separator) for cell in rest}
    blank_has_none = _settle_empty(frame, column, counts, entries, bool(rest), no_label)
    example = next((cell for cell, own in entries.items() if len(own) > 1), next(iter(entries), ""))
    numbered = frame.attrs.get("classes", {}).get(column, ())
    form = InCells(column, separator, example, numbered, blank_has_none and NO_LABELS not in counts)
    entries |= {cell: [] for cell in counts if blank_has_none and not cell.strip()}
    shared = mostly_repeat(entries, counts)
    votes = {cell: _annotators(list(map(form.name, own)), shared) for cell, own in entries.items()}
    rows = [row for row, cell in enumerate(cells) for _ in votes.get(cell, ())]
    return Given(rows, [own for cell in cells for own in votes.get(cell, ())], _still_joined(entries), form)


def _still_joined(entries: Mapping[str, list[str]]) -> list[str]:
    """Give notice of labels that are made of others, as where someone typed another separator."""
    names = {name for own in entries.values() for name in own}
    keys, (separator, parts) = set(map(label_key, names)), joined_in(names)
    if not (joined := sorted(name for name, own in parts.items() if keys.issuperset(map(label_key, own)))):
        return []
    return [
        f"These look like several labels joined by {separator!r}, and each was read as one label: "
        f"{listed(joined[:5])}. If they are several, write them as the other rows do."
    ]


def _lists(
    cells: Sequence[str], counts: Mapping[str, int], column: str, is_known: bool
) -> tuple[dict[str, list[str]], bool]:
    """Give the entries of each cell that is a list, and whether they are several labels and not votes for one."""
    lists, has_choices = {}, False
    for cell in counts:
        if (value := parsed(cell)) is None:
            continue
        if (names := label_names(value)) is not None:
            lists[cell] = [name for name in names if name.strip()]
            is_answer = isinstance(value, dict) or any(isinstance(each, dict) for each in value)
            has_choices |= is_answer and len(set(names)) > 1
        else:
            raise InputError(refusal(cells.index(cell), column, cell, several=False))
    others = {cell: bracketed(cell) for cell in counts if cell not in lists and label_key(cell) not in {"", *DOUBTFUL}}
    loose = {cell: own for cell, own in others.items() if own is not None}
    has_several = has_choices or bool(several_labels(lists, counts))
    all_are_lists = len(loose) == len(others) and (is_known or _some_stand_alone([*lists.values(), *loose.values()]))
    if loose and (has_several or all_are_lists):
        lists |= loose
        has_several = has_several or bool(several_labels(lists, counts))
    _check_not_vectors(lists, counts, column, is_known or has_several)
    return lists, has_several


def _some_stand_alone(lists: Collection[list[str]]) -> bool:
    """Tell `(a, b)` beside `(a)` from a class such as the range `(0, 5)`."""
    alone = {own[0] for own in lists if len(own) == 1}
    return any(len(own) > 1 and alone.intersection(own) for own in lists)


def _check_not_vectors(lists: Mapping[str, list[str]], counts: Mapping[str, int], column: str, as_sets: bool) -> None:
    """Stop at lists such as `[0, 1, 0]`, which hold a yes or no for each label. Votes would sometimes all say yes."""
    lengths = set(map(len, lists.values()))
    if len(lengths) != 1 or lengths == {1} or not (as_sets or sum(counts[cell] for cell in lists) >= _FEWEST_VECTORS):
        return
    keys = [set(map(label_key, own)) for own in lists.values()]
    if set().union(*keys) == {"0", "1"} and (as_sets or {"1"} not in keys):
        ask(
            f"The lists in column {column!r}, such as {next(iter(lists))[:40]!r}, seem to hold a yes or no for each "
            "label, and do not name the labels. Give each label a column, and name them all, as in --label joy "
            "--label anger. If they are annotators' votes for one class, add --label-separator ''."
        )


def _separator(frame: pd.DataFrame, column: str, cells: Sequence[str], counts: Mapping[str, int], given: str) -> str:
    """Give what joins the labels in these cells, or "". Stops where such a cell may well be one class."""
    if given and any(given in cell for cell in cells):
        return given
    found, parts = joined_in(cells)
    if not (cell := several_labels(parts, counts)):
        return given
    if given:
        raise InputError(
            f"No cell of column {column!r} has the separator {given!r}, and {cell[:60]!r} seems to join labels with "
            f"{found!r}. Give --label-separator {shlex.quote(found)}."
        )
    if found == doccano.SEPARATOR and (in_any_order(parts.values()) or doccano.has_its_columns(frame)):
        return found
    ask(
        f"{cell[:60]!r} in column {column!r} may be several labels, or the name of one class. For several labels a "
        f"row, add --label-separator {shlex.quote(found)}. For one class, add --label-separator ''. In Python or a "
        f'task, set label_separator to "{found}" or to "".'
    )
    return ""


def _settle_empty(
    frame: pd.DataFrame,
    column: str,
    counts: Mapping[str, int],
    entries: dict[str, list[str]],
    has_plain: bool,
    no_label: Collection[str],
) -> bool:
    """Say whether an empty cell is a row with no labels. Where `[]` says that, an empty cell is unlabelled.

    doccano also writes `[]` for a row that nobody has opened. If that is their meaning, they leave `entries`.
    """
    none = [cell for cell, own in entries.items() if not own]
    if none and doccano.has_its_columns(frame) and not has_plain:
        what = f"an empty list in column {column!r}, which doccano also writes for a row that it has no answer for"
        if not blanks_have_no_labels(sum(counts[cell] for cell in none), what, no_label):
            for cell in none:
                del entries[cell]
    if none or not has_plain:
        return False
    blank = sum(rows for cell, rows in counts.items() if not cell.strip())
    return blanks_have_no_labels(blank, f"nothing in column {column!r}", no_label)


def _annotators(names: list[str], shared: bool) -> list[LabelSet]:
    """A shared project lists every annotator's labels in one cell. The commonest label tells how many they are."""
    if not (shared and names):
        return [LabelSet(names)]
    times = Counter(map(label_key, names))
    return [LabelSet(name for name in names if times[label_key(name)] > turn) for turn in range(max(times.values()))]


def _of_argilla(frame: pd.DataFrame, column: str, is_known: bool) -> Given | None:
    responses, notices = argilla.submitted(frame, column)
    rows, answers = [], []
    for row, own in enumerate(responses):
        for value in own:
            if (names := label_names(value)) is None:
                raise InputError(refusal(row, column, cell_text(value), several=False))
            if isinstance(value, list) or "".join(names).strip():
                rows.append(row)
                answers.append(LabelSet(name for name in names if name.strip()))
    if not (is_known or any(len(answer) > 1 for answer in answers)):
        return None
    return Given(rows, answers, notices, Responses(column))
