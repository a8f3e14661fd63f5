"""What a study shows in Optuna Dashboard beside its trials."""

import re
from dataclasses import replace
from typing import Any

from study.analysis.findings import Findings
from study.reports.render.parts import Figure, Json
from study.reports.study import sentences
from study.reports.study.figures import figures, plain
from study.reports.study.overview import headline

_CAUTION = (
    "The curves are on the History page and show test scores. The objective there is the validation score. "
    "Its Best Trial and Hyperparameter Importance are Optuna's own and are no finding: they take noise for an effect."
)
# The dashboard gives a figure half the window's width and this height.
_HEIGHT = 450


def publish_findings(findings: Findings, optuna_study: Any) -> None:
    """Replace the study's note and figures with these findings."""
    from study.ledger.dashboard import publish  # Its import takes a second, and no trial should wait.

    results = findings.results
    # One panel is what fits the dashboard's half-width cards, and it keeps the writes few while trials run.
    drawn = figures(replace(findings, results=replace(results, metrics=[results.objective])))
    paragraphs = [f"**{_text(headline(findings))}**", *(f"> {_text(note)}" for note in results.notes)]
    for figure, curve_set in zip(drawn, findings.sets, strict=True):
        paragraphs += [f"### {_text(figure.title)}", *map(_text, sentences.statements(curve_set, results))]
    publish(optuna_study, "\n\n".join([*paragraphs, "---", _CAUTION]), [_titled(figure) for figure in drawn])


def _text(text: str) -> str:
    """As Markdown that shows it unchanged."""
    return re.sub(r"([\\`*_{}\[\]<>#|~$&!:@])", r"\\\1", " ".join(text.split()))


def _titled(figure: Figure) -> Json:
    layout = {key: value for key, value in figure.plot["layout"].items() if key != "width"}
    layout |= {"height": _HEIGHT, "margin": layout["margin"] | {"t": 76}}
    return {
        "data": figure.plot["data"],
        "layout": layout | {"title": {"text": plain(figure.title), "y": 0.97, "font": {"size": 14}}},
    }
