"""The embeddings and the lowest layers of an encoder, left as they were pretrained."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from study.learners.devices import is_out_of_memory
from study.learners.transformer.batches import Batch, micro_batches
from study.learners.transformer.cached_states import CachedStates, keys_of
from study.learners.transformer.placed import on_device

_REMEMBERED_BYTES = 2**30


def freeze(model: Any, layers: int) -> None:
    """They get no gradient and no dropout, in the tuned pass and in the stock one."""
    for block in (model.base_model.embeddings, *model.base_model.encoder.layer[:layers]):
        block.requires_grad_(False)
        for module in block.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0.0


class FrozenStates:
    """What the frozen layers make of a batch: from the study's cache, from earlier in this trial, or computed now.

    Computed states are rounded to half precision as cached ones are, so it does not matter where they come from.
    """

    def __init__(self, layers: int, cached: CachedStates | None, tokens_a_pass: int) -> None:
        self.layers, self._tokens_a_pass = layers, tokens_a_pass
        self._known = cached.read() if cached else {}
        self._room = _REMEMBERED_BYTES

    def stop_remembering(self) -> None:
        """Test rows are met only once."""
        self._room = 0

    def __call__(self, batch: Batch, lower: Callable[[Batch], Tensor], device: torch.device) -> Tensor:
        if not self.layers:  # Embeddings take less time to compute than to read.
            return lower(batch)
        keys = keys_of(batch)
        found: list[Any] = [self._known.get(key) for key in keys]
        missing = np.array([row for row, states in enumerate(found) if states is None], int)
        for row, states in zip(missing, self.compute(batch.take(missing), lower), strict=True):
            found[row] = states
            if self._room > states.nbytes:
                self._known[keys[row]], self._room = states, self._room - states.nbytes
        return on_device(np.concatenate(found), device).float()

    def compute(self, batch: Batch, lower: Callable[[Batch], Tensor]) -> list[np.ndarray]:
        """For each sample, a row for each token that the trained layers read. Passes shrink to fit in memory."""
        while True:
            try:
                return self._computed(batch, lower)
            except RuntimeError as error:
                if not is_out_of_memory(error) or self._tokens_a_pass <= batch.lengths.max():
                    raise
            self._tokens_a_pass //= 2

    def _computed(self, batch: Batch, lower: Callable[[Batch], Tensor]) -> list[np.ndarray]:
        states: dict[int, np.ndarray] = {}
        for rows in micro_batches(batch.lengths, len(batch), self._tokens_a_pass):
            part = batch.take(rows)
            hidden = lower(part).half().cpu().numpy()
            ends = part.starts[1:] if len(hidden) == len(part.ids) else len(part)
            states.update(zip(rows.tolist(), np.split(hidden, ends), strict=True))
        return [states[row] for row in range(len(batch))]
