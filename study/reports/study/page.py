"""report.html: one file that needs no network."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version

import yaml

from study.analysis.budgeting import reported_budgets
from study.analysis.findings import Findings
from study.reports.render.parts import Figure, Table
from study.reports.render.templates import render
from study.reports.study import context, sentences, words
from study.reports.study.budget import answer
from study.reports.study.budget.figure import budget_figure
from study.reports.study.budget.opening import opening
from study.reports.study.budget.tables import for_page
from study.reports.study.classes import class_tables
from study.reports.study.figures import figures
from study.reports.study.overview import overview
from study.reports.study.tables import families, score_tables
from study.reports.study.terms import Terms


@dataclass(frozen=True)
class FileOrigin:
    """How a report was made from a file of runs."""

    command: str
    sha256: str


@dataclass(frozen=True)
class Section:
    """A figure, with what it shows and where its numbers are."""

    figure: Figure
    statements: Sequence[str]
    tables: Sequence[Table]
    """Some of the page's."""
    sheets: Sequence[str] = ("summary.csv",)


class Page:
    """A report's figures and tables, in the order in which they are numbered."""

    def __init__(self, findings: Findings) -> None:
        self.findings, results = findings, findings.results
        self.windows, scores = context.window_table(findings), score_tables(findings)
        around = [context.published_table(findings), context.dataset_table(results)]
        self.budgets = reported_budgets(findings)
        spending = [for_page(each, findings) for each in self.budgets]
        self.what_to_buy = opening(self.budgets[0], findings) if self.budgets and results.spend is not None else None
        """The answer that the page opens with, if it was written for a spend."""
        tables = [
            self.windows,
            *overview(findings).tables(),
            *scores,
            *spending,
            *class_tables(findings),
            *around,
        ]
        self.tables = list(filter(None, tables))
        table_of = {id(each): table for sets, table in zip(families(findings), scores, strict=True) for each in sets}
        self.sections = [
            Section(
                figure,
                sentences.statements(each, results),
                list(filter(None, [table_of[id(each)]])),
                ["summary.csv"],
            )
            for figure, each in zip(figures(findings), findings.sets, strict=True)
        ]
        self.sections += [
            Section(budget_figure(each, findings), answer.statements(each), [table], ["budget.csv"])
            for each, table in zip(self.budgets, spending, strict=True)
        ]

    @property
    def figures(self) -> list[Figure]:
        """List the figures of all sections."""
        return [section.figure for section in self.sections]

    def number(self, table: Table) -> int:
        """Give a table's number on the page, counting from 1."""
        return next(number for number, each in enumerate(self.tables, 1) if each is table)

    def html(
        self,
        files: Sequence[str],
        images: int = 0,
        origin: FileOrigin | None = None,
        template: str = "report.html",
        **more: object,
    ) -> str:
        """`files` lie beside it, and so do the first `images` figures. Another `template` extends this page's."""
        findings, results, first = self.findings, self.findings.results, overview(self.findings)
        advice = first.advice() if findings.sets else None
        step = advice.step if advice else first.next_step()
        return render(
            template,
            page=self,
            results=results,
            finding=first.sentences(),
            trained=first.trained(),
            advice=advice,
            tolerated=words.tolerated(results),
            step=step,
            command=origin.command if origin else step.command and f"{step.command} {results.location}".strip(),
            terms=Terms(results, overview(self.findings).terms),
            plots=[figure.plot for figure in self.figures],
            troubles=list(filter(None, [context.trouble_table(findings), context.error_table(results)])),
            record={part: as_yaml(content) for part, content in results.record.items()},
            files=files,
            images=images,
            origin=origin,
            version=version("nearpair"),
            **more,
        )


def as_yaml(content: object) -> str:
    """Write YAML in which paths are plain text and tuples are lists."""
    return yaml.safe_dump(json.loads(json.dumps(content, default=str)), sort_keys=False, allow_unicode=True)
