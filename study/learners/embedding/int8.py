"""Linear layers in 8-bit integers, which CPUs with AVX-512 VNNI multiply about four times as fast as floats.

Each token has its own scale, so a text's embedding does not depend on the texts that share its batch.
"""

import torch
from torch import Tensor, nn

_LARGEST = 127


def is_fast_here() -> bool:
    """Without these instructions torch multiplies integers in a plain loop, far slower than floats."""
    capabilities: dict[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    return bool(capabilities.get("avx512_vnni")) and torch.backends.mkldnn.is_available()


class Int8Linear(nn.Module):
    """Stands in for a linear layer that is not trained. Shapes: T tokens, I inputs, O outputs."""

    def __init__(self, weight_OI: Tensor, bias_O: Tensor) -> None:
        super().__init__()
        whole_OI, scale_O1 = _rounded(weight_OI.detach())
        self._weight_IO, self._scale_O, self._bias_O = whole_OI.T.contiguous(), scale_O1[:, 0], bias_O.detach()

    def forward(self, inputs_TI: Tensor) -> Tensor:
        whole_TI, scale_T1 = _rounded(inputs_TI)
        outputs_TO = torch._int_mm(whole_TI, self._weight_IO).float().mul_(scale_T1)
        return torch.addcmul(self._bias_O, outputs_TO, self._scale_O, out=outputs_TO)


def _rounded(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Each row as whole numbers, and the factor that gives it back."""
    scale = torch.maximum(rows.amax(1, keepdim=True), rows.amin(1, keepdim=True).neg_()).clamp_(min=1e-12) / _LARGEST
    return (rows * scale.reciprocal()).round_().to(torch.int8), scale
