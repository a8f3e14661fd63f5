"""The file of drafts: out to a spreadsheet or to Label Studio, and back with people's labels."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from lxml import etree

from study.errors import InputError, printable
from study.formats.destinations import writing_files
from study.formats.labelled import Labelled
from study.formats.numbers import row_number
from study.formats.table._cells import cell_text
from study.formats.table._columns import bare_name
from study.formats.table_writer import without_apostrophes
from study.label_sets import LabelSet
from study.samples import TEXT_COLUMNS

GENERATED = "generated"


def drafts_table(drafts: Sequence[tuple[int, tuple[str, ...]]], width: int) -> pd.DataFrame:
    """Make the table of drafts from each source's position and its `width` edited texts."""
    return pd.DataFrame(
        [(row + 1, *texts, "") for row, texts in drafts], columns=["source", *TEXT_COLUMNS[:width], "label"]
    )


def generated_table(table: Labelled, rows: Sequence[tuple[tuple[str, ...], str]], model: str) -> pd.DataFrame:
    """New rows, each with its texts and its class, in the columns of the table that they are for."""
    frame = pd.DataFrame([texts for texts, _ in rows], columns=list(table.text_columns))
    if table.form:
        frame = frame.assign(**dict.fromkeys(table.label_columns, ""))
        frame = table.form.write(frame, {place: LabelSet(name) for place, (_, name) in enumerate(rows)})
    else:
        frame[table.label_column] = [name for _, name in rows]
    frame[origin_column(table)] = GENERATED
    return frame.assign(labelled_by=f"model: {model}")


def is_generated(frame: pd.DataFrame) -> np.ndarray:
    """Tell for each row whether it has both marks of a new row."""

    def marked(columns: Sequence[str], start: str) -> np.ndarray:
        found = np.zeros(len(frame), bool)
        for name in (name for name in frame if bare_name(name) in map(bare_name, columns)):
            found |= np.array([cell_text(cell).casefold().startswith(start) for cell in frame[name].tolist()], bool)
        return found

    return marked(["origin", "row_origin"], GENERATED) & marked(["labelled_by"], "model: ")


def origin_column(table: Labelled) -> str:
    """The column that marks new rows as generated."""
    is_taken = "origin" in map(bare_name, [*table.text_columns, *table.label_columns])
    return "row_origin" if is_taken else "origin"


def config_path(tasks: Path) -> Path:
    """Where Label Studio's label config lies, beside its tasks."""
    return tasks.with_suffix(".xml")


def write_tasks(
    drafts: pd.DataFrame,
    classes: Sequence[str],
    path: Path,
    force: bool = False,
    texts: Sequence[str] = (),
    several: bool = False,
) -> None:
    """Label Studio's tasks, and a label config that shows the columns `texts` and offers every class."""
    view, texts = etree.Element("View"), texts or [name for name in TEXT_COLUMNS if name in drafts]
    for name in texts:
        etree.SubElement(view, "Text", name=name, value=f"${name}")
    choices = etree.SubElement(
        view, "Choices", name="label", toName=texts[0], choice="multiple" if several else "single"
    )
    for name in map(printable, classes):
        # Label Studio reads `$name` in a value as a field of the task. It saves an alias in the value's place.
        etree.SubElement(
            choices, "Choice", {"value": name.replace("$", "＄"), **({"alias": name} if "$" in name else {})}
        )
    tasks = [{"data": row} for row in drafts.drop(columns="label").to_dict("records")]
    with writing_files(force=force) as files:
        files.write_text(config_path(path), etree.tostring(view, encoding="unicode", pretty_print=True))
        files.write_text(path, json.dumps(tasks, ensure_ascii=False, indent=1))


def draft_columns(frame: pd.DataFrame) -> tuple[list[str], str] | None:
    """The text columns and the label column of a table of drafts. None for any other table."""
    columns = {bare_name(name): name for name in frame}
    if not {"source", "text", "label"} <= columns.keys() or 2 * sum(map(bool, source_rows(frame))) < len(frame):
        return None
    return [columns[bare_name(name)] for name in TEXT_COLUMNS if bare_name(name) in columns], columns["label"]


def source_rows(frame: pd.DataFrame) -> list[int | None]:
    """Each draft's source, from 1, however a spreadsheet has written the number."""
    column = next(name for name in frame if bare_name(name) == "source")
    return [row_number(cell_text(cell)) for cell in frame[column].tolist()]


def is_untouched(frame: pd.DataFrame) -> bool:
    """Whether it is a file of drafts or of tasks, as it was written."""
    return list(frame) in (
        ["data"],
        *(["source", *TEXT_COLUMNS[:width], "label"] for width in (1, 2)),
    ) and not has_labels(frame)


def has_labels(frame: pd.DataFrame) -> bool:
    """Whether anyone has filled in the column `label`."""
    cells = (cell for name in frame if bare_name(name) == "label" for cell in frame[name].tolist())
    return any(cell_text(cell).strip() for cell in cells)


def as_drafted(frame: pd.DataFrame) -> pd.DataFrame:
    """A labelled table of drafts, without the apostrophes that kept its texts from being formulas."""
    if not (columns := draft_columns(frame)) or not has_labels(frame):
        raise InputError("No draft has a label yet. Have people fill in the column `label`.")
    plain = frame.copy()
    for name in columns[0]:
        plain[name] = without_apostrophes(frame[name])
    return plain
