"""A budget as a table, as sentences, as a figure and as rows."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from study.analysis.budget import Budget, Option, budget_of
from study.analysis.findings import Findings
from study.analysis.purchases import offer_of
from study.analysis.results import Results
from study.axes.words import NEW
from study.errors import InputError
from study.reports.render.parts import Entry, Figure, Table
from study.reports.study import figures, verdicts, words
from study.reports.study.advice import step
from study.reports.study.tables import NOTHING
from study.reports.study.words import capital, exact, name, points

_NAMED_CLASSES = 3


def budgets(findings: Findings) -> list[Budget]:
    """One for each curve set that compares new examples with edits, and has the runs for it."""
    results, found = findings.results, []
    for offer in filter(None, (offer_of(each, results) for each in findings.sets)):
        with suppress(InputError):
            found += [budget_of(offer, results, results.spend, results.costs)] if offer.purchases[1:] else []
    return found


def rows_of(budget: Budget) -> list[dict[str, Any]]:
    """A break-even cost that cannot be placed, or that no cost passes, is None."""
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
            Entry(capital(_called(option))),
            Entry(f"{option.cost:g}"),
            Entry(exact(option.rows)),
            Entry(points(option.gain.best, results), "†" * option.projected),
            Entry(verdicts.span(option.gain, results)),
            Entry(_break_even(option)[0], "†" * option.break_even_projected),
            Entry(_break_even(option)[1]),
        ]
        for option in budget.options
    ]
    note = [
        f"Gains are points of {name(results.objective)} over a set of {exact(budget.offer.start)} rows.",
        f"95% intervals cover the seeds{' and the test rows' if budget.with_rows else ', not the choice of test set'}.",
        "Under its break-even cost, an edit gains more than new examples do for this spend." * (len(rows) > 1),
        "An entry of “under” or “none” means that no number of edits within reach gains, and gains as much."
        * any(option.break_even is not None and option.break_even.min == 0 for option in budget.options),
        "† Projected past the largest size tried." * any(entry.marks for row in rows for entry in row),
    ]
    header = ["Buy", "Cost", "Rows", "Gain", "Interval", "Break-even", "Its interval"]
    title = f"What a spend of {exact(budget.spend)} would gain{_which(budget, findings)}"
    return Table(title, header, [rows], note=" ".join(filter(None, note)))


def statements(budget: Budget, results: Results) -> list[str]:
    """What to buy or what would settle it, and then for which classes."""
    peaks = [
        f"Stop at {exact(option.rows)} rows of {_called(option)}: more clearly gain less, so part of the spend is left."
        for option in budget.options
        if option.peaks
    ]
    return [" ".join(parts) for parts in ([*_choice(budget, results), *peaks], [*_classes(budget, results)]) if parts]


def figure(budget: Budget, findings: Findings) -> Figure:
    """Gain against spend, as far as every option can be projected."""
    results, styles = findings.results, figures.styles(findings)
    furthest = min(option.curve.grid[-1] for option in budget.options)
    axes = figures.axes_of(0, 1, "spend", np.array([0, furthest]), f"Gain in {name(results.objective)} (points)")
    axes["xaxis"] = {key: value for key, value in axes["xaxis"].items() if key not in ("tickvals", "ticktext")}
    traces = []
    for option in budget.options:
        curve, tried = option.curve, option.purchase.spend_on(option.purchase.rows, option.cost)
        style = styles[words.arm(option.purchase.curve.keys, results)]
        pen = figures.Pen(0, style, figures.plain(capital(_called(option))), 100 / results.full_score, tried)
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
        "Spend is counted in new examples. Marks are sizes that were tried, dashed lines are projections, and bands "
        "are 95% intervals. The dotted line is the table's spend."
    )
    return Figure(f"Gain against spend{_which(budget, findings)}", caption, {"data": traces, "layout": layout})


def _called(option: Option) -> str:
    purchase = option.purchase
    if purchase.kind == NEW:
        return "new examples"
    share = purchase.edits[-1] / purchase.rows[-1]
    return f"h-{purchase.priced_as}s" if share == 1 else f"a mix with {share:.0%} h-{purchase.priced_as}s"


def _which(budget: Budget, findings: Findings) -> str:
    curve_set = budget.offer.curve_set
    which = words.label(curve_set.keys, words.telling_keys(findings)[curve_set.axis])
    return f" ({which})" * bool(which)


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
    leader, rival = budget.leader, budget.rival
    if rival is None and len(budget.offer.curve_set.curves) > 1:
        yield "No arm of edits has runs that grow this set. The experiment's sizes must include the baseline's own."
    elif rival is None:
        yield "The study has no arm of edits to set against new examples. `study draft` proposes edits to label."
    elif budget.best:
        yield f"Buy {_called(leader)}: at these costs that clearly gains more than each other choice."
        yield from ["That rests on a projection."] * any(option.projected for option in budget.options)
    elif not (unsettled := budget.unsettled):
        yield f"Nothing clearly gains, though the other choices are clearly behind {_called(leader)}."
    else:
        lead = f"{points(unsettled.gap.best, results)} points ({verdicts.span(unsettled.gap, results)})"
        yield f"No choice is clearly best: the lead of {_called(leader)} over {_called(rival)} is {lead}."
        target = f"a lead of {points(unsettled.target, results)} points"
        if unsettled.seeds:
            purpose = f"About {unsettled.seeds} seeds in all would settle {target}."
            more = step(purpose, results, "launch", results.name, "--set", f"seeds={unsettled.seeds}")
            yield more.purpose + f" Run `{more.command}`." * bool(more.command)
        elif unsettled.by_rows:
            yield f"No number of seeds would settle {target} on this test set; it needs more rows."
        else:
            yield f"Settling {target} would take hundreds of seeds."
        if unsettled.by_shape:
            sizes = words.listed([exact(budget.offer.start + rows) for rows in sorted({leader.rows, rival.rows})])
            yield f"The arms must also be run at the sizes that this spend buys: {sizes}."


def _classes(budget: Budget, results: Results) -> Iterator[str]:
    if budget.classes is None or len(results.classes) < 3:
        return
    changes = budget.classes.changes.query("verdict != 'too small'").sort_values("delta", ascending=False)
    clear = changes.query("verdict == 'gain'")
    chosen = clear if len(clear) else changes.sort_values("f1_before")
    named = [
        f"{row['class']!r} (F1 {points(row['f1_before'], results)} to {points(row['f1'], results)})"
        for row in chosen.head(_NAMED_CLASSES).to_dict("records")
    ]
    at = f"{_called(budget.leader)} at {exact(budget.classes.value)} rows"
    if not named:
        yield "No class has enough test rows to say which to spend on."
    elif len(clear):
        yield f"Spend first on the classes that clearly gain most from {at}: {words.listed(named)}."
    else:
        yield f"No class clearly gains from {at}. Spend first on the weakest: {words.listed(named)}."
    yield from ["That is a guide, since every arm grew all classes alike."] * bool(named)
