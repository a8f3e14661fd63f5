"""`study report`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from study import console
from study.cli.options import DEFAULT_HOME, Home, NoHeader, Storage
from study.cli.outputs import check_folder, next_command
from study.errors import InputError
from study.files import file_digest, file_name
from study.flags import flags

if TYPE_CHECKING:
    from study.analysis.findings import Findings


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
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
) -> None:
    """Analyse a study, or runs made elsewhere, and write the page, tables and figures.

    Example: study report runs.csv --axis rate --metric f1 --seed seed --out report
    """
    from study.analysis.findings import analyse
    from study.analysis.results import Adaptive, Results
    from study.formats.runs import read_runs
    from study.reports.study.page import FileOrigin
    from study.reports.study.sheets import COLUMNS
    from study.reports.study.terminal import summary
    from study.reports.study.write import FILES, FILES_OF_A_STUDY, write_report

    file, origin = Path(source), None
    if out:
        check_folder(out, ["report.html"], [file])
    if axis and metric:
        runs = read_runs(
            file,
            axis,
            metric,
            by=by or (),
            seed=seed,
            baseline=baseline,
            encoding=encoding,
            header=not no_header,
            lower_is_better=lower_is_better,
            reserved=COLUMNS,
            adaptive=adaptive,
        )
        findings = analyse(
            replace(Results.of_file(runs), adaptive=Adaptive(set(runs.runs["axis"]), over=False) if adaptive else None)
        )
        direction = {True: ["--lower-is-better"], False: ["--higher-is-better"], None: []}[lower_is_better]
        options = {"axis": axis, "metric": metric, "by": by, "seed": seed, "baseline": baseline, "encoding": encoding}
        again = next_command(
            "report", source, *flags(**options, no_header=no_header, adaptive=adaptive), *direction, out=out
        )
        origin = FileOrigin(again.strip(), file_digest(file) if file.is_file() else "")
    elif (
        axis
        or metric
        or by
        or seed
        or baseline
        or encoding
        or no_header
        or adaptive
        or lower_is_better is not None
        or file.is_file()
    ):
        raise InputError("A file of runs needs both --axis COLUMN and --metric COLUMN. A study takes neither.")
    else:
        from study.api.studies import load

        findings = load(source, home, storage).findings
    if out:
        check_folder(out, [name for name in FILES if findings.results.record or name not in FILES_OF_A_STUDY], [file])
    page = write_report(
        findings, out or home / "reports" / file_name(findings.results.name), origin=origin, strict=out is not None
    )
    if origin is None:
        _refresh_dashboard(findings, home, storage)
    console.out.print(summary(findings))
    console.out.print(f"Report: {page}")


def _refresh_dashboard(findings: "Findings", home: Path, storage: str | None) -> None:
    from study.api.studies import home_and_storage
    from study.ledger.dashboard import republish
    from study.reports.study.dashboard import publish_findings

    if trouble := republish(home_and_storage(home, storage)[1], findings.results, partial(publish_findings, findings)):
        console.err.print(f"The study's note and figures in Optuna Dashboard stay as they were: {trouble}.")
