"""`study init`."""

from pathlib import Path
from shlex import quote
from typing import Annotated

import typer

from study import console
from study.cli.options import (
    Encoding,
    Group,
    LabelColumn,
    LabelSeparator,
    NoGroup,
    NoHeader,
    NoLabel,
    TableFile,
    TextColumns,
    Words,
)


def command(
    file: TableFile,
    labels_from: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Study a second label, such as a model's or a crowd's. Repeatable."),
    ] = None,
    rows_where: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=VALUE", help="Study a slice, such as generated rows or a domain. Repeatable."),
    ] = None,
    positive: Annotated[
        str | None,
        typer.Option(metavar="LABEL", help="Set this class against the rest. [default: all classes, if over two]"),
    ] = None,
    text: TextColumns = None,
    label: LabelColumn = None,
    label_separator: LabelSeparator = None,
    pair_id: Annotated[str | None, typer.Option(metavar="COLUMN", help="Rows with one value belong together.")] = None,
    group: Group = None,
    no_group: NoGroup = False,
    test: Annotated[Path | None, typer.Option(metavar="FILE", help="The test set. [default: a part of FILE]")] = None,
    validation: Annotated[Path | None, typer.Option(metavar="FILE", help="[default: a part of FILE]")] = None,
    original: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="True for originals; the other rows are edits of them.")
    ] = None,
    variants: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A file of edits of FILE's rows. Repeatable.")
    ] = None,
    encoding: Encoding = None,
    no_header: NoHeader = False,
    no_label: NoLabel = None,
    words: Words = "tokens",
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="[default: FILE's name with .yaml, here]")] = None,
) -> None:
    """Write a commented search space for a labelled file, with sizes and values that its data can reach.

    With --labels-from or --rows-where it studies those. Otherwise it studies near pairs, and edits that you give it.

    Example: study init reviews.csv --labels-from llm_label --rows-where source=gpt-4
    """
    from study.api.starter import init

    written = init(
        file,
        out,
        labels_from=labels_from or [],
        rows_where=rows_where or [],
        positive=positive,
        text=text or None,
        label=label,
        pair_id=pair_id,
        group=group,
        no_group=no_group,
        test=test,
        validation=validation,
        original=original,
        variants=variants or [],
        encoding=encoding,
        no_header=no_header,
        no_label=no_label or [],
        label_separator=label_separator,
        words=words,
    )
    for notice in written.notices:
        console.err.print(notice)
    console.out.print(f"Wrote {written.path}. Look it over, then run: study launch {quote(str(written.path))}")
