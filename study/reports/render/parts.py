"""Tables and figures as plain values, for the terminal, the page and LaTeX to set each in its own way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Entry:
    """A table's cell. Marks hang to the right of it, so that numbers line up."""

    text: str
    marks: str = ""
    usual: bool = False
    """Whether it is a label that goes without saying, where room is short."""


@dataclass(frozen=True)
class Table:
    """The first `labels` columns are text and the rest numbers. A rule goes between groups of rows."""

    title: str
    header: Sequence[str]
    groups: Sequence[Sequence[Sequence[Entry]]]
    labels: int = 1
    note: str = ""


@dataclass(frozen=True)
class Figure:
    """`plot` is what plotly draws."""

    title: str
    caption: str
    plot: Json
