"""The tuned forward pass for BERT and RoBERTa, over the weights of the transformers model.

It spends no work on padding, and computes the last layer for the classified token alone.
Shapes: T tokens, B samples, W the model's width.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from study.errors import InputError
from study.learners.transformer.attention import Attention
from study.learners.transformer.batches import Batch
from study.learners.transformer.dropout import Dropout
from study.learners.transformer.frozen import FrozenStates
from study.learners.transformer.placed import Placed


def supports(config: Any, frozen: bool = False) -> bool:
    """Whether the tuned pass computes this model. A whole XLM-R keeps the stock pass that its stored studies had."""
    families = ("bert", "roberta", "xlm-roberta") if frozen else ("bert", "roberta")
    absolute = getattr(config, "position_embedding_type", "absolute") == "absolute"
    return config.model_type in families and absolute and not config.is_decoder


def check_frozen_layers(model: str, config: Any, layers: int) -> None:
    """Raises `InputError` unless that many layers of the model can be frozen."""
    if not supports(config, frozen=True):
        raise InputError(
            f"learner.frozen_layers works for BERT, RoBERTa and XLM-R, and models with their layers such as MiniLM. "
            f"{model!r} is a {config.model_type} model with other layers: choose another, or set frozen_layers to null."
        )
    if layers > config.num_hidden_layers:
        raise InputError(
            f"learner.frozen_layers is {layers}, but {model!r} has {config.num_hidden_layers} layers. Lower it."
        )


class Packed(nn.Module):
    """Gives the model's logits for a batch."""

    def __init__(self, model: Any, seed: int, frozen: FrozenStates | None = None) -> None:
        super().__init__()
        self.model, self.frozen = model, frozen
        self.dropout = Dropout(seed)
        self._is_roberta = model.config.model_type != "bert"
        self._first_position = model.config.pad_token_id + 1 if self._is_roberta else 0

    def forward(self, batch: Batch) -> Tensor:
        encoder, tokens = self.model.base_model, Placed.of(batch, device := self.model.device)
        if self.frozen is None:
            layers, hidden_TW = encoder.encoder.layer, self._embed(encoder.embeddings, tokens)
        else:
            layers, hidden_TW = encoder.encoder.layer[self.frozen.layers :], self.frozen(batch, self.lower, device)
        return self._classify(self._through(layers, tokens, hidden_TW))

    @torch.no_grad()
    def lower(self, batch: Batch) -> Tensor:
        """The output of the frozen layers: for each token or, if no layer is left, for each sample."""
        assert self.frozen
        encoder, tokens = self.model.base_model, Placed.of(batch, self.model.device)
        hidden_TW = self._embed(encoder.embeddings, tokens)
        return self._through(encoder.encoder.layer[: self.frozen.layers], tokens, hidden_TW)

    def _through(self, layers: Any, tokens: Placed, hidden_TW: Tensor) -> Tensor:
        """The model's last layer gives a row for each sample, and the others one for each token."""
        if not layers:
            return hidden_TW
        last, lowest = self.model.base_model.encoder.layer[-1], layers[0].attention.self
        heads, probability = lowest.num_attention_heads, self._probability(lowest)
        attention = Attention(tokens, heads, self.dropout, probability)
        for layer in layers:
            if layer is last:
                first_BW = attention.first_tokens(hidden_TW)
                context_BW = attention.of_first_tokens(hidden_TW, first_BW, last.attention.self)
                return self._after_attention(last, context_BW, first_BW)
            context_TW = attention.of_all_tokens(_project(layer.attention.self, hidden_TW))
            hidden_TW = self._after_attention(layer, context_TW, hidden_TW)
        return hidden_TW

    def _embed(self, embeddings: Any, tokens: Placed) -> Tensor:
        positions = tokens.positions + self._first_position
        types = embeddings.token_type_embeddings.weight
        summed = embeddings.word_embeddings(tokens.ids)
        summed = summed + (types[0] if tokens.types is None else types.index_select(0, tokens.types))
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
