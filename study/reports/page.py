"""report.html: one file that needs no network."""

import json
from collections.abc import Sequence
from functools import cache

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from plotly.offline import get_plotlyjs

from study.analysis.findings import Findings
from study.files import shipped
from study.reports import context, sentences
from study.reports.figures import Figure
from study.reports.tables import Table


def page(
    findings: Findings, figures: Sequence[Figure], tables: Sequence[Table], windows: Table | None, files: Sequence[str]
) -> str:
    """The finding, figures, tables, failures, and how to reproduce the study. The table of `windows` goes first."""
    results = findings.results
    return _template().render(
        results=results,
        headline=sentences.headline(findings),
        sections=[
            (figure, sentences.statements(each, results)) for figure, each in zip(figures, findings.sets, strict=True)
        ],
        plots=[figure.plot for figure in figures],
        tables=tables,
        windows=windows,
        troubles=list(filter(None, [context.trouble_table(findings), context.error_table(results)])),
        record={part: as_yaml(content) for part, content in results.record.items()},
        files=files,
        plotly=get_plotlyjs(),
    )


def as_yaml(content: object) -> str:
    """With paths and tuples as plain text and lists."""
    return yaml.safe_dump(json.loads(json.dumps(content, default=str)), sort_keys=False, allow_unicode=True)


@cache
def _template() -> Template:
    loader = FileSystemLoader(shipped("dashboards"))
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.get_template("report.html")
