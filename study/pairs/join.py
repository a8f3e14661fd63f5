"""The exact near-pair join."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from scipy import sparse

from study.pairs.nearness import Nearness


@dataclass(frozen=True)
class Pairs:
    """Near pairs as positions, in the order of the reference and then of the other text."""

    reference: np.ndarray
    other: np.ndarray
    distance: np.ndarray
    cut: bool = False
    """Whether there are more pairs than the limit let through."""

    def __len__(self) -> int:
        return len(self.reference)


def near_pairs(
    references: Sequence[str], others: Sequence[str] | None = None, *, nearness: Nearness, limit: int | None = None
) -> Pairs:
    """Every ordered pair in which `other` is near `reference`. Without `others`, among the references themselves."""
    ids: dict[str, int] = {}
    texts = [[ids.setdefault(w, len(ids)) for w in nearness.split(t)] for t in [*references, *(others or [])]]
    strings = np.array(["".join(map(chr, text)) for text in texts], object)
    starts = np.cumsum([0, *map(len, texts)])
    flat = np.array([w for text in texts for w in text], np.int64)
    counts = np.bincount(flat, minlength=1)
    offset = 0 if others is None else len(references)
    held = sparse.csr_array((np.ones(len(flat)), flat, starts), (len(texts), len(counts)))[offset:].tocsc()
    found = []
    for row in range(len(references)):
        budget = nearness.budget(len(texts[row]))
        if budget < 0:
            continue
        rarest = sorted(texts[row], key=counts.__getitem__)[: budget + 4]
        hits = np.concatenate([held.indices[held.indptr[w] : held.indptr[w + 1]] for w in rarest])
        columns = np.flatnonzero(np.bincount(hits) >= len(rarest) - budget)
        distances = process.cdist(
            [strings[row]], strings[columns + offset], scorer=Levenshtein.distance, score_cutoff=budget
        )[0]
        found += [(row, c, d) for c, d in zip(columns, distances, strict=True) if d <= budget and c + offset != row]
    return Pairs(*np.array(found[:limit], np.int64).reshape(-1, 3).T, cut=limit is not None and len(found) > limit)
