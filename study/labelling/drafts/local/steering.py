"""Steering a small model's choice of tokens. Left alone it copies a text unchanged, or rewrites all of it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from study.label_sets import names_of
from study.samples import Label, Sample

_COPY_BONUS, _BONUS_WHEN_SPENT = 1.0, 2.5
"""In logits: after the first change, and once the changes that nearness allows are used up."""
_PSEUDO_COUNT = 6
"""Keeps a word that goes with a class by chance from counting for much."""
_MOST_ROWS = 2000
"""Of each class."""


class WordOdds:
    """How much likelier each token is in one class of the file than in another."""

    def __init__(self, tokenizer: Any, samples: Sequence[Sample], vocabulary: int) -> None:
        self._tokenizer, self._texts = tokenizer, defaultdict[str, list[str]](list)
        for sample in samples:
            for name in names_of(sample.label):
                self._texts[name].append(sample.text)
        pieces = tokenizer.batch_decode([[token] for token in range(min(len(tokenizer), vocabulary))])
        words = [piece.strip().lower() for piece in pieces] + [""] * (vocabulary - len(pieces))
        number = {word: place for place, word in enumerate(dict.fromkeys(words))}
        self._word_of = np.array([number[word] for word in words])
        self._is_word = np.array([any(map(str.isalpha, word)) for word in words])
        self._counts: dict[str, np.ndarray] = {}

    def toward(self, target: Label, label: Label) -> Tensor | None:
        """The log-odds of each token. Spellings of a word count together, and marks and numbers count nothing."""
        if target == label or not names_of(target) or not names_of(label):
            return None
        new, old = (np.sum([self._count(name) for name in names_of(each)], axis=0) for each in (target, label))
        share = (new.sum() + 1) / (new.sum() + old.sum() + 2)
        odds = np.log(new / share + _PSEUDO_COUNT) - np.log(old / (1 - share) + _PSEUDO_COUNT)
        return torch.tensor(odds[self._word_of] * self._is_word, dtype=torch.float32)

    def _count(self, name: str) -> np.ndarray:
        if name not in self._counts:
            rows = self._tokenizer(self._texts[name][:_MOST_ROWS], add_special_tokens=False)["input_ids"]
            words = self._word_of[[token for row in rows for token in row]]
            self._counts[name] = np.bincount(words, minlength=len(self._word_of))
        return self._counts[name]


class EditSteering:
    """Favours the words of the class aimed at and, once the reply has changed something, a return to the source.

    Args:
        source: The tokens of the text to edit.
        ends: Those that end a reply.
        budget: How many words may change.
        odds: From `WordOdds.toward`.
        unforced: Tokens that get no bonus. Numbers must be free to follow a change such as "rose" to "fell".
    """

    def __init__(
        self, source: list[int], ends: list[int], budget: int, odds: Tensor | None, unforced: set[int]
    ) -> None:
        self._source, self._ends, self._budget, self._odds = np.array(source), ends, budget, odds
        self._unforced, self._read = unforced, 0
        self._distances = np.arange(len(source) + 1)
        """The edit distance from the reply so far to each start of the source."""

    def __call__(self, reply: list[int], logits: Tensor) -> Tensor:
        for token in reply[self._read :]:
            self._advance(token)
        self._read = len(reply)
        logits = logits.clone() if self._odds is None else logits + self._odds
        if changed := self._distances.min():
            places = np.flatnonzero(self._distances == changed)
            following = set(self._source[places[places < len(self._source)]].tolist()) - self._unforced
            following.update(self._ends if places[-1] == len(self._source) else ())
            logits[list(following)] += float(np.interp(changed, [0, self._budget], [_COPY_BONUS, _BONUS_WHEN_SPENT]))
        return logits

    def _advance(self, token: int) -> None:
        places, row = np.arange(len(self._distances)), self._distances + 1
        row[1:] = np.minimum(row[1:], self._distances[:-1] + (self._source != token))
        self._distances = np.minimum.accumulate(row - places) + places
