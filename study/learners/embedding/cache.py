"""Embeddings on disk, found by the content of their texts, so that each text is encoded once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from study.learners.transformer.cached_states import read_part, write_part
from study.progress import progress_bar

_KEY_BYTES = 16
_CHARACTERS_A_PART = 400_000
"""A kill loses at most this much work, and the progress bar moves once for each."""
_CHARACTERS_READ = 2000
"""About the most of a text that an encoder reads."""

Encode = Callable[[Sequence[str]], np.ndarray]


def embeddings(texts: Sequence[str], folder: Path | None, encode: Encode) -> np.ndarray:
    """A row of half-precision floats for each text. Only those that `folder` lacks are encoded, and then kept there."""
    place_of = {text: place for place, text in enumerate(dict.fromkeys(texts))}
    found = np.empty((0, 0), np.float16)
    for places, vectors in _parts(list(place_of), folder, encode):
        if not found.size:
            found = np.empty((len(place_of), vectors.shape[1]), np.float16)
        found[places] = vectors
    return found if len(place_of) == len(texts) else found[[place_of[text] for text in texts]]


def _parts(texts: list[str], folder: Path | None, encode: Encode) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    hashes = [blake2b(text.encode(), digest_size=_KEY_BYTES).digest() for text in texts]
    keys, missing = pa.array(hashes, pa.binary(_KEY_BYTES)), np.ones(len(texts), bool)
    for places, vectors in _stored(folder, keys) if folder else ():
        missing[places] = False
        yield places, vectors
    if not missing.any():
        return
    places = np.flatnonzero(missing)
    sizes = np.array([len(texts[place]) + 10 for place in places])
    order = np.argsort(-sizes, kind="stable")
    done = np.cumsum(np.minimum(sizes[order], _CHARACTERS_READ))
    with progress_bar() as progress:
        progress(step := f"Encoding {len(places):,} texts", 0)
        for rows in np.split(np.arange(len(places)), np.flatnonzero(np.diff(done // _CHARACTERS_A_PART)) + 1):
            part = places[order[rows]]
            vectors = encode([texts[place] for place in part]).astype(np.float16)
            if folder:
                with suppress(OSError):  # A cache that cannot be written only costs time.
                    write_part(folder, pa.table({"key": keys.take(part), "vector": to_column(vectors)}))
            progress(step, done[rows[-1]] / done[-1])
            yield part, vectors


def _stored(folder: Path, keys: pa.Array) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    if not (parts := list(filter(None, map(read_part, sorted(folder.glob("[!.]*.arrow")))))):
        return
    places = pc.index_in(pa.chunked_array([part["key"].chunk(0) for part in parts]), keys).fill_null(-1).to_numpy()
    for part, own in zip(parts, np.split(places, np.cumsum([len(part) for part in parts])[:-1]), strict=True):
        if (wanted := own >= 0).any():
            yield own[wanted], from_column(part["vector"])[wanted]


def to_column(vectors: np.ndarray) -> pa.Array:
    """The rows of a matrix as a column of a table."""
    return pa.FixedSizeListArray.from_arrays(pa.array(vectors.ravel()), vectors.shape[1])


def from_column(column: pa.ChunkedArray) -> np.ndarray:
    """A table's column of vectors as a matrix."""
    whole = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    return whole.flatten().to_numpy().reshape(len(column), column.type.list_size)
