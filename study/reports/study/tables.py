"""The tables of scores."""

from collections.abc import Mapping, Sequence

from study.analysis.cells import Summary
from study.analysis.curves import Key
from study.analysis.findings import Curve, CurveSet, Findings
from study.analysis.results import Results
from study.reports.render.parts import Entry, Table
from study.reports.study import words
from study.reports.study.adaptive import FEW_SEEDS
from study.reports.study.words import capital, exact, name, points

_OWN_TABLE = ("experiment", "model")
_DOWN = "test_set"
_MOST_COLUMNS = 6
NOTHING = "–"


def score_tables(findings: Findings) -> list[Table]:
    """A table for each experiment and model. Test sets go down it, and other keys across if they fit."""
    telling = words.telling_keys(findings)
    return [score_table(sets, findings.results, telling[sets[0].axis]) for sets in families(findings)]


def families(findings: Findings) -> list[list[CurveSet]]:
    """The curve sets of each table of scores."""
    found: dict[tuple[object, ...], list[CurveSet]] = {}
    for each in findings.sets:
        found.setdefault((each.axis, len(each.curves) > 1, *map(each.keys.get, _OWN_TABLE)), []).append(each)
    return list(found.values())


def score_table(sets: Sequence[CurveSet], results: Results, telling: set[str]) -> Table:
    """Mean (standard error). Where no key goes across, the metrics do."""
    curves = [curve for each in sets for curve in each.curves]
    varying = [key for key in results.keys if len({curve.keys.get(key) for curve in curves}) > 1]
    across = [key for key in varying if key != _DOWN]
    if len(_grouped(curves, across)) > _MOST_COLUMNS:
        across = []
    down = [key for key in varying if key not in across]
    metrics = [results.objective] if across else words.metrics_in_order(results)
    columns = [(keys, metric) for keys in _grouped(curves, across) for metric in metrics]
    usual = max(cell.n for curve in curves for metric in metrics for cell in curve.cells[metric])
    usual = 0 if curves[0].runs.adaptive else usual
    groups = [_rows(keys, group, across, columns, usual, results) for keys, group in _grouped(curves, down).items()]
    header = [_column_name(dict(zip(across, keys, strict=True)), metric, results) for keys, metric in columns]
    subject = name(results.objective, results) if len(metrics) == 1 else "scores"
    return Table(
        words.heading(subject, sets[0], telling - set(varying), results),
        [*(capital(name(key, results)) for key in [*down, sets[0].axis]), *header],
        groups,
        labels=len(down) + 1,
        note=_note(sets[0], usual, groups, results),
    )


def score(mean: float | None, se: float | None, results: Results, metric: str = "") -> str:
    """Write a mean with its standard error in brackets."""
    if mean is None:
        return NOTHING
    return points(mean, results, metric) + ("" if se is None else f" ({points(se, results, metric)})")


def _grouped(curves: Sequence[Curve], keys: Sequence[str]) -> dict[tuple[Key, ...], list[Curve]]:
    groups: dict[tuple[Key, ...], list[Curve]] = {}
    for curve in curves:
        groups.setdefault(tuple(curve.keys.get(key, "") for key in keys), []).append(curve)
    return groups


def _rows(
    keys: tuple[Key, ...],
    curves: Sequence[Curve],
    across: Sequence[str],
    columns: Sequence[tuple[tuple[Key, ...], str]],
    usual: int,
    results: Results,
) -> list[list[Entry]]:
    by_column = _grouped(curves, across)
    cells = [
        {cell.value: cell for curve in by_column.get(at, []) for cell in curve.cells[metric]} for at, metric in columns
    ]
    values = sorted({value for column in cells for value in column})
    return [
        [
            *(Entry(exact(key) if value == values[0] else "") for key in keys),
            Entry(exact(value)),
            *(
                _entry(column.get(value), metric, usual, results)
                for column, (_, metric) in zip(cells, columns, strict=True)
            ),
        ]
        for value in values
    ]


def _entry(cell: Summary | None, metric: str, usual: int, results: Results) -> Entry:
    if cell is None or cell.mean is None:
        return Entry("failed" if cell and cell.failed else NOTHING)
    runs = f", n={cell.n}" if not usual else ""  # Where no number is usual, each is given.
    return Entry(
        score(cell.mean, cell.se, results, metric) + runs,
        cell.stars + ("†" if cell.n < usual else "") + ("‡" if cell.collapsed > 0 else ""),
    )


def _column_name(keys: Mapping[str, Key], metric: str, results: Results) -> str:
    if results.arm in keys and keys.keys() <= {results.arm, *results.arm_settings}:
        return words.arm(keys, results)
    return words.label(keys, [key for key in keys if keys[key] != ""], results) or capital(name(metric, results))


def _note(curve_set: CurveSet, usual: int, groups: Sequence[Sequence[Sequence[Entry]]], results: Results) -> str:
    runs, unit = words.count(usual, "seed" if results.paired else "run"), words.unit(results)
    marks = "".join(entry.marks for group in groups for row in group for entry in row)
    if curve_set.curves[0].runs.adaptive:
        return f"Mean (standard error) in {unit}. {FEW_SEEDS}" + (
            " ‡ Includes a collapsed run." if "‡" in marks else ""
        )
    parts = [
        f"Mean (standard error) in {unit}, of {runs}."
        if usual > 1
        else (f"In {unit}, from one run each." if usual else ""),
        stars_note(curve_set, results) if "*" in marks else "",
        "† Fewer runs." if "†" in marks else "",
        "‡ Includes a collapsed run." if "‡" in marks else "",
    ]
    return " ".join(filter(None, parts))


def stars_note(curve_set: CurveSet, results: Results) -> str:
    """What the stars of a table or a figure compare."""
    if len(curve_set.curves) > 1:
        baseline = f"the {words.arm(curve_set.curves[0].keys, results)} arm"
        if curve_set.curves[0].runs.ran_out:
            baseline += ", or its last size where it has ended"
    else:
        baseline = f"the lowest {name(curve_set.axis, results)}"
    test = "paired" if results.paired else "Welch's"
    return f"* p<0.1, ** p<0.05, *** p<0.001 against {baseline} ({test} t test, Holm-corrected)."
