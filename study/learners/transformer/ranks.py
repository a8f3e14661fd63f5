"""The processes that share each batch of one fine-tune. Mostly there is one, and nothing here does anything.

Gradients are added up once a step, not by DistributedDataParallel: ranks may run different numbers of micro-batches,
or none, and one that runs out of memory starts its share again without the others.
"""

from collections.abc import Iterable
from typing import Any, cast

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import gather_object
from numpy.typing import NDArray
from torch import Tensor

from study.errors import TrainingError
from study.learners.transformer.batches import Batch, Indices


class Ranks:
    """This process among them. Every rank must make the same calls in the same order."""

    def __init__(self, accelerator: Accelerator) -> None:
        self._accelerator, self.index, self.count = accelerator, accelerator.process_index, accelerator.num_processes
        started = torch.distributed.get_world_size() if torch.distributed.is_initialized() else 1
        if self.count != started:  # Each rank would train alone, without a word.
            raise TrainingError(f"accelerate sees {self.count} of {started} ranks. Set RANK, LOCAL_RANK, WORLD_SIZE.")

    def own_seed(self, seed: int) -> int:
        """A seed that no other rank has."""
        return int(np.random.SeedSequence([seed, self.index]).generate_state(1)[0]) if self.index else seed

    def share(self, batch: Batch) -> tuple[Indices, Batch]:
        """This rank's rows, which may be none, and their samples. Dealing them by length evens out the work."""
        if self.count == 1:
            return np.arange(len(batch)), batch
        rows = np.argsort(-batch.lengths, kind="stable")[self.index :: self.count]
        return rows, batch.take(rows)

    def add_gradients(self, weights: Iterable[Tensor], loss: Tensor) -> Tensor:
        """Give every rank the sum of all ranks' gradients, and return the sum of their losses."""
        if self.count == 1:
            return loss
        weights = list(weights)
        own = [torch.zeros_like(weight) if weight.grad is None else weight.grad for weight in weights]
        total = self._accelerator.reduce(torch.cat([part.flatten() for part in (*own, loss)]), "sum")
        for weight, gradient in zip(weights, total[:-1].split([weight.numel() for weight in weights]), strict=True):
            weight.grad = gradient.view_as(weight)
        return total[-1].clone()  # A view would keep every step's gradients alive.

    def add(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """The sum over all ranks."""
        if self.count == 1:
            return values
        return self._accelerator.reduce(torch.from_numpy(values).to(self._accelerator.device), "sum").cpu().numpy()

    def gather(self, own: Any) -> list[Any]:
        """Each rank's value, in order."""
        return cast(list, gather_object([own]))
