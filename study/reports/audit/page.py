"""The files of an audit: its tables as CSV, and one page that needs no network."""

import html
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from rapidfuzz.distance import Levenshtein

from study.curation.audit import Audit
from study.files import replacing
from study.formats.table_writer import spreadsheet_safe, write_table
from study.pairs.nearness import Nearness
from study.pairs.survey import OnProgress, silent
from study.reports.audit.terminal import headline, highest, overlap_sentences, shares_sentence
from study.reports.render.stale import remove_if_linked
from study.reports.render.templates import render
from study.reports.render.text import short

FILES = ("audit.html", "pairs.csv", "conflicts.csv", "clusters.csv", "epsilon.csv", "against.csv")
_PAIRS, _CHARACTERS = 2000, 5_000_000
"""The most that one section of the page shows, so that a browser opens it at once."""
_RATES, _CURVES = 100, 8
_CONTEXT = 150

Stretches = list[tuple[str, bool]]
"""A text in pieces, each with whether it differs from the other text."""


def write_audit(audit: Audit, advice: Sequence[str], name: str, folder: Path, progress: OnProgress = silent) -> Path:
    """Write the tables and the page about the file called `name`, and give the page's path."""
    curves = audit.by_epsilon(progress)
    tables = [audit.pairs, audit.conflicts, audit.clusters, curves, *([audit.against.pairs] if audit.against else [])]
    for done, (file, table) in enumerate(zip(FILES[1:], tables, strict=False)):
        progress("Writing", done / len(FILES))
        write_table(spreadsheet_safe(table), folder / file)
    page = render(
        "audit.html",
        name=name,
        audit=audit,
        figures=audit.to_dict(),
        headline=f"{headline(audit)} {shares_sentence(audit)}",
        overlap=overlap_sentences(audit),
        advice=advice,
        rates=[highest(audit.adversarial, _RATES), highest(audit.affable, _RATES)],
        traces=_traces(curves, audit.nearness.epsilon),
        sections=list(_sections(audit)),
        files=FILES[1 : len(tables) + 1],
        short=short,
    )
    if not audit.against:
        remove_if_linked(folder / FILES[0], FILES[-1])
    with replacing(folder / FILES[0]) as scratch:
        scratch.write_text(page, encoding="utf-8")
    return folder / FILES[0]


def marked(reference: str, other: str, nearness: Nearness) -> tuple[Stretches, Stretches]:
    """Both texts, with the words of one shortest edit marked."""
    words = nearness.split(reference), nearness.split(other)
    numbers: dict[str, int] = {}
    edits = Levenshtein.editops(*([numbers.setdefault(word, len(numbers)) for word in side] for side in words))
    return (
        _stretches(reference, words[0], {edit.src_pos for edit in edits if edit.tag != "insert"}, nearness),
        _stretches(other, words[1], {edit.dest_pos for edit in edits if edit.tag != "delete"}, nearness),
    )


def _stretches(text: str, words: list[str], changed: set[int], nearness: Nearness) -> Stretches:
    text = unicodedata.normalize("NFC", text)
    folded = text if nearness.keep_case else text.lower()
    text = text if len(text) == len(folded) else folded  # Lower-casing İ makes it two characters.
    stretches, shown, end = [], 0, 0
    for place, word in enumerate(words):
        start = folded.index(word, end)
        end = start + len(word)
        if place in changed:
            stretches += [(_elided(text[shown:start]), False), (text[start:end], True)]
            shown = end
    return [*stretches, (_elided(text[shown:]), False)]


def _elided(same: str) -> str:
    return same if len(same) < 3 * _CONTEXT else f"{same[:_CONTEXT]} […] {same[-_CONTEXT:]}"


def _sections(audit: Audit) -> Iterator[dict[str, Any]]:
    """Two rows that are each near the other are shown once."""
    pairs, ends = audit.pairs, audit.pairs[["reference_row", "other_row"]]
    pairs = pairs[~pd.DataFrame({"low": ends.min(axis=1), "high": ends.max(axis=1)}).duplicated()]
    for kind in ("h-adversarial", "h-affable"):
        yield _section(kind, f"{kind} pairs", "row", pairs[pairs["kind"] == kind], audit.nearness)
    if audit.against:
        yield _section("against", "Test rows near this file", "test row", audit.against.pairs, audit.nearness)


def _section(anchor: str, title: str, other: str, pairs: pd.DataFrame, nearness: Nearness) -> dict[str, Any]:
    shown = pairs.head(_PAIRS)
    shown = shown[(shown["reference_text"].map(len) + shown["other_text"].map(len)).cumsum() <= _CHARACTERS]
    rows = [(pair, *marked(pair.reference_text, pair.other_text, nearness)) for pair in shown.itertuples()]
    return {"anchor": anchor, "title": title, "other": other, "total": len(pairs), "rows": rows}


def _traces(curves: pd.DataFrame, epsilon: float) -> list[dict[str, Any]]:
    """The curves that are highest at the audit's ε. Plotly reads tags in a name, so labels are escaped."""
    traces = []
    for source, target in highest(curves[curves["epsilon"] == epsilon], _CURVES)[["source", "target"]].to_numpy():
        curve = curves[(curves["source"] == source) & (curves["target"] == target)].set_index("epsilon")["rate"]
        curve = curve.reindex(curves["epsilon"].unique(), fill_value=0)
        name = f"h-affable {short(source)}" if source == target else f"{short(source)} → {short(target)}"
        line = {"dash": "dot" if source == target else "solid"}
        traces.append({"x": curve.index.tolist(), "y": curve.tolist(), "name": html.escape(name, False), "line": line})
    return traces
