"""The test rows that are resampled together: those of one group, and those that are near each other."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from study.curation.split import joined
from study.pairs.join import near_pairs
from study.pairs.nearness import Nearness
from study.samples import TEXT_COLUMNS

MOST_ROWS = 100_000
"""A larger test set is not searched for near pairs."""
_MOST_PAIRS = 2_000_000
_TEMPLATE_SHARE, _TEMPLATE_ROWS = 0.1, 30


def cluster_numbers(texts: Sequence[str], nearness: Nearness, groups: np.ndarray | None = None) -> np.ndarray | None:
    """Number the clusters of a test set from 0. None if every row stands alone.

    Near pairs that chain a tenth of the rows together follow a template of the task, and not one source text. Those
    rows keep only their groups.
    """
    if not 1 < len(texts) <= MOST_ROWS:
        return groups
    pairs = near_pairs(texts, nearness=nearness, limit=_MOST_PAIRS)
    own = np.arange(len(texts)) if groups is None else groups
    clusters = np.array(joined(len(texts), np.column_stack([pairs.reference, pairs.other]), own.tolist()))
    sizes = np.bincount(clusters)[clusters]
    is_template = (sizes > max(_TEMPLATE_SHARE * len(texts), _TEMPLATE_ROWS)) | (sizes == len(texts))
    numbers = np.unique(np.where(is_template, -1 - own, clusters), return_inverse=True)[1].astype(np.int32)
    return numbers if numbers.max() + 1 < len(texts) else groups


def clusters_in(test: pa.Table, nearness: Nearness, groups: np.ndarray | None = None) -> np.ndarray | None:
    """Number the clusters of a table of samples."""
    if len(test) > MOST_ROWS:
        return groups
    columns = [test[name].to_pylist() for name in TEXT_COLUMNS if name in test.column_names]
    return cluster_numbers(list(map(" ".join, zip(*columns, strict=True))), nearness, groups)
