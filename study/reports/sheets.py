"""summary.csv, windows.csv and worth.csv, in the units of the runs."""

import math

import pandas as pd

from study.analysis.effects import Effect
from study.analysis.findings import CurveSet, Findings
from study.analysis.worth import Worth

_CELL = ["n", "failed", "mean", "se", "delta", "p", "p_paper", "stars", "missing", "collapsed"]
_SUMMARY = ["axis", "value", "metric", *_CELL, "against"]
_WINDOW = ["low", "high", "low_min", "low_max", "high_min", "high_max", "open_ended", "peak", "peak_gain"]
_WINDOWS = ["axis", "metric", "verdict", *_WINDOW, "peak_gain_min", "peak_gain_max", "p"]
_WINDOWS += ["missed_gain", "seeds_needed", "seeds_needed_for", "reason", "missed_loss"]
_WORTH = ["axis", "value", "metric", "worth", "worth_min", "worth_max", "beyond"]
COLUMNS = frozenset(_SUMMARY + _WINDOWS + _WORTH)
"""Names that a key cannot have."""


def summary_sheet(findings: Findings) -> pd.DataFrame:
    """A row for each curve, metric and value."""
    rows = [
        {**curve.keys, "axis": curve.axis, "metric": metric, "against": _against(curve_set, findings.results.arm)}
        | {column: getattr(cell, column) for column in ["value", *_CELL]}
        for curve_set in findings.sets
        for curve in curve_set.curves
        for metric, cells in curve.cells.items()
        for cell in cells
    ]
    return _sheet(rows, findings, _SUMMARY)


def windows_sheet(findings: Findings) -> pd.DataFrame:
    """A row for each curve and metric."""
    rows = [
        {**curve.keys, "axis": curve.axis, "metric": metric, **_effect(effect)}
        for curve in findings.curves
        for metric, effect in curve.effects.items()
    ]
    return _sheet(rows, findings, _WINDOWS)


def worth_sheet(findings: Findings) -> pd.DataFrame:
    """A row for each arm, metric and size."""
    rows = [
        {**curve.keys, "axis": curve.axis, "value": worth.size, "metric": metric, **_worth(worth)}
        for curve in findings.curves
        for metric, worths in curve.worth.items()
        for worth in worths
    ]
    return _sheet(rows, findings, _WORTH)


def _against(curve_set: CurveSet, arm: str | None) -> str:
    baseline = curve_set.curves[0]
    if len(curve_set.curves) > 1:
        return f"{arm}={baseline.keys[arm or '']}"
    return f"{baseline.axis}={baseline.runs.values[0]:.12g}"


def _effect(effect: Effect) -> dict[str, object]:
    row: dict[str, object] = {"verdict": effect.verdict, "p": effect.p, "reason": effect.reason}
    if window := effect.window:
        for column, estimate in {"low": window.low, "high": window.high, "peak_gain": window.peak_gain}.items():
            row |= {column: estimate.best, f"{column}_min": estimate.min, f"{column}_max": estimate.max}
        row |= {"open_ended": window.open_ended, "peak": window.peak}
    if missed := effect.missed:
        row |= {"missed_gain": missed.gain, "missed_loss": missed.loss}
        row |= {"seeds_needed": missed.seeds, "seeds_needed_for": missed.target}
    return row


def _worth(worth: Worth) -> dict[str, object]:
    """A size beyond those tried is left empty: a spreadsheet has no infinity."""
    sizes = {"worth": worth.samples.best, "worth_min": worth.samples.min, "worth_max": worth.samples.max}
    beyond = {math.inf: "largest", -math.inf: "smallest"}.get(worth.samples.best)
    return {"beyond": beyond, **{column: size for column, size in sizes.items() if math.isfinite(size)}}


def _sheet(rows: list[dict[str, object]], findings: Findings, columns: list[str]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=[*findings.results.keys, *columns])
