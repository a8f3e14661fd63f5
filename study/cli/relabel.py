"""`study relabel`: the labels most likely to be wrong."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from study.cli.devices import Device, using
from study.cli.options import (
    DEFAULT_HOME,
    AsJson,
    Encoding,
    Group,
    Home,
    LabelColumn,
    LabelSeparator,
    NoGroup,
    NoHeader,
    NoLabel,
    Seed,
    TextColumns,
    Words,
)
from study.cli.outputs import Force, check_file, check_same, next_command, print_outcome
from study.console import err
from study.progress import progress_bar

if TYPE_CHECKING:
    import pandas as pd

    from study.formats.labelled import Labelled


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A table of texts and labels. It is never changed.")],
    k: Annotated[int, typer.Option("-k", min=1, metavar="N", help="How many labels to list.")],
    destination: Annotated[Path, typer.Option("--out", metavar="FILE", help="The file to write.")],
    text: TextColumns = None,
    label: LabelColumn = None,
    label_separator: LabelSeparator = None,
    learner: Annotated[
        str,
        typer.Option(
            metavar="embedding|maxent|MODEL",
            help="Judge by a sentence encoder and words, by words alone, or with this encoder instead of the default.",
        ),
    ] = "embedding",
    method: Annotated[
        Literal["self-training", "bagging", "co-training"],
        typer.Option(help="How the models that judge the labels are trained."),
    ] = "co-training",
    folds: Annotated[
        int, typer.Option(min=2, max=100, metavar="N", help="Each fold is judged by models of the others.")
    ] = 5,
    step: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Train again after each N suggestions. [default: never]")
    ] = None,
    to: Annotated[str | None, typer.Option(metavar="LABEL", help="Suggest only this label. [default: any]")] = None,
    seed: Seed = 0,
    group: Group = None,
    no_group: NoGroup = False,
    encoding: Encoding = None,
    no_header: NoHeader = False,
    no_label: NoLabel = None,
    words: Words = "tokens",
    force: Force = False,
    device: Device = "auto",
    home: Home = DEFAULT_HOME,
    as_json: AsJson = False,
) -> None:
    """List the most suspect labels of a data set, for review.

    The columns are row (the first row of data is 1), label, suggested, confidence and text. Where rows have several
    labels, each line suggests adding or removing one.

    Example: study relabel reviews.csv -k 100 --out suspects.csv
    """
    from study.formats.labelled import labelled
    from study.formats.table import read_table
    from study.formats.table_writer import check_format, suffix_like, write_table
    from study.labelling.suspects import cautions, suspects

    check_file(destination, [file])
    check_format(destination)
    frame = read_table(file, encoding=encoding, header=not no_header)
    table = labelled(frame, text or None, label, no_label or (), label_separator)
    for notice in table.notices:
        err.print(notice)
    if not force:
        check_same(destination, lambda earlier: _could_be_the_list(earlier, table, k, to))
    with using(device), progress_bar() as progress:
        found = suspects(
            frame,
            k,
            text=text or None,
            label=label,
            no_label=no_label or (),
            label_separator=label_separator,
            group=group,
            no_group=no_group,
            method=method,
            folds=folds,
            step=step,
            to=to,
            seed=seed,
            words=words,
            learner=learner,
            home=home,
            progress=progress,
        ).drop(columns="index")
    write_table(found, destination, for_review=True, force=force)
    listed = "labels to add or remove" if table.several else f"of {len(table.rows):,} labels"
    line = f"{len(found):,} {listed} are listed for review in {destination}."
    print_outcome(as_json, line, out=destination, rows=len(found), rows_read=len(table.rows))
    for caution in cautions(table, found, to):
        err.print(caution)
    err.print("Delete the lines that you reject, correct `suggested` where it is wrong, and then run:")
    options = {"text": text, "label": label, "encoding": encoding, "no_header": no_header, "no_label": no_label}
    following = ("clean", file, "--fixes", destination, "--out", f"fixed{suffix_like(file, frame)}")
    err.print(next_command(*following, **options, label_separator=label_separator))


def _could_be_the_list(earlier: "pd.DataFrame", table: "Labelled", k: int, to: str | None) -> bool:
    """Say whether an earlier file could be this very list. Added columns, deleted lines or other rows rule it out."""
    from study.formats.fixes import same_text

    if list(earlier) != ["row", "label", "suggested", "confidence", "text"]:
        return False
    is_sure_to_be_full = to is None and 2 * k <= len(table.rows)
    if len(earlier) > k or (is_sure_to_be_full and len(earlier) < k):
        return False
    texts = {str(row + 1): " ".join(own) for row, own in zip(table.rows, table.texts, strict=True)}
    return all(same_text(text, texts.get(row, "")) for row, text in zip(earlier["row"], earlier["text"], strict=True))
