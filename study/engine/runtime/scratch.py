"""A launch's temporary folder, for Ray's sockets and logs."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_TMPDIR_BYTES = 22
"""The scratch folder and Ray add about 83 bytes to it, and a socket's path must stay under 107."""
_SCRATCH = ".npray-"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Make a temporary folder, and remove those that killed launches left. A folder in use is locked."""
    parent = Path(tempfile.gettempdir() if len(os.fsencode(tempfile.gettempdir())) <= _TMPDIR_BYTES else "/tmp")
    for folder in parent.glob(f"{_SCRATCH}*"):
        with suppress(OSError):
            if any(folder.iterdir()):  # An empty one may be about to be locked.
                with _locked(folder):
                    shutil.rmtree(folder)
    scratch = Path(tempfile.mkdtemp(prefix=_SCRATCH, dir=parent))
    with _locked(scratch):
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
