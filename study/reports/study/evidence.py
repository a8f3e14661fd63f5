"""The evidence under a report's advice: the score with and without it, and how sure that is."""

from study.analysis.findings import CurveSet, Findings
from study.analysis.recommendation import Recommendation
from study.analysis.results import Results
from study.analysis.whole_file import Choice, whole_file
from study.reports.study import sentences, verdicts, words
from study.reports.study.words import name, points


def with_and_without(best: Recommendation, results: Results) -> str:
    """Give the baseline's score, and the one to expect with the recipe."""
    before, after = best.score_before, best.score_before + results.sign(results.objective) * best.gain.best
    return (
        f"Expect {name(results.objective, results)} to be {points(after, results)} with it, against "
        f"{points(before, results)} without."
    )


def of_file(findings: Findings, choice: Choice) -> str:
    """Give the score of the user's file as it is, and of any set that beats it. Empty if none was trained on it."""
    if not (whole := whole_file(findings)):
        return ""
    results, score = findings.tuned.results, whole.scores.get(choice.test_set, whole.score)
    said = f"With your {whole.rows:,} rows as they are, {name(results.objective, results)} is {points(score, results)}."
    if not choice.gain:
        return said
    expected = score + results.sign(results.objective) * choice.gain.best
    return f"{said} With this change, expect {points(expected, results)}."


def of_baseline(curve_set: CurveSet, results: Results) -> str:
    """Give the score that the changes were measured from, with and without a tuned threshold."""
    plain, tuned = (curve_set.curves[0].cells[metric][0].mean for metric in (results.objective, results.deciding))
    if plain is None or tuned is None:
        return ""
    said = f"With no change, {name(results.objective, results)} is {points(plain, results)}"
    return (
        f"{said}."
        if results.objective == results.deciding
        else f"{said}, or {points(tuned, results)} with a tuned threshold."
    )


def sure_of_gain(best: Recommendation, results: Results) -> str:
    """Give a recipe's gain with its interval, and the rows and seeds behind them."""
    gain = f"{words.named_amount(best.gain.best, results)} (95% interval {verdicts.span(best.gain, results)})"
    if best.rows and not best.confirmed:
        return (
            f"{best.rows[0]:,} of the test rows favour {words.value_of(best.curve.axis, best.value, results)}, but the "
            f"other {best.rows[1]:,} do not confirm it. There it gains {gain}."
        )
    parts = [f"The gain is {gain}."]
    if best.rows:
        parts.append(f"It was chosen on {best.rows[0]:,} test rows, and confirmed on the other {best.rows[1]:,}.")
    else:
        parts.append("That allows for its having been chosen.")
    cells = best.curve.cells[results.objective]
    if (runs := next(cell.n for cell in cells if cell.value == best.value)) < max(cell.n for cell in cells):
        parts.append(f"That value has {words.count(runs, 'finished run')}.")
    return " ".join(parts)


def sure_without_gain(curve_set: CurveSet, results: Results) -> str:
    """Say what the leading curve shows, or could have missed, where nothing is recommended."""
    baseline, *arms = curve_set.curves
    if arms:
        largest = {abs(cell.delta or 0): arm for arm in arms for cell in verdicts.clear_differences(arm, results)}
        arm = largest[max(largest)] if largest else arms[0]
        return " ".join(verdicts.against_baseline_arm(arm, baseline, results))
    effect = baseline.effects[results.objective]
    if effect.missed:
        first, *rest = sentences.missed(baseline, effect.missed, results)
        return " ".join([f"For the {name(baseline.axis, results)}, {first[0].lower()}{first[1:]}", *rest])
    if not effect.window:
        return f"No test was made: {effect.reason}."
    change = verdicts.as_change(effect.window.peak_gain, results)
    at = words.at(baseline.axis, words.round_off(effect.window.peak, baseline.runs.values), results)
    start = words.value_of(baseline.axis, baseline.runs.values[0], results)
    return (
        f"Against {start}, the largest {'gain' if effect.verdict == 'gain' else 'loss'} is {at}: "
        f"{words.amount(change.best, results)} (95% interval {verdicts.span(change, results)})."
    )
