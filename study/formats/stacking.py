"""Several labelled files as one table, such as a training file and the picked rows that were labelled later."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from study.errors import InputError, suggest
from study.formats.chosen_columns import choose_columns, find_text_columns
from study.formats.doubts import unquestioned
from study.formats.labelled import LabelColumns, Labelled, NoLabel, labelled, no_labels
from study.formats.picked import PICKED, as_picked, is_picked, picked_column
from study.formats.table import cell_text, read_table
from study.formats.table._columns import bare_name, listed
from study.formats.training_only import only_trains
from study.label_sets import SEPARATOR, LabelSet, count_names, names_of

Tables: TypeAlias = pd.DataFrame | Sequence[pd.DataFrame]
_SAID_OF_THE_WHOLE = ("Left out", "No row has the label")
_TOOLS_COLUMNS = ("annotationid", "inputhash")
"""They would make the whole table look like a tool's export."""


def read_tables(
    paths: Sequence[Path], *, encoding: str | None = None, header: bool = True, typed: bool = False
) -> list[pd.DataFrame]:
    """Read the files to stack. The options describe the first, and any other that `pick` or `draft` did not write."""
    frames = [read_table(paths[0], encoding=encoding, header=header, typed=typed)]
    for place, path in enumerate(paths[1:], 1):
        frames.append(_read_later(path, encoding, header, typed))
        frames[-1].attrs["file"] = str(path)
        if any(map(path.samefile, paths[:place])):
            raise InputError(f"{path} is given twice, and its rows would count double. Give it once.")
    return frames


def _read_later(path: Path, encoding: str | None, header: bool, typed: bool) -> pd.DataFrame:
    """`pick` and `draft` write a header and UTF-8, whatever the first file is like."""
    for own_encoding in dict.fromkeys([None, encoding]) if encoding or not header else ():
        with suppress(InputError):
            frame = read_table(path, encoding=own_encoding, typed=typed)
            if only_trains(frame).any():
                return frame
    return read_table(path, encoding=encoding, header=header, typed=typed)


def as_list(frames: Tables) -> list[pd.DataFrame]:
    """One table or several, as a list."""
    given = list(frames) if isinstance(frames, list | tuple) else [frames]
    if not given or not all(isinstance(frame, pd.DataFrame) for frame in given):
        raise InputError("Give a DataFrame, or a list of them. `study.read_table` reads a file as one.")
    return given


def stack_tables(
    frames: Tables,
    text: Sequence[str] | str | None = None,
    label: LabelColumns = None,
    no_label: NoLabel = (),
    label_separator: str | None = None,
) -> pd.DataFrame:
    """Put the rows of later tables under those of the first, in its columns and its spelling of the labels.

    The first table's rows keep their places. Picked rows of a later table that have no label yet are left out.
    """
    first, *later = as_list(frames)
    if is_picked(first).any():
        first = as_picked(first, choose_columns(first, text, label)[0])
    if not later:
        return first
    model = labelled(first, text, label, no_label, label_separator)
    parts, notices, sets = [first], [*first.attrs.get("notices", ())], list[LabelSet]()
    for number, frame in enumerate(later, 2):
        name = frame.attrs.get("file", f"Table {number}")
        try:
            rows, labels, own = _under(first, model, frame, no_label, label_separator)
        except InputError as error:
            raise type(error)(f"{name}: {error}") from error
        parts.append(rows)
        sets += labels
        notices += [f"{name}: {notice}" for notice in own]
    whole = pd.concat([part.astype(object) for part in parts], ignore_index=True)
    whole = whole.where(whole.notna(), "")
    if model.form:
        whole = model.form.write(whole, dict(enumerate(sets, len(first))))
    chosen = {"label": [*model.label_columns]} | (
        {"text": model.text_columns[0]} if len(model.text_columns) < 2 else {}
    )
    whole.attrs = first.attrs | chosen | {"notices": notices}
    return whole


def _under(
    first: pd.DataFrame, model: Labelled, frame: pd.DataFrame, no_label: NoLabel, separator: str | None
) -> tuple[pd.DataFrame, list[LabelSet], list[str]]:
    """Give a later table's rows with the first one's names for their columns, any sets of labels for them, and notices.

    With several labels a row, its unlabelled rows are left out: in the first table's form they might mean no labels.
    """
    picked, own_names = is_picked(frame), {bare_name(name): name for name in frame}
    texts = find_text_columns(frame, None, model.text_columns)
    if len(texts) != len(model.text_columns):
        raise InputError(f"It needs the first table's text columns, {listed(model.text_columns)}.")
    answers = own_names.get("label") if picked.all() else None
    answers = answers or own_names.get(bare_name(model.label_column))
    if picked.all() and answers and not any(cell_text(cell).strip() for cell in frame[answers].tolist()):
        raise InputError(f"No row has a label yet. Have people fill in the column {answers!r}.")
    frame = as_picked(frame, texts)
    if model.form and picked.all() and answers:
        table = _filled_in(frame, texts, answers, no_label, model)
    else:
        columns = [own_names[bare] for bare in map(bare_name, model.label_columns) if bare in own_names]
        label = answers or (columns if len(columns) == len(model.label_columns) else None)
        table = labelled(frame, texts, label, no_label, separator, model)
    table = table.spelt_as(model)
    labels, outvoted = dict(zip(table.rows, table.labels, strict=True)), set(table.outvoted)
    waiting = {row for row in range(len(frame)) if (picked[row] or model.several) and row not in labels} - outvoted
    kept = [row for row in range(len(frame)) if row not in waiting and row not in outvoted]
    renamed = _names_under(first, model, frame, table)
    rows = frame.iloc[kept][list(renamed)].rename(columns=renamed)
    if not model.several:
        rows[model.label_column] = pd.Series([labels.get(row, "") for row in kept], rows.index, object)
    notices = [notice for notice in table.notices if not notice.startswith(_SAID_OF_THE_WHOLE)]
    if waiting:
        notices.append(f"{len(labels):,} rows have a label. The other {len(waiting):,} are left out.")
    return rows, table.labels if model.several else [], [*notices, *_new_labels(table, model)]


def _filled_in(frame: pd.DataFrame, texts: Sequence[str], column: str, no_label: NoLabel, model: Labelled) -> Labelled:
    """Read the labels that people gave to picked rows. An empty cell is not labelled yet, and `[]` has no labels."""
    own = model.form.separator if model.form else ""
    separator = own if own and any(own in cell_text(cell) for cell in frame[column].tolist()) else SEPARATOR
    with unquestioned():
        return labelled(frame, texts, column, [each for each in no_labels(no_label) if each], separator, model)


def _names_under(first: pd.DataFrame, model: Labelled, frame: pd.DataFrame, table: Labelled) -> dict[str, str]:
    """Give the name that each of a later table's other columns takes. The label column is not among them."""
    renamed: dict[str, Any] = dict(zip(table.text_columns, model.text_columns, strict=True))
    known = {bare_name(name): name for name in first} | {bare_name(PICKED): picked_column(first) or PICKED}
    taken = {*map(bare_name, [*model.text_columns, *model.label_columns]), *_TOOLS_COLUMNS}
    for name in frame.columns.drop([*table.text_columns, *table.label_columns]):
        if (bare := bare_name(name)) not in taken:
            renamed[name] = known.get(bare, name)
            taken.add(bare)
    return renamed


def _new_labels(table: Labelled, model: Labelled) -> Iterator[str]:
    """Give notice of new classes, which may be typing errors. A table that has little else is refused."""
    classes = set(count_names(model.labels))
    if not (unseen := [label for label in table.labels if not classes.issuperset(names_of(label))]):
        return
    names = sorted(count_names(unseen).keys() - classes)
    if classes.isdisjoint(count_names(table.labels)):
        raise InputError(
            f"None of its labels is in the first table: it has {listed(names[:5])}, and the first has "
            f"{listed(sorted(classes)[:5])}. Give both the same labels."
        )
    hint = suggest(names[0], classes)
    yield (
        f"The first table lacks the labels {listed(names[:5])}, on {len(unseen):,} of the rows. They are new classes."
        + (f" {hint}" if hint.endswith("?") else "")
    )
