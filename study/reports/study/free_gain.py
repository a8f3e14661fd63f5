"""What is left of a gain once the threshold is tuned, which costs nothing."""

from collections.abc import Iterator
from dataclasses import replace

from study.analysis.cells import Summary
from study.analysis.findings import Curve
from study.analysis.recommendation import nearest_tried
from study.analysis.results import Results
from study.analysis.windows import Estimate
from study.metrics.kinds import PLAIN_F1
from study.reports.study import verdicts, words
from study.reports.study.words import name, points


def is_free(curve: Curve, baseline_arm: Curve | None, results: Results) -> bool:
    """Tell whether a clear gain goes once the threshold is tuned."""
    return bool(_free_part(curve, baseline_arm, results))


def with_free_gain(sentence: str, curve: Curve, baseline_arm: Curve | None, results: Results) -> str:
    """Add to the sentence that states a gain that a threshold gives it for nothing, where that is so."""
    part = _free_part(curve, baseline_arm, results)
    return f"{sentence.removesuffix('.')}, but tuning the threshold gives {part}." if part else sentence


def _free_part(curve: Curve, baseline_arm: Curve | None, results: Results) -> str:
    """Say how much of a clear gain a threshold gives. Empty if that is little, or if a clear gain is left beside it.

    Where the trials tuned no rule, the best threshold for the test rows stands in for one.
    """
    most = "most of that gain for nothing"
    if not (gain := _largest_gain(curve, baseline_arm, results)):
        return ""
    if results.deciding == results.objective:
        f1 = curve.effects[results.objective]
        left = f1.at_best_threshold if results.objective == PLAIN_F1.name and not baseline_arm else None
        return most if f1.window and left and left.best < f1.window.peak_gain.best / 2 else ""
    if _largest_gain(curve, baseline_arm, replace(results, objective=results.deciding)):
        return ""
    before, after = _baseline_scores(curve, baseline_arm, gain.value, results)
    free, whole = after - before, gain.delta or 0
    if free >= whole / 2:
        return most
    return f"{words.amount(free, results)} for nothing, and no clear gain is left" if free >= whole / 4 else ""


def with_tuned_rule(curve: Curve, baseline_arm: Curve | None, results: Results) -> Iterator[str]:
    """Say what the curve shows once every run has a tuned threshold, if it gains with or without one."""
    if results.deciding == results.objective:
        return
    tuned, metric = replace(results, objective=results.deciding), name(results.objective, results)
    if not (gain := _largest_gain(curve, baseline_arm, results)):
        if _largest_gain(curve, baseline_arm, tuned):
            if baseline_arm:
                yield verdicts.against_baseline_arm(curve, baseline_arm, tuned)[0]
            else:
                yield verdicts.verdict(curve, tuned)
        return
    left = _cell(curve, results.deciding, gain.value)
    if left.delta is None or left.margin is None:
        return
    before, after = _baseline_scores(curve, baseline_arm, gain.value, results)
    interval = verdicts.span(Estimate(left.delta, left.delta - left.margin, left.delta + left.margin), results)
    yield (
        f"A tuned threshold alone takes the baseline's {metric} from {points(before, results)} to "
        f"{points(after, results)}. From there, the change {words.at(curve.axis, gain.value, results)} is "
        f"{words.amount(left.delta, results)} (95% interval {interval})."
    )


def _largest_gain(curve: Curve, baseline_arm: Curve | None, results: Results) -> Summary | None:
    """Find the cell where a curve with a clear gain gains most."""
    metric = results.objective
    if baseline_arm:
        leads = [cell for cell in curve.cells[metric] if cell.clear and (cell.delta or 0) > 0]
        return max(leads, key=lambda cell: cell.delta or 0, default=None)
    effect = curve.effects[metric]
    if effect.verdict != "gain" or not effect.window:
        return None
    return _cell(curve, metric, nearest_tried(curve, metric, effect.window.peak))


def _baseline_scores(curve: Curve, baseline_arm: Curve | None, value: float, results: Results) -> tuple[float, float]:
    """Give the baseline's mean under the plain rule and under the tuned one."""
    place = (baseline_arm.runs.place_against(value) or 0) if baseline_arm else 0
    cells = (baseline_arm or curve).cells
    return cells[results.objective][place].mean or 0, cells[results.deciding][place].mean or 0


def _cell(curve: Curve, metric: str, value: float) -> Summary:
    return next(cell for cell in curve.cells[metric] if cell.value == value)
