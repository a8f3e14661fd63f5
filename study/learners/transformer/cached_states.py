"""The output of an encoder's frozen layers on disk: memory-mapped Arrow files, with a row for each distinct text."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

import numpy as np
import pyarrow as pa

from study.files import replacing
from study.learners.transformer.batches import Batch

_KEY_BYTES = 16


def keys_of(batch: Batch) -> list[bytes]:
    """A hash of each sample's tokens."""
    tokens = batch.ids if batch.types is None else batch.ids + (batch.types << 32)
    ends = np.cumsum(batch.lengths).tolist()
    return [
        blake2b(tokens[start:end].tobytes(), digest_size=_KEY_BYTES).digest()
        for start, end in zip([0, *ends], ends, strict=False)
    ]


def to_part(keys: Sequence[bytes], states: Sequence[np.ndarray]) -> pa.Table:
    """The content of one file."""
    offsets = pa.array(np.cumsum([0, *(each.size for each in states)]), pa.int64())
    values = pa.LargeListArray.from_arrays(offsets, pa.array(np.concatenate(states).ravel()))
    return pa.table({"key": pa.array(keys, pa.binary(_KEY_BYTES)), "states": values})


def write_part(folder: Path, part: pa.Table) -> None:
    """Whole or not at all, under a name that its texts decide."""
    name = blake2b(b"".join(part["key"].to_pylist()), digest_size=_KEY_BYTES).hexdigest()
    with replacing(folder / f"{name}.arrow") as scratch, pa.ipc.new_file(str(scratch), part.schema) as writer:
        writer.write_table(part)


def read_part(path: Path) -> pa.Table | None:
    """None for a file that is gone or cut off, whose texts are then computed again."""
    with suppress(OSError, pa.ArrowException), pa.memory_map(str(path)) as file:
        return pa.ipc.open_file(file).read_all()
    return None


@dataclass(frozen=True, eq=False)
class CachedStates:
    """The parts that a study reads: paths where its workers share the disk, and otherwise the tables themselves."""

    parts: Sequence[Path | pa.Table]
    width: int

    def read(self) -> dict[bytes, np.ndarray]:
        """Each text's states by its key. Nothing is copied."""
        found: dict[bytes, np.ndarray] = {}
        for part in self.parts:
            if table := read_part(part) if isinstance(part, Path) else part:
                lists = table["states"].chunk(0)
                rows = lists.values.to_numpy().reshape(-1, self.width)
                states = np.split(rows, lists.offsets.to_numpy()[1:-1] // self.width)
                found.update(zip(table["key"].to_pylist(), states, strict=True))
        return found
