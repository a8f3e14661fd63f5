"""Findings in plain sentences."""

import math
from collections import Counter
from collections.abc import Iterator

from study.analysis.effects import Effect, Missed
from study.analysis.findings import Curve, CurveSet, Findings
from study.analysis.results import Results
from study.analysis.windows import Estimate, Window
from study.analysis.worth import Worth
from study.reports import genes, words
from study.reports.words import capital, exact, name, points, rounded

_HEADLINE_AXIS = "adversarial_rate"


def headline(findings: Findings) -> str:
    """The one finding to lead with. Of several like curves it gives the tally, because the best would flatter."""
    if not findings.sets:
        return "There are no runs yet."
    results = findings.results
    if genes.is_gene_study(results):
        return genes.gene_headline(findings)
    first = min(findings.sets, key=lambda each: each.axis != _HEADLINE_AXIS)
    alike = [each for each in findings.sets if each.axis == first.axis and len(each.curves) == len(first.curves)]
    if len(first.curves) == 1:
        return _verdict(first.curves[0], results) if len(alike) == 1 else _tally(alike, results)
    which = words.label(first.keys, words.telling_keys(findings)[first.axis]) if len(alike) > 1 else ""
    leads = [_against_baseline_arm(curve, first.curves[0], results)[0] for curve in first.curves[1:3]]
    return " ".join([f"{capital(which)}:"] * bool(which) + leads)


def statements(curve_set: CurveSet, results: Results) -> list[str]:
    """What a curve set shows, a short paragraph for each curve. The first sentence of each stands by itself."""
    baseline, *arms = curve_set.curves
    if not arms:
        return [" ".join([_verdict(baseline, results), *_details(baseline, results), *_cautions(baseline, results)])]
    return [" ".join(parts) for curve in [*arms, baseline] if (parts := list(_arm(curve, baseline, results)))]


def _tally(sets: list[CurveSet], results: Results) -> str:
    effects = [each.curves[0].effects[results.objective] for each in sets]
    found = Counter("untested" if effect.reason else effect.verdict for effect in effects)
    metric = name(results.objective)
    phrases = {
        "gain": f"raises {metric}",
        "harm": f"lowers {metric}",
        "none": f"has no clear effect on {metric}",
        "untested": "cannot be judged",
    }
    parts = [f"{phrase} on {found[kind]}" for kind, phrase in phrases.items() if found[kind]]
    return f"Of {len(sets)} curves, a higher {name(sets[0].axis)} {words.listed(parts)}."


def _verdict(curve: Curve, results: Results) -> str:
    effect, metric, axis = curve.effects[results.objective], name(results.objective), name(curve.axis)
    if effect.reason:
        return f"No verdict on {axis}: {effect.reason}."
    if effect.window is None:
        return f"{capital(axis)} has no clear effect on {metric}."
    window, tried = effect.window, curve.runs.values
    low, high = rounded(window.low.best, tried), rounded(window.high.best, tried)
    size, plural = (
        points(abs(window.peak_gain.best), results),
        f"{axis}s" if axis != curve.axis else f"values of {axis}",
    )
    if effect.fit is None:
        change = "raises" if effect.verdict == "gain" else "lowers"
        return f"Going from {axis} {exact(tried[0])} to {exact(window.peak)} {change} {metric} by {size} points."
    if effect.verdict == "gain":
        return f"{capital(plural)} from {low} to {high} raise {metric} by up to {size} points."
    tolerated = f"{100 * results.tolerated_loss:g} points"
    if window.open_ended:
        return f"Higher {plural} lower {metric}, but by under {tolerated} up to {high}, the last value tried."
    return f"{capital(plural)} above {high} lower {metric} by more than {tolerated}, and by {size} at worst."


def _details(curve: Curve, results: Results) -> Iterator[str]:
    effect = curve.effects[results.objective]
    if effect.missed and effect.p is not None:
        yield f"The curve could be flat ({words.p_value(effect.p)})."
        yield from _missed(curve, effect.missed, results)
    elif effect.window and effect.fit is None:
        yield f"The 95% interval of the change is {_span(effect.window.peak_gain, results)} points."
        yield "Two values give no curve: try some between them to place an edge."
    elif effect.window:
        yield from _edges(curve, effect, effect.window, results)
    yield from _other_metrics(curve, results)


def _edges(curve: Curve, effect: Effect, window: Window, results: Results) -> Iterator[str]:
    tried = curve.runs.values
    low, high = (f"{rounded(edge.min, tried)} to {rounded(edge.max, tried)}" for edge in (window.low, window.high))
    peak = f"{_span(window.peak_gain, results)} points for the change at {rounded(window.peak, tried)}"
    if effect.verdict == "harm":
        yield f"95% intervals: {high} for the end of the safe range, and {peak}."
        return
    yield _what_a_window_is(results)
    upper = f" {high} for the upper," * (window.high.min < window.high.max)
    yield f"95% intervals: {low} for the lower edge,{upper} and {peak}."
    if window.open_ended:
        yield "The window reaches the last value tried, so it may go on."
    if effect.also_harms:
        yield f"Outside the window, some values leave {name(results.objective)} clearly under the baseline."


def _what_a_window_is(results: Results) -> str:
    return f"That window keeps {results.peak_share:.0%} of the peak gain; values outside it may give a smaller one."


def _missed(curve: Curve, missed: Missed, results: Results) -> Iterator[str]:
    def bounded(change: str, bound: float, room: float) -> str:
        return f"{change} of any size" if bound > room >= 0 else f"{change} of up to {points(bound, results)} points"

    baseline = curve.cells[results.objective][0].mean or 0.0
    gain = bounded("A gain", missed.gain, results.full_score - baseline)
    loss = "" if missed.loss is None else bounded(", or a loss", missed.loss, baseline)
    yield f"{gain} could have been missed{loss}."
    runs, target = "seeds" if results.paired else "runs at each value", points(missed.target, results)
    if missed.settled:
        yield f"These {runs} were enough to find a change of {target} points."
    else:
        seeds = f"About {missed.seeds}" if missed.seeds else "Over a thousand"
        yield f"{seeds} {runs} would settle whether there is a change of {target} points."


def _other_metrics(curve: Curve, results: Results) -> Iterator[str]:
    """Average precision ignores the threshold, so it tells a better model from one that only answers differently."""
    verdicts = {metric: curve.effects[metric].verdict for metric in words.metrics_in_order(results)}
    objective = verdicts.pop(results.objective)
    for verdict, verb in (("gain", "rise"), ("harm", "fall")):
        if moved := [name(metric) for metric in verdicts if verdicts[metric] == verdict]:
            yield f"{capital(words.listed(moved))} {verb}{'s' * (len(moved) == 1)}."
    if objective == "none" or "average_precision" not in verdicts or curve.effects["average_precision"].reason:
        return
    if verdicts["average_precision"] == objective:
        how = "better" if objective == "gain" else "worse"
        yield f"So the model ranks samples {how}; this is not just a moved threshold."
    else:
        change = "gain" if objective == "gain" else "loss"
        yield f"Average precision shows no clear {change}, so this may be only a moved threshold."


def _cautions(curve: Curve, results: Results) -> Iterator[str]:
    cells, effect = curve.cells[results.objective], curve.effects[results.objective]
    kinds = {"failed": "failed", "missing": "not yet run", "collapsed": "collapsed (counted in the means)"}
    totals = {phrase: sum(getattr(cell, kind) for cell in cells) for kind, phrase in kinds.items()}
    if parts := [f"{total} {phrase}" for phrase, total in totals.items() if total]:
        yield f"Of {words.count(len(curve.runs.state), 'run')}: {words.listed(parts)}."
    if effect.verdict == "harm" and effect.fit and effect.window and effect.window.high.best < cells[1].value:
        yield (
            f"The safe range ends before {cells[1].value:g}, the first value tried after the baseline, so no run shows "
            "where: trust the lower end of its interval, or add values there."
        )
    if effect.without_collapsed:
        yield f"Without the collapsed runs the verdict would be {effect.without_collapsed}."


def _arm(curve: Curve, baseline: Curve, results: Results) -> Iterator[str]:
    arm, alone = _arm_name(curve, results), len(curve.runs.values) == 1
    if curve is not baseline:
        yield from filter(None, _against_baseline_arm(curve, baseline, results))
    if worths := curve.worth.get(results.objective):
        # Where an arm has the very runs of the baseline arm, there is nothing to estimate.
        shared = [cell.value for cell in curve.cells[results.objective] if cell.delta == 0]
        rates = words.listed(
            [_worth(each) for each in worths if each.size not in shared] or ["every size is worth itself"]
        )
        yield f"Counted in samples of {_arm_name(baseline, results)}, {rates}."
        yield "Those intervals come from the fitted curves, and do not allow for having looked at every size."
    effect = curve.effects[results.objective]
    if not alone:
        verdict = _verdict(curve, results)
        yield f"Within {arm}, {verdict if verdict.startswith(curve.axis) else verdict[0].lower() + verdict[1:]}"
    if effect.verdict == "gain" and effect.fit:
        yield _what_a_window_is(results)
    if effect.missed:
        yield from _missed(curve, effect.missed, results)
    if cautions := " ".join(_cautions(curve, results)):
        yield f"In {arm}, {cautions[0].lower()}{cautions[1:]}" if alone and curve is baseline else cautions


def _against_baseline_arm(curve: Curve, baseline: Curve, results: Results) -> tuple[str, str]:
    """The clearest difference, and the evidence for it. Its p allows for having been picked from the whole curve."""
    arm, theirs, metric = capital(_arm_name(curve, results)), _arm_name(baseline, results), name(results.objective)
    tested = [(cell.p, -abs(cell.delta or 0), cell) for cell in curve.cells[results.objective] if cell.p is not None]
    if not tested:
        return f"{arm} cannot be compared with {theirs}.", "That takes two runs of each at one value, with noise."
    p, _, cell = min(tested, key=lambda entry: entry[:2])
    delta, margin, where = cell.delta or 0.0, cell.margin or 0.0, f"at {name(curve.axis)} {exact(cell.value)}"
    allowance = f", allowing for {len(tested)} comparisons" * (len(tested) > 1)
    # No two scores are further apart than a full one, unless the metric can be negative.
    signed = any((each.runs.scores[results.objective] < 0).any() for each in (curve, baseline))
    most = math.inf if signed else results.full_score
    interval = _span(Estimate(delta, max(delta - margin, -most), min(delta + margin, most)), results)
    evidence = f"95% interval of {interval} ({words.p_value(p)}{allowance})."
    if p > 0.05:
        closest = f"The difference of {points(delta, results)} points {where} has a {evidence}"
        return f"{arm} does not clearly differ from {theirs} in {metric}.", closest
    size, side = points(abs(delta), results), "above" if delta > 0 else "below"
    return f"{arm} is {size} {metric} points {side} {theirs} {where}.", f"The difference has a {evidence}"


def _arm_name(curve: Curve, results: Results) -> str:
    return f"the {exact(curve.keys[results.arm or ''])} arm"


def _worth(worth: Worth) -> str:
    def samples(size: float) -> str:
        if math.isinf(size):
            return f"over {exact(worth.tried[1])}" if size > 0 else f"under {exact(worth.tried[0])}"
        return rounded(size)

    best, least, most = map(samples, (worth.samples.best, worth.samples.min, worth.samples.max))
    return f"{exact(worth.size)} are worth {best}" + (f" ({least} to {most})" if least != most else "")


def _span(estimate: Estimate, results: Results) -> str:
    return f"{points(estimate.min, results)} to {points(estimate.max, results)}"
