"""For each text, the nearest of the references that it is near."""

import numpy as np

from study.pairs._search import Block, search
from study.pairs._tallies import Listing, Matched, gather
from study.pairs._texts import Found, OnProgress, Texts, silent

COMPARED_PAIRS = 1_000_000
"""Two crowds of copies hold billions of near pairs. Past this many, any near reference has to do."""


class _Nearest(Matched):
    """The earliest wins a tie."""

    def __init__(self, texts: Texts) -> None:
        super().__init__(texts)
        self._best = np.full(len(texts), np.iinfo(np.int64).max)
        self.cut = False

    def add(self, found: Found) -> None:
        np.minimum.at(self._best, found.other, found.distance << 32 | found.reference)
        self.references[found.other] = self._best[found.other] & 0xFFFFFFFF

    def scan(self, block: Block) -> None:
        super().scan(block)
        self.cut = True


def nearest(
    texts: Texts, references: np.ndarray, others: np.ndarray, progress: OnProgress = silent
) -> tuple[Found, bool]:
    """The pairs, and whether a nearer reference may have been passed over. One with the same words never is."""
    tally = _Nearest(texts)
    gather(texts, search(texts, references, others, progress), Listing(COMPARED_PAIRS), [tally])
    others = np.flatnonzero(tally.references >= 0)
    if tally.cut:
        copies = {texts.packed(row): row for row in references[::-1].tolist()}
        tally.references[others] = [copies.get(texts.packed(row), tally.references[row]) for row in others.tolist()]
    return matches(texts, tally), tally.cut


def matches(texts: Texts, tally: Matched) -> Found:
    """List the matched pairs with their distances, sorted by reference and then by the other row."""
    others = np.flatnonzero(tally.references >= 0)
    others = others[np.argsort(tally.references[others], kind="stable")]
    return texts.verified(tally.references[others], others)
