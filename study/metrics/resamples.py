"""Bootstrap resamples of a test set, as row weights. Shapes: B resamples, G groups."""

import copy
from collections.abc import Iterator

import numpy as np

from study.metrics.tally import EVERY_ROW, Weights
from study.samples import Labels

RESAMPLES = 1000
_GROUPS = 1024
_FEWEST_GROUPS = 64
_LEAST_CONCENTRATION, _LEAST_WEIGHT = 0.5, 1e-6
_MOST_DENSE_BINS = 8


class Resamples(Weights):
    """Resamples each class by itself. The same labels always give the same resamples.

    A large class is dealt into groups that are resampled whole, so a resample's cost does not grow with the test set.

    Args:
        labels: The test rows' labels.
        groups: A number for each row, where rows that share one are not independent. The groups are then reweighted
            whole, across classes, by Rubin's Bayesian bootstrap. No weight is 0, so no resample loses a class.
    """

    most_thresholds = 128

    def __init__(self, labels: Labels, groups: np.ndarray | None = None) -> None:
        super().__init__(np.ones(len(labels.numbers)))
        self.freedom = self._draw_rows(labels) if groups is None else self._draw_groups(groups)
        """The degrees of freedom of a deviation over the resamples."""

    def _draw_rows(self, labels: Labels) -> int:
        rng, strata = np.random.default_rng(0), labels.strata()
        classes = max(len(labels.classes), strata.max(initial=0) + 1)
        order = sorted(range(classes), key=lambda number: number != labels.positive)
        rows = [rng.permutation(np.flatnonzero(strata == number)) for number in order]
        sizes = [max(1, min(len(own), max(_FEWEST_GROUPS, _GROUPS // classes))) for own in rows]
        self._group = np.empty(len(self.rows), int)
        for own, size, end in zip(rows, sizes, np.cumsum(sizes), strict=True):
            self._group[own] = end - size + np.arange(len(own)) % size
        drawn = [rng.multinomial(size, np.full(size, 1 / size), RESAMPLES).astype(np.float32).T for size in sizes]
        self._drawn_GB = np.ascontiguousarray(np.vstack(drawn))
        return max(1, sum(sizes) - classes if labels.positive is None else min(sizes) - 1)

    def _draw_groups(self, groups: np.ndarray) -> int:
        rng, numbers = np.random.default_rng(0), np.unique(groups, return_inverse=True)[1]
        self._group = rng.permutation(numbers.max() + 1)[numbers] % _GROUPS
        rows = np.bincount(self._group)
        size = len(rows)
        # With this concentration, a mean over the groups varies by its unbiased squared standard error.
        drawn = rng.dirichlet(np.full(size, max(size - 2, _LEAST_CONCENTRATION) / size), RESAMPLES) * size
        self._drawn_GB = np.ascontiguousarray(np.maximum(drawn, _LEAST_WEIGHT).astype(np.float32).T)
        return max(1, round(rows.sum() ** 2 / np.sum(rows**2.0)) - 1)  # Uneven groups count as fewer.

    def thirds(self, *wanted: int) -> "Resamples":
        """Keep some of three fixed thirds of the test set, numbered from 0. Each has a third of every class's rows or,
        where there are groups, a third of the groups. The other rows get no weight.
        """
        part = copy.copy(self)
        part.rows = self.rows * np.isin(self._group % 3, wanted)
        part.freedom = max(1, self.freedom * len(wanted) // 3)
        return part

    def __iter__(self) -> Iterator[np.ndarray]:
        return (self.rows * drawn_G[self._group] for drawn_G in self._drawn_GB.T)

    def totals(
        self, bins: np.ndarray, size: int, values: np.ndarray | float = 1.0, rows: np.ndarray | slice = EVERY_ROW
    ) -> np.ndarray:
        shape, groups, weights = (size, len(self._drawn_GB)), self._group[rows], self.rows[rows] * values
        if size <= _MOST_DENSE_BINS:
            sums = np.bincount(bins.astype(np.intp) * shape[1] + groups, weights, np.prod(shape)).reshape(shape)
        else:
            from scipy import sparse

            sums = sparse.csr_array((weights, (bins, groups)), shape=shape)
        return (sums.astype(np.float32) @ self._drawn_GB).T.astype(float)
