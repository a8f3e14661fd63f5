"""What `study init` proposes for a file, and the seeds and sizes that every proposal chooses from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

SEEDS = 5
SIZES = (2000, 1500, 1000, 750, 500, 300, 200, 150, 100, 50, 20, 10)
"""The sizes that a baseline may have."""
_GROWTH = (1, 0.7, 0.5, 0.35, 0.25, 0.15, 0.1, 0.07, 0.05, 0.035, 0.025)
_FEWEST_ADDED = 10


@dataclass(frozen=True)
class Proposal:
    """The parts of a search space that depend on what the data can give."""

    baseline: Mapping[str, Any]
    experiments: Mapping[str, Mapping[str, Any]]
    notices: Sequence[str] = ()
    task_comments: Sequence[str] = ()
    """Lines to write as comments under the task."""
    experiment_comments: Sequence[str] = ()
    """Lines to write as comments under the experiments."""


def growth_grids(size: int) -> list[list[int]]:
    """List the sizes that arms could grow a set through, from doubling it down to adding ten rows."""
    steps = [size * growth / 2 for growth in _GROWTH]
    steps = [step // 10 * 10 if step >= 100 else step for step in steps]
    grids = [sorted({size + int(step * times) for times in range(3)}) for step in steps]
    return [sizes for sizes in grids if sizes[-1] >= size + _FEWEST_ADDED]
