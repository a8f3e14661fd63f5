"""The rule of an adaptive study, for people who train elsewhere."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from study.analysis.findings import analyse
from study.analysis.results import Adaptive, Results
from study.analysis.stages import AdaptiveCurve, candidates_between, full_stage_trials, next_stage
from study.analysis.study_tests import StudyTests
from study.analysis.window_rows import WINDOW_COLUMNS, window_row
from study.errors import InputError, suggest
from study.formats.run_states import sounds_lower
from study.formats.score_units import perfect_score
from study.space.common import EDGE_WIDTH, MAX_TRIALS, PEAK_SHARE, TOLERATED_LOSS, Analysis


@dataclass(frozen=True)
class Step:
    """What `next_runs` gives."""

    runs: pd.DataFrame
    """The axis and the seed of each run to make next. Empty when the study is over."""
    _results: Results

    @cached_property
    def window(self) -> dict[str, Any]:
        """The verdict so far, with the columns of `windows.csv`. `ended` says why the study is over."""
        results, empty = self._results, dict.fromkeys(WINDOW_COLUMNS)
        names = {"axis": self.runs.columns[0], "metric": results.objective}
        if results.runs.empty:
            return empty | names | {"verdict": "none", "reason": "no run has a score"}
        return empty | names | window_row(analyse(results).curves[0].effects[results.objective])


def next_runs(
    runs: pd.DataFrame | None,
    axis: str = "rate",
    metric: str = "f1",
    seed: str = "seed",
    between: tuple[float, float] = (0, 0.9),
    max_trials: int = 35,
    *,
    values: Sequence[float] | None = None,
    at_once: int = 1,
    edge_width: float = EDGE_WIDTH,
    peak_share: float = PEAK_SHARE,
    tolerated_loss: float = TOLERATED_LOSS,
    lower_is_better: bool | None = None,
) -> Step:
    """The runs that an adaptive study of one curve should make next. The same runs always give the same step.

    Args:
        runs: A row for each run so far, and at first none. A run that failed has a row with no score.
        axis, metric, seed: The columns. Seeds are whole numbers, and a seed draws the same base sample at every value.
        between: The baseline, and the highest value to try.
        max_trials: The most runs in all. Raising it later keeps the error rate.
        values: The only values that can be tried. By default, a dozen or two round ones.
        at_once: How many runs you can make at a time. A step has a multiple of it, while the budget lasts.
        edge_width, peak_share, tolerated_loss: As the settings of a search space.
        lower_is_better: True for a loss or an error.

    Returns:
        The `runs` to make, and the `window` so far.

    Example:
        >>> step = study.next_runs(runs, axis="rate", metric="f1", seed="seed", between=(0, 0.9), max_trials=35)
    """
    low, high = map(_rounded, between)
    if not (np.isfinite([low, high]).all() and low < high and 0 < edge_width < 1 <= at_once):
        raise InputError("Give `between` from low to high, an edge_width between 0 and 1, and an at_once of 1 or more.")
    if max_trials > MAX_TRIALS:
        raise InputError(f"max_trials is {max_trials:,}, and the limit is {MAX_TRIALS}.")
    candidates = (
        candidates_between(low, high)
        if values is None
        else np.unique([x for x in map(_rounded, values) if low < x <= high])
    )
    if not len(candidates):
        raise InputError(f"None of the values lies above {low:g} and up to {high:g}.")
    if lower_is_better is None and sounds_lower(metric):
        raise InputError(f"{metric!r} sounds like a loss or an error. Give lower_is_better, as True or False.")
    results = _results(pd.DataFrame(runs), axis, metric, seed, low, bool(lower_is_better))
    settings = dict(Analysis(peak_share=peak_share, tolerated_loss=tolerated_loss))
    results = replace(results, adaptive=Adaptive([axis], edge_width), **settings)

    def after(done: pd.DataFrame) -> list[tuple[float, int]]:
        tests = StudyTests(replace(results, runs=done))
        curve = AdaptiveCurve(low, candidates, low, tests.curves, tests)
        stage = next_stage([curve], max_trials - len(done), at_once, done["seed"].nunique())
        first = int(done["seed"].max()) + 1 if len(done) else 0
        return [(float(x), number) for number, chosen in enumerate(stage, first) for x in (low, *chosen[0])]

    wanted = _unfinished(results.runs, after, at_once) or after(results.runs)
    assert results.adaptive
    results = replace(results, adaptive=replace(results.adaptive, over=not wanted))
    return Step(pd.DataFrame(wanted, columns=[axis, seed]).astype({axis: float, seed: int}), results)


def _unfinished(
    runs: pd.DataFrame, after: Callable[[pd.DataFrame], list[tuple[float, int]]], at_once: int
) -> list[tuple[float, int]]:
    """The rest of the last step, if only some of its runs have come back."""
    made, seeds = set(zip(runs["value"], runs["seed"], strict=True)), sorted(set(runs["seed"]))
    for start in dict.fromkeys([*seeds[:1], *seeds[-((at_once + 1) // 2) :]]):
        since = {run for run in made if run[1] >= start}
        if len(since) < full_stage_trials(start == seeds[0], at_once) and since < set(
            step := after(runs[runs["seed"] < start])
        ):
            return [run for run in step if run not in made]
    return []


def _results(frame: pd.DataFrame, axis: str, metric: str, seed: str, low: float, is_loss: bool) -> Results:
    """Check the user's runs, and put them in the form that the analysis reads."""
    frame = frame if len(frame) else pd.DataFrame(columns=[axis, metric, seed])
    if absent := [name for name in (axis, metric, seed) if name not in frame]:
        raise InputError(f"The runs have no column {absent[0]!r}. {suggest(absent[0], map(str, frame))}")
    try:
        values, scores, seeds = (frame[name].to_numpy(float, na_value=np.nan) for name in (axis, metric, seed))
    except (TypeError, ValueError) as error:
        raise InputError(f"The columns {axis!r}, {metric!r} and {seed!r} should hold numbers: {error}.") from None
    values = np.array(list(map(_rounded, values)))
    if not ((values >= low).all() and (seeds % 1 == 0).all()):
        raise InputError(f"Every run needs a whole number for its {seed}, and a {axis} of {low:g} or more.")
    if len(set(zip(values, seeds, strict=True))) < len(frame):
        raise InputError(f"Two runs have the same {axis} and {seed}. Keep one row for each.")
    scored = np.isfinite(scores)
    columns = {"value": values, "seed": seeds.astype(int), "state": np.where(scored, "COMPLETE", "FAIL")}
    columns |= {"score": scores, "collapsed": frame["collapsed"].to_numpy() if "collapsed" in frame else scored & False}
    by_row = pd.Series(scores, index=np.arange(1, len(scores) + 1))[scored]
    losses = [metric] if is_loss else []
    full_score = perfect_score({metric: by_row}, losses, by_row.astype(str).to_frame(metric))
    runs = pd.DataFrame({"axis": axis, **columns})
    return Results(
        "runs",
        runs,
        [],
        [metric],
        metric,
        full_score=full_score,
        score_columns={metric: "score"},
        lower_is_better=losses,
    )


def _rounded(value: float) -> float:
    """Round a rate, so that it compares equal after a sum or after being stored as a float32."""
    return float(f"{value:.6g}")
