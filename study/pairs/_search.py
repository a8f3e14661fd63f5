"""The plan of a join: pairs that the filter finds cheaply, and blocks of texts that it cannot tell apart.

Every near pair is among the pairs or inside a block. A block may hold billions of near pairs, so it is handed over
unopened: a caller that needs one witness a row stops early.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from study.pairs._grams import Probes, probe
from study.pairs._texts import Found, OnProgress, Texts, groups, silent

LIGHT_HITS = 32
"""A reference is light, and goes straight through the filter, if its chunks have this many holders on average."""
FEW_HITS = 200_000
"""So few hits in all that no plan is worth making."""
INDEX_HITS = 4
"""Indexing a gram costs about as much as this many hits."""
SMALLEST_CROWD = 8
SHORT = 32
"""rapidfuzz compares many texts of at most this many words at once, which beats counting their common chunks."""


class Block(NamedTuple):
    """Any of the others (in rising order) may be near any of the references. Blocks can overlap."""

    references: np.ndarray
    others: np.ndarray


def search(
    texts: Texts, references: np.ndarray, others: np.ndarray, progress: OnProgress = silent
) -> Iterator[Found | Block]:
    """Everything in which one of the others may be near one of the references, other than itself."""
    seen = np.zeros(len(texts), bool)
    done = 0
    progress("Finding near pairs", 0)
    for part in _plan(texts, references[texts.budgets[references] >= 0], others):
        yield part
        fresh = np.unique(part[0][~seen[part[0]]])
        seen[fresh], done = True, done + len(fresh)
        progress("Finding near pairs", done / len(references))


def _plan(texts: Texts, pending: np.ndarray, others: np.ndarray) -> Iterator[Found | Block]:
    """Long chunks are the rarest in prose. Short ones can pick out the slots of a template, so they are tried next."""
    heavy = []
    for q in (3, 2, 1):
        able = pending[texts.lengths[pending] // q > texts.budgets[pending]]
        if not len(able):
            continue
        probes = probe(texts, able, others, q)
        light = _light(probes)
        yield from _verified(texts, probes, np.flatnonzero(light))
        pending = np.setdiff1d(pending, able[light], assume_unique=True)
        if not light.all():
            heavy.append(probes.take(np.flatnonzero(~light)))
    yield from _plan_heavy(texts, pending, heavy)


def _light(probes: Probes) -> np.ndarray:
    """Which references to look up now: all of them, if that costs less than building another index."""
    hits = probes.hits
    light = hits <= LIGHT_HITS * probes.counts
    return light | (hits[~light].sum() <= max(FEW_HITS, INDEX_HITS * len(probes.holders)))


def _verified(texts: Texts, probes: Probes, which: np.ndarray) -> Iterator[Found]:
    for references, others in probes.candidates(texts, which):
        yield texts.verified(references, others)


def _plan_heavy(texts: Texts, pending: np.ndarray, choices: list[Probes]) -> Iterator[Found | Block]:
    """Plan the search for the references that are costly to look up. Each takes its cheapest probes."""
    if not len(pending):
        return
    costs = np.full((len(choices), len(texts)), np.inf)
    for cost, probes in zip(costs, choices, strict=True):
        cost[probes.references] = probes.hits
    best = np.full(len(texts), -1)
    best[pending] = costs[:, pending].argmin(axis=0)
    outskirts: list[Block] = []
    for choice, probes in enumerate(choices):
        left = best == choice
        for block, inner in _crowds(texts, probes, left):
            if inner:
                yield block
            else:
                outskirts.append(block)
        # A block pays only where many references share a chunk, as a template's do. Stock phrases make tiny ones.
        short = (texts.lengths[probes.references] <= SHORT) & (probes.hits > len(texts) // 100)
        rest = left[probes.references]
        yield from _verified(texts, probes, np.flatnonzero(rest & ~short))
        yield from (Block(*block) for block in probes.take(np.flatnonzero(rest & short)).by_chunk(texts))
    # These seldom hold a witness, so they wait until most rows have one.
    yield from outskirts


def _crowds(texts: Texts, probes: Probes, left: np.ndarray) -> Iterator[tuple[Block, bool]]:
    """The blocks of each crowd of near copies, and whether each lies inside it. Members are struck from `left`."""
    for group in sorted(groups(probes.marks(LIGHT_HITS)), key=len, reverse=True):
        rows = probes.references[group]
        for attempt in range(min(8, len(rows) // SMALLEST_CROWD)):
            if not len(rows := rows[left[rows]]):
                break
            pivot = rows[attempt * len(rows) // 8]
            if len(_ball(texts, pivot, rows)[0]) >= SMALLEST_CROWD:
                yield from _crowd(texts, probes, pivot, rows, left)


def _crowd(
    texts: Texts, probes: Probes, pivot: int, rows: np.ndarray, left: np.ndarray
) -> Iterator[tuple[Block, bool]]:
    """A member at distance r from the pivot can only be near texts within r plus its budget of the pivot."""
    own = probes.take(np.searchsorted(probes.references, [pivot]))
    around = own.reached()
    if own.hits.sum() < 2 * len(around):
        return  # Its chunks have different holders, so the filter does tell them apart.
    rows = np.union1d(rows, around)
    members, radii = _ball(texts, pivot, rows[left[rows]])
    theirs = probes.take(np.searchsorted(probes.references, members))
    others = theirs.reached()
    if not 0 < len(members) * len(others) <= theirs.hits.sum():
        return
    left[members] = False
    reaches = radii + texts.budgets[members]
    distances = texts.matrix(np.array([pivot]), others, int(reaches.max()))[0]
    for shell in groups(reaches):
        reach = reaches[shell[0]]
        inside = distances <= min(reach, max(texts.budgets[pivot], np.median(radii)))
        yield Block(members[shell], others[inside]), True
        yield Block(members[shell], others[~inside & (distances <= reach)]), False


def _ball(texts: Texts, pivot: int, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows that could be copies of the same text as the pivot, and their distances from it."""
    radius = int(min(2 * texts.budgets[pivot], texts.lengths[pivot] // 2))
    distances = texts.matrix(np.array([pivot]), rows, radius)[0]
    # A tight crowd must not swallow another that is just not near it: at so large a radius nothing is ruled out.
    radius = min(radius, max(texts.budgets[pivot], 3 * np.quantile(distances[distances <= radius], 0.1)))
    return rows[distances <= radius], distances[distances <= radius]
