"""A language model's linear layers in 8-bit integers, which any x86 CPU with AVX2 multiplies quickly.

The encoder's `Int8Linear` needs AVX-512 VNNI, and statistics of its inputs. This needs neither.
"""

import math
import warnings
from collections.abc import Callable
from functools import cache

import torch
from scipy.linalg import hadamard
from torch import Tensor, nn

_LARGEST_INPUT, _ZERO = 127, 128
_LARGEST_WEIGHT = 63
"""AVX2 adds two products in 16 bits, which larger weights would overflow."""
_BLOCK = 64
_TINY = 1e-12


def is_fast_here() -> bool:
    """Whether torch has the integer kernels for this CPU."""
    return torch.backends.quantized.engine in ("x86", "fbgemm")


def quantised(load: Callable[[], nn.Module]) -> nn.Module:
    """Give the model with every linear layer replaced.

    Loading only maps the file into memory, but what has been read of it then stays there. So each half of the layers
    is read through a mapping of its own, and the whole file is never held beside the integers.
    """
    model = load()
    names = [name for name, module in model.named_modules() if type(module) is nn.Linear][::-1]
    for half in (names[: len(names) // 2], names[len(names) // 2 :]):
        mapped = load()
        for name in half:
            model.set_submodule(name, RotatedInt8Linear(mapped.get_submodule(name)))
        del mapped
    return model.float()


class RotatedInt8Linear(nn.Module):
    """Stands in for a linear layer. Shapes: T tokens, I inputs, O outputs.

    A few of a language model's activations are far larger than the rest, and would use up the range. So inputs and
    weights are both rotated first, which spreads those out and leaves the product as it was. Each token has its own
    scale, so a reply does not depend on the others in its batch.
    """

    def __init__(self, layer: nn.Module) -> None:
        super().__init__()
        weight_OI = _rotated(layer.get_parameter("weight").detach().float())
        scale_O = torch.maximum(weight_OI.amax(1), -weight_OI.amin(1)).clamp(min=_TINY) / _LARGEST_WEIGHT
        zeros_O = torch.zeros(len(scale_O), dtype=torch.long)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # Quantised tensors are deprecated.
            integers_OI = torch._make_per_channel_quantized_tensor(
                weight_OI.div_(scale_O[:, None]).round_().to(torch.int8), scale_O.double(), zeros_O, 0
            )
            self._packed = torch.ops.quantized.linear_prepack(integers_OI, None)
        self.bias = layer.bias

    def forward(self, inputs: Tensor) -> Tensor:
        inputs_TI = _rotated(inputs.flatten(0, -2))
        scale_T1 = inputs_TI.abs().amax(1, keepdim=True).clamp_(min=_TINY)
        outputs_TO = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32(
            inputs_TI.div_(scale_T1), 1 / _LARGEST_INPUT, _ZERO, self._packed
        ).mul_(scale_T1)
        if self.bias is not None:
            outputs_TO += self.bias
        return outputs_TO.unflatten(0, inputs.shape[:-1])


def _rotated(rows: Tensor) -> Tensor:
    size = math.gcd(rows.shape[1], _BLOCK)
    return (rows.reshape(-1, size) @ _rotation(size)).view(rows.shape)


@cache
def _rotation(size: int) -> Tensor:
    return torch.tensor(hadamard(size) / math.sqrt(size), dtype=torch.float32)
