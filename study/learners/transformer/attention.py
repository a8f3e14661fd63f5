"""Attention within each sample of a batch whose tokens lie end to end.

Shapes: T tokens, B samples, L the longest sample, H heads, D a head's width, and W = H x D.
"""

import math
from functools import cached_property
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from study.learners.transformer.by_sample import BySample
from study.learners.transformer.dropout import Dropout
from study.learners.transformer.placed import Placed

_WIDEST_FLASH_HEAD = 128


class Attention:
    """Knows where one batch's samples lie, for every layer."""

    def __init__(self, tokens: Placed, heads: int, dropout: Dropout, probability: float) -> None:
        self._heads, self._dropout, self._probability = heads, dropout, probability
        self._tokens, self._bounds, self._longest = tokens, tokens.bounds, max(tokens.lengths)
        places = torch.arange(self._longest, device=self._bounds.device)
        real_BL = places < self._bounds.diff()[:, None]
        self._to_padded = (self._bounds[:-1, None] + places * real_BL).flatten()
        self._mask_B1L = torch.where(real_BL, 0.0, -math.inf)[:, None]

    @cached_property
    def _to_packed(self) -> Tensor:
        positions = self._tokens.positions
        return ((positions == 0).cumsum(0) - 1) * self._longest + positions

    @cached_property
    def _bounds_32(self) -> Tensor:
        return self._bounds.int()

    def first_tokens(self, hidden_TW: Tensor) -> Tensor:
        """The first token of each sample, which is the one classified."""
        return hidden_TW.index_select(0, self._bounds[:-1])

    def of_all_tokens(self, qkv_T3W: Tensor) -> Tensor:
        """Each token's context, from its query, key and value side by side."""
        qkv_T3HD = qkv_T3W.unflatten(1, (3, self._heads, -1))
        if qkv_T3HD.is_cpu:
            return BySample.apply(qkv_T3HD, self._tokens.lengths, self._dropout, self._probability).flatten(1)
        return (self._flash(qkv_T3HD) if _has_flash_kernel(qkv_T3HD) else self._padded(qkv_T3HD)).flatten(1)

    def of_first_tokens(self, hidden_TW: Tensor, first_BW: Tensor, projections: Any) -> Tensor:
        """The context of each sample's first token, with no key or value computed for any token.

        The one query passes back through the key projection, whose bias cancels in the softmax, and the weighted sum
        of the inputs passes through the value projection.
        """
        key_HDW, value_HDW = (p.weight.unflatten(0, (self._heads, -1)) for p in (projections.key, projections.value))
        query_HBD = projections.query(first_BW).unflatten(1, (self._heads, -1)).transpose(0, 1)
        query_BHW = (query_HBD @ key_HDW).transpose(0, 1) / math.sqrt(query_HBD.shape[-1])
        hidden_BLW = self._pad(hidden_TW)
        scores_BHL = query_BHW @ hidden_BLW.mT + self._mask_B1L
        weights_BHL = self._dropout(scores_BHL.softmax(-1).to(hidden_TW.dtype), self._probability)
        context_BHD = ((weights_BHL @ hidden_BLW).transpose(0, 1) @ value_HDW.mT).transpose(0, 1)
        # After dropout the weights no longer sum to one, and the value's bias is weighted with them.
        bias_BHD = weights_BHL.sum(-1, keepdim=True) * projections.value.bias.view(self._heads, -1)
        return (context_BHD + bias_BHD).flatten(1)

    def _pad(self, packed: Tensor) -> Tensor:
        return packed.index_select(0, self._to_padded).unflatten(0, (-1, self._longest))

    def _padded(self, qkv_T3HD: Tensor) -> Tensor:
        query, key, value = self._pad(qkv_T3HD).permute(2, 0, 3, 1, 4)
        mask_B11L = self._mask_B1L[:, None].to(query.dtype)
        context_BHLD = scaled_dot_product_attention(query, key, value, mask_B11L, self._probability)
        return context_BHLD.transpose(1, 2).flatten(0, 1).index_select(0, self._to_packed)

    def _flash(self, qkv_T3HD: Tensor) -> Tensor:
        # The kernel behind torch.nn.attention.varlen, which does not pass on dropout.
        bounds, longest = self._bounds_32, self._longest
        arguments = *qkv_T3HD.unbind(1), bounds, bounds, longest, longest, self._probability
        return torch.ops.aten._flash_attention_forward(*arguments, is_causal=False, return_debug_mask=False)[0]


def _has_flash_kernel(qkv_T3HD: Tensor) -> bool:
    """Builds for Windows and macOS have none. It takes no head of a width such as TinyBERT's 26."""
    width = qkv_T3HD.shape[-1]
    if qkv_T3HD.dtype == torch.float32 or width % 8 or width > _WIDEST_FLASH_HEAD:
        return False
    return (
        torch.backends.cuda.is_flash_attention_available() and torch.cuda.get_device_capability(qkv_T3HD.device)[0] >= 8
    )
