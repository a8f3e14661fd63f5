"""Rows that go out to be labelled, in a spreadsheet or in Label Studio."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

import typer

from study.cli.outputs import check_file
from study.console import err
from study.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

_SHOWN_CLASSES = 20

Form = Annotated[
    Literal["table", "label-studio"], typer.Option("--format", help="For a spreadsheet, or tasks and a label config.")
]


class Written(NamedTuple):
    """Where the rows went, and how they come back."""

    path: Path
    back: Path
    """The file that will hold the labels."""
    how: str


def check_destination(destination: Path, inputs: Sequence[Path], form: str) -> None:
    """Refuse, before any work, a place that cannot take the rows in this form."""
    from study.formats.drafts import config_path
    from study.formats.table_writer import check_format

    check_file(destination, inputs)
    check_format(destination)
    if form == "label-studio":
        if destination.suffix.lower() != ".json":
            raise InputError("Label Studio's tasks are JSON. Give --out a name that ends in .json.")
        check_file(config_path(destination), inputs)


def write_to_label(
    rows: "pd.DataFrame",
    destination: Path,
    form: str,
    classes: Sequence[str],
    force: bool,
    texts: Sequence[str] = (),
    several: bool = False,
) -> Written:
    """Write rows that have an empty `label`. Label Studio shows the columns `texts`, and lets a row have `several`."""
    from study.formats.drafts import config_path, write_tasks

    if form == "table":
        path = write_costly_rows(rows, destination, force, for_review=True)
        shown = ", ".join([*classes[:_SHOWN_CLASSES], "…"] if len(classes) > _SHOWN_CLASSES else classes)
        joined = " Join several with |, and write [] for none." if several else ""
        return Written(path, path, f"Have people fill in `label` ({shown}).{joined}")
    write_tasks(rows, classes, destination, force, texts, several)
    how = (
        f"Give a Label Studio project the label config {config_path(destination)}, import {destination}, label the "
        "rows and export them."
    )
    return Written(destination, Path("export.json"), how)


def write_costly_rows(rows: "pd.DataFrame", destination: Path, force: bool, for_review: bool) -> Path:
    """Write rows and say where. They took long to make, so those that a workbook cannot hold go to a CSV file."""
    from study.formats.table_writer import TooMuchForXlsxError, write_table

    try:
        write_table(rows, destination, for_review=for_review, force=force)
    except TooMuchForXlsxError as error:
        names = (f"{destination}.{number}.csv" if number > 1 else f"{destination}.csv" for number in count(1))
        destination = next(path for path in map(Path, names) if not path.exists())
        write_table(rows, destination, for_review=for_review, force=False)
        err.print(f"{str(error).removesuffix(' Write CSV or Parquet.')} The rows are therefore written as CSV.")
    return destination
