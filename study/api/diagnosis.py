"""What a bug report should say of a machine."""

import os
import platform
from collections.abc import Callable, Iterable
from importlib.metadata import PackageNotFoundError, version
from typing import TYPE_CHECKING

from study.learners import devices

if TYPE_CHECKING:
    from study.learners.transformer.doctor import Comparison

_PACKAGES = ("nearpair", "torch", "transformers", "accelerate", "ray", "optuna", "numpy", "pandas", "pyarrow")


def doctor(say: Callable[[str], None] = print) -> bool:
    """Describe this machine, and check each job that can run on a GPU against the CPU's result. Nothing is downloaded.

    Args:
        say: Hears each line as it is known.

    Returns:
        Whether all results agree, and torch can use any GPU that the machine has.

    Example:
        >>> sound = study.doctor()
    """
    import torch

    from study.api.device_checks import compare_with_cpu
    from study.learners.transformer import doctor

    say(f"Python {platform.python_version()} on {platform.platform()}")
    versions = {name: _version(name) for name in _PACKAGES} | {"torch": torch.__version__}  # This names its build.
    say(", ".join(f"{name} {number}" for name, number in versions.items()))
    say(f"CPU: {os.cpu_count()} cores, {torch.backends.cpu.get_cpu_capability()}, {torch.get_num_threads()} threads")
    sound = _describe_gpus(say)
    with devices.without_gpus(not sound):
        device = devices.choose_device()
        say(f"Tuned pass against stock pass on {devices.device_name(device)}, relative differences:")
        sound &= _report(doctor.comparisons(), say)
        say("Each job there against plain transformers on the CPU, relative differences:")
        sound &= _report(compare_with_cpu(device), say)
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


def _report(comparisons: Iterable["Comparison"], say: Callable[[str], None]) -> bool:
    """Give each a line. Returns whether all agree."""
    sound = True
    for compared in comparisons:
        found = ", ".join(f"{name} {difference:.1g}" for name, (difference, _) in compared.differences.items())
        say(f"  {compared.name}: {'agree' if compared.agrees else 'DIFFER'} ({compared.error or found})")
        sound &= compared.agrees
    return sound


def _describe_gpus(say: Callable[[str], None]) -> bool:
    """Describe each GPU. Returns False if there is one that torch cannot use."""
    import torch

    for line in devices.listed_gpus():
        say(f"GPU (name, memory, capability, driver): {line}")
    if not devices.has_gpu_in_sight():
        say("GPU: none in sight")
        return True
    if fault := devices.gpu_fault(devices.kind_of_gpu()):
        say(f"The GPU CANNOT BE USED: {fault}.")
        return False
    say(f"torch sees {devices.gpu_count()}" + (f", with CUDA {torch.version.cuda}" if torch.version.cuda else ""))
    return True


def _version(name: str) -> str:
    try:
        return version(name)
    except PackageNotFoundError:
        return "not installed"
