"""An embedding table of which only the rows that a training set uses are trained."""

import numpy as np
import torch
from torch import Tensor, nn

from study.learners.transformer.batches import Indices


class UsedRows(nn.Module):
    """Trains as the whole table would under AdamW, at the cost of the used rows.

    A row that never has a gradient changes by weight decay alone, and all such rows by the same factor. One more
    row, of ones and never looked up, lets the optimiser itself keep that factor.
    """

    used: Tensor
    slots: Tensor

    def __init__(self, table: nn.Embedding, ids: Indices) -> None:
        super().__init__()
        weight = table.weight.detach()
        self.register_buffer("used", torch.from_numpy(np.flatnonzero(np.bincount(ids))).to(weight.device))
        self.register_buffer("slots", torch.full((len(weight),), -1, device=weight.device))
        self.slots[self.used] = torch.arange(len(self.used), device=weight.device)
        self.rows = nn.Parameter(torch.cat([weight[self.used], torch.ones_like(weight[:1])]))
        self._pretrained, self._padding = weight, table.padding_idx

    def forward(self, ids: Tensor) -> Tensor:
        slots = self.slots[ids]
        if self.training:
            return self.rows.index_select(0, slots)
        rows = self.rows.index_select(0, slots.remainder(len(self.rows)))
        return torch.where(slots[:, None] >= 0, rows, rows * self._pretrained.index_select(0, ids))

    @torch.no_grad()
    def whole(self) -> nn.Embedding:
        """The ordinary table that this one stands for."""
        weight = (self._pretrained * self.rows[-1]).index_copy_(0, self.used, self.rows[:-1])
        return nn.Embedding.from_pretrained(weight, freeze=False, padding_idx=self._padding)
