"""Asynchronous successive halving (ASHA), by which a search stops its weak trials."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np


class Halving:
    """Compares a trial with the others at each rung: after `grace_epochs`, and at each `reduction_factor` times that.

    A trial goes on if its best score so far is in the top `1 / reduction_factor` of those that reached the rung before.

    Args:
        grace_epochs, reduction_factor: As above.
        earlier: The trials of earlier launches, each as its score by epoch.
        lower_is_better: Whether the score is a loss.
    """

    def __init__(
        self,
        grace_epochs: int,
        reduction_factor: int,
        earlier: Sequence[Mapping[int, float]] = (),
        lower_is_better: bool = False,
    ) -> None:
        self._sign = -1 if lower_is_better else 1
        self._first_rung, self._factor = grace_epochs, reduction_factor
        self._best: dict[int, float] = defaultdict(lambda: -np.inf)
        self._rungs: dict[int, dict[int, float]] = defaultdict(dict)
        for place, scores in enumerate(earlier):
            for epoch, score in sorted(scores.items()):
                self.goes_on(-1 - place, epoch, score)

    def goes_on(self, trial: int, epoch: int, score: float) -> bool:
        """Note an epoch's validation score, and say whether the trial is worth another."""
        self._best[trial] = best = max(self._best[trial], self._sign * score)
        rung, unmet = self._first_rung, None
        while rung <= epoch:
            if trial not in self._rungs[rung]:
                unmet = self._rungs[rung]
            rung *= self._factor
        if unmet is None:
            return True
        behind = bool(unmet) and best < np.percentile(list(unmet.values()), 100 * (1 - 1 / self._factor))
        unmet[trial] = best
        return not behind
