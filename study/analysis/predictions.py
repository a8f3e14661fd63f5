"""A test set with what each trial predicted for it, and the runs whose predictions can be compared row by row."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd


@dataclass(frozen=True, eq=False)
class Predictions:
    """The rows of one test set, in its order."""

    labels: np.ndarray
    """True for the positive class."""
    log_odds: Mapping[int, np.ndarray]
    """By trial number. Above 0, a row is predicted positive."""
    texts: Callable[[Sequence[int]], pd.DataFrame]
    """Reads the text columns of the rows at these positions, which are its index."""

    def paired(self, before: Mapping[object, int], after: Mapping[object, int]) -> list[tuple[int, int]]:
        """The two trials of each seed that has both. Empty unless all have predictions: a part has another mean."""
        pairs = [(before[seed], after[seed]) for seed in after if seed in before]
        return pairs if all(trial in self.log_odds for pair in pairs for trial in pair) else []
