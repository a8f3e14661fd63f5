"""A study's place under `storage_path`: a checkpoint for each running cell, and any models that are kept."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import pyarrow as pa
from pyarrow import fs

from study.errors import InputError
from study.files import digest
from study.learners.base import Checkpointing
from study.space.cells import Cell


class CheckpointStore:
    """Keeps a study's checkpoints and models. A checkpoint is named by its cell, so it outlives its process."""

    def __init__(self, location: str, study: str) -> None:
        try:
            uri = location if "://" in location else str(Path(location).expanduser().resolve())
            self._files, root = fs.FileSystem.from_uri(uri)
        except (pa.ArrowException, OSError):
            raise InputError("storage_path should be a folder, or a URI such as s3://BUCKET/FOLDER.") from None
        self.root = f"{root.rstrip('/')}/{study}"
        with self.probe():  # Before Ray is started for nothing.
            pass

    @contextmanager
    def probe(self) -> Iterator[str]:
        """Write a file for every node to look for."""
        path = f"{self.root}/probe-{uuid4().hex}"
        try:
            self._files.create_dir(self.root)
            self._files.open_output_stream(path).close()
        except OSError as error:
            raise InputError(f"storage_path cannot be written: {error}") from error
        try:
            yield path
        finally:
            self._delete(path)

    def sees(self, probe: str) -> bool:
        """Whether this node finds the driver's probe, and can write beside it."""
        try:
            if not self._exists(probe):
                return False
            with self.probe():
                return True
        except (OSError, InputError):
            return False

    @contextmanager
    def checkpointing(self, cell: Cell, every_seconds: float) -> Iterator[Checkpointing]:
        """The cell's last checkpoint, if any, and a way to save the next."""
        path, last = self._checkpoint(cell), time.monotonic()

        def offer(write: Callable[[Path], None]) -> None:
            nonlocal last
            if time.monotonic() - last >= every_seconds:
                try:
                    write(local)
                except OSError as error:
                    place = f"{local.parent.parent}. Free some space there, or set TMPDIR"
                    raise OSError(f"A checkpoint cannot be written in {place}: {error.strerror}") from error
                self._upload(local, path)
                last = time.monotonic()

        with tempfile.TemporaryDirectory() as folder:
            local = Path(folder, "checkpoint")
            if resumed := self._exists(path):
                fs.copy_files(path, str(local), source_filesystem=self._files)
            yield Checkpointing(local if resumed else None, offer)

    def discard_checkpoint(self, cell: Cell) -> None:
        """Remove a cell's checkpoint, once the ledger has its trial's end."""
        self._delete(self._checkpoint(cell))
        self._delete(f"{self._checkpoint(cell)}.part")

    def keep_model(self, trial: int, save: Callable[[Path], None]) -> None:
        """Store a model as `trial-N`."""
        with tempfile.TemporaryDirectory() as folder:
            save(Path(folder))
            self._files.create_dir(f"{self.root}/trial-{trial}")
            for file in Path(folder).iterdir():
                self._upload(file, f"{self.root}/trial-{trial}/{file.name}")

    def _checkpoint(self, cell: Cell) -> str:
        return f"{self.root}/{digest(cell)[:16]}.checkpoint"

    def _upload(self, local: Path, path: str) -> None:
        try:
            with local.open("rb") as source, self._files.open_output_stream(f"{path}.part", None) as target:
                shutil.copyfileobj(source, target)
            self._files.move(f"{path}.part", path)
        except OSError as error:
            raise OSError(f"{self.root} cannot be written. Free some space, or set storage_path: {error}") from error
        finally:
            self._delete(f"{path}.part")

    def _exists(self, path: str) -> bool:
        return self._files.get_file_info(path).is_file

    def _delete(self, path: str) -> None:
        with suppress(OSError):
            self._files.delete_file(path)
