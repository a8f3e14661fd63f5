"""`study split`."""

from pathlib import Path
from typing import Annotated

import typer

from study.cli.options import (
    Encoding,
    Epsilon,
    KeepCase,
    LabelColumn,
    NoHeader,
    NoLabel,
    Seed,
    TableFile,
    TextColumns,
    Words,
)
from study.cli.outputs import check_folder, next_command
from study.cli.progress_bar import progress_bar
from study.errors import InputError
from study.reports.render import console

_SHOWN_CLASSES = 12


def command(
    file: TableFile,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where train, test and validation go, in FILE's format.")],
    test: Annotated[float, typer.Option(metavar="S", help="The test set's part of the rows.")] = 0.2,
    validation: Annotated[float, typer.Option(metavar="S", help="The validation set's part of the rows.")] = 0,
    group: Annotated[str | None, typer.Option(metavar="COLUMN", help="Rows with one value stay together.")] = None,
    seed: Seed = 0,
    text: TextColumns = None,
    label: LabelColumn = None,
    epsilon: Epsilon = 0.25,
    keep_case: KeepCase = False,
    words: Words = "tokens",
    encoding: Encoding = None,
    no_header: NoHeader = False,
    no_label: NoLabel = None,
) -> None:
    """Split a file into parts that keep its class mix, with no near pair across them.

    Example: study split clean.csv --test 0.2 --validation 0.1 --out parts
    """
    from study.curation.split import split
    from study.formats.table import read_table
    from study.formats.table_writer import suffix_like, write_table
    from study.reports.render.text import short

    paths = {part: out / f"{part}{suffix_like(file)}" for part in ("train", "test", "validation")}
    check_folder(out, [path.name for path in paths.values()], [file])
    if not validation and paths["validation"].exists():
        raise InputError(
            f"{paths['validation']} is from another split, and would leak. Remove it, or choose another --out."
        )
    with progress_bar() as progress:
        frame = read_table(file, encoding=encoding, typed=True, header=not no_header)
        parts = split(
            frame,
            text or None,
            label,
            test=test,
            validation=validation,
            group=group,
            seed=seed,
            epsilon=epsilon,
            words=words,
            keep_case=keep_case,
            no_label=no_label or (),
            progress=progress,
        )
    for notice in parts.notices:
        console.err.print(notice)
    for part, counts in parts.counts.items():
        write_table(rows := getattr(parts, str(part)), paths[str(part)], header=not no_header)
        mix = ", ".join(f"{short(str(name))} {count / counts.sum():.1%}" for name, count in counts.items())
        console.out.print(f"{paths[str(part)]}: {len(rows):,} rows" + f" ({mix})" * (len(counts) <= _SHOWN_CLASSES))
    held_out = {part: paths[part] for part in ("test", "validation") if part in parts.counts}
    console.err.print(
        "Next:\n"
        + next_command(
            "init",
            paths["train"],
            **held_out,
            text=text,
            label=label,
            words=words,
            no_header=no_header,
            no_label=no_label,
        )
    )
