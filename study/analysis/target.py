"""The spend that would reach a score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from study.analysis.options import Option, rows_that_gain, rows_within_reach
from study.analysis.purchases import Gains
from study.analysis.windows import Estimate, estimate


@dataclass(frozen=True)
class Target:
    """The cheapest purchase that is likely to reach a score or, failing that, the one that comes closest."""

    score: float
    option: Option
    spend: Estimate
    """It is 0 for a score that is reached already, and inf stands for more than can be projected."""
    chance: float
    """That the score is reached within the most that can be projected."""
    furthest: Estimate
    """The gain from that most."""

    @property
    def likely(self) -> bool:
        """Whether the score is more likely to be reached than not."""
        return bool(np.isfinite(self.spend.best))


def target_of(gains: Gains, options: Sequence[Option], score: float, sign: int) -> Target:
    """Find the spend on one purchase that reaches a score. `sign` is -1 where lower is better."""
    wanted, found = sign * (score - gains.score), []
    for place, option in enumerate(options):
        grid = rows_within_reach(option.purchase)
        gains_DG = np.vstack([gains.best(place, grid), gains.draws(place, grid)])
        rows_D = rows_that_gain(grid, gains_DG, np.full(len(gains_DG), wanted)) if wanted > 0 else 0 * gains_DG[:, 0]
        reached_D = np.isfinite(rows_D)
        spend_D = np.where(reached_D, option.purchase.spend_on(np.where(reached_D, rows_D, 0), option.cost), np.inf)
        spend, furthest = estimate(spend_D[0], spend_D[1:]), estimate(gains_DG[0, -1], gains_DG[1:, -1])
        found.append(Target(score, option, spend, float(reached_D[1:].mean()), furthest))
    return min(found, key=lambda each: (each.spend.best, -each.furthest.best))
