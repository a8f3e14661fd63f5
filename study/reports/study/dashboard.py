"""What a study shows in Optuna Dashboard beside its trials."""

import textwrap
from dataclasses import replace
from typing import Any

from study.analysis.findings import CurveSet, Findings
from study.analysis.results import Results
from study.ledger.replies import markdown
from study.reports.render.parts import Figure, Json
from study.reports.study import sentences, verdicts
from study.reports.study.advice import unfinished
from study.reports.study.counts import tally
from study.reports.study.figures import figures, plain
from study.reports.study.finding import leading
from study.reports.study.overview import headline

_CAUTION = (
    "[The front page](/studies) has the whole report, and each cell's state. Our curves show test scores, and a "
    "trial's value is its validation score. Optuna's Best Value, Slice and Hyperparameter Importance are no finding, "
    "since they mix all experiments, and `study dashboard` hides them. A trial that was interrupted shows as Fail, and "
    "its cell counts as missing."
)
# The dashboard gives a figure this height, and optuna.css makes it wide enough for these lines.
_HEIGHT = 450
_LINE, _LINE_HEIGHT, _MOST_LINES = 82, 16, 4


def publish_findings(findings: Findings, optuna_study: Any) -> None:
    """Replace the study's note and figures with these findings."""
    from study.ledger.dashboard import cell_counts, publish  # Its import takes a second.

    results = findings.results
    # One panel is what fits the dashboard's half-width cards, and it keeps the writes few while trials run.
    drawn = figures(replace(findings, results=replace(results, metrics=[results.objective])))
    shown = list(zip(drawn, findings.sets, strict=True))
    shown[:0] = [shown.pop(leading(findings))] if shown else []
    cells = tally(cell_counts(optuna_study))
    warning = f"Unfinished when this was drawn: {cells}." if unfinished(findings) else ""
    paragraphs = [f"**{markdown(headline(findings))}**", f"Cells\\: {cells}."]
    paragraphs += [f"> {markdown(note)}" for note in results.notes]
    for figure, curve_set in shown:
        paragraphs += [f"### {markdown(figure.title)}", *map(markdown, sentences.statements(curve_set, results))]
    note = "\n\n".join([*paragraphs, "---", _CAUTION])
    publish(optuna_study, note, [_explained(figure, curve_set, results, warning) for figure, curve_set in shown])


def _explained(figure: Figure, curve_set: CurveSet, results: Results, warning: str) -> Json:
    """Write any warning and the finding above a figure, and its caption below. The dashboard shows it bare."""
    baseline, *arms = curve_set.curves
    found = [verdicts.against_baseline_arm(arm, baseline, results)[0] for arm in arms]
    found = found or [verdicts.verdict(baseline, results), *verdicts.threshold(baseline, results)]
    finding, caption = _lines(" ".join(found)), _lines(figure.caption)
    title = [f"<b>{line}</b>" for line in _lines(f"Test scores: {figure.title}")]
    title += [f'<b><span style="color:#b34700">{line}</span></b>' for line in _lines(warning)] + finding
    layout = {key: value for key, value in figure.plot["layout"].items() if key != "width"}
    margin = {"t": 48 + _LINE_HEIGHT * len(title), "b": 56 + _LINE_HEIGHT * len(caption)}
    below = {"xref": "paper", "yref": "paper", "x": 0, "y": 0, "xanchor": "left", "yanchor": "top", "align": "left"}
    below |= {"xshift": -40, "yshift": -48, "showarrow": False, "font": {"size": 12, "color": "#565e68"}}
    above = {"x": 0, "y": 1, "xanchor": "left", "yanchor": "top", "pad": {"l": 16, "t": 22}, "font": {"size": 12}}
    layout |= {"height": _HEIGHT, "margin": layout["margin"] | margin, "title": above | {"text": "<br>".join(title)}}
    return {"data": figure.plot["data"], "layout": layout | {"annotations": [below | {"text": "<br>".join(caption)}]}}


def _lines(text: str) -> list[str]:
    """Plotly breaks none by itself."""
    lines = textwrap.wrap(text, _LINE, break_on_hyphens=False, max_lines=_MOST_LINES, placeholder=" … (see the Note)")
    return list(map(plain, lines))
