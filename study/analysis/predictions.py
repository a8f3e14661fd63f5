"""A test set with what each trial predicted for it, and the runs whose predictions can be compared row by row."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from study.metrics.stored import StoredPrediction
from study.samples import Labels


@dataclass(frozen=True, eq=False)
class Predictions:
    """The rows of one test set, in its order."""

    labels: Labels
    trials: Mapping[int, StoredPrediction]
    """By trial number."""
    texts: Callable[[Sequence[int]], pd.DataFrame]
    """Reads the text columns of the rows at these positions, which are its index."""
    tuned: bool = False
    """Whether the study's objective follows the tuned rule. Its changed rows and classes then do too."""
    groups: np.ndarray | None = None
    """A number for each row's group, where the study has groups."""

    def predicted(self, trial: int) -> np.ndarray:
        """The rows' labels under the objective's rule, in the form of `Labels.numbers`."""
        return self.trials[trial].given(self.tuned)

    def named(self, numbers: np.ndarray) -> np.ndarray:
        """The names of the classes with these numbers. Several labels a row are joined."""
        return np.array(list(map(str, self.labels.names(numbers))), object)

    def paired(self, before: Mapping[object, int], after: Mapping[object, int]) -> list[tuple[int, int]]:
        """The two trials of each seed that has both. Empty unless all have predictions: a part has another mean."""
        pairs = [(before[seed], after[seed]) for seed in after if seed in before]
        return pairs if all(trial in self.trials for pair in pairs for trial in pair) else []
