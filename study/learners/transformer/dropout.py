"""Dropout that is cheap on a CPU, where torch takes ten times as long to draw a mask."""

import numpy as np
import torch
from torch import Tensor

_LEVELS = 2**16


class Dropout:
    """Draws its CPU masks from 16 random bits an element, so a probability is met to within 1/65,536."""

    def __init__(self, seed: int) -> None:
        self._bits = np.random.SFC64(seed)

    @property
    def state(self) -> list[int]:
        """Where the stream of bits stands."""
        return self._bits.state["state"]["state"].tolist()

    @state.setter
    def state(self, words: list[int]) -> None:
        self._bits.state = {**self._bits.state, "state": {"state": np.array(words, np.uint64)}}

    def __call__(self, values: Tensor, probability: float) -> Tensor:
        if not probability:
            return values
        if not values.is_cpu:
            return torch.nn.functional.dropout(values, probability)
        return values * self.mask(values, probability).div_(1 - probability)

    def mask(self, like: Tensor, probability: float) -> Tensor:
        """Zeros with that probability, else ones."""
        count = like.numel()
        kept = self._bits.random_raw(-(-count // 4)).view(np.uint16)[:count] >= int(probability * _LEVELS)
        return torch.from_numpy(kept.view(np.uint8)).view(like.shape).to(like.dtype)
