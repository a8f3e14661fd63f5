"""Mean, standard error and t tests at each value of a curve's axis."""

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtr

from study.analysis.bootstrap import Bootstrap
from study.analysis.change import NO_NOISE, Change, change_between, mean_difference
from study.analysis.curves import Runs

_STARS = ((0.001, "***"), (0.05, "**"), (0.1, "*"))
Scores = Mapping[object, float]


@dataclass(frozen=True)
class Summary:
    """One metric at one value of the axis, over its seeds. What cannot be computed is None."""

    value: float
    n: int
    failed: int
    missing: int
    collapsed: int
    mean: float | None
    se: float | None
    delta: float | None = None
    """The difference from the baseline; in a paired study, over the seeds that both have."""
    margin: float | None = None
    """Half the width of the 95% interval of `delta`, over seeds and test rows."""
    p: float | None = None
    """Two-sided, Holm-corrected along the curve."""
    p_paper: float | None = None
    """One-sided, unpaired, equal variance, with no correction."""
    level: float = 0.0
    """The largest `p` that is clear, allowing for every test of the study."""

    @property
    def clear(self) -> bool:
        """Whether `delta` is clearly not 0."""
        return self.p is not None and self.p < self.level

    @property
    def stars(self) -> str:
        """The paper's marks, for `p`."""
        return next((stars for level, stars in _STARS if self.p is not None and self.p < level), "")


def summarise(
    runs: Runs,
    metric: str,
    baseline_arm: Runs | None = None,
    expect_loss: bool = False,
    bootstrap: Bootstrap | None = None,
    fixed: bool = False,
) -> list[Summary]:
    """Compare each value with the curve's lowest or, given a baseline arm, with that arm at the same value."""
    baseline, is_step = baseline_arm or runs, baseline_arm is None and len(runs.values) == 2
    cells = []
    for position, value in enumerate(runs.values.tolist()):
        scores, place = runs.by_seed(metric, position), baseline.place_against(value) if baseline_arm else 0
        cell = _describe(runs, position, list(scores.values()))
        if baseline is runs and place == position:
            cell = replace(cell, delta=0.0 if scores else None)
        elif scores and place is not None and (others := baseline.by_seed(metric, place)):
            sides = (baseline, place), (runs, position)
            cell = replace(cell, delta=mean_difference(*sides, metric))
            if change := change_between(*sides, metric, bootstrap, fixed):
                change = change if is_step or fixed else _cautious(change, min(len(scores), len(others)))
                cell = replace(cell, margin=change.margin(), p=change.p)
            cell = replace(cell, p_paper=_paper_test(scores, others, expect_loss))
        cells.append(cell)
    if runs.adaptive:  # A test of one value by itself allows neither for the looks nor for the choice of values.
        return [replace(cell, p=None, p_paper=None) for cell in cells]
    return [replace(cell, p=p) for cell, p in zip(cells, holm([cell.p for cell in cells]), strict=True)]


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's step-down correction over the p-values that are defined."""
    ranked = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    corrected: list[float | None] = [None] * len(p_values)
    floor = 0.0
    for rank, (p, place) in enumerate(ranked):
        corrected[place] = floor = min(1.0, max(floor, p * (len(ranked) - rank)))
    return corrected


def _cautious(change: Change, seeds: int) -> Change:
    """Among many cells, the seeds of some agree by chance, and would lend their test the rows' degrees of freedom."""
    return replace(change, freedom=min(change.freedom, 4 * (seeds - 1)))


def _describe(runs: Runs, position: int, scores: Sequence[float]) -> Summary:
    here = runs.position == position
    return Summary(
        value=float(runs.values[position]),
        n=len(scores),
        failed=int(np.sum(runs.state[here] == "FAIL")),
        missing=int(np.sum(runs.state[here] == "MISSING")),
        collapsed=int(np.sum(runs.collapsed[here])),
        mean=statistics.fmean(scores) if scores else None,
        se=math.sqrt(_variance_of_mean(scores)) if len(scores) > 1 else None,
    )


def _paper_test(scores: Scores, others: Scores, expect_loss: bool) -> float | None:
    ours, theirs = list(scores.values()), list(others.values())
    squares, freedom = _squares(ours) + _squares(theirs), len(ours) + len(theirs) - 2
    if freedom < 1 or squares < NO_NOISE**2:
        return None
    se = math.sqrt(squares / freedom * (1 / len(ours) + 1 / len(theirs)))
    t = (statistics.fmean(ours) - statistics.fmean(theirs)) / se
    return float(stdtr(freedom, t if expect_loss else -t))


def _squares(sample: Sequence[float]) -> float:
    mean = statistics.fmean(sample)
    return sum((score - mean) ** 2 for score in sample)


def _variance_of_mean(sample: Sequence[float]) -> float:
    return _squares(sample) / (len(sample) - 1) / len(sample)
