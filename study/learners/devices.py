"""Choosing the device that models run on, and telling when it is full or damaged. torch is imported only if needed."""

import gc
import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Literal, get_args
from unittest.mock import patch

from study.console import err
from study.errors import InputError, suggest

DeviceName = Literal["auto", "cpu", "cuda", "mps"]

_log = logging.getLogger(__name__)

_ASKED = "STUDY_DEVICE"
_said: set[str] = set()


@contextmanager
def using(device: str) -> Iterator[None]:
    """Ask for a device within the block. The first model to run there says which it got."""
    _said.clear()
    with patch.dict(os.environ, {_ASKED: device}):
        yield


@contextmanager
def without_gpus(hidden: bool) -> Iterator[None]:
    """Ray leaves every GPU in sight of a worker that asked for none."""
    with patch.dict(os.environ, {"CUDA_VISIBLE_DEVICES": "", _ASKED: ""} if hidden else {}):
        yield


def asked_device() -> str:
    """What `--device` or its variable asks for."""
    asked = os.environ.get(_ASKED) or "auto"
    if asked not in get_args(DeviceName):
        raise InputError(f"{_ASKED} cannot be {asked!r}. {suggest(asked, get_args(DeviceName))}")
    return asked


def choose_device() -> str:
    """Give `cuda`, `mps` or `cpu`. A GPU is taken only after torch has computed on it.

    Raises:
        InputError: A GPU was asked for by name, and cannot be used.
    """
    asked = asked_device()
    device = _likeliest_device() if asked == "auto" else asked
    if device != "cpu" and (fault := gpu_fault(device)):
        if asked != "auto":
            raise InputError(f"The device {device} cannot be used: {fault}, or use --device cpu.")
        if _is_new(fault):
            _log.warning("Using the CPU, since the GPU cannot be used: %s.", fault)
        return "cpu"
    if (device != "cpu" or os.environ.get(_ASKED)) and _is_new(device):
        err.print("Using the CPU." if device == "cpu" else f"Using the GPU: {device_name(device)}.")
    return device


def kind_of_gpu() -> str:
    """The kind that this system's machines have."""
    return "mps" if sys.platform == "darwin" else "cuda"


def gpu_count() -> int:
    """Count the GPUs that torch sees."""
    import torch

    if _are_gpus_hidden():
        return 0
    return torch.cuda.device_count() if torch.cuda.is_available() else int(torch.backends.mps.is_available())


def gpu_fault(device: str) -> str | None:
    """Say why torch cannot compute on `cuda` or `mps`, with the remedy. None if it can."""
    import torch

    if _are_gpus_hidden():
        return "CUDA_VISIBLE_DEVICES is empty, which hides every GPU. Unset it"
    if device == "mps" and not torch.backends.mps.is_available():
        return f"torch {torch.__version__} finds no Apple GPU. Use an arm64 Python on macOS 14 or later"
    if device == "cuda" and torch.version.cuda is None and torch.version.hip is None:
        return f"torch {torch.__version__} is built for CPUs alone. Install a CUDA build of it"
    try:
        torch.ones(2, device=device).sum().item()
    except RuntimeError as error:
        if is_out_of_memory(error):
            return "its memory is full. End the other programs that use it"
        cause = str(error).strip().partition("\n")[0].partition(". ")[0]
        if device == "mps":
            return f"torch {torch.__version__} says: {cause}. Update torch and macOS"
        return (
            f"torch {torch.__version__} says: {cause}. A build for CUDA 13 needs driver 580 or later, and a card newer "
            "than a V100. Otherwise install the cu126 build of torch"
        )
    return None


def device_name(device: str) -> str:
    """The card's own name for `cuda`."""
    import torch

    return torch.cuda.get_device_name() if device == "cuda" else device


@cache
def listed_gpus() -> list[str]:
    """The name, memory, capability and driver of each GPU that NVIDIA's driver lists, whatever torch sees."""
    if not (program := shutil.which("nvidia-smi")):
        return []
    query = "--query-gpu=name,memory.total,compute_cap,driver_version", "--format=csv,noheader"
    answer = subprocess.run([program, *query], capture_output=True, text=True)
    return [] if answer.returncode else answer.stdout.splitlines()


def has_gpu_in_sight() -> bool:
    """Say whether torch or the driver sees a GPU, even one that cannot be used."""
    return not _are_gpus_hidden() and bool(gpu_count() or listed_gpus())


def is_out_of_memory(error: BaseException) -> bool:
    """Say whether an error means too little memory. The driver, cuBLAS and Apple's backend say so only in its text."""
    said = isinstance(error, RuntimeError) and any(words in str(error) for words in ("out of memory", "ALLOC_FAILED"))
    return said or isinstance(error, getattr(sys.modules.get("torch"), "OutOfMemoryError", ()))


@contextmanager
def fitting_in_memory(what: str) -> Iterator[None]:
    """Raise `InputError`, with the remedies, if the GPU runs out of memory in the block."""
    try:
        yield
    except RuntimeError as error:
        if not is_out_of_memory(error):
            raise
        raise InputError(
            f"The GPU has too little free memory for {what}. End other programs that use it, choose a smaller model, "
            "or use --device cpu. In a launch, resources.gpus=1 gives each trial a whole GPU, and 0 the CPU."
        ) from None


@contextmanager
def importing_quickly() -> Iterator[None]:
    """Pause the garbage collector. torch and transformers make a million lasting objects, which it would search."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def is_spoiled() -> bool:
    """Say whether CUDA is unusable in this process, as it is after an illegal access or a failed assertion."""
    torch = sys.modules.get("torch")
    try:
        if torch and torch.cuda.is_initialized():
            torch.cuda.synchronize()
    except RuntimeError:
        return True
    return False


def _likeliest_device() -> str:
    return kind_of_gpu() if has_gpu_in_sight() else "cpu"


def _are_gpus_hidden() -> bool:
    """The variable is asked, since torch ignores a change of it once CUDA has started, and on a Mac always."""
    return os.environ.get("CUDA_VISIBLE_DEVICES") == ""


def _is_new(news: str) -> bool:
    is_new = news not in _said
    _said.add(news)
    return is_new
