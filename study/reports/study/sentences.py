"""What each curve shows, in a paragraph."""

from collections.abc import Iterator

from study.analysis.effects import Effect, Missed
from study.analysis.findings import Curve, CurveSet
from study.analysis.results import Results
from study.analysis.windows import Window
from study.analysis.worth import Worth
from study.metrics.kinds import AVERAGE_PRECISION
from study.reports.study import adaptive, classes, free_gain, verdicts, words
from study.reports.study.verdicts import against_baseline_arm, arm_name, change_span, verdict, worths
from study.reports.study.words import capital, exact, name, rounded


def statements(curve_set: CurveSet, results: Results) -> list[str]:
    """What a curve set shows, a short paragraph for each curve. The first sentence of each stands by itself."""
    baseline, *arms = curve_set.curves
    if not arms:
        own = [verdict(baseline, results), *_details(baseline, results), *_cautions(baseline, results)]
        own += free_gain.with_tuned_rule(baseline, None, results)
        own += adaptive.statements(baseline, results)
        return [" ".join(parts) for parts in (own, list(classes.statements(baseline, results))) if parts]
    return [" ".join(parts) for curve in [*arms, baseline] if (parts := list(_arm(curve, baseline, results)))]


def _details(curve: Curve, results: Results) -> Iterator[str]:
    effect = curve.effects[results.objective]
    if effect.missed and effect.p is not None:
        yield f"The curve could be flat ({words.p_value(effect.p)}, allowing for all of the study's tests)."
        yield from missed(curve, effect.missed, results)
    elif effect.window and effect.fit is None:
        interval = change_span(effect.window.peak_gain, results)
        yield f"The 95% interval of the change is {interval}{words.points_word(results)}."
        yield "Two values give no curve: try some between them to place an edge."
    elif effect.window:
        yield from _edges(curve, effect, effect.window, results)
    yield from _other_metrics(curve, results)


def _edges(curve: Curve, effect: Effect, window: Window, results: Results) -> Iterator[str]:
    tried = curve.runs.values
    low, high = (f"{rounded(edge.min, tried)} to {rounded(edge.max, tried)}" for edge in (window.low, window.high))
    interval = change_span(window.peak_gain, results) + words.points_word(results)
    peak = f"{interval} for the change at {rounded(window.peak, tried)}"
    if effect.verdict == "harm":
        yield f"95% intervals: {high} for where the loss passes {words.tolerated(results)}, and {peak}."
        yield "The safe range ends at the cautious end of the first."
        return
    yield _what_a_window_is(effect, results)
    upper = f" {high} for the upper," if rounded(window.high.min, tried) != rounded(window.high.max, tried) else ""
    yield f"95% intervals: {low} for the lower edge,{upper} and {peak}."
    if window.open_ended:
        yield "The window reaches the last value tried, so it may go on."
    if (loss := effect.loss) and (loss.ranges or effect.also_harms):
        interval = change_span(loss.change, results) + words.points_word(results)
        yield f"The change at {rounded(loss.worst, tried)} has an interval of {interval}."


def _what_a_window_is(effect: Effect, results: Results) -> str:
    which = "The range that gains" if effect.loss and (effect.loss.ranges or effect.also_harms) else "That window"
    return f"{which} keeps {results.peak_share:.0%} of the peak gain; values outside it may give a smaller one."


def missed(curve: Curve, found: Missed, results: Results) -> Iterator[str]:
    """What a verdict of none leaves open, and what would settle it."""

    def bounded(change: str, bound: float, room: float) -> str:
        return f"{change} of any size" if bound > room >= 0 else f"{change} of up to {words.amount(bound, results)}"

    rooms = verdicts.room(curve, results)
    gain = bounded("A gain", found.gain, rooms[0])
    may_lose = float(words.points(found.loss, results)) > 0
    loss = bounded(", or a loss", found.loss, rooms[1]) if may_lose else ", and a loss is unlikely"
    yield f"{gain} could have been missed{loss}."
    runs, target = "seeds" if results.paired else "runs at each value", words.amount(found.target, results)
    effect = curve.effects[results.objective]
    if effect.limit:
        yield f"More seeds alone would not settle a change of {target}: {verdicts.limit(effect.limit)}."
    elif found.settled or curve.runs.adaptive:
        return
    elif effect.from_rows:
        yield f"Seeds cannot vary here, so only more test rows would settle whether there is a change of {target}."
    else:
        seeds = f"About {found.seeds}" if found.seeds else "Over a thousand"
        yield f"{seeds} {runs} in all would settle whether there is a change of {target}."


def _other_metrics(curve: Curve, results: Results) -> Iterator[str]:
    """Average precision ignores the threshold, so it tells a better model from one that only answers differently."""
    found = {metric: curve.effects[metric].verdict for metric in words.metrics_in_order(results)}
    objective = found.pop(results.objective)
    found.pop(results.deciding, None)
    signs = {metric: results.sign(metric) * {"gain": 1, "harm": -1, "none": 0}[found[metric]] for metric in found}
    for sign, verb in ((1, "rise"), (-1, "fall")):
        if moved := [name(metric, results) for metric in signs if signs[metric] == sign]:
            yield f"{capital(words.listed(moved))} {verb}{'s' if len(moved) == 1 else ''}."
    if measured := list(verdicts.threshold(curve, results)):
        yield from measured
    elif (
        objective == "none"
        or results.deciding != results.objective
        or not verdicts.moves_with_threshold(results)
        or AVERAGE_PRECISION.name not in found
        or curve.effects[AVERAGE_PRECISION.name].reason
    ):
        return
    elif found[AVERAGE_PRECISION.name] == objective:
        how = "better" if objective == "gain" else "worse"
        yield f"So the model ranks rows {how}; this is not just a moved threshold."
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
            "where the harm begins. To find out, add values there."
        )
    if effect.without_collapsed:
        yield f"Without the collapsed runs the verdict would be {effect.without_collapsed}."


def _arm(curve: Curve, baseline: Curve, results: Results) -> Iterator[str]:
    arm, alone = arm_name(curve, results), len(curve.runs.values) == 1
    if curve is not baseline:
        yield from filter(None, against_baseline_arm(curve, baseline, results))
        yield from free_gain.with_tuned_rule(curve, baseline, results)
        yield from classes.statements(curve, results)
    if curve.worth:
        rates = words.listed(list(map(_worth, worths(curve, results))) or ["every size is worth itself"])
        yield f"Counted in samples of {arm_name(baseline, results)}, {rates}."
        yield "Those intervals come from the fitted curves, and do not allow for having looked at every size."
    effect = curve.effects[results.objective]
    if not alone:
        own = verdict(curve, results)
        yield f"Within {arm}, {own if own.startswith(curve.axis) else own[0].lower() + own[1:]}"
    if effect.verdict == "gain" and effect.fit:
        yield _what_a_window_is(effect, results)
    if effect.missed:
        yield from missed(curve, effect.missed, results)
    if cautions := " ".join(_cautions(curve, results)):
        yield f"In {arm}, {cautions[0].lower()}{cautions[1:]}" if alone and curve is baseline else cautions


def _worth(worth: Worth) -> str:
    best, least, most = verdicts.worth_in_samples(worth)
    return f"{exact(worth.size)} are worth {best}" + (f" ({least} to {most})" if least != most else "")
