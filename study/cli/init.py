"""`study init`."""

from pathlib import Path
from shlex import quote
from typing import Annotated, Any

import typer

from study import console
from study.cli.options import AsJson, TableFiles
from study.cli.outputs import print_outcome
from study.cli.study_options import with_study_options
from study.flags import file_argument


@with_study_options
def command(
    file: TableFiles,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The file to write. [default: FILE's name with .yaml, here]")
    ] = None,
    as_json: AsJson = False,
    **options: Any,
) -> None:
    """Write a commented search space for a labelled file, with sizes and values that its data can reach.

    The study varies the number of rows, and the share of each --labels-from, --rows-where or file of edits. Given none
    of those, it varies the file's own near pairs.

    Example: study init reviews.csv --labels-from llm_label --rows-where source=gpt-4
    """
    from study.api.starter import init

    written = init(file, out, **options)
    for notice in written.notices:
        console.err.print(notice)
    launch = f"study launch {quote(file_argument(written.path))}"
    print_outcome(as_json, f"Wrote {written.path}. Look it over, then run: {launch}", out=written.path, next=launch)
