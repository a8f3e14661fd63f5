"""`study compose`."""

from math import isnan
from pathlib import Path
from typing import Annotated, Any

import typer

from study import console
from study.axes.near_pairs.words import WORDS
from study.cli.options import (
    DEFAULT_HOME,
    AsJson,
    Data,
    Encoding,
    Epsilon,
    Home,
    KeepCase,
    LabelColumn,
    LabelSeparator,
    NoHeader,
    NoLabel,
    Seed,
    Storage,
    TextColumns,
    Words,
)
from study.cli.outputs import check_file, next_command, print_outcome, stored_at
from study.errors import InputError


def _axis_option(name: str) -> Any:
    return typer.Option(metavar="SHARE", help=WORDS[name].meaning)


def command(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where the set goes. Its extension names the format.")],
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="The table to pick from.")] = None,
    study: Annotated[
        str | None, typer.Option(metavar="NAME", help="In place of FILE: build what this study recommends.")
    ] = None,
    size: Annotated[int | None, typer.Option(metavar="N", min=2, help="The number of rows.")] = None,
    adversarial_share: Annotated[float, _axis_option("adversarial_share")] = 0,
    affable_share: Annotated[float, _axis_option("affable_share")] = 0,
    positive: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Set this class against the rest, with the four options below.")
    ] = None,
    positive_share: Annotated[
        float | None, typer.Option(metavar="SHARE", help="The share of positive rows. [default: as in FILE]")
    ] = None,
    adversarial_rate: Annotated[float, _axis_option("adversarial_rate")] = 0,
    affable_positive_rate: Annotated[float, _axis_option("affable_positive_rate")] = 0,
    affable_negative_rate: Annotated[float, _axis_option("affable_negative_rate")] = 0,
    seed: Seed = 0,
    text: TextColumns = None,
    label: LabelColumn = None,
    label_separator: LabelSeparator = None,
    epsilon: Epsilon = 0.25,
    words: Words = "tokens",
    keep_case: KeepCase = False,
    encoding: Encoding = None,
    no_header: NoHeader = False,
    no_label: NoLabel = None,
    data: Data = None,
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
    as_json: AsJson = False,
) -> None:
    """Build the training set that a study recommends, or pick one with given shares or rates from a file.

    Example: study compose --study reviews --out best.csv

    Example: study compose all.csv --size 500 --adversarial-share 0.2 --out train.csv
    """
    from study.api.composing import compose
    from study.formats.table import read_table
    from study.formats.table_writer import check_format, write_table

    recipe: dict[str, Any] = {
        "adversarial_share": adversarial_share,
        "affable_share": affable_share,
        "adversarial_rate": adversarial_rate,
        "affable_positive_rate": affable_positive_rate,
        "affable_negative_rate": affable_negative_rate,
        "epsilon": epsilon != 0.25 and epsilon,
        "words": words != "tokens" and words,
        "keep_case": keep_case,
        "no_label": no_label,
    }
    recipe = {name: value for name, value in recipe.items() if value or (name == "epsilon" and value is not False)}
    recipe |= {
        name: value
        for name, value in (
            ("positive", positive),
            ("positive_share", positive_share),
            ("label_separator", label_separator),
        )
        if value is not None
    }
    if bool(file) == bool(study) or not (study or size):
        raise InputError("Give a FILE with --size, or else --study.")
    check_file(out, [file] if file else _read_by(study or "", home, storage))
    check_format(out)
    frame = file and read_table(file, encoding=encoding, typed=True, header=not no_header)
    composed = compose(
        frame, text or None, label, size=size, seed=seed, study=study, home=home, data=data, storage=storage, **recipe
    )
    header = composed.frame.attrs.get("header", not no_header)
    write_table(composed.frame, out, header=header)
    for notice in composed.notices:
        console.err.print(notice)
    classes = sum(map(bool, composed.classes.values()))
    mix = (
        f"in {classes:,} of the {len(composed.classes):,} classes"
        if classes
        else f"{composed.positives:,} of them positive"
    )
    measured = {composed.titles.get(name, name): value for name, value in composed.rates.items()}
    wrote = f"Wrote {len(composed.frame):,} rows to {out}, {mix}."
    print_outcome(
        as_json,
        *filter(None, [composed.why]),
        f"{wrote} Measured on these rows:" if measured else wrote,
        *(f"  {title:<{max(22, *map(len, measured))}} {value:.3f}" for title, value in measured.items()),
        out=out,
        rows=len(composed.frame),
        why=composed.why,
        measured={name: None if isnan(value) else float(value) for name, value in composed.rates.items()},
    )
    space = _space_of(study, home, storage) if study else None
    if space and not space.learner.can_save:
        console.err.print("The study's learner cannot be saved, so the next command trains the default one.")
        study, text, label = None, getattr(space.task, "text", None), getattr(space.task, "label", None)
        label_separator = getattr(space.task, "label_separator", None)
    train = next_command(
        "train",
        out,
        *(stored_at(home, storage) if space else ()),
        study=study,
        out="model",
        text=text,
        label=label,
        label_separator=label_separator,
        no_header=not header,
        no_label=[each for each in no_label or () if not each],  # The rows with no label are gone.
    )
    console.err.print(f"Next:\n{train}")


def _space_of(study: str, home: Path, storage: str | None) -> Any:
    from study.api.stored import request_from_study
    from study.ledger.storage import storage_url

    return request_from_study(study, storage_url(home, storage)).loaded.space


def _read_by(study: str, home: Path, storage: str | None) -> list[Path]:
    """The files of a stored study's task."""
    from study.tasks.table import Table

    task = getattr(_space_of(study, home, storage), "task", None)
    return task.files_read() if isinstance(task, Table) else []
