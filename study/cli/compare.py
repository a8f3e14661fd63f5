"""`study compare`."""

from pathlib import Path
from typing import Annotated

import typer

from study.cli.answers import Tables
from study.cli.devices import Device, using
from study.cli.launch import ending_as_a_launch, print_result
from study.cli.options import (
    DEFAULT_HOME,
    AsJson,
    Encoding,
    Group,
    Home,
    LabelColumn,
    LabelSeparator,
    LearnerName,
    NoGroup,
    NoHeader,
    NoLabel,
    Positive,
    Storage,
    TextColumns,
    Words,
)


def command(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Versions of a training set, the baseline first.")
    ],
    test: Annotated[Path, typer.Option(metavar="FILE", help="The test set.")],
    learner: LearnerName = None,
    seeds: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Trainings of each file. [default: 1, or 5 for a fine-tune]")
    ] = None,
    validation: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For a learner that chooses an epoch.")
    ] = None,
    positive: Positive = None,
    group: Group = None,
    no_group: NoGroup = False,
    set_: Annotated[
        list[str] | None, typer.Option("--set", metavar="A.B=VALUE", help="Override a setting. Repeatable.")
    ] = None,
    text: TextColumns = None,
    label: LabelColumn = None,
    label_separator: LabelSeparator = None,
    words: Words = "tokens",
    encoding: Encoding = None,
    no_header: NoHeader = False,
    no_label: NoLabel = None,
    tables: Tables = False,
    as_json: AsJson = False,
    device: Device = "auto",
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
) -> None:
    """Find out whether one version of a training set gives a better model than another.

    Example: study compare raw.csv fixed.csv --test test.csv
    """
    from study.api.comparing import compare

    with ending_as_a_launch(), using(device):
        print_result(
            compare(
                files,
                test=test,
                learner=learner or "embedding",
                seeds=seeds,
                validation=validation,
                positive=positive,
                group=group,
                no_group=no_group,
                text=text or None,
                label=label,
                no_label=no_label or (),
                label_separator=label_separator,
                words=words,
                encoding=encoding,
                no_header=no_header,
                set=set_,
                home=home,
                storage=storage,
            ),
            home,
            storage,
            tables,
            as_json,
        )
