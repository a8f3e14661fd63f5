"""The state of the process that a trial depends on, set anew for each so that none leaks from the last."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

import torch
from accelerate import Accelerator
from accelerate.state import AcceleratorState, GradientState

from study.errors import InputError

FP16_NEEDS_A_GPU = "learner.precision is fp16, which needs a GPU, and the trials have none. Set it to auto."
_TOKENS_A_PASS = {"cpu": 2048, "cuda": 32768}
_MPI_PREFIXES = ("PMI_", "OMPI_COMM_WORLD_", "MV2_COMM_WORLD_", "MPI_LOCAL")


def has_gpu() -> bool:
    """The variable is asked first, since torch ignores a change of it once CUDA has started."""
    return os.environ.get("CUDA_VISIBLE_DEVICES") != "" and torch.cuda.is_available()


def gpu_fault() -> str | None:
    """Why torch cannot compute on a GPU here, with the remedy; None if it can."""
    if torch.version.cuda is None and torch.version.hip is None:
        return f"torch {torch.__version__} is built for CPUs alone. Install a CUDA build of it"
    try:
        torch.ones(2, device="cuda").sum().item()
    except RuntimeError as error:
        cause = str(error).strip().partition("\n")[0].partition(". ")[0]
        return (
            f"torch {torch.__version__} says: {cause}. A build for CUDA 13 needs driver 580 or later, and a card newer "
            "than a V100. Otherwise install the cu126 build of torch"
        )
    return None


def device_name(gpu: bool) -> str:
    """Of the visible GPU, or of the CPU."""
    return torch.cuda.get_device_name() if gpu else "cpu"


def tokens_a_pass(device: torch.device) -> int:
    """The most padded tokens in one forward pass."""
    return _TOKENS_A_PASS.get(device.type, _TOKENS_A_PASS["cuda"])


def mixed_precision(precision: str) -> str:
    """accelerate's name for a `precision` setting on this machine."""
    if precision == "auto" and has_gpu():
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    if precision == "fp16" and not has_gpu():
        raise InputError(FP16_NEEDS_A_GPU)
    return "no" if precision in ("auto", "fp32") else precision


def fresh_accelerator(precision: str) -> Accelerator:
    """An accelerator on the visible GPU, else the CPU. accelerate would otherwise keep the last trial's precision."""
    AcceleratorState._reset_state(reset_partial_state=True)
    GradientState._reset_state()
    with patch.dict(os.environ):
        # A batch job hands these down, and accelerate would wait for that many ranks.
        for name in [name for name in os.environ if name.startswith(_MPI_PREFIXES)]:
            del os.environ[name]
        return Accelerator(mixed_precision=mixed_precision(precision), cpu=not has_gpu(), gradient_accumulation_steps=1)


@contextmanager
def flushing_denormals() -> Iterator[None]:
    """Treat numbers below 1e-38 as zero. Sharp attention and the moments of rare words reach them, and CPUs crawl."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)
