"""Findings for a terminal or a log."""

from rich.console import Group, RenderableType
from rich.text import Text

from study.analysis.findings import Findings
from study.reports.render.terminal import grids, paragraph, with_one_label
from study.reports.study import sentences, words
from study.reports.study.overview import headline, overview
from study.reports.study.tables import score_table

_MOST_SETS = 24


def summary(findings: Findings) -> RenderableType:
    """The notes, a table and the findings for each curve set, and last, where the eye lands, the main finding."""
    results, telling = findings.results, words.telling_keys(findings)
    parts: list[RenderableType] = [paragraph(f"Note: {note}", "yellow") for note in results.notes]
    legends: set[str] = set()
    own = overview(findings).tables()
    shown = () if own else findings.sets[:_MOST_SETS]
    for table in map(with_one_label, own):
        parts += [Text(), paragraph(table.title, "bold"), *grids(table), paragraph(table.note, "dim")]
    for curve_set in shown:
        table = score_table([curve_set], results, telling[curve_set.axis])
        parts += [Text(), paragraph(table.title, "bold"), *grids(table)]
        if table.note and table.note not in legends:
            legends.add(table.note)
            parts.append(paragraph(table.note, "dim"))
        parts += [paragraph(statement) for statement in sentences.statements(curve_set, results)]
    if shown and len(findings.sets) > _MOST_SETS:
        parts += [Text(), paragraph(f"The report has {len(findings.sets) - _MOST_SETS} more.")]
    return Group(*parts, Text(), paragraph(f"Finding: {headline(findings)}", "bold"))
