"""Near pairs between two lists, in either direction."""

from collections.abc import Sequence

import numpy as np

from study.errors import InputError
from study.pairs.join import near_pairs
from study.pairs.nearness import Nearness

MAX_LINKS = 2_000_000


def links(first: Sequence[str], second: Sequence[str], nearness: Nearness, what: str) -> np.ndarray:
    """A row for each ordered pair: the distance, the place in `first`, and the place in `second`."""
    if not first or not second:
        return np.empty((0, 3), int)
    there, back = (near_pairs(*two, nearness=nearness, limit=MAX_LINKS) for two in ((first, second), (second, first)))
    if there.cut or back.cut:
        raise InputError(
            f"{what} make over {MAX_LINKS:,} near pairs, the limit. Lower epsilon, or use part of the data."
        )
    columns = [(there.distance, there.reference, there.other), (back.distance, back.other, back.reference)]
    return np.concatenate([np.column_stack(each) for each in columns])
