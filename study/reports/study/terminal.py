"""Findings for a terminal or a log."""

from collections.abc import Sequence

from rich.console import Console, Group, RenderableType
from rich.text import Text

from study.analysis.findings import Findings
from study.reports.render.terminal import grids, paragraph, with_one_label
from study.reports.study import sentences, words
from study.reports.study.advice import Advice
from study.reports.study.overview import overview
from study.reports.study.tables import score_table
from study.reports.study.terms import Terms

_MOST_SETS = 24
_WIDEST = 100


def answer(findings: Findings, advice: Advice | None, width: int, room: int) -> RenderableType:
    """Give the action and its evidence. The finding's later sentences follow as long as it all fits in `room` lines."""
    first, width = overview(findings), min(width, _WIDEST)
    found, troubles = first.answer() if advice else [], first.troubles()
    found[1:] = [each for each in found[1:] if advice and each.rpartition(": ")[2] not in advice.sure]

    def with_sentences(count: int) -> list[Text]:
        more = ["The report has more."] if count < len(found) else []
        finding = " ".join(["Finding:", *found[:count], *troubles, *more])
        if not advice:
            return [paragraph(finding), Text()]
        evidence, tried = f"{advice.score} {advice.sure}".strip(), f"Tried: {first.trained()}"
        terms = Terms(findings.results, first.terms).of_the_papers(
            advice.use, advice.cautions, evidence, finding, tried
        )
        explained = [paragraph(" ".join(f"{term}: {meaning}." for term, meaning in terms), "dim")] if terms else []
        action = [paragraph(advice.use, "bold"), *([paragraph(advice.cautions)] if advice.cautions else [])]
        return [*action, Text(), paragraph(evidence), Text(), paragraph(finding), paragraph(tried), *explained, Text()]

    versions = [_wrapped(with_sentences(count), width) for count in range(max(1, len(found)), 0, -1)]
    return Group(*next((lines for lines in versions if len(lines) <= room), versions[-1]))


def lines_of(text: str, width: int) -> int:
    """Count the lines that a terminal of this width breaks a text into."""
    return -(-len(text) // width)


def tables(findings: Findings) -> RenderableType:
    """Give a table and the findings for each curve set."""
    results, telling = findings.results, words.telling_keys(findings)
    parts: list[RenderableType] = []
    legends: set[str] = set()
    own = overview(findings).tables()
    shown = () if own else findings.sets[:_MOST_SETS]
    for table in map(with_one_label, own):
        parts += [paragraph(table.title, "bold"), *grids(table), paragraph(table.note, "dim"), Text()]
    for curve_set in shown:
        table = score_table([curve_set], results, telling[curve_set.axis])
        parts += [paragraph(table.title, "bold"), *grids(table)]
        if table.note and table.note not in legends:
            legends.add(table.note)
            parts.append(paragraph(table.note, "dim"))
        parts += [*map(paragraph, sentences.statements(curve_set, results)), Text()]
    if shown and len(findings.sets) > _MOST_SETS:
        parts += [paragraph(f"The report has {len(findings.sets) - _MOST_SETS} more."), Text()]
    return Group(*parts)


def _wrapped(paragraphs: Sequence[Text], width: int) -> list[Text]:
    lines = [line for text in paragraphs for line in text.wrap(Console(), width, overflow="fold")]
    for line in lines:
        line.rstrip()
    return lines
