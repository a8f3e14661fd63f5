"""Everything that an audit asks of the near pairs of a set, from one search."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from study.pairs._nearest import matches, nearest
from study.pairs._search import search
from study.pairs._tallies import Listing, Matched, gather
from study.pairs._texts import Found, OnProgress, Texts, budgets, groups, silent
from study.pairs.join import Pairs
from study.pairs.nearness import Nearness
from study.pairs.rates import Rates, _Witnesses, label_numbers
from study.pairs.shares import BothClusters, Shares

__all__ = ["OnProgress", "Survey", "overlap", "silent", "survey", "sweep"]

_UNLISTED, _SEARCHED_LABELS = 20, 300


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
    unlisted: Pairs
    """Where `pairs` is cut, a few of each pair of labels that it lacks. Empty past 300 labels."""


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
    unlisted = _unlisted(encoded, label_numbers(encoded, labels), witnesses, pairs)
    return Survey(witnesses.rates(), clusters.shares(), pairs, encoded.lengths, roots, copies, unlisted)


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
    """The nearest text of `first` for each of `second` that is near one; then any one, the other way round.

    The former are `cut` where there were too many near pairs to compare them all.
    """
    encoded = Texts([*first, *second], nearness, progress)
    firsts, seconds = np.split(np.arange(len(encoded)), [len(first)])
    there, cut = nearest(encoded, firsts, seconds, progress)
    back = _any_near(encoded, seconds, firsts, progress)
    return (
        Pairs(there.reference, there.other - len(first), there.distance, cut),
        Pairs(back.reference - len(first), back.other, back.distance),
    )


def _any_near(encoded: Texts, references: np.ndarray, others: np.ndarray, progress: OnProgress = silent) -> Found:
    matched = Matched(encoded)
    gather(encoded, search(encoded, references, others, progress), None, [matched])
    return matches(encoded, matched)


def _unlisted(encoded: Texts, labels: np.ndarray, witnesses: _Witnesses, listed: Pairs) -> Pairs:
    """The rates' tallies know which rows have a near one, so only a few of those are searched for again."""
    found, classes = [Found(*np.empty((3, 0), np.int64))], int(labels.max(initial=0)) + 1
    if listed.cut and classes <= _SEARCHED_LABELS:
        (covered, followed), seen = witnesses.tallies, np.zeros((classes, classes), bool)
        seen[labels[listed.reference], labels[listed.other]] = True
        seen |= seen.T
        for label, own in enumerate(groups(labels)):
            if label in covered.rows and len(rows := np.flatnonzero(covered.rows[label] & ~seen[label, labels])):
                few = np.concatenate([rows[group[:_UNLISTED]] for group in groups(labels[rows])])
                found.append(_any_near(encoded, own, np.sort(few)))
            if not seen[label, label] and len(few := own[followed.rows[own]][:_UNLISTED]):
                listing = Listing(_UNLISTED)
                gather(encoded, search(encoded, few, own), listing, [])
                found.append(listing.pairs())
    reference, other, distance = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((other, reference))
    return Pairs(reference[order], other[order], distance[order])
