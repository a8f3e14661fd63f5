"""Findings for a terminal or a log."""

from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from study.analysis.findings import Findings
from study.reports import sentences, words
from study.reports.tables import Table, score_table

_MOST_SETS = 24
_MOST_COLUMNS = 5


def summary(findings: Findings) -> RenderableType:
    """The notes, a table and the findings for each curve set, and last, where the eye lands, the main finding."""
    results, telling = findings.results, words.telling_keys(findings)
    parts: list[RenderableType] = [_paragraph(f"Note: {note}", "yellow") for note in results.notes]
    legends: set[str] = set()
    for curve_set in findings.sets[:_MOST_SETS]:
        table = score_table([curve_set], results, telling)
        parts += [Text(), _paragraph(table.title, "bold"), *_grids(table)]
        if table.note and table.note not in legends:
            legends.add(table.note)
            parts.append(_paragraph(table.note, "dim"))
        parts += [_paragraph(statement) for statement in sentences.statements(curve_set, results)]
    if len(findings.sets) > _MOST_SETS:
        parts += [Text(), _paragraph(f"The report has {len(findings.sets) - _MOST_SETS} more.")]
    return Group(*parts, Text(), _paragraph(f"Finding: {sentences.headline(findings)}", "bold"))


def _paragraph(text: str, style: str = "") -> Text:
    return Text(_printable(text), style, no_wrap=False, overflow="fold")


def _printable(text: str) -> str:
    """A name from a user's file must not move the cursor or recolour the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _grids(table: Table) -> Iterator[RichTable]:
    """The table, in parts that each fit 80 columns."""
    rows = [row for group in table.groups for row in group]
    for start in range(table.labels, len(table.header), _MOST_COLUMNS):
        columns = [*range(table.labels), *range(start, min(start + _MOST_COLUMNS, len(table.header)))]
        room = {column: max(len(row[column].marks) for row in rows) for column in columns}
        grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1), pad_edge=False)
        for column in columns:
            # A heading breaks between words before it widens its column.
            width = max(
                *(len(row[column].text) + room[column] for row in rows), *map(len, table.header[column].split())
            )
            grid.add_column(_paragraph(table.header[column]), justify="right", max_width=width, overflow="fold")
        for row in rows:
            grid.add_row(*(_cell(row[column].text + row[column].marks.ljust(room[column])) for column in columns))
        yield grid


def _cell(text: str) -> Text:
    """Padded here, because right-justifying would strip the room that lines the numbers up."""
    return Text(_printable(text), justify="left", no_wrap=False)
