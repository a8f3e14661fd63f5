"""`study relabel`: the labels most likely to be wrong."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from study.cli.inputs import read_labelled
from study.cli.options import Encoding, LabelColumn, NoHeader, NoLabel, TextColumns, Words
from study.cli.outputs import check_file, next_command
from study.cli.progress_bar import progress_bar
from study.reports.render.console import err, out


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A table of texts and labels. It is never changed.")],
    k: Annotated[int, typer.Option("-k", min=1, metavar="N", help="How many labels to list.")],
    destination: Annotated[Path, typer.Option("--out", metavar="FILE.csv", help="The file to write.")],
    text: TextColumns = None,
    label: LabelColumn = None,
    learner: Annotated[
        str, typer.Option(metavar="maxent|MODEL", help="Judge by words, or by this encoder's frozen embeddings.")
    ] = "maxent",
    method: Annotated[
        Literal["self-training", "bagging", "co-training"], typer.Option(help="What judges each fold.")
    ] = "co-training",
    folds: Annotated[int, typer.Option(min=2, max=100, metavar="N", help="Each is judged by all the others.")] = 5,
    step: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Train again after each N suggestions. [default: never]")
    ] = None,
    to: Annotated[str | None, typer.Option(metavar="LABEL", help="Suggest only this label. [default: any]")] = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Draws the folds and the bags.")] = 0,
    encoding: Encoding = None,
    no_header: NoHeader = False,
    no_label: NoLabel = None,
    words: Words = "tokens",
) -> None:
    """List the most suspect labels of a data set, for review.

    The columns are row (the first row of data is 1), label, suggested, confidence and text.

    Example: study relabel reviews.csv -k 100 --out suspects.csv
    """
    from study.formats.streams import format_suffix
    from study.formats.table_writer import DELIMITED, check_format, spreadsheet_safe, suffix_like, write_table
    from study.labelling.suspects import cautions, suspects

    check_file(destination, [file])
    check_format(destination)
    table = read_labelled(file, text=text, label=label, encoding=encoding, no_header=no_header, no_label=no_label)
    with progress_bar() as progress:
        found = suspects(
            table,
            k,
            method=method,
            folds=folds,
            step=step,
            to=to,
            seed=seed,
            words=words,
            learner=learner,
            progress=progress,
        )
    write_table(spreadsheet_safe(found) if format_suffix(destination) in DELIMITED else found, destination)
    out.print(f"{len(found):,} of {len(table.rows):,} labels are listed for review in {destination}.")
    for caution in cautions(table, found, to):
        err.print(caution)
    err.print("Delete the lines that you reject, correct `suggested` where it is wrong, and then run:")
    options = {"text": text, "label": label, "encoding": encoding, "no_header": no_header, "no_label": no_label}
    err.print(next_command("clean", file, "--fixes", destination, "--out", f"fixed{suffix_like(file)}", **options))
