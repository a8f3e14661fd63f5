"""Tables as booktabs LaTeX, to be input into a paper."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import chain

from study.reports.render.parts import Entry, Table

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
    "/": r"/\allowbreak{}",
    "–": "--",
    "—": "---",
    "†": r"\dag{}",
    "‡": r"\ddag{}",
    "≠": r"$\neq$",
}
# The accented letters that pdflatex sets with no package loaded.
_SAFE_LETTERS = frozenset("ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿŁłŒœŠšŽžČčŘřĞğŞş‘’“”")
_MOST_LINES = 44
# In characters: a label that must wrap, one line of it, and a table that needs smaller type.
_LONG_TEXT, _LINE, _WIDE = 28, 21, 68


def latex(tables: Sequence[Table], notes: Sequence[str]) -> str:
    """A float for each table, or several where it would not fit a page. Every caption carries the study's notes."""
    floats = [_float(table, part, notes, place > 0) for table in tables for place, part in enumerate(_pages(table))]
    # Without a page break LaTeX runs out of room for floats that are waiting to be placed.
    spaced = [text + ("\\clearpage\n" if number % 16 == 0 else "") for number, text in enumerate(floats, 1)]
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


def _pages(table: Table) -> list[list[list[Sequence[Entry]]]]:
    """Pages of groups of rows."""
    pages: list[list[list[Sequence[Entry]]]] = [[]]
    lines = 0
    for group in table.groups:
        for row in group:
            height = 1 + max(len(entry.text) for entry in row) // _LINE
            if pages[-1] and lines + height > _MOST_LINES:
                pages.append([])
                lines = 0
            if row is group[0] or not pages[-1]:
                pages[-1].append([])
            pages[-1][-1].append(row)
            lines += height
    return pages


def _float(table: Table, groups: Sequence[Sequence[Sequence[Entry]]], notes: Sequence[str], continued: bool) -> str:
    body = "\\midrule\n".join("".join(_row(row, table.labels) for row in group) for group in groups)
    caption = " ".join([table.title + (", continued." if continued else "."), table.note, *notes])
    header = " & ".join(_heading(text, column < table.labels) for column, text in enumerate(table.header))
    return (
        f"\\begin{{table}}[htbp]\n\\centering\\{_size(table)}\\setlength{{\\tabcolsep}}{{3pt}}\n"
        f"\\begin{{tabular}}{{{_columns(table)}}}\n\\toprule\n{header} \\\\\n\\midrule\n{body}\\bottomrule\n"
        f"\\end{{tabular}}\n\\caption{{{escape(caption)}}}\n\\end{{table}}\n"
    )


def _widths(table: Table) -> list[int]:
    columns = zip(*chain.from_iterable(table.groups), strict=True)
    return [max(len(entry.text + entry.marks) for entry in column) for column in columns]


def _size(table: Table) -> str:
    return "scriptsize" if sum(min(width, _LINE) for width in _widths(table)) > _WIDE else "footnotesize"


def _columns(table: Table) -> str:
    """Long text wraps. Each number has a second, narrow column for its marks."""
    labels = "".join("p{0.24\\linewidth}" if width > _LONG_TEXT else "l" for width in _widths(table)[: table.labels])
    return labels + "r@{}l" * (len(table.header) - table.labels)


def _heading(text: str, is_label: bool) -> str:
    first, _, last = text.rpartition(" ")
    side = "l" if is_label else "c"
    heading = f"\\shortstack[{side}]{{{escape(first)}\\\\{escape(last)}}}" if first and len(text) > 12 else escape(text)
    return heading if is_label else f"\\multicolumn{{2}}{{c}}{{{heading}}}"


def _row(row: Sequence[Entry], labels: int) -> str:
    cells = [("\\raggedright " if len(entry.text) > _LONG_TEXT else "") + escape(entry.text) for entry in row[:labels]]
    for entry in row[labels:]:
        cells += [escape(entry.text), f"\\textsuperscript{{{escape(entry.marks)}}}" if entry.marks else ""]
    # After \raggedright, a double backslash ends the line and not the row.
    return " & ".join(cells) + (" \\tabularnewline\n" if cells[-1].startswith("\\raggedright") else " \\\\\n")
