"""`study audit`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from study import console
from study.cli.options import (
    DEFAULT_HOME,
    AsJson,
    Encoding,
    Epsilon,
    Home,
    KeepCase,
    LabelColumn,
    LabelSeparator,
    NoHeader,
    NoLabel,
    Storage,
    TableFile,
    TextColumns,
    Words,
)
from study.cli.outputs import check_folder
from study.progress import progress_bar

if TYPE_CHECKING:
    from study.analysis.findings import Findings

_LABELS_ON_PAGE = 30


def command(
    file: TableFile,
    text: TextColumns = None,
    label: LabelColumn = None,
    label_separator: LabelSeparator = None,
    epsilon: Epsilon = 0.25,
    words: Words = "tokens",
    keep_case: KeepCase = False,
    encoding: Encoding = None,
    no_header: NoHeader = False,
    no_label: NoLabel = None,
    against: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A test set: find its rows that are near a row of FILE.")
    ] = None,
    as_json: AsJson = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write the pairs as CSV, and a page.")] = None,
    study: Annotated[
        str | None, typer.Option(metavar="NAME", help="Advise from this study, not from the ranges of Elangovan et al.")
    ] = None,
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
) -> None:
    """Measure the h-adversarial and h-affable rates and shares of a labelled file, and find the pairs behind them.

    Example: study audit train.csv --against test.csv --out audit
    """
    from study.curation.audit import audit
    from study.formats.table import read_table
    from study.reports.audit.advice import PAPER, advice, advice_by_label
    from study.reports.audit.terminal import file_names, summary

    if out:
        from study.reports.audit.page import FILES, check_audit_folder, write_audit

        check_folder(out, FILES, [file, against] if against else [file])
        check_audit_folder(out, against is not None)
    findings = _findings(study, home, storage) if study else None
    if findings:
        from study.reports.audit.from_study import cautions, study_findings
    known = study_findings(findings) if findings else PAPER
    names = file_names(file, against)
    with progress_bar() as progress:
        frame, test = (path and read_table(path, encoding=encoding, header=not no_header) for path in (file, against))
        found = audit(
            frame,
            text or None,
            label,
            epsilon=epsilon,
            words=words,
            keep_case=keep_case,
            against=test,
            no_label=no_label or (),
            label_separator=label_separator,
            progress=progress,
        )
        cautioned = cautions(findings, found.nearness) if findings else []
        lines = advice(found, known) + cautioned
        if out:
            page = write_audit(found, advice(found, known, named=_LABELS_ON_PAGE) + cautioned, names, out, progress)
    for notice in found.notices:
        console.err.print(notice)
    if as_json:
        whole = advice(found, known, named=len(found.affable)) + cautioned
        print(json.dumps({**found.to_dict(), "advice": whole, "advice_by_label": advice_by_label(found, known)}))
    else:
        console.out.print(summary(found, lines, test_name=names[1]))
    if out:
        (console.err if as_json else console.out).print(f"Page: {page}")


def _findings(name: str, home: Path, storage: str | None) -> "Findings":
    from study.api.studies import load

    return load(name, home, storage).findings
