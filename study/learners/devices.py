"""This process's GPUs: keeping a learner off them, and telling when one is damaged. Nothing here imports torch."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch


@contextmanager
def without_gpus(hidden: bool) -> Iterator[None]:
    """Ray leaves every GPU in sight of a worker that asked for none."""
    with patch.dict(os.environ, {"CUDA_VISIBLE_DEVICES": ""} if hidden else {}):
        yield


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
    """After an illegal access or a failed assertion on the device, every later CUDA call of the process fails too."""
    torch = sys.modules.get("torch")
    try:
        if torch and torch.cuda.is_initialized():
            torch.cuda.synchronize()
    except RuntimeError:
        return True
    return False
