"""The tuned pass checks itself against the stock pass on the devices that the tests do not cover."""

import logging

import numpy as np
import torch
from accelerate import Accelerator
from torch import Tensor, nn

from study.learners.transformer.batches import Batch

_log = logging.getLogger(__name__)

_TESTED_DEVICES = ("cpu",)
_SAMPLES = 4
TOLERANCE = 0.1  # Above the rounding of half precision through a deep model; a wrong kernel is off by about 1.


def trusted(tuned: nn.Module, stock: nn.Module, train: Batch, accelerator: Accelerator) -> bool:
    """Whether both passes give the same logits and gradients on the first samples. If not, a notice says why."""
    if accelerator.device.type in _TESTED_DEVICES:
        return True
    batch = train.take(np.arange(min(_SAMPLES, len(train))))
    try:
        agree = all(difference <= TOLERANCE for difference in differences(tuned, stock, batch, accelerator))
        if agree and all(each.isfinite().all() for each in _results(tuned, batch, accelerator, dropout=True)):
            return True
        reason = "its results differ from the stock pass's"
    except (RuntimeError, TypeError) as error:  # A kernel is missing, or its arguments have changed.
        reason = str(error).partition("\n")[0]
    _log.warning("The tuned forward pass is not used on this device (%s). Taking the slower stock pass.", reason)
    return False


def differences(tuned: nn.Module, stock: nn.Module, batch: Batch, accelerator: Accelerator) -> list[float]:
    """Of the logits and of the gradients without dropout, each over the length of the stock pass's."""
    pairs = zip(_results(tuned, batch, accelerator), _results(stock, batch, accelerator), strict=True)
    return [float((ours - theirs).norm() / theirs.norm()) for ours, theirs in pairs]


def _results(
    network: nn.Module, batch: Batch, accelerator: Accelerator, dropout: bool = False
) -> tuple[Tensor, Tensor]:
    with accelerator.autocast():
        logits = network.train(dropout)(batch).float()
    trained = [weight for weight in network.parameters() if weight.requires_grad]
    gradients = torch.autograd.grad(logits[:, 1].sum(), trained, materialize_grads=True)
    return logits.detach(), torch.cat([gradient.flatten() for gradient in gradients])
