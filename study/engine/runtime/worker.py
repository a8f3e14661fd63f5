"""The process around one trial: how many threads it takes, and what it has to tell the user."""

import logging
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path

from threadpoolctl import threadpool_limits

_PACKAGE = Path(__file__).parents[2]


@contextmanager
def limited_to(threads: int) -> Iterator[None]:
    """Use this many threads. The variables reach the libraries that a fresh worker has yet to load."""
    os.environ.update({f"{name}_NUM_THREADS": str(threads) for name in ("OMP", "MKL", "OPENBLAS")})
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(threads)
    with threadpool_limits(threads):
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
