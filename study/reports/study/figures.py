"""A figure for each curve set, with a panel for each metric.

Figures are plain dictionaries of basic traces and lists: plotly's objects take a hundred times longer to build, and
Optuna Dashboard draws with an older plotly.js.
"""

import html
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

from study.analysis.findings import Curve, CurveSet, Findings
from study.analysis.results import Results
from study.analysis.shapes import is_logarithmic
from study.axes.words import NEW
from study.errors import printable
from study.reports.render.colours import COLOURS
from study.reports.render.parts import Figure, Json
from study.reports.study import adaptive, words
from study.reports.study.tables import stars_note

# Symbols do in black and white what colours do.
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "star", "hexagon", "pentagon")
_SHADES = {"gain": ("Window", "rgba(240,228,66,0.3)"), "harm": ("Safe range", "rgba(120,120,120,0.15)")}
_PANELS_ACROSS = 3
_PANEL_HEIGHT = 290
_WIDTH = 980
_DIGIT_WIDTH = 0.03
"""As a share of a panel's width."""


@dataclass(frozen=True)
class Pen:
    """How one curve is drawn in one panel."""

    panel: int
    arm: int
    name: str
    scale: float
    shift: np.ndarray
    """The values of the axis, moved aside so that arms do not hide each other."""

    def colour(self, opacity: float = 1) -> str:
        return f"rgba({COLOURS[self.arm % len(COLOURS)]},{opacity})"

    def marker(self) -> Json:
        return {"color": self.colour(), "symbol": _SYMBOLS[self.arm % len(_SYMBOLS)], "size": 8}

    def trace(self, x: Any, y: Any, **style: Any) -> Json:
        return {
            "type": "scatter",
            "x": [float(f"{value:.6g}") for value in np.asarray(x).tolist()],
            "y": np.round(np.asarray(y, float) * self.scale, 4).tolist(),
            "xaxis": _axis("x", self.panel),
            "yaxis": _axis("y", self.panel),
            "legendgroup": str(self.arm),
            "showlegend": False,
            "hoverinfo": "skip",
        } | style


def figures(findings: Findings) -> list[Figure]:
    """Draw a figure for each curve set, in their order."""
    results, telling = findings.results, words.telling_keys(findings)
    subject = "scores" if len(results.metrics) > 1 else words.name(results.objective, results)
    places = styles(findings)
    return [
        Figure(
            words.heading(subject, each, telling[each.axis], results),
            _caption(each, results),
            _plot(each, results, places),
        )
        for each in findings.sets
    ]


def styles(findings: Findings) -> dict[str, int]:
    """For each arm, the place of its colour and symbol in every figure. A curve that is no arm has the first."""
    results = findings.results
    arms = dict.fromkeys(words.arm(curve.keys, results) for curve in findings.curves)
    usual = {arm: place for place, arm in enumerate(dict.fromkeys([NEW, *results.vocabulary.arms]))}
    usual |= {results.baseline_arm or "": 0}
    found = {arm: usual[arm] for arm in arms if arm in usual and arm}
    free = (place for place in count() if place not in found.values())
    return found | {arm: next(free) if arm else 0 for arm in arms if arm not in found}


def plain(text: str) -> str:
    """Text that plotly shows as it is, and reads as neither tags, templates nor TeX."""
    return html.escape(printable(text), quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def _caption(curve_set: CurveSet, results: Results) -> str:
    effects = [effect for curve in curve_set.curves for effect in curve.effects.values()]
    parts = [
        "Small dots are runs; large marks are means with their standard errors.",
        "Crosses are collapsed runs." if any(curve.runs.collapsed.any() for curve in curve_set.curves) else "",
        "Lines are fitted curves with 95% bands, at their height on these test rows."
        if any(effect.fit for effect in effects)
        else "",
        adaptive.FEW_SEEDS if curve_set.curves[0].runs.adaptive else stars_note(curve_set, results),
    ]
    return " ".join(filter(None, parts))


def _plot(curve_set: CurveSet, results: Results, places: Mapping[str, int]) -> Json:
    metrics = words.metrics_in_order(results)
    values = np.unique(np.concatenate([curve.runs.values for curve in curve_set.curves]))
    layout, traces = layout_of(len(metrics)), []
    for panel, metric in enumerate(metrics):
        layout |= axes_of(panel, len(metrics), words.name(curve_set.axis, results), values, _title(metric, results))
        for arm, curve in enumerate(curve_set.curves):
            name = words.arm(curve.keys, results) if len(curve_set.curves) > 1 else "Mean"
            shift = _dodge(curve.runs.values, values, (arm + 0.5) / len(curve_set.curves) - 0.5)
            pen = Pen(panel, places[words.arm(curve.keys, results)], plain(name), words.scale(metric, results), shift)
            traces += [*_fitted(curve, metric, pen, results), *_runs(curve, metric, pen), *_means(curve, metric, pen)]
        if not any(cell.n for curve in curve_set.curves for cell in curve.cells[metric]):
            layout[_axis("yaxis", panel)]["range"] = [0, 100]
        if len(curve_set.curves) == 1:
            layout["shapes"] += _shade(curve_set.curves[0], metric, panel, layout["shapes"])
    return {"data": traces, "layout": layout}


def _title(metric: str, results: Results) -> str:
    title = words.capital(words.name(metric, results))
    if results.info(metric).percent and results.sign(metric) > 0:
        return f"{title} (%)"
    return f"{title} (× 100)" if words.scale(metric, results) == 100 else title


def _dodge(values: np.ndarray, everyone: np.ndarray, offset: float) -> np.ndarray:
    if len(everyone) == 1:
        return values + offset
    if is_logarithmic(everyone):
        return values * (everyone[-1] / everyone[0]) ** (0.035 * offset)
    return values + 0.035 * offset * np.ptp(everyone)


def _fitted(curve: Curve, metric: str, pen: Pen, results: Results) -> Iterator[Json]:
    if fit := curve.effects[metric].fit:
        lowest = 0 if np.nanmin(curve.runs.scores[metric]) >= 0 else None
        highest = results.full_score if results.sign(metric) > 0 and results.info(metric).percent else np.inf
        grid, mean, lower, upper = (part[::2] for part in (fit.grid, fit.mean, fit.lower, fit.upper))
        band = np.clip(np.append(lower, upper[::-1]), lowest, highest)
        yield pen.trace(np.append(grid, grid[::-1]), band, mode="none", fill="toself", fillcolor=pen.colour(0.14))
        yield pen.trace(grid, np.clip(mean, lowest, highest), mode="lines", line={"color": pen.colour(), "width": 2})


def _runs(curve: Curve, metric: str, pen: Pen) -> Iterator[Json]:
    runs, scores = curve.runs, curve.runs.scores[metric]
    for collapsed, symbol, size in ((False, "circle", 4), (True, "x", 8)):
        if (chosen := np.isfinite(scores) & (runs.collapsed == collapsed)).any():
            marker = {"color": pen.colour(0.5), "symbol": symbol, "size": size}
            yield pen.trace(
                pen.shift[runs.position[chosen]], scores[chosen], mode="markers", marker=marker, hoverinfo="y"
            )


def _means(curve: Curve, metric: str, pen: Pen) -> Iterator[Json]:
    places = [place for place, cell in enumerate(curve.cells[metric]) if cell.mean is not None]
    cells = [curve.cells[metric][place] for place in places]
    errors = [round((cell.se or 0) * pen.scale, 4) for cell in cells]
    yield pen.trace(
        pen.shift[places],
        [cell.mean for cell in cells],
        mode="markers",
        name=pen.name,
        showlegend=pen.panel == 0,
        marker=pen.marker(),
        error_y={"type": "data", "array": errors, "color": pen.colour(), "thickness": 1.3, "width": 4},
        hoverinfo="y+text",
        hovertext=[f"{pen.name} at {words.exact(cell.value)}, {words.count(cell.n, 'run')}" for cell in cells],
    )
    if starred := [place for place, cell in zip(places, cells, strict=True) if cell.stars]:
        tops = [np.nanmax(curve.runs.scores[metric][curve.runs.position == place]) for place in starred]
        # Small stars in a curve's own colour pass for runs; arms need the colour to tell whose they are.
        font = {"color": pen.colour() if curve.keys.get("arm") else "black", "size": 17}
        style = {"mode": "text", "textposition": "top center", "textfont": font}
        stars = [curve.cells[metric][place].stars for place in starred]
        yield pen.trace(pen.shift[starred], tops, text=stars, cliponaxis=False, **style)


def _shade(curve: Curve, metric: str, panel: int, drawn: list[Json]) -> list[Json]:
    effect = curve.effects[metric]
    if effect.window is None or effect.fit is None:
        return []
    name, colour = _SHADES[effect.verdict]
    place = {"xref": _axis("x", panel), "x0": effect.window.low.best, "x1": effect.window.high.best}
    place |= {"yref": f"{_axis('y', panel)} domain", "y0": 0, "y1": 1}
    legend = {"name": name, "showlegend": all(shape["name"] != name for shape in drawn)}
    return [{"type": "rect", "layer": "below", "fillcolor": colour, "line": {"width": 0}} | place | legend]


def _axis(letter: str, panel: int) -> str:
    return f"{letter}{panel + 1 if panel else ''}"


def layout_of(panels: int) -> Json:
    """A figure's size, font and legend."""
    return {
        "width": _WIDTH if panels > 1 else 640,
        "height": _PANEL_HEIGHT * math.ceil(panels / _PANELS_ACROSS) + (30 if panels > 1 else 110),
        "margin": {"l": 56, "r": 14, "t": 36, "b": 48},
        "font": {"family": "Helvetica, Arial, sans-serif", "size": 13, "color": "#222"},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "legend": {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom"},
        "showlegend": True,
        "hovermode": "closest",
        "shapes": [],
    }


def axes_of(panel: int, panels: int, axis: str, values: np.ndarray, scores: str) -> Json:
    """Lay out the two axes of one panel, with the titles `axis` and `scores`."""
    across, down = min(panels, _PANELS_ACROSS), math.ceil(panels / _PANELS_ACROSS)
    row, column = divmod(panel, across)
    frame: Json = {"showline": True, "linecolor": "#444", "ticks": "outside", "zeroline": False, "gridcolor": "#ececec"}
    x = {"domain": _domain(column, across, 0.075), "anchor": _axis("y", panel), "showgrid": False} | _ticks(values)
    y: Json = {"domain": _domain(down - 1 - row, down, 0.3 / down), "anchor": _axis("x", panel)}
    titles = (words.capital(axis), scores)
    return {
        _axis(f"{letter}axis", panel): frame | own | {"title": {"text": plain(title), "standoff": 6}}
        for letter, own, title in zip("xy", (x, y), titles, strict=True)
    }


def _ticks(values: np.ndarray) -> Json:
    """The axis spans every value, with a score or not, and names them unless their labels would collide."""
    places = np.log10(values) if is_logarithmic(values) else values
    margin = 0.06 * np.ptp(places) or 1
    ticks = {"type": "log" if is_logarithmic(values) else "linear", "range": [places[0] - margin, places[-1] + margin]}
    labels = [words.exact(value) for value in values.tolist()]
    crowded = np.any(np.diff(places) < _DIGIT_WIDTH * max(map(len, labels)) * np.ptp(places))
    return ticks if crowded else ticks | {"tickvals": values.tolist(), "ticktext": labels}


def _domain(place: int, places: int, gap: float) -> list[float]:
    size = (1 - gap * (places - 1)) / places
    return [round(place * (size + gap), 4), round(place * (size + gap) + size, 4)]
