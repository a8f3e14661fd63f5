"""`study report`."""

from pathlib import Path
from typing import Annotated

import typer

from study.cli.answers import Tables, print_answer
from study.cli.options import DEFAULT_HOME, AsJson, Home, NoHeader, Storage
from study.cli.outputs import check_folder
from study.console import notice


def command(
    source: Annotated[str, typer.Argument(metavar="STUDY|FILE", help="A study, or a table with a row for each run.")],
    axis: Annotated[str | None, typer.Option(metavar="COLUMN", help="FILE: the number that the runs vary.")] = None,
    metric: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="FILE: the score. Repeatable; the first is the objective."),
    ] = None,
    by: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="FILE: tells curves apart. Repeatable.")
    ] = None,
    seed: Annotated[str | None, typer.Option(metavar="COLUMN", help="FILE: pairs the runs that share a value.")] = None,
    baseline: Annotated[
        str | None, typer.Option(metavar="VALUE", help="FILE: the value of a --by column to compare the others with.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="FILE: its encoding, if not UTF-8.")] = None,
    no_header: NoHeader = False,
    lower_is_better: Annotated[
        bool | None,
        typer.Option("--lower-is-better/--higher-is-better", help="FILE: for a loss or an error.", show_default=False),
    ] = None,
    adaptive: Annotated[
        bool, typer.Option("--adaptive", help="FILE: study.next_runs chose the runs, so allow for its looks.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write. [default: HOME/reports/NAME]")
    ] = None,
    tables: Tables = False,
    as_json: AsJson = False,
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
) -> None:
    """Analyse a study, or runs made elsewhere, and write the page, tables and figures.

    Example: study report runs.csv --axis rate --metric f1 --seed seed --out report
    """
    from study.api.reporting import refresh_dashboard, report

    if out:
        check_folder(out, ["report.html"], [Path(source)])
    found = report(
        source,
        axis=axis,
        metric=metric or (),
        seed=seed,
        by=by or (),
        baseline=baseline,
        lower_is_better=lower_is_better,
        adaptive=adaptive,
        encoding=encoding,
        no_header=no_header,
        out=out,
        home=home,
        storage=storage,
    )
    if found.findings.results.record and (trouble := refresh_dashboard(found, home, storage)):
        notice(f"The study's note and figures in Optuna Dashboard stay as they were: {trouble}.")
    print_answer(found, home, storage, tables, as_json)
