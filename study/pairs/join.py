"""The exact near-pair join."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from study.errors import InputError
from study.pairs._search import search
from study.pairs._tallies import Listing, gather
from study.pairs._texts import Texts
from study.pairs.nearness import Nearness


@dataclass(frozen=True, eq=False)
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
    """Every ordered pair in which `other` is near `reference`.

    Args:
        references: Texts.
        others: The texts to look for. By default the references themselves, none being paired with itself.
        nearness: When two texts are near.
        limit: The most pairs to list.

    Example:
        >>> study.near_pairs(["a b c d e", "a b c d f"], nearness=study.Nearness()).distance.tolist()
        [1, 1]
    """
    if isinstance(references, str) or isinstance(others, str):
        raise InputError("near_pairs takes lists of texts, and would read one text as a list of letters.")
    if limit is not None and limit < 0:
        raise InputError(f"The limit on pairs is {limit}. Give 0 or more.")
    texts = Texts([*references, *(() if others is None else others)], nearness)
    offset = 0 if others is None else len(references)
    listing = Listing(limit)
    gather(texts, search(texts, np.arange(len(references)), np.arange(offset, len(texts))), listing, [])
    reference, other, distance = listing.pairs()
    return Pairs(reference, other - offset, distance, listing.cut)
