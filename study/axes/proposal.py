"""What `study init` proposes for a file, and the sizes, folds and seeds that every proposal chooses from."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from study.axes.words import SIZE

FOLDS = 5
MOST_SEEDS, FEWEST_SEEDS = 10, 3
FINE_TUNING_SEEDS = 5
FEWEST_ROWS = 10
"""In a baseline's set."""
_ENOUGH_TEST_ROWS = 2000
_SMALLEST_ON_A_CURVE = 20
_SECONDS = 60
"""What a study should spend on its fits, on one core."""
_FIT_SECONDS, _ROW_SECONDS, _CLASS_SECONDS = 0.03, 6e-5, 1e-5
"""What the embedding learner takes for a fit, for each of its rows, and for each class of each row."""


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
    keep_near_pairs: bool = False

    def seeds(self, folds: int, classes: int, texts: int) -> int:
        """Choose as many seeds as fit into about a minute. The choice depends on the data, and not on the machine."""
        sizes: list[int] = []
        for experiment in self.experiments.values():
            values = max(len(own) for name, own in experiment.items() if name != "arms")
            sizes += experiment.get(SIZE) or [self.baseline[SIZE]] * (values - 1)
        each_seed = folds * sum(fit_seconds(size, classes, texts) for size in sizes)
        return max(FEWEST_SEEDS, min(MOST_SEEDS, int(_SECONDS / each_seed)))


def fit_seconds(rows: int, classes: int, texts: int) -> float:
    """Estimate one fit of the embedding learner, on one core. `texts` is 2 for text pairs."""
    return _FIT_SECONDS + rows * texts**2 * (_ROW_SECONDS + _CLASS_SECONDS * classes)


def folds_to_score(rows: int) -> int:
    """Choose how many folds are scored. Past some test rows, a seed is worth more than another fold."""
    return min(FOLDS, math.ceil(_ENOUGH_TEST_ROWS * FOLDS / rows))


def probes(folds: int) -> list[tuple[int, int]]:
    """List the folds and seeds under which a value is tried. To try them all would take as long as the study."""
    spread = [(seed % folds, seed) for seed in range(MOST_SEEDS)]
    return list(dict.fromkeys([*spread, *((0, seed) for seed in range(FINE_TUNING_SEEDS))]))


def sizes_down_from(rows: int) -> list[int]:
    """List round sizes that a baseline may have, from nearly all these rows down, in steps of about a tenth."""
    sizes = []
    while (rows := rounded_down(rows)) >= FEWEST_ROWS:
        sizes.append(rows)
        rows = rows * 9 // 10
    return sizes


def rounded_down(rows: int) -> int:
    """Keep two digits of a number."""
    step = 10 ** max(0, len(str(rows)) - 2)
    return rows // step * step


def learning_curve(size: int, classes: int) -> list[int]:
    """Halve a size three times, as far as each class keeps a row."""
    return [*(size // part for part in (8, 4, 2) if size // part >= max(_SMALLEST_ON_A_CURVE, classes)), size]
