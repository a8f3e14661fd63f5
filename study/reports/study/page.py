"""report.html: one file that needs no network."""

import json
from collections.abc import Sequence

import yaml

from study.analysis.findings import Findings
from study.reports.render.parts import Figure, Table
from study.reports.render.templates import render
from study.reports.study import context, sentences
from study.reports.study.overview import overview


def page(
    findings: Findings, figures: Sequence[Figure], tables: Sequence[Table], windows: Table | None, files: Sequence[str]
) -> str:
    """The finding, figures, tables, failures, and how to reproduce the study. The table of `windows` goes first."""
    results = findings.results
    return render(
        "report.html",
        results=results,
        finding=overview(findings).sentences(),
        sections=[
            (figure, sentences.statements(each, results)) for figure, each in zip(figures, findings.sets, strict=True)
        ],
        plots=[figure.plot for figure in figures],
        tables=tables,
        windows=windows,
        troubles=list(filter(None, [context.trouble_table(findings), context.error_table(results)])),
        record={part: as_yaml(content) for part, content in results.record.items()},
        files=files,
    )


def as_yaml(content: object) -> str:
    """With paths and tuples as plain text and lists."""
    return yaml.safe_dump(json.loads(json.dumps(content, default=str)), sort_keys=False, allow_unicode=True)
