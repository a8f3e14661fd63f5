"""The state of the process that a trial depends on, set anew for each so that none leaks from the last."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

import torch
from accelerate import Accelerator
from accelerate.state import AcceleratorState, GradientState
from accelerate.utils import check_cuda_p2p_ib_support

from study.errors import InputError
from study.learners.devices import choose_device

FP16_NEEDS_A_GPU = "learner.precision is fp16, which needs a GPU, and the trials have none. Set it to auto."
_TOKENS_A_PASS = {"cpu": 2048, "mps": 8192, "cuda": 32768}
_MPI_PREFIXES = ("PMI_", "OMPI_COMM_WORLD_", "MV2_COMM_WORLD_", "MPI_LOCAL")


def tokens_a_pass(device: torch.device) -> int:
    """The most padded tokens in one forward pass."""
    return _TOKENS_A_PASS[device.type]


def mixed_precision(precision: str, device: str) -> str:
    """accelerate's name for a `precision` setting on that device."""
    if precision == "auto" and device == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    if precision == "fp16" and device == "cpu":
        raise InputError(FP16_NEEDS_A_GPU)
    return "no" if precision in ("auto", "fp32") else precision


def fresh_accelerator(precision: str) -> Accelerator:
    """An accelerator on the chosen device. accelerate would otherwise keep the last trial's precision."""
    device = choose_device()
    AcceleratorState._reset_state(reset_partial_state=True)
    GradientState._reset_state()
    if device == "cuda" and not _has_peer_links():  # accelerate insists on these, even for one rank.
        os.environ.update(NCCL_P2P_DISABLE="1", NCCL_IB_DISABLE="1")
    with patch.dict(os.environ):
        # A batch job hands these down, and accelerate would wait for that many ranks.
        for name in [name for name in os.environ if name.startswith(_MPI_PREFIXES)]:
            del os.environ[name]
        mixed = mixed_precision(precision, device)
        return Accelerator(mixed_precision=mixed, cpu=device == "cpu", gradient_accumulation_steps=1)


@cache
def _has_peer_links() -> bool:
    """Several RTX 40 cards under a driver older than 550.40.07 do not."""
    return check_cuda_p2p_ib_support()


@contextmanager
def flushing_denormals() -> Iterator[None]:
    """Treat numbers below 1e-38 as zero. Sharp attention and the moments of rare words reach them, and CPUs crawl."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)
