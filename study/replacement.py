"""Replace several files as one: afterwards all are new, or all are as they were."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from study.errors import InputError


class Replacement:
    """The files to put in place, and those to remove. `replacing_together` makes one."""

    def __init__(self) -> None:
        self.written: dict[Path, Path] = {}
        """Where the new content of each file lies until it is put in place."""
        self._removed: list[Path] = []
        self._new_folders: list[Path] = []

    @contextmanager
    def writing(self, path: Path) -> Iterator[Path]:
        """Yield the scratch path at which to write the new content of `path`."""
        with write_errors(path):
            self._new_folders += [folder for folder in reversed(path.parents) if not folder.exists()]
            path.parent.mkdir(parents=True, exist_ok=True)
            self.written[path] = scratch = _hidden(path, "new")
            yield scratch

    def write_text(self, path: Path, text: str) -> None:
        with self.writing(path) as scratch:
            scratch.write_text(text, encoding="utf-8", newline="")

    def remove(self, path: Path) -> None:
        """Remove a file that belongs with the old ones, unless it is written again."""
        self._removed.append(path)

    def _commit(self) -> None:
        for path, scratch in self.written.items():
            if path.is_dir():
                raise InputError(f"Cannot write {path}: it is a folder. Move it, or choose another name.")
            if path.exists():
                shutil.copymode(path, scratch)  # A private file stays private.
        if len(self.written) == 1 and not self._removed:
            ((path, scratch),) = self.written.items()
            with write_errors(path):
                scratch.replace(path)
        else:
            self._exchange()

    def _exchange(self) -> None:
        """All old files leave before a new one arrives, so that not even a killed process leaves a mix of the two."""
        paths = [*reversed(self.written), *self._removed]
        aside = {path: _hidden(path, "old") for path in paths if path.is_file() or path.is_symlink()}
        try:
            for path, old in aside.items():
                with write_errors(path):
                    path.replace(old)
            for path, scratch in self.written.items():
                with write_errors(path):
                    scratch.replace(path)
        except BaseException:
            for path, scratch in self.written.items():
                if not scratch.exists():
                    path.unlink(missing_ok=True)
            for path, old in reversed(aside.items()):
                if os.path.lexists(old):
                    old.rename(path)
            raise
        for old in aside.values():
            old.unlink()

    def _discard(self) -> None:
        for scratch in self.written.values():
            with suppress(OSError):
                scratch.unlink()
        for folder in reversed(self._new_folders):
            with suppress(OSError):
                folder.rmdir()


@contextmanager
def replacing_together() -> Iterator[Replacement]:
    """Collect new files, and put them in place if the block succeeds. The last one written arrives last."""
    files = Replacement()
    try:
        yield files
        files._commit()
    except BaseException:
        files._discard()
        raise


@contextmanager
def write_errors(path: Path) -> Iterator[None]:
    """Turn a full disk, or any other refusal by the system, into one message that names the user's path."""
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise InputError(f"Cannot write {path}: {cause}. Put that right, or choose another place.") from error


def _hidden(path: Path, age: str) -> Path:
    """An unused name beside a file. It keeps the extension, and is short enough for any file system."""
    return path.with_name(f".{age}-{token_hex(4)}.{path.name[-50:]}")
