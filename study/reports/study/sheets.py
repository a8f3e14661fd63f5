"""A report's CSV files, in the units of the runs."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from study.analysis.cells import Summary
from study.analysis.changed import BINARY_COLUMNS, CLASS_COLUMNS
from study.analysis.classes import ByClass
from study.analysis.curves import Key
from study.analysis.findings import Curve, Findings
from study.analysis.window_rows import WINDOW_COLUMNS, window_row

_CELL = ["n", "failed", "mean", "se", "delta", "p", "p_paper", "stars", "missing", "collapsed"]
_SUMMARY = ["axis", "value", "metric", *_CELL, "against"]
_MARGINS = ["delta_min", "delta_max", "clear"]
_CHANGED = ["axis", "value", "against", "change", "row", "label", "seeds", "put_right", "broken"]
COLUMNS = frozenset(_SUMMARY + _MARGINS + WINDOW_COLUMNS)
"""Names that a key cannot have."""


def summary_sheet(findings: Findings) -> pd.DataFrame:
    """A row for each curve, metric and value."""
    rows = [
        {
            **curve.keys,
            "axis": curve.axis,
            "metric": metric,
            "against": _against(curve_set.curves, findings.results.arm),
        }
        | {column: getattr(cell, column) for column in ["value", *_CELL]}
        | _margins(cell)
        for curve_set in findings.sets
        for curve in curve_set.curves
        for metric, cells in curve.cells.items()
        for cell in cells
    ]
    return _sheet(rows, findings, _SUMMARY + _MARGINS)


def windows_sheet(findings: Findings) -> pd.DataFrame:
    """A row for each curve and metric."""
    rows = [
        {**curve.keys, "axis": curve.axis, "metric": metric, **window_row(effect)}
        for curve in findings.curves
        for metric, effect in curve.effects.items()
    ]
    return _sheet(rows, findings, WINDOW_COLUMNS)


def changed_sheet(findings: Findings) -> pd.DataFrame | None:
    """For each curve, a row for each of the test rows that changed most. None for a study without predictions."""
    results, rows = findings.results, dict[Key, list[dict[str, Any]]]()
    for curve_set in findings.sets:
        for place, curve in enumerate(curve_set.curves):
            if changed := curve.changed:
                against = _against(curve_set.curves if place else [curve], results.arm)
                shared = {**curve.keys, "axis": curve.axis, "value": changed.value, "against": against}
                found = changed.rows.reset_index(names="row").to_dict("records")
                rows.setdefault(curve.keys["test_set"], []).extend(shared | row for row in found)
    if not rows:
        return None
    columns = [*_CHANGED, *(CLASS_COLUMNS if results.classes else BINARY_COLUMNS)]
    sheets = [
        (sheet := _sheet(own, findings, columns)).join(results.predictions[str(name)].texts(sheet["row"]), on="row")
        for name, own in rows.items()
        if own
    ]
    sheet = pd.concat(sheets) if sheets else _sheet([], findings, [*columns, "text"])
    return sheet.assign(row=sheet["row"] + 1)


def classes_sheet(findings: Findings) -> pd.DataFrame | None:
    """A row for each curve, value and class. None but for a study of all classes."""
    return _by_class(findings, lambda found: found.changes)


def confusions_sheet(findings: Findings) -> pd.DataFrame | None:
    """For each curve, a row for each class that is taken for another. None but for a study of all classes."""
    return _by_class(findings, lambda found: pd.DataFrame({"value": found.value, **found.confusions}))


def _by_class(findings: Findings, table: Callable[[ByClass], pd.DataFrame]) -> pd.DataFrame | None:
    rows, columns = [], None
    for curve_set in findings.sets:
        for place, curve in enumerate(curve_set.curves):
            if curve.by_class:
                against = _against(curve_set.curves if place else [curve], findings.results.arm)
                own = table(curve.by_class)
                rows += [{**curve.keys, "axis": curve.axis, "against": against} | row for row in own.to_dict("records")]
                columns = ["axis", "value", "against", *own.columns[1:]]
    return None if columns is None else _sheet(rows, findings, columns)


def _against(curves: Sequence[Curve], arm: str | None) -> str:
    if len(curves) > 1:
        return f"{arm}={curves[0].keys[arm or '']}"
    return f"{curves[0].axis}={curves[0].runs.values[0]:.12g}"


def _margins(cell: Summary) -> dict[str, object]:
    if cell.margin is None or cell.delta is None:
        return {}
    return {"delta_min": cell.delta - cell.margin, "delta_max": cell.delta + cell.margin, "clear": cell.clear}


def _sheet(rows: list[dict[str, object]], findings: Findings, columns: list[str]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=[*findings.results.keys, *columns])
