"""Encoded samples laid end to end, and their division into forward passes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from study.samples import label_values

Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Batch:
    """Samples with no padding: one entry a token in `ids` and `types`, one a sample in `lengths` and `labels`."""

    ids: Indices
    types: Indices | None
    lengths: Indices
    labels: np.ndarray
    """Class numbers or, for several labels a row, a Boolean matrix."""

    @classmethod
    def from_table(cls, table: pa.Table) -> "Batch":
        """Every row of an encoded table."""
        ids = table["input_ids"].combine_chunks()
        types = table["token_type_ids"].combine_chunks() if "token_type_ids" in table.column_names else None
        labels = label_values(table["label"])
        return cls(
            ids=_integers(ids.flatten()),
            types=None if types is None else _integers(types.flatten()),
            lengths=_integers(ids.value_lengths()),
            labels=labels if labels.ndim == 2 else labels.astype(np.int64),
        )

    def __len__(self) -> int:
        return len(self.lengths)

    @property
    def starts(self) -> Indices:
        """Where each sample's first token lies."""
        return np.cumsum(self.lengths) - self.lengths

    @property
    def positions(self) -> Indices:
        """Each token's place in its sample."""
        return np.arange(len(self.ids)) - np.repeat(self.starts, self.lengths)

    def take(self, rows: Indices) -> "Batch":
        """The samples at `rows`, in that order."""
        lengths = self.lengths[rows]
        tokens = np.arange(lengths.sum()) + np.repeat(self.starts[rows] - (np.cumsum(lengths) - lengths), lengths)
        return Batch(self.ids[tokens], None if self.types is None else self.types[tokens], lengths, self.labels[rows])


def micro_batches(lengths: Indices, max_samples: int, max_tokens: int) -> Iterator[Indices]:
    """Groups of rows of like length, longest first. Even padded, a group of several is within both limits."""
    rows = np.argsort(-lengths, kind="stable")
    while len(rows):
        size = max(1, min(max_samples, max_tokens // lengths[rows[0]]))
        yield rows[:size]
        rows = rows[size:]


def _integers(values: pa.Array | pa.ChunkedArray) -> Indices:
    return values.to_numpy(zero_copy_only=False).astype(np.int64)
