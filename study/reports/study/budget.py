"""A budget as a table, as sentences, as a figure and as rows."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from study.analysis.budget import Budget, Option, budget_of
from study.analysis.findings import Findings
from study.analysis.purchases import growth_experiment
from study.analysis.results import Results
from study.axes.words import SIZE
from study.errors import InputError
from study.metrics.kinds import PLAIN_F1
from study.reports.render.parts import Entry, Figure, Table
from study.reports.study import figures, verdicts, words
from study.reports.study.advice import step
from study.reports.study.tables import NOTHING
from study.reports.study.words import capital, exact, name, points

_NAMED_CLASSES = 3


def budgets(findings: Findings) -> list[Budget]:
    """Make a budget for each curve set that has arms to compare, and the runs for it."""
    results, found = findings.results, []
    for experiment in filter(None, (growth_experiment(each, results) for each in findings.main_sets)):
        with suppress(InputError):
            found += [budget_of(experiment, results, results.spend, results.costs)] if experiment.purchases[1:] else []
    return found


def rows_of(budget: Budget) -> list[dict[str, Any]]:
    """List the options as in budget.csv. A break-even cost that cannot be placed, or that no cost passes, is None."""
    rows = []
    for option in budget.options:
        gain, even = option.gain, option.break_even
        row = {
            "kind": option.purchase.kind,
            "rows": option.rows,
            "gain": gain.best,
            "gain_min": gain.min,
            "gain_max": gain.max,
        }
        costs = [even.best, even.min, even.max] if even else [0] * 3
        for end, cost in zip(("", "_min", "_max"), costs, strict=True):
            row[f"break_even{end}"] = cost if 0 < cost < math.inf else None
        row["break_even_text"] = (
            "{1}{0} [{2}]".format("†" * option.break_even_projected, *_break_even(option)) if even else None
        )
        rows.append(
            row
            | {"cost": option.cost, "projected": option.projected, "break_even_projected": option.break_even_projected}
        )
    return rows


def table(budget: Budget, findings: Findings) -> Table:
    """A row for each option."""
    results = findings.results
    rows = [
        [
            Entry(capital(_called(option, results))),
            Entry(f"{option.cost:g}"),
            Entry(exact(option.rows)),
            Entry(_signed(option.gain.best, results), "†" * option.projected),
            Entry(f"{_signed(option.gain.min, results)} to {_signed(option.gain.max, results)}"),
            Entry(_break_even(option)[0], "†" * option.break_even_projected),
            Entry(_break_even(option)[1]),
        ]
        for option in budget.options
    ]
    note = [
        f"Gains are in {name(results.objective, results)}{words.points_word(results)} over a set of "
        f"{exact(budget.experiment.start)} rows, which scores {points(budget.start_score, results)}.",
        f"95% intervals cover the seeds{' and the test rows' if budget.with_rows else ', not the choice of test set'}.",
    ]
    if len(rows) > 1:
        ordinary = _called(budget.options[0], results)
        note.append(f"Under its break-even cost, a choice gains more than {ordinary} do for this spend.")
    if any(option.break_even is not None and option.break_even.min == 0 for option in budget.options):
        note.append("“Under” or “none” means that no number of such rows within reach gains as much.")
    if any(entry.marks for row in rows for entry in row):
        note.append("† Projected past the largest size tried.")
    header = ["Buy", "Cost", "Rows", "Gain", "95% interval", "Break-even", "Its interval"]
    title = f"What a spend of {exact(budget.spend)} would gain{_which(budget, findings)}"
    return Table(title, header, [rows], note=" ".join(note))


def narrow_tables(whole: Table) -> list[Table]:
    """Split the table for a terminal into the gains and, if there are any, the break-even costs."""
    (rows,), first = whole.groups, whole.header.index("Break-even")
    gains = replace(whole, header=whole.header[:first], groups=[[row[:first] for row in rows]])
    costs = replace(whole, header=["Buy", *whole.header[first:]], groups=[[[row[0], *row[first:]] for row in rows[1:]]])
    return [gains, costs] if rows[1:] else [gains]


def statements(budget: Budget, results: Results) -> list[str]:
    """What to buy or what would settle it, and then for which classes."""
    peaks = [
        f"Of {_called(option, results)}, stop at {exact(option.rows)}: more clearly gain less, so keep the rest."
        for option in budget.options
        if option.peaks
    ]
    return [" ".join(parts) for parts in ([*_choice(budget, results), *peaks], [*_classes(budget, results)]) if parts]


def figure(budget: Budget, findings: Findings) -> Figure:
    """Gain against spend, as far as every option can be projected."""
    results, styles = findings.results, figures.styles(findings)
    furthest = min(option.curve.grid[-1] for option in budget.options)
    gain = f"Gain in {name(results.objective, results)}{words.points_word(results)}"
    axes = figures.axes_of(0, 1, "spend", np.array([0, furthest]), gain)
    axes["xaxis"] = {key: value for key, value in axes["xaxis"].items() if key not in ("tickvals", "ticktext")}
    traces, scale = [], words.scale(results.objective, results)
    for option in budget.options:
        curve, tried = option.curve, option.purchase.spend_on(option.purchase.rows, option.cost)
        style = styles[words.arm(option.purchase.curve.keys, results)]
        pen = figures.Pen(0, style, figures.plain(capital(_called(option, results))), scale, tried)
        shown = curve.grid <= furthest * (1 + 1e-9)
        grid, mean, lower, upper = (part[shown] for part in (curve.grid, curve.mean, curve.lower, curve.upper))
        band = np.append(grid, grid[::-1]), np.append(lower, upper[::-1])
        traces.append(pen.trace(*band, mode="none", fill="toself", fillcolor=pen.colour(0.12)))
        for dash, own in {"solid": grid <= tried[-1], "dash": grid >= tried[-1]}.items():
            line = {"color": pen.colour(), "width": 2, "dash": dash}
            traces.append(pen.trace(grid[own], mean[own], mode="lines", line=line))
        heights = np.interp(tried, curve.grid, curve.mean)
        traces.append(
            pen.trace(
                tried, heights, mode="markers", marker=pen.marker(), name=pen.name, showlegend=True, hoverinfo="x+y"
            )
        )
    spend = {"type": "line", "x0": budget.spend, "x1": budget.spend, "yref": "y domain", "y0": 0, "y1": 1}
    layout = figures.layout_of(1) | axes | {"shapes": [spend | {"line": {"color": "#444", "width": 1, "dash": "dot"}}]}
    caption = (
        "Spend is counted in rows with your own labels. Marks are sizes that were tried, dashed lines are "
        "projections, and bands are 95% intervals. The dotted line is the table's spend."
    )
    return Figure(
        f"Gain against spend{_which(budget, findings)}",
        caption,
        {"data": traces, "layout": layout},
    )


def _signed(gain: float, results: Results) -> str:
    text = points(gain, results)
    return f"+{text}" if float(text) > 0 else text


def _called(option: Option, results: Results) -> str:
    purchase = option.purchase
    if purchase.words.grows == "holds":
        return f"a mix with {purchase.priced[-1] / purchase.rows[-1]:.0%} {purchase.words.buys}"
    return purchase.words.buys + words.bracketed(words.label(purchase.curve.keys, results.arm_settings, results))


def _which(budget: Budget, findings: Findings) -> str:
    return words.bracketed(words.which(budget.experiment.curve_set, findings))


def _break_even(option: Option) -> tuple[str, str]:
    gains_at_all = option.curve.upper.max() > 0

    def cost(value: float) -> str:
        if value == 0:
            return f"under {words.rounded(option.least_cost)}" if option.least_cost and gains_at_all else "none"
        return "any" if value == math.inf else words.rounded(value)

    if (even := option.break_even) is None:
        return NOTHING, NOTHING
    return cost(even.best), " to ".join(dict.fromkeys(map(cost, (even.min, even.max))))


def _choice(budget: Budget, results: Results) -> Iterator[str]:
    leader, rival, ordinary = budget.leader, budget.rival, _called(budget.options[0], results)
    if rival is None and len(budget.experiment.curve_set.curves) > 1:
        yield "No other arm has runs that grow this set. The experiment's sizes must include the baseline's own."
    elif rival is None:
        yield f"The study has no other arm to set against {ordinary}. `study init --help` lists what it can add."
    elif budget.best:
        yield f"Buy {_called(leader, results)}: at these costs that clearly gains more than each other choice."
        if any(option.projected for option in budget.options):
            yield "That rests on a projection."
    elif not (close_call := budget.close_call):
        yield f"Nothing clearly gains, though the other choices are clearly behind {_called(leader, results)}."
    else:
        lead = f"{words.amount(close_call.gap.best, results)} ({verdicts.span(close_call.gap, results)})"
        first, second = _called(leader, results), _called(rival, results)
        yield f"No choice is clearly best: the lead of {first} over {second} is {lead}."
        target = f"a lead of {words.amount(close_call.target, results)}"
        if close_call.seeds:
            purpose = f"About {close_call.seeds} seeds in all would settle {target}."
            more = step(purpose, results, "launch", results.name, "--set", f"seeds={close_call.seeds}")
            yield f"{more.purpose} Run `{more.command}`." if more.command else more.purpose
        elif close_call.by_rows:
            yield f"No number of seeds would settle {target} on this test set; it needs more rows."
        else:
            yield f"Settling {target} would take hundreds of seeds."
        if close_call.by_shape:
            sizes = words.listed([exact(budget.experiment.start + rows) for rows in sorted({leader.rows, rival.rows})])
            yield f"The arms must also be run at the sizes that this spend buys: {sizes}."


def _classes(budget: Budget, results: Results) -> Iterator[str]:
    if budget.classes is None or len(results.classes) < 3:
        return
    changes = budget.classes.changes.query("verdict != 'too small'").sort_values("delta", ascending=False)
    clear = changes.query("verdict == 'gain'")
    # Classes with few test rows count toward the average, so that the only large class is not called the weakest.
    weak = changes[changes["f1_before"] < budget.classes.changes["f1_before"].mean()]
    chosen = clear if len(clear) else weak.sort_values("f1_before")
    named = [
        f"{row['class']!r} (F1 {' to '.join(points(row[at], results, PLAIN_F1.name) for at in ('f1_before', 'f1'))})"
        for row in chosen.head(_NAMED_CLASSES).to_dict("records")
    ]
    at = f"{_called(budget.leader, results)}, {words.at(SIZE, budget.classes.value, results)} in all"
    if not named:
        yield "The weakest classes have too few test rows to say which to spend on."
    elif len(clear):
        yield f"Spend first on the classes that clearly gain most from {at}: {words.listed(named)}."
    else:
        yield f"No class clearly gains from {at}. Spend first on the weakest: {words.listed(named)}."
    if named:
        yield "That is a guide, since no arm grew those classes alone."
