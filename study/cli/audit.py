"""`study audit`."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from study.cli.options import (
    DEFAULT_HOME,
    Encoding,
    Epsilon,
    Home,
    KeepCase,
    LabelColumn,
    Storage,
    TableFile,
    TextColumns,
    Words,
)
from study.cli.outputs import check_folder
from study.reports.render import console

if TYPE_CHECKING:
    from study.analysis.findings import Findings

_SECONDS_BETWEEN_LINES = 5


def command(
    file: TableFile,
    text: TextColumns = None,
    label: LabelColumn = None,
    epsilon: Epsilon = 0.25,
    words: Words = "tokens",
    keep_case: KeepCase = False,
    encoding: Encoding = None,
    against: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A test set: find its rows that are near a row of FILE.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write the pairs as CSV, and a page.")] = None,
    study: Annotated[
        str | None, typer.Option(metavar="NAME", help="Advise from this study instead of from the paper.")
    ] = None,
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
) -> None:
    """Measure the h-adversarial and h-affable rates of a labelled file, and find the pairs behind them.

    Example: study audit train.csv --against test.csv --out audit
    """
    from study.curation.audit import audit
    from study.formats.table import read_table
    from study.reports.audit.advice import PAPER, advice
    from study.reports.audit.terminal import summary

    if out:
        from study.reports.audit.page import FILES, write_audit

        check_folder(out, FILES, [file, against] if against else [file])
    findings = _findings(study, home, storage) if study else None
    if findings:
        from study.reports.audit.from_study import cautions, study_findings
    known = study_findings(findings) if findings else PAPER
    with _progress() as progress:
        frame, test = read_table(file, encoding=encoding), read_table(against, encoding=encoding) if against else None
        found = audit(
            frame,
            text or None,
            label,
            epsilon=epsilon,
            words=words,
            keep_case=keep_case,
            against=test,
            progress=progress,
        )
        lines = advice(found, known) + (cautions(findings, found.nearness) if findings else [])
        if out:
            page = write_audit(found, lines, file.name, out, progress)
    for notice in found.notices:
        console.err.print(notice)
    if as_json:
        print(json.dumps({**found.to_dict(), "advice": lines}))
    else:
        console.out.print(summary(found, lines))
    if out:
        (console.err if as_json else console.out).print(f"Page: {page}")


def _findings(name: str, home: Path, storage: str | None) -> "Findings":
    from study.analysis.findings import analyse
    from study.ledger.storage import storage_url
    from study.ledger.tables import stored_results

    return analyse(stored_results(storage_url(home, storage), name))


@contextmanager
def _progress() -> Iterator[Callable[[str, float], None]]:
    """A bar that vanishes at the end; off a terminal, a line every few seconds."""
    from rich.progress import Progress

    last = time.monotonic()

    def line(step: str, share: float) -> None:
        nonlocal last
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            console.err.print(f"{step}: {share:.0%}")
            last = time.monotonic()

    if not console.err.is_terminal:
        yield line
        return
    with Progress(*Progress.get_default_columns()[:3], console=console.err, transient=True) as bar:
        task = bar.add_task("Reading", total=1)
        yield lambda step, share: bar.update(task, description=step, completed=share)
