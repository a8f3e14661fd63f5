"""The state of the process that a trial depends on, set anew for each so that none leaks from the last."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from accelerate import Accelerator
from accelerate.state import AcceleratorState, GradientState

from study.errors import InputError


def mixed_precision(precision: str) -> str:
    """accelerate's name for a `precision` setting on this machine."""
    if precision == "auto" and torch.cuda.is_available():
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    if precision == "fp16" and not torch.cuda.is_available():
        raise InputError("learner.precision is fp16, which needs a GPU, and none was found. Set it to auto.")
    return "no" if precision in ("auto", "fp32") else precision


def fresh_accelerator(precision: str) -> Accelerator:
    """An accelerator on the visible GPU, else the CPU. accelerate would otherwise keep the last trial's precision."""
    AcceleratorState._reset_state(reset_partial_state=True)
    GradientState._reset_state()
    return Accelerator(
        mixed_precision=mixed_precision(precision), cpu=not torch.cuda.is_available(), gradient_accumulation_steps=1
    )


@contextmanager
def flushing_denormals() -> Iterator[None]:
    """Treat numbers below 1e-38 as zero. Sharp attention and the moments of rare words reach them, and CPUs crawl."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)
