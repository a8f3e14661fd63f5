"""A batch's tokens on the device, sent in one copy."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from study.learners.transformer.batches import Batch


def on_device(values: np.ndarray, device: torch.device) -> Tensor:
    """The values as a tensor. A CUDA device is not waited for."""
    tensor = torch.from_numpy(values)
    return tensor.pin_memory().to(device, non_blocking=True) if device.type == "cuda" else tensor.to(device)


@dataclass(frozen=True)
class Placed:
    """One entry a token in `ids`, `positions` and `types`.

    Attributes:
        bounds: Where each sample begins, and where the last one ends.
    """

    ids: Tensor
    positions: Tensor
    types: Tensor | None
    bounds: Tensor
    lengths: list[int]

    @classmethod
    def of(cls, batch: Batch, device: torch.device) -> "Placed":
        """The batch on that device."""
        parts = [np.append(batch.starts, len(batch.ids)), batch.ids, batch.positions]
        if batch.types is not None:
            parts.append(batch.types)
        whole = on_device(np.concatenate(parts), device)
        bounds, ids, positions, *types = whole.split([len(part) for part in parts])
        return cls(ids, positions, types[0] if types else None, bounds, batch.lengths.tolist())
