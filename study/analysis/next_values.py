"""Choosing the values that an adaptive curve tries next. Shapes: C candidates, D draws, E edges."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from study.analysis.curve_posterior import CurvePosterior
from study.analysis.curves import Runs
from study.analysis.effects import Effect, Ending
from study.analysis.fit import Posterior
from study.analysis.results import Results
from study.analysis.sequential import gains_by_seed, scaled_to_axis
from study.analysis.windows import safe_edge, window_edges

_FIRST_PLACES = ((1, 0.35, 0.15, 0.6), (0.6, 0.35, 0.15, 1), (1, 0.35, 0.15, 0.6))
"""Where each of the first seeds runs, as shares of the axis. A small budget leaves out the last ones."""
_FEWEST_SEEDS_TO_END = 4
_LEAST_GAP = 0.1
"""The least distance between two values of one seed, as a share of the axis, while there is a choice."""
_NEW_VALUE_DISCOUNT = 0.4
"""A value that has been tried also tells about the noise, so a new one must promise more."""
_CHANCE_OF_GAIN_TO_GO_ON = 0.3


@dataclass(frozen=True)
class CurveState:
    """One curve on one test set, as the runs so far show it."""

    runs: Runs
    effect: Effect
    curves: Posterior | None
    results: Results

    @property
    def ending(self) -> Ending | None:
        """Say why the curve needs no more trials. None if it does need more."""
        effect, adaptive = self.effect, self.results.adaptive
        if not adaptive or len(gains_by_seed(self.runs, self.results.objective)) < _FEWEST_SEEDS_TO_END:
            return None
        if not effect.window:
            return "no effect worth having" if effect.missed and effect.missed.settled else None
        widest = max(edge.max - edge.min for edge in (effect.window.low, effect.window.high))
        sure = widest <= adaptive.edge_width * np.ptp(self.runs.values) or len(self.runs.values) == 2
        return "sure enough" if sure and not self._may_also_gain() else None

    def next_values(self, candidates_C: np.ndarray, counts: Sequence[int]) -> list[list[float]]:
        """Choose values for the new seeds from the candidates. `counts` says how many each seed gets."""
        for_edges = self.effect.window and self.curves and not self._may_also_gain()
        return self._for_edges(candidates_C, counts) if for_edges else self._for_verdict(candidates_C, counts)

    def _may_also_gain(self) -> bool:
        """Check whether a harmful curve may still gain at low values. The fall is often clear before the rise is."""
        if self.effect.verdict != "harm" or not self.curves:
            return False
        return bool(np.mean(self.curves.gains_DG.max(axis=1) > self._tolerated_loss) > _CHANCE_OF_GAIN_TO_GO_ON)

    @property
    def _tolerated_loss(self) -> float:
        return self.results.tolerated_loss * self.results.full_score

    def _for_verdict(self, candidates_C: np.ndarray, counts: Sequence[int]) -> list[list[float]]:
        """Choose the values where the gain or the loss could be largest."""
        places_C, sign = scaled_to_axis(self.runs, candidates_C), self.results.sign(self.results.objective)
        posterior = CurvePosterior(
            [seed._replace(gains=sign * seed.gains) for seed in gains_by_seed(self.runs, self.results.objective)]
        )
        mean_C = np.max([posterior.mean(places_C, way) for way in ((1,) if self.effect.window else (1, -1))], axis=0)
        covariance_CC, chosen = posterior.covariance(places_C), []
        for count in counts:
            own: list[int] = []
            for _ in range(count):
                upper_bound_C = mean_C + np.sqrt(np.diag(covariance_CC).clip(0))
                own.append(self._best_candidate(upper_bound_C - upper_bound_C.min() + 1e-9, candidates_C, own))
                covariance_CC = _after_measuring(covariance_CC, own[-1], 2.0)
            chosen.append(candidates_C[own].tolist())
        return chosen

    def _for_edges(self, candidates_C: np.ndarray, counts: Sequence[int]) -> list[list[float]]:
        """Choose the values where a run would tell most about the window's edges."""
        assert self.curves
        grid, gains_DG = self.curves.grid, self.curves.gains_DG
        if self.effect.verdict == "gain":
            gains_DG = gains_DG[gains_DG.max(axis=1) > 0]
            edges_ED = np.array(window_edges(grid, gains_DG, self.results.peak_share))
        else:
            edges_ED = safe_edge(grid, gains_DG, self._tolerated_loss)[None]
        nearest_C = np.abs(grid - candidates_C[:, None]).argmin(axis=1)
        covariance, noise, chosen = np.cov([*gains_DG[:, nearest_C].T, *edges_ED]), self.curves.noise, []
        gains, edges = slice(len(candidates_C)), slice(len(candidates_C), None)
        for count in counts:
            own: list[int] = []
            for _ in range(count):
                variances = np.diag(covariance)
                # A gain has the noise of two runs, its own and the baseline's. The wider edge counts for more.
                explained_C = variances[edges] @ covariance[edges, gains] ** 2 / (variances[gains] + 2 * noise)
                own.append(self._best_candidate(explained_C, candidates_C, own))
                covariance = _after_measuring(covariance, own[-1], 2 * noise)
            chosen.append(candidates_C[own].tolist())
        return chosen

    def _best_candidate(self, merit_C: np.ndarray, candidates_C: np.ndarray, taken: list[int]) -> int:
        merit_C = (
            merit_C / (merit_C.max() or 1) * np.where(np.isin(candidates_C, self.runs.values), 1, _NEW_VALUE_DISCOUNT)
        )
        distance_C = np.abs(candidates_C[:, None] - candidates_C[taken]).min(axis=1, initial=np.inf)
        crowded_C = distance_C < _LEAST_GAP * (candidates_C[-1] - self.runs.values[0])
        return int(np.argmax(np.where(distance_C == 0, -np.inf, merit_C - crowded_C)))


def first_values(baseline: float, candidates_C: np.ndarray, counts: Sequence[int]) -> list[list[float]]:
    """Choose the first seeds' values. They span the axis, and lie closer together near the baseline."""
    places_C, chosen = (candidates_C - baseline) / (candidates_C[-1] - baseline), []
    for seed, count in enumerate(counts):
        own = [int(np.abs(places_C - place).argmin()) for place in _FIRST_PLACES[seed % len(_FIRST_PLACES)]]
        own = list(dict.fromkeys(own))[:count]
        while len(own) < count:
            own.append(int(np.abs(places_C[:, None] - np.append(places_C[own], 0)).min(axis=1).argmax()))
        chosen.append(candidates_C[own].tolist())
    return chosen


def _after_measuring(covariance: np.ndarray, seen: int, noise: float) -> np.ndarray:
    """Update a covariance for one noisy measurement of the quantity `seen`."""
    return covariance - np.outer(covariance[seen], covariance[seen]) / (covariance[seen, seen] + noise)
