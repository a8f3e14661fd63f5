"""How a report names metrics, axes and curves, and how it writes numbers."""

import math
import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence

from study.analysis.curves import Key
from study.analysis.findings import CurveSet, Findings
from study.analysis.results import Results
from study.axes.words import ARM_RATE
from study.metrics.kinds import AVERAGE_PRECISION, BEST_THRESHOLD_F1, PRECISION, RECALL

_KEYS = {ARM_RATE: "arm rate", "test_set": "test set", "devtest_balanced_f": "devtest balanced F"}
_SELF_EVIDENT = ("model", "test_set", "organism", "method", "schedule")
_METRIC_ORDER = [metric.name for metric in (PRECISION, RECALL, BEST_THRESHOLD_F1, AVERAGE_PRECISION)]


def name(column: str, results: Results) -> str:
    """Name a metric, an axis or a key for a reader. A user's own column keeps its spelling."""
    if column in results.vocabulary.axes:
        return results.vocabulary.axis(column).title
    return _KEYS.get(column) or results.info(column).title


def plural(axis: str, results: Results) -> str:
    """Name several values of an axis, as in "shares of labels from llm_label"."""
    if (title := name(axis, results)) == axis:
        return f"values of {axis}"
    noun, of, rest = title.partition(" of ")
    return f"{noun}s{of}{rest}"


def value_of(axis: str, value: float, results: Results) -> str:
    """Put a value that was tried into words, as in "25% of the labels from llm_label"."""
    own = results.vocabulary.axis(axis)
    return own.read(value) if own.reads else f"{name(axis, results)} {exact(value)}"


def at(axis: str, value: float, results: Results) -> str:
    """Say where on an axis something holds, as in "at 800 rows" or "with 25% generated rows"."""
    own = results.vocabulary.axis(axis)
    return f"{'with' if own.reads and own.scale != 'size' else 'at'} {value_of(axis, value, results)}"


def verbs(results: Results) -> tuple[str, str]:
    """What a gain and a harm do to the objective."""
    return ("raise", "lower") if results.sign(results.objective) > 0 else ("improve", "worsen")


def unit(results: Results) -> str:
    """Name the unit in which tables show the scores."""
    plain = [metric for metric in results.metrics if not results.info(metric).percent]
    if len(plain) == len(results.metrics):
        return "the metric's own unit"
    if set(results.lower_is_better) - set(plain):
        scaled = "hundredths" if results.full_score == 1 else "the file's unit"
    else:
        scaled = "percent"
    return f"{scaled} (but for {listed([name(metric, results) for metric in plain])})" if plain else scaled


def capital(text: str) -> str:
    """Capitalise a sentence, unless it begins with a symbol such as the k of "k best" or "k-fold"."""
    return text if re.match(r"[b-z](?:[- ]|$)", text) else text[:1].upper() + text[1:]


def listed(items: Sequence[str]) -> str:
    """a, b and c."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def count(number: int, noun: str) -> str:
    """1 run, 2 runs."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def exact(value: Key) -> str:
    """A key or a value that was tried."""
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if float(value).is_integer() else f"{value:.6g}"


def round_off(value: float, tried: Iterable[float] = ()) -> float:
    """Round an estimate on an axis to no more digits than it deserves. A value that was tried stays as it is."""
    if value in tried:
        return value
    digits = 1 - math.floor(math.log10(abs(value))) if value else 0
    return round(value, digits + (abs(value) >= 1))


def rounded(value: float, tried: Iterable[float] = ()) -> str:
    """Write an estimate on an axis."""
    return exact(round_off(value, tried))


def scale(metric: str, results: Results) -> float:
    """Give the factor by which a metric's scores are shown: most are in percent, and some as they are."""
    return 100 / results.full_score if results.info(metric).percent else 1


def points(score: float, results: Results, metric: str = "") -> str:
    """Write a score or a difference as a bare number. The metric is by default the objective."""
    metric = metric or results.objective
    digits = 1 if results.info(metric).percent else 3
    return f"{round(scale(metric, results) * score, digits) + 0.0:.{digits}f}"


def points_word(results: Results) -> str:
    """Give what follows a difference in the objective: " points", or nothing if it is not in percent."""
    return " points" if results.info(results.objective).percent else ""


def amount(change: float, results: Results) -> str:
    """Write a difference in the objective, as in "3.1 points"."""
    return points(change, results) + points_word(results)


def named_amount(change: float, results: Results) -> str:
    """Write a difference with the objective's name, as in "3.1 F1 points" or "0.031 in log loss"."""
    number, objective = points(change, results), results.info(results.objective)
    title = name(results.objective, results)
    return f"{number} {title} points" if objective.percent else f"{number} in {title}"


def tolerated(results: Results) -> str:
    """Write the loss that a safe range stays under."""
    return f"{results.tolerated_loss * results.full_score * scale(results.objective, results):g}{points_word(results)}"


def luck(results: Results) -> str:
    """Name what a study's intervals cover."""
    runs = "the seeds" if results.paired else "the spread between runs"
    return f"{runs} and the luck of the test rows" if results.predictions else runs


def p_value(p: float) -> str:
    """Write a p-value with its name and its sign."""
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def metrics_in_order(results: Results) -> list[str]:
    """The objective first, and the scores that ignore the threshold after precision and recall."""
    known = [metric for metric in _METRIC_ORDER if metric in results.metrics]
    return list(dict.fromkeys([results.objective, *known, *results.metrics]))


def telling_keys(findings: Findings) -> dict[str, set[str]]:
    """For each axis, the keys that a reader needs to tell its curve sets from the others."""
    seen = {key: {each.keys.get(key) for each in findings.sets} - {None} for key in findings.results.keys}
    keys = {key for key, values in seen.items() if len(values) > 1} - {"experiment"}
    names = Counter((each.axis, *map(each.keys.get, keys)) for each in findings.sets)
    unclear = {axis for (axis, *_), times in names.items() if times > 1}
    return {each.axis: keys | ({"experiment"} if each.axis in unclear else set()) for each in findings.sets}


def label(keys: Mapping[str, Key], wanted: Container[str], results: Results) -> str:
    """The wanted keys as a phrase."""
    chosen = {key: exact(value) for key, value in keys.items() if key in wanted}
    return ", ".join(
        value if key in _SELF_EVIDENT else f"{name(key, results)} {value}" for key, value in chosen.items()
    )


def which(curve_set: CurveSet, findings: Findings) -> str:
    """Say what tells a curve set from the others along its axis. Empty if there are no others."""
    return label(curve_set.keys, telling_keys(findings)[curve_set.axis], findings.results)


def bracketed(remark: str) -> str:
    """Put a remark in brackets after a space. Empty if there is none."""
    return f" ({remark})" if remark else ""


def arm(keys: Mapping[str, Key], results: Results) -> str:
    """An arm's name, with any setting that tells it from another of that name."""
    return " ".join(exact(keys[key]) for key in (results.arm or "", *results.arm_settings) if keys.get(key, "") != "")


def heading(subject: str, curve_set: CurveSet, wanted: Container[str], results: Results) -> str:
    """The title of a table or a figure."""
    values = {value for curve in curve_set.curves for value in curve.runs.values}
    by = "arm" if len(values) == 1 < len(curve_set.curves) else name(curve_set.axis, results)
    return f"{capital(subject)} by {by}" + bracketed(label(curve_set.keys, wanted, results))
