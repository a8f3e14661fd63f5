"""Attention on a CPU, one sample at a time, so that nothing is padded and a sample's weights stay in cache.

The backward pass is written out: on sentences, autograd's bookkeeping for each sample costs as much as the products.
Shapes: T tokens, H heads, D a head's width.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, bmm

from study.learners.transformer.dropout import Dropout


class BySample(torch.autograd.Function):
    """Scaled dot-product attention with dropout, from queries, keys and values to contexts."""

    @staticmethod
    def forward(ctx: Any, qkv_T3HD: Tensor, lengths: list[int], dropout: Dropout, probability: float) -> Tensor:
        query_HTD, key_HTD, value_HTD = qkv_T3HD.permute(1, 2, 0, 3)
        # Both scales go on a token's vectors, which are fewer numbers than its weights.
        query_scale, value_scale = query_HTD.shape[-1] ** -0.5, 1 / (1 - probability)
        inputs = query_HTD * query_scale, key_HTD, value_HTD * value_scale if probability else value_HTD
        contexts, saved = [], []
        for query, key, value in zip(*(part.split(lengths, 1) for part in inputs), strict=True):
            weights = bmm(query, key.mT).softmax(-1)
            kept = dropout.mask(weights, probability).mul_(weights) if probability else weights
            contexts.append(bmm(kept, value))
            if qkv_T3HD.requires_grad:
                saved += [query, key, value, weights, kept]
        context_THD = _join(contexts)
        ctx.save_for_backward(context_THD, *saved)
        ctx.lengths, ctx.scales = lengths, qkv_T3HD.new_tensor([query_scale, 1, value_scale])
        return context_THD

    @staticmethod
    def backward(ctx: Any, grad_THD: Tensor) -> tuple[Tensor, None, None, None]:
        context_THD, *saved = ctx.saved_tensors
        # The softmax's gradient needs each row's mean under its weights, which equals this cheaper sum.
        means = (grad_THD * context_THD).sum(-1, keepdim=True).transpose(0, 1).split(ctx.lengths, 1)
        grads = []
        for index, grad in enumerate(grad_THD.transpose(0, 1).split(ctx.lengths, 1)):
            query, key, value, weights, kept = saved[5 * index : 5 * index + 5]
            scores = bmm(grad, value.mT).mul_(kept).addcmul_(weights, means[index], value=-1)
            grads.append(torch.cat([bmm(scores, key), bmm(scores.mT, query), bmm(kept.mT, grad)]))
        return _join(grads).unflatten(1, (3, -1)).mul_(ctx.scales[:, None, None]), None, None, None


def _join(samples: Sequence[Tensor]) -> Tensor:
    """Samples with their heads first, as one tensor with the tokens first."""
    return torch.cat([sample.transpose(0, 1) for sample in samples])
