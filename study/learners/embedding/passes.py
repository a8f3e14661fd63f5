"""The forward passes that give an encoder's output for every token, end to end with no padding.

Shapes: T tokens, W the model's width.
"""

import copy
from itertools import groupby
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from study.learners.embedding.int8 import Int8Linear
from study.learners.transformer.attention import Attention
from study.learners.transformer.batches import Batch
from study.learners.transformer.packed import Packed
from study.learners.transformer.stock import Stock


class StockTokens(Stock):
    """The pass of transformers, for any architecture."""

    def forward(self, batch: Batch) -> Tensor:
        inputs = self.inputs(batch)
        return self.model(**inputs)[0][inputs["attention_mask"].bool()]


class PackedTokens(Packed):
    """Our tuned pass for BERT, RoBERTa and XLM-R, on its own copy of the model, in 8-bit integers or in `dtype`."""

    def __init__(self, model: Any, dtype: torch.dtype) -> None:
        super().__init__(copy.deepcopy(model), seed=0)
        linear = Int8Linear if dtype == torch.int8 else _float_linear
        for layer in self.model.encoder.layer:
            own = layer.attention.self
            parts = own.query, own.key, own.value
            own.joined = linear(torch.cat([part.weight for part in parts]), torch.cat([part.bias for part in parts]))
            del own.query, own.key, own.value
            for block in (layer.attention.output, layer.intermediate, layer.output):
                block.dense = linear(block.dense.weight, block.dense.bias)
        if dtype.is_floating_point:
            self.to(dtype)
        self.eval()

    def forward(self, batch: Batch) -> Tensor:
        device, heads = self.model.device, self.model.config.num_attention_heads
        hidden_TW = self._embed(self.model.embeddings, batch, device)
        attention = (
            _EqualLengths(batch, heads) if device.type == "cpu" else Attention(batch, heads, self.dropout, 0, device)
        )
        for layer in self.model.encoder.layer:
            context_TW = attention.of_all_tokens(layer.attention.self.joined(hidden_TW))
            hidden_TW = self._after_attention(layer, context_TW, hidden_TW)
        return hidden_TW


class _EqualLengths:
    """Attention on a CPU. Texts come sorted, so each run of one length takes one call and needs no mask."""

    def __init__(self, batch: Batch, heads: int) -> None:
        self._heads = heads
        self._runs = [(len(list(run)), length) for length, run in groupby(batch.lengths.tolist())]

    def of_all_tokens(self, qkv_T3W: Tensor) -> Tensor:
        contexts = []
        for (texts, length), run in zip(self._runs, qkv_T3W.split([a * b for a, b in self._runs]), strict=True):
            query, key, value = run.view(texts, length, 3, self._heads, -1).permute(2, 0, 3, 1, 4)
            contexts.append(scaled_dot_product_attention(query, key, value).transpose(1, 2).reshape(len(run), -1))
        return contexts[0] if len(contexts) == 1 else torch.cat(contexts)


def _float_linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], len(weight), device="meta")
    layer.weight, layer.bias = nn.Parameter(weight), nn.Parameter(bias)
    return layer
