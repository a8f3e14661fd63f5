"""The options that say how a user's table is read and what in it is studied. `init` and `advise` share them."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from study.cli.options import (
    Encoding,
    Group,
    LabelColumn,
    LabelSeparator,
    NoGroup,
    NoHeader,
    NoLabel,
    TextColumns,
    Words,
)


def _options(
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
    test: Annotated[Path | None, typer.Option(metavar="FILE", help="The test set. [default: cross-validate]")] = None,
    validation: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The validation set. [default: a part of FILE]")
    ] = None,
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
) -> None:
    """Only its signature is used."""


def with_study_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options. Those that are given reach it as `**options`, under the names of `study.init`."""
    shared = signature(_options).parameters
    own = [each for each in signature(command).parameters.values() if each.kind != Parameter.VAR_KEYWORD]
    defaults = {name: each.default for name, each in shared.items()}

    @wraps(command)
    def with_options(**given: Any) -> None:
        command(**{name: value for name, value in given.items() if name not in shared or value != defaults[name]})

    with_options.__signature__ = signature(command).replace(parameters=[*own, *shared.values()])  # type: ignore[attr-defined]
    with_options.__annotations__ = {each.name: each.annotation for each in [*own, *shared.values()]}
    return with_options
