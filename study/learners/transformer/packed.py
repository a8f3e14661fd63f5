"""The tuned forward pass for BERT and RoBERTa, over the weights of the transformers model.

It spends no work on padding, and computes the last layer for the classified token alone.
Shapes: T tokens, B samples, W the model's width.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from study.learners.transformer.attention import Attention, on_device
from study.learners.transformer.batches import Batch
from study.learners.transformer.dropout import Dropout


def supports(config: Any) -> bool:
    """Whether the tuned pass computes this model."""
    absolute = getattr(config, "position_embedding_type", "absolute") == "absolute"
    return config.model_type in ("bert", "roberta") and absolute and not config.is_decoder


class Packed(nn.Module):
    """Gives the model's logits for a batch."""

    def __init__(self, model: Any, seed: int) -> None:
        super().__init__()
        self.model = model
        self.dropout = Dropout(seed)
        self._is_roberta = model.config.model_type == "roberta"
        self._first_position = model.config.pad_token_id + 1 if self._is_roberta else 0

    def forward(self, batch: Batch) -> Tensor:
        encoder, device = self.model.base_model, self.model.device
        *layers, last = encoder.encoder.layer
        heads, probability = last.attention.self.num_attention_heads, self._probability(last.attention.self)
        attention = Attention(batch, heads, self.dropout, probability, device)

        hidden_TW = self._embed(encoder.embeddings, batch, device)
        for layer in layers:
            context_TW = attention.of_all_tokens(_project(layer.attention.self, hidden_TW))
            hidden_TW = self._after_attention(layer, context_TW, hidden_TW)
        first_BW = attention.first_tokens(hidden_TW)
        context_BW = attention.of_first_tokens(hidden_TW, first_BW, last.attention.self)
        return self._classify(self._after_attention(last, context_BW, first_BW))

    def _embed(self, embeddings: Any, batch: Batch, device: torch.device) -> Tensor:
        positions = on_device(batch.positions + self._first_position, device)
        types = embeddings.token_type_embeddings.weight
        summed = embeddings.word_embeddings(on_device(batch.ids, device))
        summed = summed + (types[0] if batch.types is None else types.index_select(0, on_device(batch.types, device)))
        summed = summed + embeddings.position_embeddings.weight.index_select(0, positions)
        return self._drop(embeddings, embeddings.LayerNorm(summed))

    def _after_attention(self, layer: Any, context: Tensor, hidden: Tensor) -> Tensor:
        hidden = self._add_and_norm(layer.attention.output, context, hidden)
        return self._add_and_norm(layer.output, layer.intermediate(hidden), hidden)

    def _add_and_norm(self, block: Any, inputs: Tensor, residual: Tensor) -> Tensor:
        return block.LayerNorm(self._drop(block, block.dense(inputs)) + residual)

    def _classify(self, first_BW: Tensor) -> Tensor:
        if self._is_roberta:
            return self.model.classifier(first_BW[:, None])
        return self.model.classifier(self._drop(self.model, self.model.bert.pooler(first_BW[:, None])))

    def _drop(self, block: Any, values: Tensor) -> Tensor:
        return self.dropout(values, self._probability(block))

    def _probability(self, block: Any) -> float:
        return block.dropout.p if self.training else 0.0


def _project(projections: Any, hidden_TW: Tensor) -> Tensor:
    """Queries, keys and values in one product."""
    parts = projections.query, projections.key, projections.value
    return linear(hidden_TW, torch.cat([part.weight for part in parts]), torch.cat([part.bias for part in parts]))
