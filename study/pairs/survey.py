"""Everything that an audit asks of the near pairs of a set, from one search."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from study.pairs._search import search
from study.pairs._tallies import Listing, Matched, gather
from study.pairs._texts import Found, OnProgress, Texts, budgets, silent
from study.pairs.join import Pairs
from study.pairs.nearness import Nearness
from study.pairs.rates import Rates, _Witnesses
from study.pairs.shares import BothClusters, Shares

__all__ = ["OnProgress", "Survey", "overlap", "silent", "survey", "sweep"]


@dataclass(frozen=True, eq=False)
class Survey:
    """The near pairs of a set. Only `pairs` is subject to the limit."""

    rates: Rates
    shares: Shares
    pairs: Pairs
    lengths: np.ndarray
    """The number of words in each row."""
    clusters: np.ndarray
    """For each row, the first row that a chain of near pairs connects it to."""
    copies: np.ndarray
    """For each row, the first row with the same words."""


def survey(
    texts: Sequence[str], labels: Sequence[Hashable], nearness: Nearness, limit: int, progress: OnProgress = silent
) -> Survey:
    """The rates, shares, clusters and copies of a labelled set, and up to `limit` of its near pairs."""
    encoded = Texts(texts, nearness, progress)
    witnesses, clusters, listing = _Witnesses(encoded, labels), BothClusters(encoded, labels), Listing(limit)
    rows = np.arange(len(encoded))
    gather(encoded, search(encoded, rows, rows, progress), listing, [*witnesses.tallies, clusters.all, clusters.alike])
    pairs, roots = Pairs(*listing.pairs(), listing.cut), clusters.all.roots(rows)
    copies, first = rows.copy(), dict[bytes, int]()
    for row in np.flatnonzero(np.bincount(roots)[roots] > 1).tolist():
        copies[row] = first.setdefault(encoded.packed(row), row)
    return Survey(witnesses.rates(), clusters.shares(), pairs, encoded.lengths, roots, copies)


def sweep(
    texts: Sequence[str],
    labels: Sequence[Hashable],
    steps: Sequence[Nearness],
    limit: int,
    progress: OnProgress = silent,
) -> list[Rates]:
    """The rates at steps that differ only in rising ε, from the pairs of the last. Empty if those pass the limit."""
    encoded, listing, rows = Texts(texts, steps[-1], progress), Listing(limit), np.arange(len(texts))
    gather(encoded, search(encoded, rows, rows, progress), listing, [])
    pairs, found = listing.pairs(), []
    for step in () if listing.cut else steps:
        near = pairs.distance <= budgets(encoded.lengths, step)[pairs.reference]
        witnesses = _Witnesses(encoded, labels)
        gather(encoded, [Found(*(column[near] for column in pairs))], None, witnesses.tallies)
        found.append(witnesses.rates())
    return found


def overlap(
    first: Sequence[str], second: Sequence[str], nearness: Nearness, progress: OnProgress = silent
) -> tuple[Pairs, Pairs]:
    """One witness for each text of `second` that is near one of `first`; then the same the other way round."""
    encoded = Texts([*first, *second], nearness, progress)
    sides = np.repeat([0, 1], [len(first), len(second)])
    found = []
    for side, offsets in enumerate([(0, len(first)), (len(first), 0)]):
        references, others, matched = np.flatnonzero(sides == side), np.flatnonzero(sides != side), Matched(encoded)
        gather(encoded, search(encoded, references, others, progress), None, [matched])
        others = np.flatnonzero(matched.references >= 0)
        references = matched.references[others]
        order = np.argsort(references, kind="stable")
        references, others, distances = encoded.verified(references[order], others[order])
        found.append(Pairs(references - offsets[0], others - offsets[1], distances))
    return found[0], found[1]
