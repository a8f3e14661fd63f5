"""`study init`."""

from pathlib import Path
from shlex import quote
from typing import Annotated, Any

import typer

from study import console
from study.cli.options import TableFiles
from study.cli.study_options import with_study_options
from study.flags import file_argument


@with_study_options
def command(
    file: TableFiles,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="[default: FILE's name with .yaml, here]")] = None,
    **options: Any,
) -> None:
    """Write a commented search space for a labelled file, with sizes and values that its data can reach.

    It studies size, any --labels-from, --rows-where and edits that you give it, and else the file's own near pairs.

    Example: study init reviews.csv --labels-from llm_label --rows-where source=gpt-4
    """
    from study.api.starter import init

    written = init(file, out, **options)
    for notice in written.notices:
        console.err.print(notice)
    console.out.print(
        f"Wrote {written.path}. Look it over, then run: study launch {quote(file_argument(written.path))}"
    )
