"""Linear layers in 8-bit integers, which CPUs with AVX-512 VNNI multiply about four times as fast as floats.

Each token has its own scale, so a text's embedding does not depend on the texts that share its batch.
"""

import torch
from torch import Tensor, nn

_LARGEST = 127
_TINY = 1e-12


def is_fast_here() -> bool:
    """Say whether this CPU has int8 instructions.

    Without them torch multiplies integers far more slowly than floats.
    """
    capabilities: dict[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    return bool(capabilities.get("avx512_vnni")) and torch.backends.mkldnn.is_available()


class Int8Linear(nn.Module):
    """Stands in for a linear layer that is not trained. Shapes: T tokens, I inputs, O outputs.

    Args:
        layer: The layer.
        largest_I: How large each input gets. A layer norm leaves a few far larger than the rest, which would use up
            the range. Given this, they are made smaller and their weights larger.
        is_lopsided: Whether the inputs lie mostly on one side of 0, as after GELU. They are then centred first.
    """

    def __init__(self, layer: nn.Linear, largest_I: Tensor | None = None, is_lopsided: bool = False) -> None:
        super().__init__()
        weight_OI, self._evening_I = layer.weight.detach(), None
        if largest_I is not None:
            self._evening_I = (weight_OI.abs().amax(0).clamp(min=1e-6) / largest_I.clamp(min=largest_I.median())).sqrt()
            weight_OI = weight_OI / self._evening_I
        self._scale_O = weight_OI.abs().amax(1).clamp(min=_TINY) / _LARGEST
        self._weight_IO = (weight_OI / self._scale_O[:, None]).round().to(torch.int8).T.contiguous()
        self._bias_O = layer.bias.detach()
        # The sum is of the rounded weights, so that it gives back exactly what centring took away.
        self._sum_O = self._weight_IO.sum(0) * self._scale_O if is_lopsided else None

    def forward(self, inputs_TI: Tensor) -> Tensor:
        if self._evening_I is not None:
            inputs_TI = inputs_TI * self._evening_I
        high_T1, low_T1 = inputs_TI.amax(1, keepdim=True), inputs_TI.amin(1, keepdim=True)
        if self._sum_O is None:
            scale_T1, bias = torch.maximum(high_T1, -low_T1).clamp_(min=_TINY) / _LARGEST, self._bias_O
            scaled_TI = inputs_TI * scale_T1.reciprocal()
        else:
            scale_T1, middle_T1 = (high_T1 - low_T1).clamp_(min=_TINY) / (2 * _LARGEST), (high_T1 + low_T1) / 2
            scaled_TI = (inputs_TI - middle_T1).mul_(scale_T1.reciprocal())
            bias = (middle_T1 * self._sum_O).add_(self._bias_O)
        outputs_TO = torch._int_mm(scaled_TI.round_().to(torch.int8), self._weight_IO).float().mul_(scale_T1)
        return torch.addcmul(bias, outputs_TO, self._scale_O, out=outputs_TO)
