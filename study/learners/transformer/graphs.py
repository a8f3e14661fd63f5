"""Steps of training recorded as CUDA graphs, since Python takes longer to start a step's kernels than they take to run.

A graph has fixed shapes, so a batch is filled up to one of a few sizes with samples that the loss does not read.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from study.learners.transformer.batches import Batch
from study.learners.transformer.placed import Placed, on_device

Gradients = Callable[[Placed, Tensor], tuple[Tensor, Sequence[Tensor]]]
"""From tokens, and the labels of their first samples, to the loss and each weight's gradient."""

_SIZES_A_DOUBLING = 8


def filled(batch: Batch, longest: int) -> Batch:
    """The batch, and after it samples of up to `longest` tokens that round up its number of tokens."""
    fillers = len(batch) // _SIZES_A_DOUBLING + 2
    least = len(batch.ids) + fillers
    step = max(1, 2 ** (least.bit_length() - 1) // _SIZES_A_DOUBLING, min(longest, 64))
    extra = -least % step + fillers
    lengths = extra // fillers + (np.arange(fillers) < extra % fillers)
    types = None if batch.types is None else np.append(batch.types, np.zeros(extra, np.int64))
    return Batch(
        np.append(batch.ids, np.full(extra, batch.ids[0])), types, np.append(batch.lengths, lengths), batch.labels
    )


@dataclass(frozen=True)
class _Recording:
    graph: torch.cuda.CUDAGraph
    tokens: Placed
    labels: Tensor
    loss: Tensor


class Graphs:
    """Sets the weights' gradients for batches whose samples have at most `longest` tokens."""

    def __init__(self, weights: Sequence[Tensor], longest: int) -> None:
        self._weights, self._longest, self._device = weights, longest, weights[0].device
        self._gradients: list[Tensor] = []
        self._recordings: dict[tuple[int, int], _Recording] = {}
        self._pool, self._stream = torch.cuda.graph_pool_handle(), torch.cuda.Stream()

    def accumulate(self, batch: Batch, gradients: Gradients) -> Tensor:
        """Set the gradients, and give the loss."""
        tokens = Placed.of(filled(batch, self._longest), self._device, self._longest)
        labels, shape = on_device(batch.labels, self._device), (len(batch), len(tokens.ids))
        if shape not in self._recordings:
            self._recordings[shape] = self._record(tokens, labels, gradients)
        recording = self._recordings[shape]
        recording.tokens.whole.copy_(tokens.whole)
        recording.labels.copy_(labels)
        recording.graph.replay()
        if self._weights[0].grad is not self._gradients[0]:
            for weight, gradient in zip(self._weights, self._gradients, strict=True):
                weight.grad = gradient
        return recording.loss.clone()

    def _record(self, tokens: Placed, labels: Tensor, gradients: Gradients) -> _Recording:
        graph = torch.cuda.CUDAGraph()
        if not self._recordings:
            for weight in self._weights:
                weight.grad = None
            self._gradients = [torch.zeros_like(weight) for weight in self._weights]
        torch.cuda.synchronize()
        with torch.cuda.stream(self._stream):
            if not self._recordings:  # Libraries set themselves up for a stream at its first use.
                with torch.random.fork_rng([self._device]):
                    gradients(tokens, labels)
                torch.cuda.synchronize()
            graph.capture_begin(self._pool)
            try:
                loss, found = gradients(tokens, labels)
                torch._foreach_copy_(self._gradients, list(found))
            finally:
                graph.capture_end()
        torch.cuda.synchronize()
        return _Recording(graph, tokens, labels, loss)
