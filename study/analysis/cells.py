"""Mean, standard error and t tests at each value of a curve's axis."""

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtr, stdtrit

from study.analysis.curves import Runs

# A deviation this small is rounding, and a t statistic over it would be a huge number that means nothing.
NO_NOISE = 1e-10
LEVEL = 0.05
"""Of every verdict."""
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
    """Half the width of the 95% interval of `delta`, with no correction."""
    p: float | None = None
    """Two-sided, Holm-corrected along the curve."""
    p_paper: float | None = None
    """One-sided, unpaired, equal variance, with no correction."""
    margin_with_rows: float | None = None
    """As `margin`, with the test rows resampled too."""

    @property
    def clear(self) -> bool:
        """Whether `delta` is clearly not 0."""
        return self.p is not None and self.p <= LEVEL

    @property
    def stars(self) -> str:
        """The paper's marks, for `p`."""
        return next((stars for level, stars in _STARS if self.p is not None and self.p < level), "")


def summarise(runs: Runs, metric: str, *, paired: bool, baseline_arm: Runs | None, expect_loss: bool) -> list[Summary]:
    """Each value against the curve's lowest or, given a baseline arm, against that arm at the same value."""
    baseline = baseline_arm or runs
    cells = []
    for position, value in enumerate(runs.values.tolist()):
        scores, place = runs.by_seed(metric, position), baseline.place_against(value) if baseline_arm else 0
        cell = _describe(runs, position, list(scores.values()))
        if baseline is runs and place == position:
            cell = replace(cell, delta=0.0 if scores else None)
        elif scores and place is not None and (others := baseline.by_seed(metric, place)):
            cell = replace(_compare(cell, scores, others, paired), p_paper=_paper_test(scores, others, expect_loss))
        cells.append(cell)
    return [replace(cell, p=p) for cell, p in zip(cells, holm([cell.p for cell in cells]), strict=True)]


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's step-down correction over the p-values that are defined."""
    ranked = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    corrected: list[float | None] = [None] * len(p_values)
    floor = 0.0
    for rank, (p, place) in enumerate(ranked):
        corrected[place] = floor = min(1.0, max(floor, p * (len(ranked) - rank)))
    return corrected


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


def _compare(cell: Summary, scores: Scores, others: Scores, paired: bool) -> Summary:
    """The paired t test where seeds are shared, otherwise Welch's."""
    differences = [score - others[seed] for seed, score in scores.items() if seed in others] if paired else []
    samples = [differences] if differences else [list(scores.values()), [-score for score in others.values()]]
    delta = sum(map(statistics.fmean, samples))
    if min(map(len, samples)) < 2 or (variance := sum(map(_variance_of_mean, samples))) < NO_NOISE**2:
        return replace(cell, delta=delta)
    freedom = variance**2 / sum(_variance_of_mean(sample) ** 2 / (len(sample) - 1) for sample in samples)
    se = math.sqrt(variance)
    p = 2 * stdtr(freedom, -abs(delta) / se)
    return replace(cell, delta=delta, margin=float(stdtrit(freedom, 0.975) * se), p=float(p))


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
