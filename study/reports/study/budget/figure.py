"""A budget as a figure."""

import numpy as np

from study.analysis.budget import Budget
from study.analysis.findings import Findings
from study.analysis.purchases import ArmPurchase
from study.reports.render.parts import Figure
from study.reports.study import figures, words
from study.reports.study.budget.names import called, which
from study.reports.study.words import capital, name


def budget_figure(budget: Budget, findings: Findings) -> Figure:
    """Draw gain against spend, past the table's spend or as far as every option can be projected."""
    results, styles = budget.results, figures.styles(findings)
    reaches = [option.curve.grid[-1] for option in budget.options]
    furthest = min(max(reaches), max(min(reaches), 1.5 * budget.spend))
    gain = f"Gain in {name(results.objective, results)}{words.points_word(results)}"
    axes = figures.axes_of(0, 1, "spend", np.array([0, furthest]), gain)
    axes["xaxis"] = {key: value for key, value in axes["xaxis"].items() if key not in ("tickvals", "ticktext")}
    traces, scale = [], words.scale(results.objective, results)
    for place, option in enumerate(budget.options):
        curve, tried = option.curve, option.purchase.spend_on(option.purchase.tried, option.cost)
        marked = tried if len(tried) else np.array([option.spent])
        purchase = option.purchase
        style = styles[words.arm(purchase.curve.keys, results)] if isinstance(purchase, ArmPurchase) else place
        pen = figures.Pen(0, style, figures.plain(capital(called(option, results))), scale, marked)
        shown = curve.grid <= furthest * (1 + 1e-9)
        grid, mean, lower, upper = (part[shown] for part in (curve.grid, curve.mean, curve.lower, curve.upper))
        band = np.append(grid, grid[::-1]), np.append(lower, upper[::-1])
        traces.append(pen.trace(*band, mode="none", fill="toself", fillcolor=pen.colour(0.12)))
        for dash, own in {"solid": grid <= tried.max(initial=0), "dash": grid >= tried.max(initial=0)}.items():
            line = {"color": pen.colour(), "width": 2, "dash": dash}
            traces.append(pen.trace(grid[own], mean[own], mode="lines", line=line))
        heights = np.interp(marked, curve.grid, curve.mean)
        traces.append(
            pen.trace(
                marked, heights, mode="markers", marker=pen.marker(), name=pen.name, showlegend=True, hoverinfo="x+y"
            )
        )
    spend = {"type": "line", "x0": budget.spend, "x1": budget.spend, "yref": "y domain", "y0": 0, "y1": 1}
    layout = figures.layout_of(1) | axes | {"shapes": [spend | {"line": {"color": "#444", "width": 1, "dash": "dot"}}]}
    marks = "the table's purchases" if budget.owned else "sizes that were tried"
    caption = (
        f"Spend is counted in rows with your own labels. Marks are {marks}, dashed lines are "
        "projections, and bands are 95% intervals. The dotted line is the table's spend."
    )
    return Figure(
        f"Gain against spend{which(budget, findings)}",
        caption,
        {"data": traces, "layout": layout},
    )
