"""The values that the next seeds of one adaptive curve should get. Shapes: C candidates, D draws, E edges."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from study.analysis.belief import Belief
from study.analysis.curves import Runs
from study.analysis.effects import Effect, Ending
from study.analysis.fit import Posterior
from study.analysis.results import Results
from study.analysis.sequential import blocks_of, places_of
from study.analysis.windows import safe_edge, window_edges

_FIRST_PLACES = ((1, 0.35, 0.15, 0.6), (0.6, 0.35, 0.15, 1), (1, 0.35, 0.15, 0.6))
"""On the axis, for the first seeds in turn. A small budget drops them from the right."""
_FEWEST_SEEDS_TO_END = 4
_APART = 0.1
"""The least distance between two values of one seed, as a share of the axis, while there is a choice."""
_NEW_VALUE = 0.4
"""A value that has been tried also tells about the noise, so a new one must promise more."""
_LIKELY_GAIN = 0.3


@dataclass(frozen=True)
class View:
    """One curve on one test set, as the runs so far show it."""

    runs: Runs
    effect: Effect
    curves: Posterior | None
    results: Results

    @property
    def ending(self) -> Ending | None:
        """Why it needs no more trials, if so."""
        effect, adaptive = self.effect, self.results.adaptive
        if not adaptive or len(blocks_of(self.runs, self.results.objective)) < _FEWEST_SEEDS_TO_END:
            return None
        if not effect.window:
            return "no effect worth having" if effect.missed and effect.missed.settled else None
        widest = max(edge.max - edge.min for edge in (effect.window.low, effect.window.high))
        sure = widest <= adaptive.edge_width * np.ptp(self.runs.values) or len(self.runs.values) == 2
        return "sure enough" if sure and not self._may_also_gain() else None

    def values(self, candidates_C: np.ndarray, counts: Sequence[int]) -> list[list[float]]:
        """For each new seed, that many of the candidates, which lie above the baseline."""
        for_edges = self.effect.window and self.curves and not self._may_also_gain()
        return self._for_edges(candidates_C, counts) if for_edges else self._for_verdict(candidates_C, counts)

    def _may_also_gain(self) -> bool:
        """A fall at high values is often clear before the rise that comes first."""
        if self.effect.verdict != "harm" or not self.curves:
            return False
        return bool(np.mean(self.curves.gains_DG.max(axis=1) > self._tolerated_loss) > _LIKELY_GAIN)

    @property
    def _tolerated_loss(self) -> float:
        return self.results.tolerated_loss * self.results.full_score

    def _for_verdict(self, candidates_C: np.ndarray, counts: Sequence[int]) -> list[list[float]]:
        """Where the change could be largest, be it up or down."""
        places_C, sign = places_of(self.runs, candidates_C), self.results.sign(self.results.objective)
        belief = Belief(
            [block._replace(gains=sign * block.gains) for block in blocks_of(self.runs, self.results.objective)]
        )
        mean_C = np.max([belief.mean(places_C, way) for way in ((1,) if self.effect.window else (1, -1))], axis=0)
        covariance_CC, chosen = belief.covariance(places_C), []
        for count in counts:
            own: list[int] = []
            for _ in range(count):
                hope_C = mean_C + np.sqrt(np.diag(covariance_CC).clip(0))
                own.append(self._best(hope_C - hope_C.min() + 1e-9, candidates_C, own))
                covariance_CC = _after(covariance_CC, own[-1], 2.0)
            chosen.append(candidates_C[own].tolist())
        return chosen

    def _for_edges(self, candidates_C: np.ndarray, counts: Sequence[int]) -> list[list[float]]:
        """Where a run would explain most of the edges' variance over the fitted curves."""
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
                told_C = variances[edges] @ covariance[edges, gains] ** 2 / (variances[gains] + 2 * noise)
                own.append(self._best(told_C, candidates_C, own))
                covariance = _after(covariance, own[-1], 2 * noise)
            chosen.append(candidates_C[own].tolist())
        return chosen

    def _best(self, merit_C: np.ndarray, candidates_C: np.ndarray, taken: list[int]) -> int:
        merit_C = merit_C / (merit_C.max() or 1) * np.where(np.isin(candidates_C, self.runs.values), 1, _NEW_VALUE)
        distance_C = np.abs(candidates_C[:, None] - candidates_C[taken]).min(axis=1, initial=np.inf)
        crowded_C = distance_C < _APART * (candidates_C[-1] - self.runs.values[0])
        return int(np.argmax(np.where(distance_C == 0, -np.inf, merit_C - crowded_C)))


def first_values(baseline: float, candidates_C: np.ndarray, counts: Sequence[int]) -> list[list[float]]:
    """Spread over the axis, and closer together near the baseline."""
    places_C, chosen = (candidates_C - baseline) / (candidates_C[-1] - baseline), []
    for seed, count in enumerate(counts):
        own = [int(np.abs(places_C - place).argmin()) for place in _FIRST_PLACES[seed % len(_FIRST_PLACES)]]
        own = list(dict.fromkeys(own))[:count]
        while len(own) < count:
            own.append(int(np.abs(places_C[:, None] - np.append(places_C[own], 0)).min(axis=1).argmax()))
        chosen.append(candidates_C[own].tolist())
    return chosen


def _after(covariance: np.ndarray, seen: int, noise: float) -> np.ndarray:
    """Once one of the quantities has been measured with that variance."""
    return covariance - np.outer(covariance[seen], covariance[seen]) / (covariance[seen, seen] + noise)
