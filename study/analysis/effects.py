"""What one curve shows for one metric: a verdict with its window, or what the study could have missed."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.special import ndtri

from study.analysis import windows
from study.analysis.change import Change
from study.analysis.curve_test import CurveTest
from study.analysis.curves import Runs
from study.analysis.design import single_values
from study.analysis.fit import Fit, Posterior, fit_curve
from study.analysis.levels import LEVEL, next_look
from study.analysis.results import Results
from study.analysis.verdict import Verdict, changes_from_baseline, missed_gain, seeds_to_find
from study.curation.set_size import ERRORS_TO_FIND, SetSize, size_of
from study.metrics.kinds import BEST_THRESHOLD_F1, PLAIN_F1

Ending = Literal["sure enough", "no effect worth having", "budget"]
F1, BEST_THRESHOLD = PLAIN_F1.name, BEST_THRESHOLD_F1.name
_ROOM_FOR_SEEDS = 1.3
"""Where the rows alone take most of the error that a change allows, it would take hundreds of seeds to find it."""
_FREEDOM_FOR_A_LINE = 2
"""Two runs a value. With fewer the noise is anyone's guess, and a line would show the prior and not the runs."""


@dataclass(frozen=True)
class Missed:
    """What a verdict of none leaves open."""

    gain: float
    """Gains above this are ruled out with 95% confidence."""
    target: float
    """The gain worth settling: the largest difference seen, and at least the tolerated loss."""
    loss: float
    """Losses above this are ruled out likewise."""
    settled: bool
    """Whether both bounds are under the tolerated loss. Otherwise it is too early to tell."""
    seeds: int | None = None
    """About how many seeds in all would find `target`. None if it is settled, if that takes over a thousand, or if the
    test set is the limit."""


@dataclass(frozen=True)
class Limit:
    """A test set that limits what a curve can show more than its seeds do."""

    size: SetSize
    rows_needed: int


@dataclass(frozen=True)
class Effect:
    """The verdict on a curve. With a `reason`, no test was made."""

    verdict: Verdict = "none"
    reason: str | None = None
    p: float | None = None
    """Corrected for all the tests of the study."""
    level: float = LEVEL
    """The largest uncorrected p that would have given a verdict."""
    also_harms: bool = False
    window: windows.Window | None = None
    missed: Missed | None = None
    fit: Fit | None = None
    without_collapsed: Verdict | None = None
    """The verdict with collapsed runs left out, where that is another one."""
    loss: windows.Loss | None = None
    """Of a fitted curve with a verdict, be that gain or harm."""
    at_best_threshold: windows.Estimate | None = None
    """For F1, what is left of the change at the peak when every run is scored at its own best threshold."""
    step: windows.Estimate | None = None
    """On a curve of two values, the gain from one to the other. Its interval decides the verdict."""
    limit: Limit | None = None
    from_rows: bool = False
    """Whether seeds could not vary, so that the test and the intervals are those of the test rows."""
    ended: Ending | None = None
    """For the objective on an adaptive curve, why it gets no more trials. None while it does."""

    @property
    def too_early(self) -> bool:
        """Whether there is no verdict, and too few seeds or test rows to rule out an effect worth having."""
        return self.missed is not None and not self.missed.settled


def effect_of(
    test: CurveTest, level: float, *, saturating: bool, lines: bool = True
) -> tuple[Effect, Posterior | None]:
    """Judge a curve at this level, and give the draws behind its fit. Every change is signed so that more is better.

    Without `lines`, only a curve with a verdict is fitted.
    """
    if test.reason:
        return Effect(reason=test.reason), None
    results, judged = test.results, test.test.scaled(LEVEL / level)
    has_line = judged.verdict != "none" or (lines and test.design.t_freedom >= _FREEDOM_FOR_A_LINE)
    curves, fit = None, None
    if has_line and len(test.values) > 2:
        curves = fit_curve(test.values, test.design, test.scores, test.rows, saturating=saturating)
        fit = curves.fit()
        fit = fit if results.sign(test.metric) > 0 else Fit(fit.grid, -fit.mean, -fit.upper, -fit.lower)
    effect = Effect(judged.verdict, p=judged.p, level=level, also_harms=judged.also_harms, fit=fit)
    if len(test.values) == 2:
        # The other metrics have so small a level that an interval at it would say little.
        decides = test.metric in (results.objective, results.deciding) and not test.runs.adaptive
        step = _interval(test.change_at(test.values[1]), level if decides else LEVEL)
        effect = replace(effect, step=step, from_rows=test.fixed)
    if judged.verdict == "none":
        effect = _with_missed(effect, test)
    elif curves:
        effect = _with_window(effect, test.runs, curves, results)
        effect = replace(effect, p=judged.p_harm) if effect.verdict == "harm" else effect
    elif effect.step:
        effect = replace(effect, window=windows.two_value_window(test.values, effect.step, _tolerated(results)))
    other = None if effect.reason else _other_verdict(test, level, judged.verdict)
    return replace(effect, without_collapsed=other), curves


def at_best_threshold(f1: Effect, runs: Runs, best: Effect, curves: Posterior | None) -> Effect:
    """`best` and `curves` are those of `best_threshold_f1`, which every run that has an F1 must have."""
    if f1.window is None or (np.isfinite(runs.scores[F1]) != np.isfinite(runs.scores[BEST_THRESHOLD])).any():
        return f1
    return replace(f1, at_best_threshold=windows.change_at(curves, f1.window.peak) if curves else best.step)


def _with_window(effect: Effect, runs: Runs, curves: Posterior, results: Results) -> Effect:
    """A gain that does not stand leaves any harm that the test found beside it."""
    tolerated_loss = _tolerated(results)
    effect = replace(effect, loss=windows.loss_of(curves, tolerated_loss))
    if effect.verdict == "gain":
        window = windows.gain_window(curves, results.peak_share)
        if not (reason := _false_gain(runs, window)):
            return replace(effect, window=window)
        if not effect.also_harms:
            return Effect(reason=reason)
    if effect.loss is None:
        return Effect(reason="the test finds a loss that the fitted curve does not show")
    return replace(effect, verdict="harm", also_harms=False, window=windows.safe_range(curves, tolerated_loss))


def _false_gain(runs: Runs, window: windows.Window) -> str | None:
    """A model that labels everything positive has a fine recall, and that is no gain."""
    complete = runs.state == "COMPLETE"
    distance = np.where(complete, np.abs(runs.values[runs.position] - window.peak), np.inf)
    if runs.collapsed[distance == distance.min()].mean() > 0.5:
        return "most runs at the best value collapsed, giving every test row one label"
    return "the test finds a gain that the fitted curve does not show" if window.peak_gain.best <= 0 else None


def _other_verdict(test: CurveTest, level: float, found: Verdict) -> Verdict | None:
    if not test.runs.collapsed.any():
        return None
    rest = replace(test, runs=test.runs.without_collapsed())
    other = "none" if rest.reason else rest.test.scaled(LEVEL / level).verdict
    return other if other != found else None


def _with_missed(effect: Effect, test: CurveTest) -> Effect:
    """Add what a verdict of none leaves open, and whether more seeds or more test rows would settle it."""
    changes = [test.step] if test.step else changes_from_baseline(test.design, test.scores, test.rows)
    gain, loss, tolerated = (
        missed_gain(changes),
        missed_gain([each.signed(-1) for each in changes]),
        _tolerated(test.results),
    )
    target = max(tolerated, *(abs(change.best) for change in changes))
    missed = Missed(gain, target, loss, settled=max(gain, loss) < tolerated)
    if missed.settled:
        return replace(effect, missed=missed)
    level, of_rows = effect.level / test.look_share, 0.0
    if test.rows and test.bootstrap:
        of_rows = float(test.rows.variances(single_values(len(test.values))).mean())
        size = size_of(test.bootstrap.predictions.labels, test.metric)
        errors = -ndtri(effect.level / len(changes) / 2) + ndtri(0.8)
        deviation = of_rows**0.5 * errors / ERRORS_TO_FIND * (1 if test.fixed else _ROOM_FOR_SEEDS)
        if needed := size.rows_to_find(target, deviation):
            return replace(effect, missed=missed, limit=Limit(size, needed))
    if test.fixed or test.runs.adaptive or not test.design.freedom:
        return replace(effect, missed=missed)
    seeds = seeds_to_find(test.design, test.scores, target, next_look(test.seeds), level, of_rows)
    return replace(effect, missed=replace(missed, seeds=seeds))


def _interval(change: Change, level: float) -> windows.Estimate:
    return windows.Estimate(change.best, change.best - change.margin(level), change.best + change.margin(level))


def _tolerated(results: Results) -> float:
    return results.tolerated_loss * results.full_score
