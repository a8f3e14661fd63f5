"""A test set with what each trial predicted for it, and the runs whose predictions can be compared row by row."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd


@dataclass(frozen=True, eq=False)
class Predictions:
    """The rows of one test set, in its order."""

    labels: np.ndarray
    """True for the positive class, or each row's place in `classes`."""
    log_odds: Mapping[int, np.ndarray]
    """By trial number. Above 0, a row is predicted positive. With `classes`, of the class that is predicted."""
    texts: Callable[[Sequence[int]], pd.DataFrame]
    """Reads the text columns of the rows at these positions, which are its index."""
    classes: Sequence[str] = ()
    """Empty where there is a positive class."""
    chosen: Mapping[int, np.ndarray] = field(default_factory=dict)
    """With `classes`, by trial number, the place of the class that is predicted."""

    def predicted(self, trial: int) -> np.ndarray:
        """In the form of `labels`."""
        return self.chosen[trial] if self.classes else self.log_odds[trial] > 0

    def named(self, labels: np.ndarray) -> np.ndarray:
        """Labels as a user knows them."""
        return np.array(self.classes, object)[labels] if self.classes else labels

    def paired(self, before: Mapping[object, int], after: Mapping[object, int]) -> list[tuple[int, int]]:
        """The two trials of each seed that has both. Empty unless all have predictions: a part has another mean."""
        pairs = [(before[seed], after[seed]) for seed in after if seed in before]
        return pairs if all(trial in self.log_odds for pair in pairs for trial in pair) else []
