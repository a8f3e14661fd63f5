"""What one curve shows for one metric: a verdict with its window, or what the study could have missed."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.special import stdtrit

from study.analysis import no_verdict, windows
from study.analysis.curves import Runs
from study.analysis.design import Design, design_of
from study.analysis.fit import Fit, Posterior, fit_curve
from study.analysis.results import Results
from study.analysis.sequential import gains_by_seed, judge_in_sequence
from study.analysis.verdict import Test, Verdict, judge, missed_gain, seeds_to_find
from study.curation.set_size import SetSize
from study.metrics.kinds import BEST_THRESHOLD_F1, PLAIN_F1

Ending = Literal["sure enough", "no effect worth having", "budget"]
F1, BEST_THRESHOLD = PLAIN_F1.name, BEST_THRESHOLD_F1.name
_FREEDOM_FOR_A_LINE = 2
"""Two runs a value. With fewer the noise is anyone's guess, and a line would show the prior and not the runs."""


@dataclass(frozen=True)
class Missed:
    """What a verdict of none leaves open."""

    gain: float
    """Gains above this are ruled out with 95% confidence."""
    target: float
    """The gain worth settling: the largest difference seen, and at least the tolerated loss."""
    seeds: int | None
    """About how many seeds in all would find `target`; None if over a thousand, or if the test set is the limit."""
    settled: bool
    """Whether the study has those seeds already."""
    loss: float | None = None
    """Losses above this are ruled out likewise."""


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
    change_with_rows: windows.Estimate | None = None
    """The change at the peak, with an interval that also resamples the test rows."""
    limit: Limit | None = None
    from_rows: bool = False
    """Whether seeds could not vary, so that the test and the intervals are those of the test rows."""
    ended: Ending | None = None
    """For the objective on an adaptive curve, why it gets no more trials. None while it does."""


def effect_of(
    runs: Runs, metric: str, results: Results, *, saturating: bool, lines: bool = True
) -> tuple[Effect, Posterior | None]:
    """The effect, and the draws behind its fit. Those and every change are signed so that more is better.

    Without `lines`, only a curve with a verdict is fitted.
    """
    sign = results.sign(metric)
    effect, curves = _effect_of(
        replace(runs, scores={**runs.scores, metric: sign * runs.scores[metric]}), metric, results, saturating, lines
    )
    if sign < 0 and (fit := effect.fit):
        effect = replace(effect, fit=Fit(fit.grid, -fit.mean, -fit.upper, -fit.lower))
    return effect, curves


def _effect_of(
    runs: Runs, metric: str, results: Results, saturating: bool, lines: bool
) -> tuple[Effect, Posterior | None]:
    if reason := _why_no_verdict(runs, metric, results):
        return Effect(reason=reason), None
    values, design, scores = _scored(runs, metric)
    test = _judged(runs, metric)
    has_line = len(values) > 2 and (test.verdict != "none" or (lines and design.t_freedom >= _FREEDOM_FOR_A_LINE))
    curves = fit_curve(values, design, scores, saturating=saturating) if has_line else None
    effect = Effect(test.verdict, p=test.p, also_harms=test.also_harms, fit=curves.fit() if curves else None)
    tolerated_loss = results.tolerated_loss * results.full_score
    if test.verdict == "none":
        effect = replace(effect, missed=_missed(design, scores, tolerated_loss))
    elif curves is None:
        effect = replace(effect, window=windows.two_value_window(values, _step(design, scores), tolerated_loss))
    else:
        effect = _with_window(effect, runs, curves, results)
        effect = replace(effect, p=test.p_harm) if effect.verdict == "harm" else effect
    other = None if effect.reason else _other_verdict(runs, metric, results, test.verdict)
    return replace(effect, without_collapsed=other), curves


def at_best_threshold(f1: Effect, runs: Runs, curves: Posterior | None) -> Effect:
    """`curves` are those of `best_threshold_f1`, which every run that has an F1 must have."""
    if f1.window is None or (np.isfinite(runs.scores[F1]) != np.isfinite(runs.scores[BEST_THRESHOLD])).any():
        return f1
    if f1.fit is None:
        return replace(f1, at_best_threshold=_step(*_scored(runs, BEST_THRESHOLD)[1:]))
    return replace(f1, at_best_threshold=windows.change_at(curves, f1.window.peak)) if curves else f1


def _with_window(effect: Effect, runs: Runs, curves: Posterior, results: Results) -> Effect:
    """A gain that does not stand leaves any harm that the test found beside it."""
    tolerated_loss = results.tolerated_loss * results.full_score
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
        return "most runs at the best value collapsed, giving every test sample one label"
    return "the test finds a gain that the fitted curve does not show" if window.peak_gain.best <= 0 else None


def _why_no_verdict(runs: Runs, metric: str, results: Results) -> str | None:
    return (
        no_verdict.too_little(runs, metric)
        or no_verdict.not_learning(runs, results.full_score, len(results.classes))
        or no_verdict.no_noise(*_scored(runs, metric)[1:])
    )


def _scored(runs: Runs, metric: str) -> tuple[np.ndarray, Design, np.ndarray]:
    """The values that have a score, and the design and scores of their runs, in an order that ignores the rows'."""
    scores = runs.scores[metric]
    order = np.lexsort((runs.seed, runs.position))
    order = order[np.isfinite(scores[order])]
    return (
        runs.values[np.unique(runs.position[order])],
        design_of(runs.position[order], runs.seed[order], runs.adaptive),
        scores[order],
    )


def _judged(runs: Runs, metric: str) -> Test:
    """By the test that suits the way in which the runs were chosen."""
    return judge_in_sequence(gains_by_seed(runs, metric)) if runs.adaptive else judge(*_scored(runs, metric)[1:])


def _other_verdict(runs: Runs, metric: str, results: Results, found: Verdict) -> Verdict | None:
    if not runs.collapsed.any():
        return None
    rest = runs.without_collapsed()
    other = "none" if _why_no_verdict(rest, metric, results) else _judged(rest, metric).verdict
    return other if other != found else None


def _missed(design: Design, scores: np.ndarray, tolerated_loss: float) -> Missed:
    means = design.means_VR @ scores
    target = max(float(np.abs(means - means[0]).max()), tolerated_loss)
    if design.uneven:
        gain, loss = missed_gain(design, scores), missed_gain(design, -scores)
        return Missed(gain, target, None, settled=max(gain, loss) < tolerated_loss, loss=loss)
    made = int(design.at_VR.sum(axis=1).min())
    # A difference that was seen and not confirmed takes at least one more seed.
    seeds = seeds_to_find(design, scores, target, at_least=made + (target > tolerated_loss))
    return Missed(missed_gain(design, scores), target, seeds, settled=seeds == made, loss=missed_gain(design, -scores))


def _step(design: Design, scores: np.ndarray) -> windows.Estimate:
    contrast = np.array([-1.0, 1.0])
    gain = float(contrast @ design.means_VR @ scores)
    margin = float(stdtrit(design.t_freedom, 0.975) * np.sqrt(contrast @ design.covariance(scores) @ contrast))
    return windows.Estimate(gain, gain - margin, gain + margin)
