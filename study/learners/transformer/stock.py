"""The forward pass of transformers, for any architecture."""

from typing import Any

import torch
from torch import Tensor, nn

from study.learners.transformer.batches import Batch, Indices
from study.learners.transformer.placed import on_device


class Stock(nn.Module):
    """Pads a batch to its longest sample, and gives the model's logits."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__()
        self.model = model
        self._pad_id, self._pad_side = tokenizer.pad_token_id, tokenizer.padding_side

    def forward(self, batch: Batch) -> Tensor:
        return self.model(**self.inputs(batch)).logits

    def inputs(self, batch: Batch) -> dict[str, Tensor]:
        """The arguments of a model of transformers."""
        inputs = {
            "input_ids": self._pad(batch.ids, batch, self._pad_id),
            "attention_mask": self._pad((batch.ids >= 0).astype(batch.ids.dtype), batch, 0),
        }
        if batch.types is not None:
            inputs["token_type_ids"] = self._pad(batch.types, batch, 0)
        return inputs

    def _pad(self, values: Indices, batch: Batch, filler: int) -> Tensor:
        rows = list(torch.from_numpy(values).split(batch.lengths.tolist()))
        padded = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=filler, padding_side=self._pad_side)
        return on_device(padded.numpy(), self.model.device)
