"""A launch's temporary folder, for Ray's sockets and logs."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_TMPDIR_BYTES = 22
"""The scratch folder and Ray add about 83 bytes to it, and a socket's path must stay under 107."""
_SCRATCH = ".nprun-"
_LOCK = "lock"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Make a temporary folder, and remove those that killed launches left. A folder in use is locked."""
    parent = Path(tempfile.gettempdir())
    if os.name == "posix" and len(os.fsencode(parent)) > _TMPDIR_BYTES:  # On Windows Ray's sockets have no path.
        parent = Path("/tmp")
    for folder in parent.glob(f"{_SCRATCH}*"):
        with suppress(OSError):
            if any(path.name != _LOCK for path in folder.iterdir()):  # An unused one may be about to be locked.
                with FileLock(folder / _LOCK, blocking=False):
                    pass
                shutil.rmtree(folder)
    scratch = Path(tempfile.mkdtemp(prefix=_SCRATCH, dir=parent))
    try:
        with FileLock(scratch / _LOCK):
            yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
