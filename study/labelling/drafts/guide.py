"""The default classifier, trained on the user's rows. It aims each edit, and tells which drafts plainly missed."""

import random
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from study.label_sets import LabelSet, names_of, strata
from study.labelling.drafts.requests import Request, Texts
from study.learners.embedding import Embedding
from study.pairs.survey import OnProgress
from study.pairs.words import Words
from study.samples import Label, Sample, in_order, to_table

_MOST_ROWS = 2000
_ROWS_A_CLASS = 6
"""Where there are so many classes that this takes more rows."""
_VAGUE = ("neutral", "other", "none", "unknown", "mixed")
"""Such a class has no words of its own. Asked for it, a small model copies its source, so it is aimed at last."""
_SURE = 0.75
"""A draft is dropped only if the classifier gives the wrong answer this probability. The drafts on which it errs less
surely are kept, since those are the ones that it can learn from."""


class Guide:
    """Two classifiers, each of half the rows. A row and its edits are judged by the one that never saw it."""

    def __init__(self, samples: Sequence[Sample], words: Words, cache: Path, seed: int, progress: OnProgress) -> None:
        self.classes = in_order(sample.label for sample in samples)
        self._learner, self._cache, self._any_label = Embedding(words=words), cache, samples[0].label
        progress("Training a classifier", 0)
        rows = _evenly(samples, max(_MOST_ROWS, _ROWS_A_CLASS * len(self.classes)), seed)
        encoded, halves = self._encoded(rows), np.array([_half(sample.texts) for sample in rows])
        self._models = []
        for half in (0, 1):
            others = np.flatnonzero(halves != half)
            train = encoded.take(others) if len({rows[row].label for row in others}) > 1 else encoded
            fitted = self._learner.fit(train, train[:1], objective="macro_f1", seed=seed, on_epoch=lambda *_: None)
            self._models.append(fitted.predict)
            progress("Training a classifier", (half + 1) / 2)

    def rivals(self, sources: Sequence[Sample]) -> list[list[Label]]:
        """For each row, the other labels, the most easily confused first. A set of labels gains or loses one."""
        texts = [source.texts for source in sources]
        found: list[list[Label]] = []
        for source, doubts in zip(sources, self._doubts(texts, texts, [each.label for each in sources]), strict=True):
            names = [self.classes[place] for place in np.argsort(-doubts, stable=True) if doubts[place] >= 0]
            names.sort(key=lambda name: name.lower() in _VAGUE)
            if isinstance(source.label, LabelSet):
                found.append([LabelSet(set(source.label) ^ {name}) for name in names])
            else:
                found.append(list[Label](names))
        return found

    def missed(self, requests: Sequence[Request], drafts: Sequence[Texts]) -> list[bool]:
        """Say which drafts surely have the label that they should have lost, or have lost the one they should have."""
        sources = [request.examples[0] for request in requests]
        targets = [request.target for request in requests]
        before, after = self._doubts(sources, sources, targets), self._doubts(drafts, sources, targets)
        found = []
        for request, old, new in zip(requests, before, after, strict=True):
            if request.label is None:
                watched = np.ones(len(new), bool)
            elif request.label == request.target:
                watched = old <= 0.5  # What the classifier gets wrong in the source is no fault of the draft.
            else:
                watched = np.isin(self.classes, list(set(names_of(request.label)) ^ set(names_of(request.target))))
            found.append(bool((new[watched] > _SURE).any()))
        return found

    def _doubts(self, texts: Sequence[Texts], sources: Sequence[Texts], labels: Sequence[Label]) -> np.ndarray:
        """For each text and class, the probability that the class contradicts its label. -1 for a row's one class."""
        if not texts:
            return np.empty((0, len(self.classes)))
        encoded = self._encoded([Sample(own, self._any_label) for own in texts])
        halves = np.array([_half(source) for source in sources])
        probabilities = np.where(halves[:, None], self._models[1](encoded), self._models[0](encoded))
        has = np.array([np.isin(self.classes, names_of(label)) for label in labels])
        return np.where(has, 1 - probabilities if isinstance(self._any_label, LabelSet) else -1, probabilities)

    def _encoded(self, samples: Sequence[Sample]) -> pa.Table:
        return self._learner.encode(to_table(samples, self.classes), self._cache)


def _half(texts: Texts) -> int:
    """Pairs with the same first text fall in the same half."""
    return zlib.crc32(texts[0].encode(errors="replace")) >> 7 & 1


def _evenly(samples: Sequence[Sample], count: int, seed: int) -> list[Sample]:
    """Draw rows from each class in turn, so that rare classes keep all of theirs."""
    rows, seen, ranks = random.Random(seed).sample(samples, len(samples)), Counter[object](), []
    for name in strata([sample.label for sample in rows]):
        seen[name] += 1
        ranks.append(seen[name])
    return [rows[place] for place in np.argsort(ranks, stable=True)[:count]]
