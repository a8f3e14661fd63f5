"""Reporting on a stored study, or on runs that were made elsewhere."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from study.errors import InputError
from study.files import file_digest, file_name, home_folder
from study.flags import flags

if TYPE_CHECKING:
    from study.api.result import Result


def report(
    runs: pd.DataFrame | Path | str,
    *,
    axis: str | None = None,
    metric: Sequence[str] | str = (),
    seed: str | None = None,
    by: Sequence[str] | str = (),
    baseline: str | None = None,
    lower_is_better: bool | None = None,
    adaptive: bool = False,
    encoding: str | None = None,
    no_header: bool = False,
    out: Path | str | None = None,
    home: Path | str | None = None,
    storage: str | None = None,
) -> "Result":
    """Analyse runs that were made elsewhere, or a stored study. Nothing is written without `out`.

    Args:
        runs: A table or a file with a row for each run, or the name of a stored study.
        axis: The column of the number that the runs vary.
        metric: The columns of scores. The first is the objective.
        seed: The column that pairs runs. Give it only if equal values mean a shared seed.
        by: Columns that tell curves apart.
        baseline: The value of a `by` column to compare the others with.
        lower_is_better: True for a loss or an error.
        adaptive: Whether `next_runs` chose the runs, so that the verdict must allow for its looks.
        encoding, no_header: How to read a file, as for `read_table`.
        out: A folder for the page, the tables and the figures.
        home, storage: Where a stored study is, as for `run`.

    Example:
        >>> study.report(runs, axis="rate", metric="f1", seed="seed").windows
    """
    from study.analysis.findings import analyse
    from study.analysis.results import Adaptive, Results
    from study.api.result import Result
    from study.api.studies import load
    from study.formats.runs import read_runs
    from study.reports.study.page import FileOrigin
    from study.reports.study.sheets import COLUMNS

    metrics, keys = ([each] if isinstance(each, str) else list(each) for each in (metric, by))
    file = None if isinstance(runs, pd.DataFrame) else Path(runs)
    options = flags(
        axis=axis, metric=metrics, by=keys, seed=seed, baseline=baseline, encoding=encoding, no_header=no_header
    )
    options += flags(adaptive=adaptive, lower_is_better=lower_is_better, higher_is_better=lower_is_better is False)
    if axis and metrics:
        found = read_runs(
            runs if file is None else file,
            axis,
            metrics,
            by=keys,
            seed=seed,
            baseline=baseline,
            encoding=encoding,
            header=not no_header,
            lower_is_better=lower_is_better,
            reserved=COLUMNS,
            adaptive=adaptive,
        )
        steering = Adaptive(set(found.runs["axis"]), over=False) if adaptive else None
        findings = analyse(replace(Results.of_file(found), adaptive=steering))
        again = shlex.join(["study", "report", str(runs), *options, *flags(out=out)]) if file else ""
        origin = FileOrigin(again, file_digest(file) if file and file.is_file() else "")
        result = Result(findings, home_folder(home) / "reports" / file_name(found.name), origin=origin, failed=0)
    elif options or file is None or file.is_file():
        raise InputError("A file of runs needs both --axis COLUMN and --metric COLUMN. A study takes neither.")
    else:
        result = load(str(runs), home, storage)
    if out:
        result.write(out, keeping=[file] if file else [])
    return result


def refresh_dashboard(found: "Result", home: Path, storage: str | None) -> str | None:
    """Update a stored study's note and figures in Optuna Dashboard. Give the reason if that cannot be done."""
    from study.api.studies import home_and_storage
    from study.ledger.dashboard import republish
    from study.reports.study.dashboard import publish_findings

    findings = found.findings
    return republish(home_and_storage(home, storage)[1], findings.results, partial(publish_findings, findings))
