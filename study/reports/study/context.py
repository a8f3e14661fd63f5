"""The tables around the scores: windows, data sets, published values, and runs that went wrong."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from study.analysis.effects import Effect
from study.analysis.findings import Curve, Findings
from study.analysis.results import Results
from study.analysis.windows import Estimate
from study.errors import INTERRUPTED
from study.reports.render.parts import Entry, Table
from study.reports.study import verdicts, words
from study.reports.study.tables import NOTHING, score
from study.reports.study.words import capital, exact, name, points

_TROUBLES = {"FAIL": "failed", "MISSING": "not yet run"}


def window_table(findings: Findings) -> Table | None:
    """The verdict on the objective, for each curve that has more than one value."""
    results, telling = findings.results, words.telling_keys(findings)
    curves = [curve for curve in findings.curves if len(curve.runs.values) > 1]
    effects, axes = [curve.effects[results.objective] for curve in curves], {curve.axis for curve in curves}
    columns: dict[str, list[str]] = {
        "Curve": [curve_name(curve, results, telling, len(axes) > 1) for curve in curves],
        "Verdict": [_verdict(effect) for effect in effects],
        "What the curve shows": [_shown(curve, results) for curve in curves],
        "Largest change, points" if words.points_word(results) else "Largest change": [
            _change(curve, results) for curve in curves
        ],
    }
    columns = {heading: texts for heading, texts in columns.items() if set(texts) - {NOTHING}}
    parts = [
        f"95% intervals are in brackets, and cover {words.luck(results)}."
        if any(effect.window for effect in effects)
        else "",
        f"A window keeps {results.peak_share:.0%} of the peak gain."
        if any(each.verdict == "gain" for each in effects)
        else "",
        f"Where it is safe, the loss stays under {words.tolerated(results)}."
        if any(effect.verdict == "harm" for effect in effects)
        else "",
        "Without a gain or a harm, changes outside the bounds given are ruled out, each with 95% confidence."
        if any(effect.missed for effect in effects)
        else "",
        "An arm's row is of its own curve, and does not compare it with another arm."
        if any(len(each.curves) > 1 and len(each.curves[0].runs.values) > 1 for each in findings.sets)
        else "",
    ]
    title = f"Windows for {name(results.objective, results)}" + (
        f" along {name(curves[0].axis, results)}" if len(axes) == 1 else ""
    )
    rows = list(zip(*columns.values(), strict=True))
    return _table(title, list(columns), rows, labels=3, note=" ".join(filter(None, parts)))


def dataset_table(results: Results) -> Table | None:
    """Sizes and class shares."""
    header = ["Classes", "Largest class, %"] if results.classes else ["Positive, %"]
    rows = [
        [
            str(each["name"]),
            *(exact(each[count]) for count in ("rows", "classes") if count in each),
            f"{100 * each['largest_class_share' if results.classes else 'positive_share']:.1f}",
        ]
        for each in results.record.get("datasets", ())
    ]
    return _table("Data sets", ["Data set", "Samples", *header], rows, labels=1)


def published_table(findings: Findings) -> Table | None:
    """Each published value beside ours on the curves that it picks. Those that we have no score for go last."""
    results, telling = findings.results, words.telling_keys(findings)
    matches = [(each, curve) for each in results.published for curve in findings.curves if _picks(each, curve, results)]
    letters = {
        origin: _letter(place) for place, origin in enumerate(dict.fromkeys(_origin(each) for each, _ in matches))
    }
    rows: list[Sequence[str | Entry]] = [
        [
            curve_name(curve, results, telling),
            capital(name(each["metric"], results)),
            exact(each["value"]),
            _ours(curve, each, results),
            Entry(
                score(each["mean"], each.get("se"), results, each["metric"]),
                letters[_origin(each)] + ("≠" if each.get("differs") else ""),
            ),
        ]
        for each, curve in matches
    ]
    rows.sort(key=lambda row: NOTHING in row)
    legend = "Mean (standard error) in percent." + (
        f" {NOTHING} No run here." if any(NOTHING in row for row in rows) else ""
    )
    note = " ".join([legend, *(f"({letter}) {origin}" for origin, letter in letters.items())])
    return _table("Published values beside ours", ["Curve", "Metric", "At", "Ours", "Published"], rows, 2, note)


def trouble_table(findings: Findings) -> Table | None:
    """Every run that failed, collapsed or has not been made, by curve and value."""
    results, telling = findings.results, words.telling_keys(findings)
    rows = [
        [curve_name(curve, results, telling), *row] for curve in findings.curves for row in _troubles(curve, results)
    ]
    return _table("Runs", ["Curve", "At", "What happened", "Which"], rows, labels=4)


def error_table(results: Results) -> Table | None:
    """Why trials failed, including attempts that were made good later."""
    if results.trials is None or "error" not in results.trials:
        return None
    errors = results.trials["error"]
    failed = results.trials[errors.notna() & ~errors.isin(["", INTERRUPTED])].drop_duplicates("trial")
    rows = [[", ".join(map(str, group["trial"])), str(error)] for error, group in failed.groupby("error", sort=False)]
    return _table("Errors", ["Trials", "Error"], rows, labels=2, note="A cell that ran again later counts as finished.")


def _table(
    title: str, header: Sequence[str], rows: Sequence[Sequence[str | Entry]], labels: int, note: str = ""
) -> Table | None:
    entries = [[Entry(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    return Table(title, header, [entries], labels, note) if rows else None


def curve_name(curve: Curve, results: Results, telling: Mapping[str, set[str]], with_axis: bool = True) -> str:
    """What tells it from the study's other curves."""
    keys = words.label(curve.keys, telling[curve.axis] | {results.arm or "", *results.arm_settings}, results)
    return ", ".join(filter(None, [capital(name(curve.axis, results)) * (with_axis or not keys), keys]))


def _verdict(effect: Effect) -> str:
    if effect.reason:
        return "not tested"
    return "too early" if effect.too_early else effect.verdict


def _shown(curve: Curve, results: Results) -> str:
    """A harm's window is where it does none, so each range is named for what it is."""
    effect, tried = curve.effects[results.objective], curve.runs.values

    def edge(estimate: Estimate) -> str:
        best, least, most = (words.rounded(x, tried) for x in (estimate.best, estimate.min, estimate.max))
        return best if least == most else f"{best} [{least}, {most}]"

    if (window := effect.window) is None:
        unclear = "too early to tell" if effect.too_early else "no clear effect"
        return effect.reason or f"{unclear} from {exact(tried[0])} to {exact(tried[-1])}"
    if effect.fit is None:
        return f"{'gain' if effect.verdict == 'gain' else 'loss'} at {exact(window.peak)} against {exact(tried[0])}"
    if effect.verdict == "harm":
        safe = (
            "safe at all values tried" if window.open_ended else f"safe up to {words.rounded(window.high.best, tried)}"
        )
        return f"{safe}; worst at {words.rounded(window.peak, tried)}"
    harmful = [" to ".join(words.rounded(x, tried) for x in each) for each in effect.loss.ranges] if effect.loss else []
    loss = f"; {'loss' if effect.also_harms else 'maybe a loss'} from {words.listed(harmful)}" if harmful else ""
    return f"window from {edge(window.low)} to {edge(window.high)}{' or beyond' if window.open_ended else ''}{loss}"


def _change(curve: Curve, results: Results) -> str:
    effect = curve.effects[results.objective]
    if effect.window:
        change = verdicts.as_change(effect.window.peak_gain, results)
        return f"{points(change.best, results)} {_interval(effect.window.peak_gain, results)}"
    if not (missed := effect.missed):
        return NOTHING
    gain, loss = (room if room >= 0 else math.inf for room in verdicts.room(curve, results))
    return f"within {verdicts.change_span(Estimate(0, -min(missed.loss, loss), min(missed.gain, gain)), results)}"


def _interval(gain: Estimate | None, results: Results) -> str:
    change = gain and verdicts.as_change(gain, results)
    return f"[{points(change.min, results)}, {points(change.max, results)}]" if change else NOTHING


def _picks(published: Mapping[str, Any], curve: Curve, results: Results) -> bool:
    """A key that the study holds at one value has no column, and cannot rule a curve out."""
    keys = {**curve.keys, "axis": curve.axis}
    where = {key: value for key, value in published["where"].items() if key in (*results.keys, "axis")}
    return published["metric"] in curve.cells and all(keys.get(key) == value for key, value in where.items())


def _ours(curve: Curve, published: Mapping[str, Any], results: Results) -> str:
    cells = [cell for cell in curve.cells[published["metric"]] if np.isclose(cell.value, published["value"])]
    return score(cells[0].mean, cells[0].se, results, published["metric"]) if cells else NOTHING


def _origin(published: Mapping[str, Any]) -> str:
    source, differs = (str(published.get(part) or "").rstrip(".") for part in ("source", "differs"))
    return f"{source}; ≠ not like for like: {differs}." if differs else f"{source}."


def _letter(place: int) -> str:
    return chr(ord("a") + place % 26) * (place // 26 + 1)


def _troubles(curve: Curve, results: Results) -> Iterator[list[str]]:
    runs = curve.runs
    kinds = {phrase: runs.state == state for state, phrase in _TROUBLES.items()} | {"collapsed": runs.collapsed}
    for phrase, affected in kinds.items():
        places: dict[str, list[str]] = {}
        for position in np.unique(runs.position[affected]):
            seeds = runs.seed[affected & (runs.position == position)]
            named = f"{'seeds' if len(seeds) > 1 else 'seed'} {', '.join(map(str, seeds))}"
            which = named if results.paired else words.count(len(seeds), "run")
            places.setdefault(which, []).append(exact(runs.values[position]))
        yield from (["; ".join(values), phrase, which] for which, values in places.items())
