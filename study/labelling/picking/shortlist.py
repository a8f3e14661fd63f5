"""The rows that a model is least sure of, kept in bounded memory while a file streams past."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from study.pairs.nearness import Nearness
from study.pairs.survey import survey

_LEAST_WAITING = 5000
"""Rows are gathered before the list is sorted again, since that searches it for near copies."""


class Candidate(NamedTuple):
    """A row that could be picked. Candidates sort by their margin, and then by their place in the file."""

    margin: float
    row: int
    key: int
    """The hash that it shares with its duplicates."""
    texts: tuple[str, ...]
    cells: tuple[object, ...]


class Shortlist:
    """Keeps the `size` rows of the smallest margins, with no duplicates.

    Of rows that are near copies, the second counts only after every other first one. Otherwise one template on which
    the model is unsure would fill the list.
    """

    def __init__(self, size: int, nearness: Nearness) -> None:
        self._size, self._nearness = size, nearness
        self._kept: list[Candidate] = []
        self._waiting: list[Candidate] = []
        self._unlike = 0
        """How many of the kept rows are the first of their near copies."""
        self.bound = np.inf
        """No row with a larger margin than this can get in."""

    def add(self, candidates: Sequence[Candidate]) -> None:
        self._waiting += candidates
        if len(self._waiting) > max(self._size, _LEAST_WAITING):
            self._sort()

    def finished(self, least: int, barred: np.ndarray) -> list[Candidate]:
        """Give the rows, less those with a barred key. Near copies are among them only to make up `least` rows."""
        rows = self._kept + self._waiting
        is_barred = np.isin(np.array([each.key for each in rows], np.uint64), barred)
        self._kept, self._waiting = [], [each for each, gone in zip(rows, is_barred, strict=True) if not gone]
        self._sort()
        return self._kept[: max(least, self._unlike)]

    def _sort(self) -> None:
        distinct: dict[int, Candidate] = {}
        for each in sorted(self._kept + self._waiting):
            distinct.setdefault(each.key, each)
        rows, turns, seen = list(distinct.values()), [], Counter[int]()
        if rows:
            for cluster in survey([" ".join(each.texts) for each in rows], [0] * len(rows), self._nearness, 0).clusters:
                turns.append(seen[cluster])
                seen[cluster] += 1
        self._kept = [rows[place] for place in np.argsort(turns, stable=True)[: self._size]]
        self._waiting, self._unlike = [], min(len(seen), self._size)
        self.bound = self._kept[-1].margin if self._unlike == self._size else np.inf
