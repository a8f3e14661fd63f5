"""What a curve does to each class, in a few sentences and one short table however many classes there are."""

from collections.abc import Iterator

import pandas as pd

from study.analysis.findings import Curve, Findings
from study.analysis.results import Results
from study.curation.set_size import FEWEST_TO_JUDGE
from study.metrics.kinds import PLAIN_F1
from study.reports.render.parts import Entry, Table
from study.reports.render.text import short
from study.reports.study import words
from study.reports.study.context import curve_name
from study.reports.study.tables import NOTHING
from study.reports.study.words import exact, name, points

_NAMED = 4
_ROWS = 12
_CONFUSIONS = 2


def statements(curve: Curve, results: Results) -> Iterator[str]:
    """The classes that clearly gain and lose, and the confusions that move most."""
    if curve.by_class is None or curve.effects[results.objective].reason and len(curve.runs.values) > 1:
        return
    changes, at = _at_value(curve), words.capital(words.at(curve.axis, curve.by_class.value, results))
    judged = changes[changes["p"].notna()]
    parts = [
        f"{verb} for {_named(found, results)}"
        for verb, found in (
            ("rises", judged[judged["verdict"] == "gain"]),
            ("falls", judged[judged["verdict"] == "harm"].iloc[::-1]),
        )
        if len(found)
    ]
    allowing = f"allowing for {len(judged):,} {'classes' if len(judged) > 1 else 'class'} and every value tried"
    if parts:
        yield f"{at}, {allowing}, F1 {', and '.join(parts)}."
    else:
        yield f"{at}, no class clearly gains or loses, {allowing}." if len(judged) else f"{at}, no class can be judged."
    confusions = curve.by_class.confusions
    shrink, grow = confusions[confusions["delta"] < 0].head(_CONFUSIONS), confusions[confusions["delta"] > 0].tail(1)
    for verb, found in (("shrink", shrink), ("grow", grow)):
        if described := [
            f"{short(row.label, 50)!r} taken for {short(row.predicted, 50)!r} ({row.rows_before:.1f} to {row.rows:.1f})"
            for row in found.itertuples()
        ]:
            subject = f"confusions that {verb}" if len(described) > 1 else f"confusion that {verb}s"
            yield f"The {subject} most, in test rows a run: {words.listed(described)}."


def class_tables(findings: Findings) -> list[Table]:
    """For each curve, every class, or those that move most."""
    results, telling = findings.results, words.telling_keys(findings)
    tables = []
    for curve in findings.curves:
        if curve.by_class is None:
            continue
        changes = _at_value(curve)
        note = (
            "F1 in percent. The 95% interval covers seeds and test rows, for one class by itself; the verdict allows "
        )
        note += f"for all classes and values. A class with under {FEWEST_TO_JUDGE} test rows is too small to judge."
        groups = [changes]
        if len(changes) > _ROWS:
            ranked = judged if len(judged := changes[changes["verdict"] != "too small"]) >= _ROWS else changes
            groups = [ranked.head(_ROWS // 2), ranked.tail(_ROWS // 2)]
            note += f" These are the {_ROWS} of {len(changes):,} that move most, some by luck; classes.csv has all."
        title = f"Classes {words.at(curve.axis, curve.by_class.value, results)}"
        which = curve_name(curve, results, telling, with_axis=False)
        title += f" ({which})" if which != words.capital(name(curve.axis, results)) else ""
        header = ["Class", "Verdict", "Test rows", "Baseline", "Here", "Change, points"]
        rows = [[_row(row, results) for row in group.to_dict("records")] for group in groups]
        tables.append(Table(title, header, rows, labels=2, note=note))
    return tables


def _at_value(curve: Curve) -> pd.DataFrame:
    """The largest gain first."""
    assert curve.by_class
    changes = curve.by_class.changes
    return changes[changes["value"] == curve.by_class.value].sort_values("delta", ascending=False, kind="stable")


def _named(changes: pd.DataFrame, results: Results) -> str:
    rows = changes.head(_NAMED).to_dict("records")
    named = [f"{short(row['class'], 50)!r} (by {points(abs(row['delta']), results, PLAIN_F1.name)})" for row in rows]
    return words.listed([*named, f"{len(changes) - _NAMED:,} more"] if len(changes) > _NAMED else named)


def _row(row: dict, results: Results) -> list[Entry]:
    before, after, delta, least, most = (
        NOTHING if pd.isna(row[column]) else points(row[column], results, PLAIN_F1.name)
        for column in ("f1_before", "f1", "delta", "delta_min", "delta_max")
    )
    change = delta if least == NOTHING else f"{delta} [{least}, {most}]"
    return list(map(Entry, [short(row["class"], 50), row["verdict"], exact(row["test_rows"]), before, after, change]))
