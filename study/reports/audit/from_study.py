"""A study's findings, as an audit's advice uses them."""

from study.analysis.findings import Curve, Findings
from study.analysis.results import Results
from study.axes.near_pairs.recipe import RATES_AND_SHARES
from study.errors import InputError
from study.pairs.nearness import Nearness
from study.reports.audit.advice import Finding
from study.reports.study import words


def study_findings(findings: Findings) -> list[Finding]:
    """One for each curve against a rate."""
    results, telling = findings.results, words.telling_keys(findings)
    positive = results.record.get("space", {}).get("task", {}).get("positive")
    curves = [curve for curve in findings.curves if curve.axis in RATES_AND_SHARES]
    if not curves:
        raise InputError(
            f"The study {results.name} varies no rate, so it has no advice. Name another, or leave out --study."
        )
    found = []
    for curve in curves:
        which = words.label(curve.keys, telling[curve.axis], results)
        clause, within = _verdict(curve, results)
        sentence = f"In {results.name}{f' ({which})' if which else ''}, {clause}."
        found.append(Finding(curve.axis, sentence, within, None if positive is None else str(positive)))
    return found


def cautions(findings: Findings, nearness: Nearness) -> list[str]:
    """Why the study's ranges may not carry over to this audit."""
    results = findings.results
    theirs = Nearness(**results.record.get("space", {}).get("near", {}))
    flags = f"--epsilon {theirs.epsilon:g} --words {theirs.words}" + (" --keep-case" if theirs.keep_case else "")
    unlike = []
    if theirs != nearness:
        unlike.append(f"It measured nearness differently. For rates that compare, audit with {flags}.")
    return [f"About {results.name}: {note}" for note in [*results.notes, *unlike]]


def _verdict(curve: Curve, results: Results) -> tuple[str, tuple[float, float] | None]:
    effect = curve.effects[results.objective]
    axis, metric = words.name(curve.axis, results), words.name(results.objective, results)
    if effect.reason:
        return f"there is no verdict on the {axis}: {effect.reason}", None
    if effect.window is None:
        return f"the {axis} had no clear effect on {metric}", None
    # Rounded as they are printed, so that a reader can check the advice against the sentence.
    low, high = round(effect.window.low.best, 2), round(effect.window.high.best, 2)
    last = ", the last rate tried" if effect.window.open_ended else ""
    if effect.verdict == "gain" and effect.fit is None:  # Two values place no window.
        return f"{metric} gained at the one {axis} tried, {high:.0%}", None
    if effect.verdict == "gain":
        return f"{metric} gained most at {axis}s of {low:.0%} to {high:.0%}{last}", (low, high)
    return f"a higher {axis} lowered {metric}; the loss was tolerable up to {high:.0%}{last}", (0, high)
