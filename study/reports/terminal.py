"""Findings for a terminal or a log."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.text import Text

from study.analysis.findings import Findings
from study.reports import genes, sentences, words
from study.reports.headline import headline
from study.reports.tables import Entry, Table, score_table

_MOST_SETS = 24
_WIDTH = 80


def summary(findings: Findings) -> RenderableType:
    """The notes, a table and the findings for each curve set, and last, where the eye lands, the main finding."""
    results, telling = findings.results, words.telling_keys(findings)
    parts: list[RenderableType] = [_paragraph(f"Note: {note}", "yellow") for note in results.notes]
    legends: set[str] = set()
    # The two tables of a gene study stand for its many curves.
    shown = () if genes.is_gene_study(results) else findings.sets[:_MOST_SETS]
    for table in map(genes.with_one_label, genes.gene_tables(findings)):
        parts += [Text(), _paragraph(table.title, "bold"), *_grids(table), _paragraph(table.note, "dim")]
    for curve_set in shown:
        table = score_table([curve_set], results, telling[curve_set.axis])
        parts += [Text(), _paragraph(table.title, "bold"), *_grids(table)]
        if table.note and table.note not in legends:
            legends.add(table.note)
            parts.append(_paragraph(table.note, "dim"))
        parts += [_paragraph(statement) for statement in sentences.statements(curve_set, results)]
    if shown and len(findings.sets) > _MOST_SETS:
        parts += [Text(), _paragraph(f"The report has {len(findings.sets) - _MOST_SETS} more.")]
    return Group(*parts, Text(), _paragraph(f"Finding: {headline(findings)}", "bold"))


def _paragraph(text: str, style: str = "") -> Text:
    return Text(_printable(text), style, no_wrap=False, overflow="fold")


def _printable(text: str) -> str:
    """A name from a user's file must not move the cursor or recolour the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _grids(table: Table) -> Iterator[Text]:
    """The table, in as many parts as it takes to fit the width."""
    rows = [row for group in table.groups for row in group]
    # The title has the axis's full name.
    header = [words.capital(table.header[0].split()[-1]), *table.header[1:]]
    first, *others = (_column(text, [row[place] for row in rows]) for place, text in enumerate(header))
    parts = [first]
    for column in others:
        if parts[-1] is not first and cell_len(parts[-1][0] + column[0]) >= _WIDTH:
            parts.append(first)
        parts[-1] = [f"{left} {right}" for left, right in zip(parts[-1], column, strict=True)]
    for lines in parts:
        yield Text("\n".join(line.rstrip() for line in lines if line.strip()), no_wrap=False, overflow="fold")


def _column(heading: str, entries: Sequence[Entry]) -> list[str]:
    """Lines of equal width: two of heading, then the numbers with their marks hanging to the right."""
    width, room = max(len(entry.text) for entry in entries), max(1, *(len(entry.marks) for entry in entries))
    heading = _printable(heading)
    above, _, below = heading.rpartition(" ") if len(heading) > width else ("", "", heading)
    width = max(width, cell_len(above), cell_len(below))
    return [
        " " * (width - cell_len(line.text)) + line.text + line.marks.ljust(room)
        for line in [Entry(above), Entry(below), *entries]
    ]
