"""The cache of frozen layers for one study: what it should hold, what it lacks, and computing that."""

import shutil
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from study.files import digest
from study.learners.devices import fitting_in_memory
from study.learners.transformer import checkpoint, pretrained
from study.learners.transformer.batches import Batch
from study.learners.transformer.cached_states import CachedStates, keys_of, read_part, to_part, write_part
from study.samples import BATCH_ROWS

if TYPE_CHECKING:
    from study.learners.transformer import Transformer

_FORMAT = 1
_TOKENS_A_PART = 16_384
"""A kill loses at most this much work in each worker."""
_TIMED_TOKENS = 4096


class FrozenCache:
    """Texts are taken in the order given until `max_bytes`, or half of the free disk, is used. Trials compute the rest.

    Attributes:
        missing: Encoded texts that it should hold and does not, in parts.
        texts, bytes: What it holds for this study once it is filled.
        left_out: How many texts are past the limit.
    """

    def __init__(self, learner: "Transformer", encoded: Sequence[pa.Table], cache: Path, max_bytes: int) -> None:
        config = pretrained.load_config(learner.model)
        recipe = _FORMAT, checkpoint.fingerprint(learner.model), learner.frozen_layers, learner.precision
        self.learner, self._folder = learner, cache / f"frozen-{digest(recipe)[:24]}"
        self._width, self._first_only = config.hidden_size, learner.frozen_layers == config.num_hidden_layers
        self._folder.mkdir(parents=True, exist_ok=True)
        self._wanted: dict[bytes, int] = {}
        self.missing: list[pa.Table] = []
        self.bytes = self.left_out = self._left_out_tokens = 0
        self._room, self._disk_room = max_bytes, shutil.disk_usage(self._folder).free // 2
        stored = {key for _, keys in self._stored() for key in keys}
        for table in encoded:
            for start in range(0, len(table), BATCH_ROWS):
                self._take(table.slice(start, BATCH_ROWS), stored)
        self.texts, self._timed = len(self._wanted), encoded[0].slice(0, BATCH_ROWS)

    def keep(self, part: pa.Table) -> None:
        """Store what `compute` gave."""
        try:
            write_part(self._folder, part)
        except OSError as error:
            raise OSError(f"{self._folder} cannot be written. Free some space, or lower cache_gb: {error}") from error

    def reader(self, carried_bytes: int | None = None) -> "Transformer":
        """The learner, reading the cache. With `carried_bytes` it holds up to that much itself, for other machines."""
        last = len(self._wanted)
        ranked = sorted((min(self._wanted.get(key, last) for key in keys), path) for path, keys in self._stored())
        parts: list = [path for rank, path in ranked if rank < last]
        if carried_bytes is not None:
            fitting = np.cumsum([path.stat().st_size for path in parts]) <= carried_bytes
            parts = [read_part(path) for path in parts[: fitting.sum()]]
        learner = self.learner.model_copy()
        learner._cached = CachedStates(parts, self._width)
        return learner

    def estimate_seconds(self) -> tuple[float, float]:
        """For one worker to fill it, and for each trial to compute what is left out. A few texts are timed."""
        encoded = self._timed
        tokens = sum(int(Batch.from_table(part).lengths.sum()) for part in self.missing), self._left_out_tokens
        if not any(tokens):
            return 0.0, 0.0
        lengths = np.cumsum(Batch.from_table(encoded).lengths)
        rows = min(len(lengths), int(np.searchsorted(lengths, _TIMED_TOKENS)) + 1)
        here = self.learner.model_copy(update={"precision": "auto"} if self.learner.precision == "fp16" else {})
        warm, done = (time.perf_counter() for _ in compute(here, [encoded.slice(0, rows)] * 2))
        filling, each_trial = ((done - warm) * count / lengths[rows - 1] for count in tokens)
        return filling, each_trial

    def _stored(self) -> Iterator[tuple[Path, list[bytes]]]:
        for path in self._folder.glob("[!.]*.arrow"):
            if part := read_part(path):
                yield path, part["key"].to_pylist()

    def _take(self, table: pa.Table, stored: set[bytes]) -> None:
        batch, absent = Batch.from_table(table), []
        for row, (key, length) in enumerate(zip(keys_of(batch), batch.lengths.tolist(), strict=True)):
            size = 2 * self._width * (1 if self._first_only else length)
            if key in self._wanted:
                continue
            if self.bytes + size > self._room or (key not in stored and size > self._disk_room):
                self.left_out, self._left_out_tokens = self.left_out + 1, self._left_out_tokens + length
                continue
            self._wanted[key], self.bytes = len(self._wanted), self.bytes + size
            if key not in stored:
                absent.append(row)
                self._disk_room -= size
        part_of = np.cumsum(batch.lengths[absent]) // _TOKENS_A_PART
        self.missing += [table.take(np.array(absent)[part_of == part]) for part in np.unique(part_of)]


def compute(learner: "Transformer", parts: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """The frozen layers' output for each part, on this process's device."""
    from study.learners.transformer import frozen, packed, runtime

    assert learner.frozen_layers is not None
    accelerator = runtime.fresh_accelerator(learner.precision)
    with fitting_in_memory(learner.model):
        model = pretrained.load_model(learner.model).to(accelerator.device)
    states = frozen.FrozenStates(learner.frozen_layers, None, runtime.tokens_a_pass(accelerator.device))
    network = packed.Packed(model, 0, states).eval()
    for batch in map(Batch.from_table, parts):
        with fitting_in_memory(learner.model), runtime.flushing_denormals(), accelerator.autocast():
            found = states.compute(batch, network.lower)
        yield to_part(keys_of(batch), found)
