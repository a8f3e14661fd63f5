"""One model's output for a set of rows."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np


class Prediction:
    """What a metric is given of a model. Classes are numbered by their place in `classes`.

    Args:
        probabilities: A row for each sample and a column for each class, or a function that reads them when needed.
        predicted: The class given to each row. With several labels a row, whether each row is given each class.
        classes: Their names. Rows labelled False and True have the classes `negative` and `positive`.
        positive: The number of the positive class, if there is one.
    """

    def __init__(
        self,
        probabilities: np.ndarray | Callable[[], np.ndarray],
        predicted: np.ndarray,
        classes: Sequence[str],
        positive: int | None = None,
    ) -> None:
        self._probabilities, self.predicted, self.classes, self.positive = probabilities, predicted, classes, positive

    @cached_property
    def probabilities(self) -> np.ndarray:
        """A row for each sample and a column for each class."""
        return self._probabilities() if callable(self._probabilities) else self._probabilities

    def with_predicted(self, predicted: np.ndarray) -> "Prediction":
        """The same probabilities under another decision rule."""
        return Prediction(lambda: self.probabilities, predicted, self.classes, self.positive)
