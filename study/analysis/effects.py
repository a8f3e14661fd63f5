"""What one curve shows for one metric: a verdict with its window, or what the study could have missed."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtrit

from study.analysis import doubts, windows
from study.analysis.curves import Runs
from study.analysis.design import Design, design_of
from study.analysis.fit import Fit, Posterior, posterior
from study.analysis.results import Results
from study.analysis.verdict import Verdict, judge, missed_gain, seeds_to_find


@dataclass(frozen=True)
class Missed:
    """What a verdict of none leaves open."""

    gain: float
    """Gains above this are ruled out with 95% confidence."""
    target: float
    """The gain worth settling: the largest difference seen, and at least the tolerated loss."""
    seeds: int | None
    """About how many seeds in all would find `target`; None if over a thousand."""
    settled: bool
    """Whether the study has those seeds already."""
    loss: float | None = None
    """Losses above this are ruled out likewise."""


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


def effect_of(runs: Runs, metric: str, results: Results, *, saturating: bool) -> tuple[Effect, Posterior | None]:
    """The effect, and the draws behind its fit."""
    if reason := _doubt(runs, metric, results):
        return Effect(reason=reason), None
    values, design, scores = _scored(runs, metric)
    test = judge(design, scores)
    curves = posterior(values, design, scores, saturating=saturating) if len(values) > 2 else None
    effect = Effect(test.verdict, p=test.p, also_harms=test.also_harms, fit=curves.fit() if curves else None)
    effect = replace(effect, without_collapsed=_other_verdict(runs, metric, results, test.verdict))
    tolerated_loss = results.tolerated_loss * results.full_score
    if test.verdict == "none":
        return replace(effect, missed=_missed(design, scores, tolerated_loss)), curves
    if curves is None:
        return replace(effect, window=windows.two_value_window(values, _step(design, scores), tolerated_loss)), None
    if test.verdict == "harm":
        return replace(effect, window=windows.safe_range(curves, tolerated_loss)), curves
    return _with_window(effect, runs, windows.gain_window(curves, results.peak_share)), curves


def _with_window(effect: Effect, runs: Runs, window: windows.Window) -> Effect:
    """A model that labels everything positive has a fine recall, and that is no gain."""
    complete = runs.state == "COMPLETE"
    distance = np.where(complete, np.abs(runs.values[runs.position] - window.peak), np.inf)
    if runs.collapsed[distance == distance.min()].mean() > 0.5:
        return Effect(reason="most runs at the best value collapsed, giving every test sample one label")
    if window.peak_gain.best <= 0:
        return Effect(reason="the test finds a gain that the fitted curve does not show")
    return replace(effect, window=window)


def _doubt(runs: Runs, metric: str, results: Results) -> str | None:
    return (
        doubts.too_little(runs, metric)
        or doubts.not_learning(runs, results.full_score)
        or doubts.no_noise(*_scored(runs, metric)[1:])
    )


def _scored(runs: Runs, metric: str) -> tuple[np.ndarray, Design, np.ndarray]:
    """The values that have a score, and the design and scores of their runs, in an order that ignores the rows'."""
    scores = runs.scores[metric]
    order = np.lexsort((runs.seed, runs.position))
    order = order[np.isfinite(scores[order])]
    return (
        runs.values[np.unique(runs.position[order])],
        design_of(runs.position[order], runs.seed[order]),
        scores[order],
    )


def _other_verdict(runs: Runs, metric: str, results: Results, found: Verdict) -> Verdict | None:
    if not runs.collapsed.any():
        return None
    rest = runs.without_collapsed()
    other = "none" if _doubt(rest, metric, results) else judge(*_scored(rest, metric)[1:]).verdict
    return other if other != found else None


def _missed(design: Design, scores: np.ndarray, tolerated_loss: float) -> Missed:
    means = design.means_VR @ scores
    target = max(float(np.abs(means - means[0]).max()), tolerated_loss)
    made = int(design.at_VR.sum(axis=1).min())
    # A difference that was seen and not confirmed takes at least one more seed.
    seeds = seeds_to_find(design, scores, target, at_least=made + (target > tolerated_loss))
    return Missed(missed_gain(design, scores), target, seeds, settled=seeds == made, loss=missed_gain(design, -scores))


def _step(design: Design, scores: np.ndarray) -> windows.Estimate:
    contrast = np.array([-1.0, 1.0])
    gain = float(contrast @ design.means_VR @ scores)
    margin = float(stdtrit(design.t_freedom, 0.975) * np.sqrt(contrast @ design.covariance(scores) @ contrast))
    return windows.Estimate(gain, gain - margin, gain + margin)
