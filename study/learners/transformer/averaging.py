"""The mean of a network's weights over steps of training."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import torch
from torch import Tensor


class Average:
    """Follows the given weights, on their device. It holds nothing until the first step is added."""

    def __init__(self, weights: Iterable[Tensor]) -> None:
        self._weights = [weight.detach() for weight in weights]
        self.means: list[Tensor] = []

    def add(self, count: int) -> None:
        """Take in the weights as they stand, as the last of `count` steps."""
        if count == 1:
            self.means = [weight.clone() for weight in self._weights]
        else:
            torch._foreach_lerp_(self.means, self._weights, 1 / count)

    def restore(self, means: list[Tensor]) -> None:
        """Go on from saved means."""
        self.means = [saved.to(weight.device) for saved, weight in zip(means, self._weights, strict=bool(means))]

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """Within the block the network has the averaged weights, if there are any yet."""
        self._swap()
        try:
            yield
        finally:
            self._swap()

    def _swap(self) -> None:
        for mean, weight in zip(self.means, self._weights, strict=False):
            own = weight.clone()
            weight.copy_(mean)
            mean.copy_(own)
