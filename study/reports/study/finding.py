"""The finding: all that a person who reads nothing else would be sorry to miss."""

from collections.abc import Iterator, Sequence

import numpy as np

from study.analysis.effects import Effect
from study.analysis.findings import Curve, CurveSet, Findings
from study.analysis.recommendation import recommend
from study.analysis.results import Results
from study.axes.words import SIZE
from study.metrics.kinds import PRECISION, RECALL
from study.reports.study import free_gain, verdicts, words
from study.reports.study.words import capital, name, points

_MOST_NAMED = 3


def answer(findings: Findings) -> list[str]:
    """The main question first, whatever its answer, and then the others that have a clear one."""
    results = findings.results
    questions: dict[tuple[str, bool], list[CurveSet]] = {}
    for each in _in_order(findings):
        questions.setdefault((each.axis, len(each.curves) > 1), []).append(each)
    parts: list[str] = []
    for (_, has_arms), sets in questions.items():
        labels = [words.which(each, findings) for each in sets]
        if has_arms:
            parts += _arms(sets, labels, results, main=not parts)
        elif not parts or any(
            each.curves[0].effects[metric].window or _trade_off(each.curves[0], results)
            for each in sets
            for metric in (results.objective, results.deciding)
        ):
            curves = [each.curves[0] for each in sets]
            parts += _curve(curves[0], results, main=not parts) if len(sets) == 1 else _tally(curves, labels, results)
    return parts


def leading(findings: Findings) -> int:
    """The place of the curve set that the answer begins with."""
    first = _in_order(findings)[:1]
    return next((place for place, each in enumerate(findings.sets) if each is first[0]), 0)


def _in_order(findings: Findings) -> list[CurveSet]:
    """Put first the axes that ask to lead. A stored study that has none begins with what it recommends."""
    sets, axis = findings.main_sets, findings.results.vocabulary.axis
    if any(axis(each.axis).leads for each in sets):
        return sorted(sets, key=lambda each: not axis(each.axis).leads)
    best = recommend(findings) if findings.results.record else None
    return sorted(sets, key=lambda each: not (best and any(curve is best.curve for curve in each.curves)))


def _curve(curve: Curve, results: Results, main: bool) -> Iterator[str]:
    effect = curve.effects[results.objective]
    said = verdicts.verdict(curve, results).removesuffix(".") + _trade_off(curve, results) + "."
    yield free_gain.with_free_gain(said, curve, None, results) if curve.axis != SIZE else said
    if curve.axis != SIZE:
        yield from free_gain.with_tuned_rule(curve, None, results)
    if not main and not effect.window:
        return
    yield from verdicts.scores_at_peak(curve, results)
    if main or effect.verdict == "gain":
        yield from verdicts.threshold(curve, results)
    if effect.limit:
        yield f"More seeds alone would not settle it: {verdicts.limit(effect.limit)}."
    elif effect.too_early and (missed := effect.missed):
        bound = max(missed.gain, missed.loss)
        size = "any size" if bound >= results.full_score / 2 else f"up to {words.amount(bound, results)}"
        yield f"A change of {size} could have been missed."
    if effect.without_collapsed:
        other = {"none": "no clear effect", "gain": "a gain", "harm": "harm"}[effect.without_collapsed]
        yield f"Without its collapsed runs that curve shows {other}."


def _trade_off(curve: Curve, results: Results) -> str:
    """An F1 that stands still can hide a fall in recall that a rise in precision makes up for, or the reverse."""
    if not curve.effects[results.objective].missed:
        return ""
    effects = {metric: curve.effects.get(metric, Effect()) for metric in (PRECISION.name, RECALL.name)}
    falls = [
        f"{metric} falls by up to {points(-effect.window.peak_gain.best, results, metric)} points"
        for metric, effect in effects.items()
        if effect.verdict == "harm" and effect.window
    ]
    return f", but {words.listed(falls)}" if falls else ""


def _tally(curves: Sequence[Curve], labels: Sequence[str], results: Results) -> Iterator[str]:
    """Sum up several like curves together, since naming only the best would flatter."""
    metric, effects = name(results.objective, results), [curve.effects[results.objective] for curve in curves]
    up, down = words.verbs(results)
    phrases = {
        "gain": f"{up}s {metric}",
        "both": f"{up}s {metric} at some values and {down}s it at others",
        "harm": f"{down}s {metric}",
        "none": f"has no clear effect on {metric}",
        "untested": "cannot be judged",
    }
    kinds, parts = list(map(_kind, effects)), []
    for kind, phrase in phrases.items():
        if which := [label for label, its in zip(labels, kinds, strict=True) if its == kind]:
            named = kind in ("gain", "both", "harm") and len(which) <= _MOST_NAMED and len(which) < len(curves)
            parts.append(f"{phrase} on {len(which)}" + (f" ({'; '.join(which)})" if named else ""))
    axis, early = name(curves[0].axis, results), kinds.count("too early")
    if not parts:
        every = "both" if len(curves) == 2 else f"all {len(curves)}"
        yield f"On {every} curves it is too early to tell whether a higher {axis} changes {metric}."
    else:
        said = f"Of {len(curves)} curves, a higher {axis} {words.listed(parts)}"
        if free := sum(curve.axis != SIZE and free_gain.is_free(curve, None, results) for curve in curves):
            said += f", but on {free} tuning the threshold gives most of that gain for nothing"
        yield f"{said}."
        if early:
            yield f"On {early} of them it is too early to tell."
    caveats = {
        "the test set is too small to settle it": sum(bool(effect.limit) for effect in effects),
        "the verdict rests on collapsed runs": sum(bool(effect.without_collapsed) for effect in effects),
    }
    if counted := [f"on {count} of them {caveat}" for caveat, count in caveats.items() if count]:
        yield f"{capital(words.listed(counted))}."


def _kind(effect: Effect) -> str:
    if effect.reason:
        return "untested"
    if effect.too_early:
        return "too early"
    return "both" if effect.also_harms else effect.verdict


def _arms(sets: Sequence[CurveSet], labels: Sequence[str], results: Results, main: bool) -> Iterator[str]:
    """The winner first. Of many, the first and the last are named and the rest counted."""
    arms = [
        (curve, each.curves[0], label) for each, label in zip(sets, labels, strict=True) for curve in each.curves[1:]
    ]
    deltas = [
        [results.sign(results.objective) * (cell.delta or 0) for cell in verdicts.clear_differences(arm[0], results)]
        for arm in arms
    ]
    clear = sorted((place for place, found in enumerate(deltas) if found), key=lambda place: -max(deltas[place]))
    worst = min(clear[1:], key=lambda place: min(deltas[place]), default=None)
    shown = clear if len(clear) <= _MOST_NAMED else [place for place in clear if place in (*clear[:2], worst)]
    unclear = [place for place, found in enumerate(deltas) if not found] if main else []
    for place in shown + unclear * (len(arms) <= _MOST_NAMED):
        curve, baseline, label = arms[place]
        said = free_gain.with_free_gain(
            verdicts.against_baseline_arm(curve, baseline, results)[0], curve, baseline, results
        )
        yield f"{capital(label)}: {said}" if len(sets) > 1 else said
    if len(arms) > _MOST_NAMED and (main or len(clear) > len(shown)):
        above, below = (sum(any(sign * delta > 0 for delta in found) for found in deltas) for sign in (1, -1))
        yield f"Of {len(arms)} arms, {above} clearly lead their baseline arm somewhere and {below} trail it."


def troubles(findings: Findings) -> Iterator[str]:
    """Runs that failed, collapsed or are still to be made. One that several curves share counts once."""
    runs = findings.results.runs
    if "trial" in runs and "trial" not in findings.results.keys:
        made = runs[runs["state"] != "MISSING"].sort_values("collapsed").drop_duplicates("trial", keep="last")
    else:
        made = runs[runs["state"] != "MISSING"]
    complete = made["state"] == "COMPLETE"
    collapsed = made[complete & made["collapsed"].eq(True)]
    places = np.unique(collapsed["value"])
    at = f" {words.at(collapsed['axis'].iloc[0], places[0], findings.results)}" if len(places) == 1 else ""
    counts = {"failed": int((~complete).sum()), f"collapsed{at}, giving every test row one label": len(collapsed)}
    if parts := [f"{count:,} {phrase}" for phrase, count in counts.items() if count]:
        yield f"Of {words.count(len(made), 'run')}, {words.listed(parts)}."
    if len(made) and (runs["state"] == "MISSING").any():
        yield "Some runs are still to be made, so this may change."
