"""`study train`."""

from pathlib import Path
from typing import Annotated

import typer

from study import console
from study.cli.options import (
    DEFAULT_HOME,
    Encoding,
    Home,
    LabelColumn,
    LearnerName,
    NoHeader,
    NoLabel,
    Seed,
    Storage,
    TableFile,
    TextColumns,
    Words,
)
from study.cli.outputs import next_command
from study.errors import InputError
from study.progress import progress_bar


def command(
    file: TableFile,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The model's folder.")],
    learner: LearnerName = None,
    study: Annotated[str | None, typer.Option(metavar="NAME", help="Take this study's learner.")] = None,
    test: Annotated[Path | None, typer.Option(metavar="FILE", help="Score the model on it.")] = None,
    set_: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="A setting of the learner. Repeatable.")
    ] = None,
    seed: Seed = 0,
    text: TextColumns = None,
    label: LabelColumn = None,
    words: Words = "tokens",
    encoding: Encoding = None,
    no_header: NoHeader = False,
    no_label: NoLabel = None,
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
) -> None:
    """Train a model on every class of a file, and save it with the file's label names.

    Example: study train train.csv --test test.csv --out model
    """
    from study.api.models import train
    from study.formats.table import read_table
    from study.metrics.kinds import info_of
    from study.reports.study.words import capital

    settings = [each.partition("=") for each in set_ or ()]
    if not all(equals for _, equals, _ in settings):
        raise InputError("--set takes a setting and its value, as in --set max_epochs=3.")
    changes = {key.strip(): None if value == "null" else value for key, _, value in settings}
    with progress_bar() as progress:
        frame, held_out = (path and read_table(path, encoding=encoding, header=not no_header) for path in (file, test))
        trained = train(
            frame,
            text or None,
            label,
            out=out,
            learner=learner,
            study=study,
            test=held_out,
            set=changes,
            seed=seed,
            words=words,
            no_label=no_label or (),
            home=home,
            storage=storage,
            progress=progress,
        )
    for notice in trained.notices:
        console.err.print(notice)
    console.out.print(f"Trained on {trained.rows:,} rows of {len(trained.classes):,} classes. The model is in {out}.")
    if trained.scores is not None:
        console.out.print(f"On {test}, in percent, with 95% intervals over its rows:")
        for metric, score, low, high in trained.scores.itertuples(index=False):
            console.out.print(
                f"  {capital(info_of(metric).title):<16} {100 * score:5.1f}  ({100 * low:.1f} to {100 * high:.1f})"
            )
    console.err.print("Next:\n" + next_command("predict", out, "FILE", "--out", "predicted.csv"))
