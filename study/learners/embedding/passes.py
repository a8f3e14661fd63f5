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
from study.learners.transformer.placed import Placed
from study.learners.transformer.stock import Stock


class StockTokens(Stock):
    """The pass of transformers, for any architecture."""

    def forward(self, batch: Batch) -> Tensor:
        inputs = self.inputs(batch)
        return self.model(**inputs)[0][inputs["attention_mask"].bool()]


class PackedTokens(Packed):
    """Our tuned pass for BERT, RoBERTa and XLM-R, on its own copy of the model.

    For 8-bit integers, `probes` show how large each layer's inputs get.
    """

    def __init__(self, model: Any, dtype: torch.dtype, probes: Batch) -> None:
        super().__init__(copy.deepcopy(model), seed=0)
        self.eval()
        for own in (layer.attention.self for layer in self.model.encoder.layer):
            own.joined = _joined(own.query, own.key, own.value)
            del own.query, own.key, own.value
        if dtype == torch.int8:
            self._quantise(probes)
        else:
            self.to(dtype)

    @torch.no_grad()
    def _quantise(self, probes: Batch) -> None:
        layers, largest = self.model.encoder.layer, dict[nn.Module, Tensor]()
        for linear in (each for layer in layers for each in (layer.attention.self.joined, layer.intermediate.dense)):
            linear.register_forward_pre_hook(lambda own, inputs: largest.update({own: inputs[0].abs().amax(0)}))
        self(probes)
        for layer in layers:
            own, above = layer.attention.self, layer.intermediate
            own.joined, above.dense = (Int8Linear(each, largest[each]) for each in (own.joined, above.dense))
            layer.attention.output.dense = Int8Linear(layer.attention.output.dense)
            layer.output.dense = Int8Linear(layer.output.dense, is_lopsided=True)

    def forward(self, batch: Batch) -> Tensor:
        device, heads = self.model.device, self.model.config.num_attention_heads
        hidden_TW = self._embed(self.model.embeddings, tokens := Placed.of(batch, device))
        attention = _EqualLengths(batch, heads) if device.type == "cpu" else Attention(tokens, heads, self.dropout, 0)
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


def _joined(*parts: nn.Linear) -> nn.Linear:
    """One layer that gives all their outputs side by side."""
    layer = nn.Linear(parts[0].in_features, sum(part.out_features for part in parts), device="meta")
    layer.weight = nn.Parameter(torch.cat([part.weight for part in parts]))
    layer.bias = nn.Parameter(torch.cat([part.bias for part in parts]))
    return layer
