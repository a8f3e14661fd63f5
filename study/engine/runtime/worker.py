"""The process around one trial: how many threads it takes, and what it has to tell the user."""

import logging
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path
from unittest.mock import patch

from threadpoolctl import threadpool_limits

_PACKAGE = Path(__file__).parents[2]


def thread_variables(threads: int) -> dict[str, str]:
    """The environment in which numerical libraries start that many threads."""
    return {f"{name}_NUM_THREADS": str(threads) for name in ("OMP", "MKL", "OPENBLAS")}


@contextmanager
def limited_to(threads: int) -> Iterator[None]:
    """Use this many threads in the block. The variables reach the libraries that are yet to be loaded."""
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, thread_variables(threads)))
        if torch := sys.modules.get("torch"):
            stack.callback(torch.set_num_threads, torch.get_num_threads())
            torch.set_num_threads(threads)
        stack.enter_context(threadpool_limits(threads))
        yield


@contextmanager
def notices() -> Iterator[Callable[[], list[str]]]:
    """Yields a function that lists what this package has logged or warned of since the block began."""
    logger, handler = logging.getLogger(_PACKAGE.name), BufferingHandler(sys.maxsize)
    handler.setLevel(logging.WARNING)

    def heard() -> list[str]:
        ours = [str(warning.message) for warning in caught if Path(warning.filename).is_relative_to(_PACKAGE)]
        return list(dict.fromkeys([*(record.getMessage() for record in handler.buffer), *ours]))

    logger.addHandler(handler)
    try:
        with warnings.catch_warnings(record=True) as caught:
            yield heard
    finally:
        logger.removeHandler(handler)
