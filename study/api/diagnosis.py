"""What a bug report should say of a machine."""

import os
import platform
import shutil
import subprocess
from collections.abc import Callable
from importlib.metadata import PackageNotFoundError, version

from study.learners.devices import without_gpus

_PACKAGES = ("nearpair", "torch", "transformers", "accelerate", "ray", "optuna", "numpy", "pandas", "pyarrow")


def doctor(say: Callable[[str], None] = print) -> bool:
    """Describe this machine, and compare the tuned forward pass with the stock one on it. Nothing is downloaded.

    Args:
        say: Hears each line as it is known.

    Returns:
        Whether the passes agree in every precision, and torch can use any GPU that the machine has.

    Example:
        >>> sound = study.doctor()
    """
    import torch

    from study.learners.transformer import doctor, runtime

    say(f"Python {platform.python_version()} on {platform.platform()}")
    say(", ".join(f"{name} {_version(name)}" for name in _PACKAGES))
    say(f"CPU: {os.cpu_count()} cores, {torch.backends.cpu.get_cpu_capability()}, {torch.get_num_threads()} threads")
    sound = _describe_gpus(say)
    with without_gpus(not sound):
        say(f"Tuned pass against stock pass on {runtime.device_name(runtime.has_gpu())}, relative differences:")
        for compared in doctor.comparisons():
            found = ", ".join(f"{name} {difference:.1g}" for name, (difference, _) in compared.differences.items())
            say(f"  {compared.precision}: {'agree' if compared.agrees else 'DIFFER'} ({compared.error or found})")
            sound &= compared.agrees
        try:
            shape, seconds = doctor.timings()
        except RuntimeError as error:
            say(f"A step of training failed: {str(error).splitlines()[0]}")
            return False
    say(f"A step of training at BERT-base's shape ({shape}):")
    say(
        "  tuned {tuned:.3g} s, stock {stock:.3g} s, ratio {0:.2f}".format(
            seconds["stock"] / seconds["tuned"], **seconds
        )
    )
    return sound


def _describe_gpus(say: Callable[[str], None]) -> bool:
    """Describe each GPU. Returns False if the driver lists one that torch cannot use."""
    import torch

    from study.learners.transformer import runtime

    listed = []
    if program := shutil.which("nvidia-smi"):
        query = "--query-gpu=name,memory.total,compute_cap,driver_version", "--format=csv,noheader"
        answer = subprocess.run([program, *query], capture_output=True, text=True)
        listed = [] if answer.returncode else answer.stdout.splitlines()
    for line in listed:
        say(f"GPU (name, memory, capability, driver): {line}")
    if not (listed or runtime.has_gpu()) or os.environ.get("CUDA_VISIBLE_DEVICES") == "":
        say("GPU: none in sight")
        return True
    fault = runtime.gpu_fault()
    say(
        f"The GPU CANNOT BE USED: {fault}."
        if fault
        else f"torch sees {torch.cuda.device_count()}, with CUDA {torch.version.cuda}"
    )
    return not fault


def _version(name: str) -> str:
    try:
        return version(name)
    except PackageNotFoundError:
        return "not installed"
