"""A launch's log file, which takes tracebacks, Ray's messages and what trials print."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO
from unittest.mock import patch

TRIALS = "nearpair.trials"
"""The logger of failed trials."""


@contextmanager
def launch_log(path: Path) -> Iterator[TextIO]:
    """Start the file anew, and send the tracebacks of failed trials there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with (
        path.open("w", encoding="utf-8", errors="backslashreplace") as log,
        logging_to(logging.StreamHandler(log), TRIALS),
    ):
        yield log


@contextmanager
def logging_to(handler: logging.Handler, *loggers: str) -> Iterator[None]:
    """Give these loggers' records to the handler alone."""
    with ExitStack() as stack:
        for logger in map(logging.getLogger, loggers):
            stack.enter_context(patch.multiple(logger, handlers=[handler], propagate=False))
        yield
