"""`study init`."""

from pathlib import Path
from shlex import quote
from typing import Annotated

import typer

from study.cli.options import Encoding, LabelColumn, NoHeader, NoLabel, TableFile, TextColumns, Words
from study.errors import InputError
from study.reports.render import console


def command(
    file: TableFile,
    positive: Annotated[
        str | None,
        typer.Option(metavar="LABEL", help="Set this class against the rest. [default: all classes, if over two]"),
    ] = None,
    text: TextColumns = None,
    label: LabelColumn = None,
    pair_id: Annotated[str | None, typer.Option(metavar="COLUMN", help="Rows with one value belong together.")] = None,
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
    """Write a commented search space for a labelled file, with sizes and rates that its data can reach.

    Example: study init reviews.csv --positive good
    """
    from study.api.starter import starter
    from study.formats.destinations import check_file, writing_files

    out = out or Path(f"{file.name.lstrip('.').partition('.')[0]}.yaml")
    if out.resolve().exists():
        raise InputError(f"{out} is already there. Remove it, or choose another name with --out.")
    check_file(out)
    space, notices = starter(
        file,
        out.parent,
        positive=positive,
        text=text or None,
        label=label,
        pair_id=pair_id,
        test=test,
        validation=validation,
        original=original,
        variants=variants or [],
        encoding=encoding,
        no_header=no_header,
        no_label=no_label or [],
        words=words,
    )
    with writing_files() as files:
        files.write_text(out, space)
    for notice in notices:
        console.err.print(notice)
    console.out.print(f"Wrote {out}. Look it over, then run: study launch {quote(str(out))}")
