"""How often a model disagrees with the labels of training rows that it left out."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from study.metrics.decision import Evidence

SUREST = 0.25
"""The part of the rows on which a model is surest. Disagreement there is mostly from wrong labels."""


class Doubts(NamedTuple):
    """The shares of rows whose likeliest class is not their label."""

    among_all: float
    among_surest: float


def doubts_of(left_out: Evidence | None) -> Doubts | None:
    """Count the disagreements. None without such rows, or where a row has several labels."""
    if left_out is None or left_out.labels.several:
        return None
    differs = left_out.probabilities.argmax(axis=1) != left_out.labels.numbers
    surest = np.argsort(-left_out.probabilities.max(axis=1), kind="stable")[: max(1, round(SUREST * len(differs)))]
    return Doubts(float(differs.mean()), float(differs[surest].mean()))


def stored_doubts(of_folds: Sequence[Doubts]) -> dict[str, float]:
    """Give the folds' mean doubts as a trial stores them, beside its scores."""
    return {f"doubted_{name}": fmean(own) for name, *own in zip(Doubts._fields, *of_folds, strict=True) if own}


def restored_doubts(attributes: Mapping[str, Any], test_set: str) -> Doubts | None:
    """Read them from a trial's attributes."""
    names = [f"{test_set}/doubted_{name}" for name in Doubts._fields]
    return Doubts(*(attributes[name] for name in names)) if names[0] in attributes else None
