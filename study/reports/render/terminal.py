"""Paragraphs and tables for a terminal or a log."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from study.reports.render.parts import Entry, Table

_WIDTH = 80


def with_one_label(table: Table) -> Table:
    """The table with its labels joined, since a grid has one column of text."""
    rows = [row for group in table.groups for row in group]
    labels = [" ".join(entry.text for entry in row[: table.labels] if entry.text and not entry.usual) for row in rows]
    labels = ["".join(filter(str.isprintable, label)).ljust(max(map(len, labels))) for label in labels]
    joined = [[Entry(label), *row[table.labels :]] for label, row in zip(labels, rows, strict=True)]
    return Table(table.title, ["Configuration", *table.header[table.labels :]], [joined], 1, table.note)


def paragraph(text: str, style: str = "") -> Text:
    return Text(_printable(text), style, no_wrap=False, overflow="fold")


def _printable(text: str) -> str:
    """A name from a user's file must not move the cursor or recolour the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def grids(table: Table) -> Iterator[Text]:
    """The table, in as many parts as it takes to fit the width."""
    rows = [row for group in table.groups for row in group]
    # The title has the axis's full name.
    short = table.header[0].partition(" of ")[0].split()[-1]
    header = [short if short == table.header[0] else short[:1].upper() + short[1:], *table.header[1:]]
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
