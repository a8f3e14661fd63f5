"""The rates against ε, placed in per cent of a plot that the page draws as SVG. plotly.js would be most of the page."""

import math
from typing import Any

import pandas as pd

from study.reports.audit.terminal import highest
from study.reports.render.colours import COLOURS
from study.reports.render.text import short

_COLOURS = (*(f"rgb({each})" for each in COLOURS), "#999999")
_STEPS = 5
"""The most on an axis."""


def chart(curves: pd.DataFrame, epsilon: float) -> dict[str, Any] | None:
    """The curves that are highest at the audit's ε. `y` runs down from the top, as in SVG."""
    if curves.empty:
        return None
    own, rates = curves[curves["epsilon"] == epsilon], {}
    for source, target in highest(own, len(_COLOURS))[["source", "target"]].to_numpy():
        curve = curves[(curves["source"] == source) & (curves["target"] == target)].set_index("epsilon")["rate"]
        rates[source, target] = curve.reindex(curves["epsilon"].unique(), fill_value=0)
    across, up = _ticks(curves["epsilon"].max()), _ticks(max(curve.max() for curve in rates.values()) or 1)

    def x(value: float) -> float:
        return round(100 * value / across[-1], 2)

    def y(rate: float) -> float:
        return round(100 - 100 * rate / up[-1], 2)

    lines = [
        {
            "name": f"h-affable {short(source)}" if source == target else f"{short(source)} → {short(target)}",
            "colour": colour,
            "dotted": source == target,
            "points": [(x(at), y(rate), f"{rate:.1%} at ε = {at:g}") for at, rate in curve.items()],
        }
        for colour, ((source, target), curve) in zip(_COLOURS, rates.items(), strict=False)
    ]
    return {
        "lines": lines,
        "of": len(own),
        "own": x(epsilon),
        "across": [(x(tick), f"{tick:g}") for tick in across],
        "up": [(y(tick), f"{tick * 100:g}%") for tick in up],
    }


def _ticks(most: float) -> list[float]:
    """Round values from 0 to the first that is not under `most`."""
    power = 10 ** math.floor(math.log10(most / _STEPS))
    step = next(power * times for times in (1, 2, 5, 10) if round(most / (power * times), 9) <= _STEPS)
    return [step * place for place in range(math.ceil(round(most / step, 9)) + 1)]
