"""The sentences that state a curve's verdict, and an arm's lead over the baseline arm."""

import math
from collections.abc import Iterator, Sequence

from study.analysis.cells import Summary
from study.analysis.effects import Effect, Limit
from study.analysis.findings import Curve
from study.analysis.results import Results
from study.analysis.windows import Estimate, Loss
from study.analysis.worth import Worth
from study.axes.words import SIZE
from study.metrics import ranking
from study.metrics.kinds import METRICS, PLAIN_F1
from study.reports.study import words
from study.reports.study.words import capital, exact, name, points, rounded


def verdict(curve: Curve, results: Results) -> str:
    """One sentence, each claim of which is true of the fitted curve."""
    effect, metric, axis = curve.effects[results.objective], name(results.objective, results), name(curve.axis, results)
    if effect.reason:
        return f"No verdict on {axis}: {effect.reason}."
    if effect.window is None:
        subject = f"the {axis}" if " of " in axis and axis != curve.axis else axis
        if effect.too_early:
            return f"It is too early to tell whether {subject} changes {metric}."
        return f"{capital(subject)} has no clear effect on {metric}."
    window, tried = effect.window, curve.runs.values
    up, down = words.verbs(results)
    size = words.amount(abs(window.peak_gain.best), results)
    if effect.fit is None:
        change = f"{up if effect.verdict == 'gain' else down}s"
        ends = f"{axis} {exact(tried[0])} to {exact(window.peak)}"
        if results.vocabulary.axis(curve.axis).reads:
            ends = (
                f"{words.value_of(curve.axis, tried[0], results)} to {words.value_of(curve.axis, window.peak, results)}"
            )
        return f"Going from {ends} {change} {metric} by {size}."
    plural = words.plural(curve.axis, results)
    if effect.verdict == "gain":
        low, high = rounded(window.low.best, tried), rounded(window.high.best, tried)
        if curve.axis == SIZE and results.record and not _but(curve, results):
            sizes = f"{exact(tried[0])} to {rounded(window.peak, tried)} rows"
            return f"Growing the set from {sizes} {up}s {metric} by {size}, and {low} to {high} rows give most of that."
        start = f", against {words.value_of(curve.axis, tried[0], results)}" if tried[0] else ""
        return f"{capital(plural)} from {low} to {high} {up} {metric} by up to {size}{start}{_but(curve, results)}."
    assert effect.loss
    if not effect.loss.ranges:
        return f"{capital(plural)} near {rounded(window.peak, tried)} {down} {metric}, but by only {size} at worst."
    ranges, by = _harmful(effect.loss, tried.tolist(), results)
    recovers = effect.loss.ranges[-1][1] < float(effect.fit.grid[-1])
    return f"{capital(plural)} {ranges} {down} {metric} {by}{'; higher ones do not' if recovers else ''}."


def _but(curve: Curve, results: Results) -> str:
    """The loss of a curve that also gains: one that the test finds, or that the fit puts past the tolerated one."""
    effect, tried = curve.effects[results.objective], curve.runs.values.tolist()
    down = words.verbs(results)[1]
    if (loss := effect.loss) and loss.ranges:
        ranges, by = _harmful(loss, tried, results)
        return f", but those {ranges} {'' if effect.also_harms else 'may '}{down} it {by}"
    if loss and effect.also_harms:
        return f", but those near {rounded(loss.worst, tried)} {down} it by {points(-loss.change.best, results)}"
    return ""


def _harmful(loss: Loss, tried: Sequence[float], results: Results) -> tuple[str, str]:
    ranges = [
        f"above {rounded(low, tried)}" if high == tried[-1] else f"from {rounded(low, tried)} to {rounded(high, tried)}"
        for low, high in loss.ranges
    ]
    worst = points(-loss.change.best, results)
    return words.listed(ranges), f"by more than {words.tolerated(results)}, and by {worst} at worst"


def scores_at_peak(curve: Curve, results: Results) -> Iterator[str]:
    """Give the mean score where a curve changes most, beside the baseline's, for a share that reads as a phrase."""
    own, window = results.vocabulary.axis(curve.axis), curve.effects[results.objective].window
    baseline, *others = curve.cells[results.objective]
    if not (window and own.reads and own.scale == "share") or curve.runs.adaptive:
        return
    cell = min((cell for cell in others if cell.n), key=lambda cell: abs(cell.value - window.peak))
    if cell.mean is not None and baseline.mean is not None:
        yield (
            f"It is {points(cell.mean, results)} {words.at(curve.axis, cell.value, results)}, against "
            f"{points(baseline.mean, results)} with {f'{100 * baseline.value:.3g}%' if baseline.value else 'none'}."
        )


def moves_with_threshold(results: Results) -> bool:
    """Tell whether a better threshold could raise the objective. Of a metric that is not ours, assume that it could."""
    metric = METRICS.get(results.objective)
    return metric is None or not (metric.tuned or type(metric).__module__ == ranking.__name__)


def threshold(curve: Curve, results: Results) -> Iterator[str]:
    """Say how much of the change is left at the best threshold, for a study whose trials tuned no rule."""
    if results.deciding != results.objective:
        return
    effect, f1 = curve.effects[results.objective], curve.effects.get(PLAIN_F1.name, Effect())
    if not (f1.window and (left := f1.at_best_threshold)) or not moves_with_threshold(results):
        return
    if f1.verdict != effect.verdict:
        return
    whole, sign = abs(f1.window.peak_gain.best), 1 if f1.verdict == "gain" else -1
    kept = Estimate(sign * left.best, *sorted([sign * left.min, sign * left.max]))
    what = f"that {'gain' if sign > 0 else 'loss'}"
    if results.objective != PLAIN_F1.name:
        what = f"F1's {what.split()[1]} of {words.amount(whole, results)}"
    amount = f"{words.amount(kept.best, results)} (95% interval {span(kept, results)})"
    if kept.best <= 0:
        yield f"At each run's best threshold none of {what} remains, with {amount} left: it may be a moved threshold."
    elif kept.best < 0.9 * whole:
        rest = "is" if kept.max < 0.9 * whole else "may be"
        yield f"At each run's best threshold {amount} of {what} remain; the rest {rest} a moved threshold."
    else:
        yield f"At each run's best threshold {what} remains, as {amount}."


def limit(found: Limit) -> str:
    """The end of a sentence about a test set that is too small."""
    return f"the test set has {found.size.described()}, and should have about {found.rows_needed:,} rows"


def clear_differences(curve: Curve, results: Results) -> list[Summary]:
    """An arm's largest clear lead over the baseline arm and its largest clear shortfall, the larger first."""

    def size(cell: Summary) -> float:
        return abs(cell.delta or 0)

    clear = sorted((cell for cell in curve.cells[results.objective] if cell.clear), key=size)
    return sorted({(cell.delta or 0) > 0: cell for cell in clear}.values(), key=size, reverse=True)


def too_early_for_arm(curve: Curve, results: Results) -> bool:
    """Tell whether an arm without a clear difference may still differ from the baseline arm by enough to matter."""
    tested, useful = _tested(curve, results), results.tolerated_loss * results.full_score
    unclear = not any(cell.clear for cell in tested)
    return unclear and any(abs(cell.delta or 0) + (cell.margin or 0) >= useful for cell in tested)


def against_baseline_arm(curve: Curve, baseline: Curve, results: Results) -> tuple[str, str]:
    """The largest clear differences, and the evidence."""
    arm, theirs, metric = (
        capital(arm_phrase(curve, results)),
        arm_phrase(baseline, results, curve),
        name(results.objective, results),
    )
    if not (tested := _tested(curve, results)):
        return f"{arm} cannot be compared with {theirs}.", "That takes two runs of each at one value, with noise."
    clear = clear_differences(curve, results)
    if not clear:
        if too_early_for_arm(curve, results):
            said = f"It is too early to tell whether {arm_phrase(curve, results)} differs from {theirs} in {metric}."
        else:
            said = f"{arm} does not clearly differ from {theirs} in {metric}."
        return said, evidence(tested[0], curve, baseline, results)
    (size, side, place), *others = (
        (
            abs(cell.delta or 0),
            "above" if (cell.delta or 0) > 0 else "below",
            _place_of(cell, curve, baseline, results),
        )
        for cell in clear
    )
    but = "".join(f", but {points(size, results)} {side} it {place}" for size, side, place in others)
    shown = " ".join(evidence(cell, curve, baseline, results) for cell in clear)
    if not results.info(results.objective).percent:
        return f"{arm} is {points(size, results)} {side} {theirs} in {metric} {place}{but}.", shown
    return f"{arm} is {words.named_amount(size, results)} {side} {theirs} {place}{but}.", shown


def _place_of(cell: Summary, curve: Curve, baseline: Curve, results: Results) -> str:
    at, last = words.at(curve.axis, cell.value, results), baseline.runs.values[-1]
    return f"{at} (your own run out at {exact(last)})" if cell.value > last else at


def evidence(cell: Summary, curve: Curve, baseline: Curve, results: Results) -> str:
    """An arm's difference from the baseline arm at one value, with its interval."""
    # No two scores are further apart than a full one, unless the metric can be negative.
    signed = any((each.runs.scores[results.objective] < 0).any() for each in (curve, baseline))
    most, delta = math.inf if signed or not _is_bounded(results) else results.full_score, cell.delta or 0.0

    interval = span(
        Estimate(delta, max(delta - (cell.margin or 0), -most), min(delta + (cell.margin or 0), most)), results
    )
    text = f"The difference of {words.amount(delta, results)} {words.at(curve.axis, cell.value, results)} has a 95% "
    text += f"interval of {interval}."
    if not cell.clear and abs(delta) > (cell.margin or 0):
        text += " Among all the comparisons of this study, one as large can be luck."
    return text


def room(curve: Curve, results: Results) -> tuple[float, float]:
    """The largest gain and the largest loss that the baseline's score leaves room for."""
    baseline = curve.cells[results.objective][0].mean or 0.0
    if _is_bounded(results):
        return results.full_score - baseline, baseline
    return (baseline if results.sign(results.objective) < 0 else math.inf), math.inf


def _is_bounded(results: Results) -> bool:
    return results.sign(results.objective) > 0 and results.info(results.objective).percent


def worths(curve: Curve, results: Results) -> list[Worth]:
    """Where an arm has the very runs of the baseline arm, there is nothing to estimate."""
    shared = [cell.value for cell in curve.cells[results.objective] if cell.delta == 0]
    return [each for each in curve.worth if each.size not in shared]


def worth_in_samples(worth: Worth) -> tuple[str, str, str]:
    """The estimate and the ends of its interval. Nothing is extrapolated past the sizes tried."""

    def samples(size: float) -> str:
        if math.isinf(size):
            return f"over {exact(worth.tried[1])}" if size > 0 else f"under {exact(worth.tried[0])}"
        return rounded(size)

    return samples(worth.samples.best), samples(worth.samples.min), samples(worth.samples.max)


def arm_name(curve: Curve, results: Results) -> str:
    """Name an arm, with its article."""
    return f"the {words.arm(curve.keys, results)} arm"


def arm_phrase(curve: Curve, results: Results, beside: Curve | None = None) -> str:
    """Say what an arm adds, where it is that of an axis or is `beside` one. Any other arm goes by its name."""
    own, other = (str(each.keys.get(results.arm or "")) for each in (curve, beside or curve))
    if results.vocabulary.arm(other).axis != other or not (rows := results.vocabulary.arm(own).buys):
        return arm_name(curve, results)
    return f"adding {rows}{words.bracketed(words.label(curve.keys, results.arm_settings, results))}"


def as_change(gain: Estimate, results: Results) -> Estimate:
    """Turn a gain into the change in the objective. Where lower is better, that is a fall."""
    return gain if results.sign(results.objective) > 0 else Estimate(-gain.best, -gain.max, -gain.min)


def change_span(gain: Estimate, results: Results) -> str:
    """Write the interval of the change in the objective that a gain stands for."""
    return span(as_change(gain, results), results)


def span(estimate: Estimate, results: Results) -> str:
    """An interval in points."""
    return f"{points(estimate.min, results)} to {points(estimate.max, results)}"


def _tested(curve: Curve, results: Results) -> list[Summary]:
    """The clearest first."""
    cells = [cell for cell in curve.cells[results.objective] if cell.p is not None]
    return sorted(cells, key=lambda cell: (cell.p, -abs(cell.delta or 0)))
