"""`study compose`."""

from pathlib import Path
from typing import Annotated

import typer

from study.cli.options import Encoding, Epsilon, KeepCase, LabelColumn, NoHeader, NoLabel, TableFile, TextColumns, Words
from study.cli.outputs import check_file
from study.reports.render import console


def command(
    file: TableFile,
    size: Annotated[int, typer.Option(metavar="N", min=2, help="The number of rows.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where the set goes. Its extension names the format.")],
    adversarial_share: Annotated[
        float, typer.Option(metavar="S", help="The part of the rows that are edits under another label.")
    ] = 0,
    affable_share: Annotated[float, typer.Option(metavar="S", help="The part that are edits under the same.")] = 0,
    positive: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Set this class against the rest, with the four options below.")
    ] = None,
    positive_share: Annotated[float | None, typer.Option(metavar="S", help="[default: that of FILE]")] = None,
    adversarial_rate: Annotated[
        float, typer.Option(metavar="R", help="Negatives near a positive, over the number of positives.")
    ] = 0,
    affable_positive_rate: Annotated[float, typer.Option(metavar="R", help="Near copies among the positives.")] = 0,
    affable_negative_rate: Annotated[float, typer.Option(metavar="R", help="Near copies among the negatives.")] = 0,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same set.")] = 0,
    text: TextColumns = None,
    label: LabelColumn = None,
    epsilon: Epsilon = 0.25,
    words: Words = "tokens",
    keep_case: KeepCase = False,
    encoding: Encoding = None,
    no_header: NoHeader = False,
    no_label: NoLabel = None,
) -> None:
    """Pick a training set of a given size, with given shares or rates, from the rows of a file.

    Example: study compose all.csv --size 500 --adversarial-share 0.2 --out train.csv
    """
    from study.curation.compose_table import compose
    from study.formats.table import read_table
    from study.formats.table_writer import write_table

    check_file(out, [file])
    composed = compose(
        read_table(file, encoding=encoding, typed=True, header=not no_header),
        text or None,
        label,
        positive=positive,
        size=size,
        positive_share=positive_share,
        adversarial_rate=adversarial_rate,
        affable_positive_rate=affable_positive_rate,
        affable_negative_rate=affable_negative_rate,
        adversarial_share=adversarial_share,
        affable_share=affable_share,
        seed=seed,
        epsilon=epsilon,
        words=words,
        keep_case=keep_case,
        no_label=no_label or (),
    )
    write_table(composed.frame, out, header=not no_header)
    for notice in composed.notices:
        console.err.print(notice)
    classes = sum(map(bool, composed.classes.values()))
    mix = (
        f"in {classes:,} of the {len(composed.classes):,} classes"
        if classes
        else f"{composed.positives:,} of them positive"
    )
    console.out.print(f"Wrote {size:,} rows to {out}, {mix}. Measured on these rows:")
    for name, rate in composed.rates.items():
        console.out.print(f"  {name:<22} {rate:.3f}")
