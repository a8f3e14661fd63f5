"""Reading a command's labelled file."""

from pathlib import Path
from typing import TYPE_CHECKING

from study.console import err

if TYPE_CHECKING:
    from study.formats.labelled import Labelled


def read_labelled(
    file: Path,
    *,
    text: list[str] | None,
    label: list[str] | None,
    label_separator: str | None,
    encoding: str | None,
    no_header: bool,
    no_label: list[str] | None,
) -> "Labelled":
    """By the options that all commands share. What was merged or left out is printed."""
    from study.formats.labelled import labelled
    from study.formats.table import read_table

    frame = read_table(file, encoding=encoding, header=not no_header)
    table = labelled(frame, text or None, label, no_label or (), label_separator)
    for notice in table.notices:
        err.print(notice)
    return table
