"""What a folder holds, and two ways in which writing to it fails."""

import errno
import os
import resource
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from unittest.mock import patch


def contents(folder):
    """The bytes of every file under a folder, hidden ones too."""
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@contextmanager
def full_disk(room):
    """The system refuses to let any file grow past `room` bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with patch("sys.dont_write_bytecode", True):  # An import would leave a cut .pyc file, and fail ever after.
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def failing_rename(folder, step, error=None):
    """Of the renames into a folder, the one of this number, from 0, fails."""
    calls, replace = count(), os.replace

    def failing(source, target):
        if Path(target).absolute().parent == folder and next(calls) == step:
            raise error or OSError(errno.EIO, "")
        replace(source, target)

    with patch("os.replace", failing):
        yield
