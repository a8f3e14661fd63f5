"""Tables as booktabs LaTeX, to be input into a paper."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import chain

from study.reports.tables import Entry, Table

_ESCAPES = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': "''",
    # After a line's end, LaTeX would take either for an argument.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "–": "--",
    "—": "---",
    "†": r"\dag{}",
    "‡": r"\ddag{}",
    "≠": r"$\neq$",
}
# The accented letters that pdflatex sets with no package loaded.
_SAFE_LETTERS = frozenset("ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿŁłŒœŠšŽžČčŘřĞğŞş‘’“”")
_MOST_ROWS = 36
_LONG_TEXT = 28


def latex(tables: Sequence[Table], notes: Sequence[str]) -> str:
    """A float for each table, or several where it would not fit a page. Every caption carries the study's notes."""
    floats = [_float(table, part, notes, place > 0) for table in tables for place, part in enumerate(_pages(table))]
    # Without a page break LaTeX runs out of room for floats that are waiting to be placed.
    spaced = [text + "\\clearpage\n" * (number % 16 == 0) for number, text in enumerate(floats, 1)]
    return "\n".join(["% Needs \\usepackage{booktabs}.\n", *spaced])


def escape(text: str) -> str:
    """Text that pdflatex prints and never obeys. A character that it has no glyph for becomes its code point."""
    escaped = "".join(map(_character, unicodedata.normalize("NFC", " ".join(text.split()))))
    return re.sub(r"(?<![\w-])-(?=\d)", "$-$", escaped)


def _character(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    known = character in _SAFE_LETTERS or (character.isascii() and character.isprintable())
    return character if known else f"(U+{ord(character):04X})"


def _pages(table: Table) -> list[list[Sequence[Sequence[Entry]]]]:
    pages: list[list[Sequence[Sequence[Entry]]]] = [[]]
    for group in table.groups:
        for start in range(0, len(group), _MOST_ROWS):
            rows = group[start : start + _MOST_ROWS]
            if sum(map(len, pages[-1])) + len(rows) > _MOST_ROWS:
                pages.append([])
            pages[-1].append(rows)
    return pages


def _float(table: Table, groups: Sequence[Sequence[Sequence[Entry]]], notes: Sequence[str], continued: bool) -> str:
    body = "\\midrule\n".join("".join(_row(row, table.labels) for row in group) for group in groups)
    caption = " ".join([table.title + (", continued." if continued else "."), table.note, *notes])
    header = " & ".join(_heading(text, column < table.labels) for column, text in enumerate(table.header))
    return (
        "\\begin{table}[htbp]\n\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n"
        f"\\begin{{tabular}}{{{_columns(table)}}}\n\\toprule\n{header} \\\\\n\\midrule\n{body}\\bottomrule\n"
        f"\\end{{tabular}}\n\\caption{{{escape(caption)}}}\n\\end{{table}}\n"
    )


def _columns(table: Table) -> str:
    """Long text wraps. Each number has a second, narrow column for its marks."""
    rows = list(chain.from_iterable(table.groups))
    widths = [max(len(row[column].text) for row in rows) for column in range(table.labels)]
    labels = "".join("p{0.27\\linewidth}" if width > _LONG_TEXT else "l" for width in widths)
    return labels + "r@{}l" * (len(table.header) - table.labels)


def _heading(text: str, is_label: bool) -> str:
    first, _, last = text.rpartition(" ")
    side = "l" if is_label else "c"
    heading = f"\\shortstack[{side}]{{{escape(first)}\\\\{escape(last)}}}" if first and len(text) > 12 else escape(text)
    return heading if is_label else f"\\multicolumn{{2}}{{c}}{{{heading}}}"


def _row(row: Sequence[Entry], labels: int) -> str:
    cells = [("\\raggedright " * (len(entry.text) > _LONG_TEXT)) + escape(entry.text) for entry in row[:labels]]
    for entry in row[labels:]:
        cells += [escape(entry.text), f"\\textsuperscript{{{escape(entry.marks)}}}" if entry.marks else ""]
    return " & ".join(cells) + " \\\\\n"
