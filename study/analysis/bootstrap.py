"""How far a change between two values would move on another test set of the same size and class share.

Every run is scored on the same resampled rows, as in the Multi-Bootstrap (Sellam et al. 2022). A large class is dealt
into groups that are resampled whole, so the cost of a resample does not grow with the test set.
Shapes: B resamples, G groups, K thresholds, S seeds, C classes.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import stdtr, stdtrit

from study.analysis.predictions import Predictions

_RESAMPLES = 1000
_GROUPS = 512
_FEWEST_GROUPS = 64
_THRESHOLDS = 128


@dataclass(frozen=True)
class RowNoise:
    """What the choice of test rows does to a change that is averaged over seeds."""

    margin: float
    """Half the width of a 95% interval from the rows alone."""
    shared: float
    """The deviation that all seeds have in common, and that no number of them would lower."""


class Bootstrap:
    """Resamples one test set, each class by itself. The same predictions always give the same numbers."""

    def __init__(self, predictions: Predictions) -> None:
        self.predictions, rng = predictions, np.random.default_rng(0)
        labels = range(len(predictions.classes)) or (True, False)
        self._rows = [rng.permutation(np.flatnonzero(predictions.labels == label)) for label in labels]
        groups = [max(1, min(len(rows), max(_FEWEST_GROUPS, 2 * _GROUPS // len(labels)))) for rows in self._rows]
        self._weights = [rng.multinomial(n, np.full(n, 1 / n), _RESAMPLES).astype(np.float32) for n in groups]
        freedom = sum(groups) - len(groups) if predictions.classes else min(groups) - 1
        self._freedom = max(1, freedom)
        self._quantile = float(stdtrit(self._freedom, 0.975))
        self._scores = cache(self._class_scores if predictions.classes else self._resampled_scores)

    def noise(self, pairs: Sequence[tuple[int, int]], metric: str) -> RowNoise | None:
        """For trials paired by seed. None with fewer than two seeds."""
        if len(pairs) < 2:
            return None
        total, shared = self.variances(pairs, metric)
        return RowNoise(self._quantile * float(np.sqrt(total)), float(np.sqrt(shared)))

    def p_value(self, change: float, noise: RowNoise) -> float:
        """Two-sided, for a change whose only noise is the rows'."""
        return float(2 * stdtr(self._freedom, -abs(change) * self._quantile / noise.margin)) if noise.margin else 1.0

    def variances(self, pairs: Sequence[tuple[int, int]], metric: str) -> tuple[np.ndarray, np.ndarray]:
        """Of the mean change over two or more seeds, and the part that they share. `class_f1` has one a class."""
        changes_SB = np.array([self._scores(after)[metric] - self._scores(before)[metric] for before, after in pairs])
        total, each, seeds = changes_SB.mean(axis=0).var(axis=0), changes_SB.var(axis=1).mean(axis=0), len(pairs)
        return total, np.maximum(0, seeds * total - each) / (seeds - 1)

    def mean_scores(self, trials: Iterable[int], metric: str) -> np.ndarray:
        """The trials' mean on each resample."""
        return np.mean([self._scores(trial)[metric] for trial in trials], axis=0)

    def _class_scores(self, trial: int) -> dict[str, np.ndarray]:
        chosen, classes = self.predictions.predicted(trial), len(self._rows)
        hits_BC, rows_BC, called_BC = np.zeros((3, _RESAMPLES, classes), np.float32)
        for label, (rows, weights_BG) in enumerate(zip(self._rows, self._weights, strict=True)):
            groups, (called, places) = weights_BG.shape[1], np.unique(chosen[rows], return_inverse=True)
            cells = np.arange(len(rows)) % groups * len(called) + places
            counts = weights_BG @ np.bincount(cells, minlength=groups * len(called)).reshape(
                groups, len(called)
            ).astype("f4")
            called_BC[:, called] += counts
            rows_BC[:, label], hits_BC[:, label] = counts.sum(axis=1), counts[:, called == label].sum(axis=1)
        f1_BC, present = 2 * hits_BC / np.maximum(rows_BC + called_BC, 1), rows_BC[0] > 0
        by_class = {
            "macro_f1": f1_BC,
            "macro_precision": hits_BC / np.maximum(called_BC, 1),
            "macro_recall": hits_BC / np.maximum(rows_BC, 1),
        }
        found = {metric: scores[:, present].mean(axis=1, dtype=float) for metric, scores in by_class.items()}
        return found | {"accuracy": hits_BC.sum(axis=1, dtype=float) / rows_BC.sum(axis=1), "class_f1": f1_BC}

    def _resampled_scores(self, trial: int) -> dict[str, np.ndarray]:
        log_odds = self.predictions.log_odds[trial].astype(np.float32)
        # Between two positives a lower threshold only adds false alarms, so the positives' scores are the ones to try.
        ranked = np.sort(log_odds[self._rows[0]])
        chosen = ranked[np.linspace(0, len(ranked) - 1, min(len(ranked), _THRESHOLDS)).astype(int)]
        usual = np.nextafter(np.float32(0), np.float32(1))
        thresholds = np.unique(np.append(chosen, [usual, -np.inf]).astype(np.float32))
        hits_BK, alarms_BK = (
            _at_or_above(log_odds[rows], weights_BG, thresholds)
            for rows, weights_BG in zip(self._rows, self._weights, strict=True)
        )
        positives, negatives, at = hits_BK[:, :1], alarms_BK[:, :1], int(np.searchsorted(thresholds, usual))
        precision_BK, recall_BK = hits_BK / np.maximum(hits_BK + alarms_BK, 1), hits_BK / np.maximum(positives, 1)
        f1_BK = 2 * hits_BK / np.maximum(hits_BK + alarms_BK + positives, 1)
        found = {
            "precision": precision_BK[:, at],
            "recall": recall_BK[:, at],
            "f1": f1_BK[:, at],
            "accuracy": (hits_BK[:, at] + negatives[:, 0] - alarms_BK[:, at]) / (positives + negatives)[:, 0],
            "average_precision": -np.sum(np.diff(recall_BK, append=0) * precision_BK, axis=1),
            "best_threshold_f1": f1_BK.max(axis=1),
        }
        return {metric: scores.astype(float) for metric, scores in found.items()}


def _at_or_above(log_odds: np.ndarray, weights_BG: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    """How many rows of each resample reach each threshold. The first threshold is under every score."""
    groups, places = weights_BG.shape[1], len(thresholds)
    cells = np.arange(len(log_odds)) % groups * places + np.searchsorted(thresholds, log_odds, side="right") - 1
    counts_GK = np.bincount(cells, minlength=groups * places).reshape(groups, places)
    return weights_BG @ counts_GK[:, ::-1].cumsum(axis=1)[:, ::-1].astype(np.float32)
