"""Texts to token ids, once: cached by content, and shortened around their markers."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import transformers
from numpy.typing import NDArray

from study.errors import InputError
from study.files import digest
from study.learners.transformer.batches import Batch
from study.learners.transformer.checkpoint import is_cased_unsaid, tokenizer_fingerprint
from study.learners.transformer.pretrained import load_tokenizer, token_limit
from study.samples import BATCH_ROWS, TEXT_COLUMNS, cached_table, table_digest

_FORMAT = 2
_COLUMNS = {"input_ids": pa.large_list(pa.int32()), "token_type_ids": pa.large_list(pa.int8())}


def encode(samples: pa.Table, model: str, max_length: int | None, markers: Sequence[str], cache: Path) -> pa.Table:
    """A memory-mapped table of `input_ids`, `label` and, if the model reads them, `token_type_ids`."""
    recipe = (
        _FORMAT,
        transformers.__version__,
        tokenizer_fingerprint(model),
        max_length,
        list(markers),
        is_cased_unsaid(model),
    )

    def parts() -> Iterator[pa.Table]:
        tokenizer, limit = load_tokenizer(model), token_limit(model, max_length)
        for start in range(0, max(len(samples), 1), BATCH_ROWS):
            yield _encode_part(samples.slice(start, BATCH_ROWS), tokenizer, limit, markers)

    return cached_table(cache / f"tokens-{digest(recipe, table_digest(samples))}.arrow", parts)


def batch_of(texts: Sequence[str], tokenizer: Any, limit: int, markers: Sequence[str]) -> Batch:
    """Unlabelled single texts as tokens, with no cache."""
    table = pa.table({"text": pa.array(texts, pa.large_string()), "label": np.zeros(len(texts), bool)})
    return Batch.from_table(_encode_part(table, tokenizer, limit, markers))


def _encode_part(samples: pa.Table, tokenizer: Any, limit: int, markers: Sequence[str]) -> pa.Table:
    names = [name for name in _COLUMNS if name in tokenizer.model_input_names]
    columns = [samples[name].to_pylist() for name in TEXT_COLUMNS if name in samples.column_names]
    encoded: Any = {name: [] for name in names}
    if len(samples):
        encoded = tokenizer(*columns, truncation=True, max_length=limit, return_attention_mask=False)
    for row, texts in enumerate(zip(*columns, strict=True)):
        if len(encoded["input_ids"][row]) == limit and any(marker in text for marker in markers for text in texts):
            whole, kept = _around_markers(texts, tokenizer, limit, markers)
            for name in names:
                encoded[name][row] = [whole[name][position] for position in kept]
    return pa.table({**{name: pa.array(encoded[name], _COLUMNS[name]) for name in names}, "label": samples["label"]})


def _around_markers(texts: Sequence[str], tokenizer: Any, limit: int, markers: Sequence[str]) -> tuple[Any, list[int]]:
    """All the tokens of a sample, and the positions of those that it keeps."""
    if not tokenizer.is_fast:
        raise InputError("This model's tokenizer cannot locate markers in a long text. Choose another learner.model.")
    whole = tokenizer(*([text] for text in texts), return_offsets_mapping=True, verbose=False)
    side = np.array([-1 if index is None else index for index in whole.sequence_ids(0)])
    starts, ends = np.array(whole["offset_mapping"][0]).T
    anchors = np.zeros(len(side), dtype=bool)
    for index, text in enumerate(texts):
        spans = [match.span() for marker in markers for match in re.finditer(re.escape(marker), text)]
        for start, end in spans:
            anchors |= (side == index) & (starts < end) & (ends > start)
        if not spans:  # The other text of a pair keeps its beginning.
            anchors[np.flatnonzero(side == index)[:1]] = True
    return {name: rows[0] for name, rows in whole.items()}, _window(anchors, side < 0, limit)


def _window(anchors: NDArray[np.bool_], special: NDArray[np.bool_], limit: int) -> list[int]:
    """The special tokens, the anchors, all between them if that fits, and then the tokens nearest to those."""
    if np.sum(anchors | special) > limit:
        raise InputError(f"The markers of one text do not fit in {limit} tokens. Raise learner.max_length.")
    positions, anchored = np.arange(len(anchors)), np.flatnonzero(anchors)
    distance = np.abs(positions[:, None] - anchored).min(axis=1)
    between = (anchored[0] <= positions) & (positions <= anchored[-1])
    if np.sum(between | special) <= limit:
        distance[between] = 0
    distance[special] = 0
    return sorted(np.argsort(distance, kind="stable")[:limit].tolist())
