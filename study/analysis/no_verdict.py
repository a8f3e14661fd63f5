"""Reasons for which a curve gets no verdict. Each reads as the end of a sentence."""

import numpy as np

from study.analysis.change import NO_NOISE
from study.analysis.curves import Runs
from study.analysis.design import Design
from study.metrics.kinds import ACCURACY, MACRO_RECALL, PRECISION, RECALL, ROC_AUC

_ABOVE_CHANCE = 0.05
_RANKS_ABOVE_CHANCE = 0.57
"""The ROC AUC that goes with a balanced accuracy of 55%."""


def too_little(runs: Runs, metric: str) -> str | None:
    """Why there is no curve to test."""
    finished = np.unique(runs.position[np.isfinite(runs.scores[metric])])
    if len(finished) == 0:
        return "no run has a score"
    if len(runs.values) == 1:
        return "only one value was tried"
    if finished[0] != 0:
        return "no run at the baseline has a score"
    return "only the baseline has scores" if len(finished) == 1 else None


def no_noise(design: Design, scores_R: np.ndarray) -> str | None:
    """Why the noise cannot be estimated."""
    if design.freedom == 0:
        return "one run at each value cannot tell an effect from noise, so a second seed is needed"
    if np.ptp(scores_R) < NO_NOISE:
        return "every run has the same score"
    if np.abs(scores_R @ design.residuals_RR).max() < NO_NOISE:
        return "every seed gives the same curve, so the noise cannot be estimated"
    return None


def not_learning(runs: Runs, full_score: float, classes: int = 0) -> str | None:
    """Why differences between scores would say nothing of what a model learns."""
    complete = runs.state == "COMPLETE"
    cells = [here for place in range(len(runs.values)) if (here := complete & (runs.position == place)).any()]
    if 2 * runs.collapsed.sum() > complete.sum():
        return f"{runs.collapsed.sum()} of {complete.sum()} runs collapsed, giving every test row one label"
    balanced = runs.scores[MACRO_RECALL.name] if classes else _balanced_accuracy(runs, full_score)
    near_chance = 1 / (classes or 2) + _ABOVE_CHANCE
    ranks = runs.scores.get(ROC_AUC.name, np.zeros(len(complete))) / full_score  # Where the plain rule hides it.
    if all(balanced[here].mean() < near_chance and not ranks[here].mean() > _RANKS_ABOVE_CHANCE for here in cells):
        return f"the learner stays near chance, with a balanced accuracy under {near_chance:.0%} at every value"
    return None


def _balanced_accuracy(runs: Runs, full_score: float) -> np.ndarray:
    """Precision, recall and accuracy fix the confusion matrix. NaN where they are not all known.

    F1 alone cannot show chance: a model that guesses earns more of it by guessing positive more often.
    """
    unknown = np.full(len(runs.state), np.nan)
    precision, recall, accuracy = (
        runs.scores.get(metric.name, unknown) / full_score for metric in (PRECISION, RECALL, ACCURACY)
    )
    with np.errstate(divide="ignore", invalid="ignore"):
        false_alarms_per_positive = recall * (1 - precision) / precision
        positives = (1 - accuracy) / (1 - recall + false_alarms_per_positive)
        specificity = 1 - false_alarms_per_positive * positives / (1 - positives)
    balanced = np.where((positives > 0) & (positives < 1), (recall + specificity) / 2, np.nan)
    return np.where(runs.collapsed | (recall == 0), 0.5, balanced)
