"""Drafting offline: a masked language model fills in words, and the guide chooses among the fluent fillings."""

import random
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from study.labelling.drafts.editing import PassedOver, cased_like, is_near_edit, spans
from study.labelling.drafts.guide import Aim, Texts
from study.learners.transformer.fill_mask import FillMask
from study.pairs.nearness import Nearness

_MOST_EDITS = 10
_GAPS = 3
"""The words that are tried for each edit."""
_ALIKE, _ALIKE_FOR_AFFABLE = 300, 40
"""A filling is among so many words that are most like the one it replaces, which keeps the part of speech."""
_FILLINGS = 60
_LEAST_FLUENT, _LEAST_FOR_INSERTING, _LEAST_FOR_AFFABLE = 1e-4, 0.03, 0.003
"""Probabilities in the gap. The rest of a text speaks against a word that turns it, so that one may be unlikely."""
_OF_THE_OLD_WORD = 0.02
"""For a short word, also this share of its own: where that is all but certain, grammar asks for it."""
_FLUENCY_WEIGHT = 0.1
_LEAST_LEAN, _LEAST_STEP, _STILL, _TURNED, _ENOUGH = 0.25, 0.6, 0.25, 1.5, 4
"""In the guide's log-odds."""
_CONTENT_LETTERS = 4
_IN_MARKUP = tuple("</@#&_-=\\:")


class _Gap(NamedTuple):
    """A word of one of the texts or, if it is empty, the place before one."""

    column: int
    start: int
    end: int

    def word(self, texts: Texts) -> str:
        return texts[self.column][self.start : self.end]

    def around(self, texts: Texts) -> tuple[str, str]:
        text = texts[self.column]
        return text[: self.start], " " * (self.start == self.end) + text[self.end :]

    def filled(self, texts: Texts, word: str) -> Texts:
        before, after = self.around(texts)
        text = before + cased_like(word, self.word(texts)) + after
        return (*texts[: self.column], text, *texts[self.column + 1 :])


class MaskedDrafter:
    """Edits one word at a time, so that each filling fits those before it."""

    def __init__(self, model: str, known: Collection[str], nearness: Nearness, adversarial: bool) -> None:
        self._fill, self._nearness, self._adversarial = FillMask(model, known), nearness, adversarial

    def __call__(self, aim: Aim, turn: int, rng: random.Random) -> Texts:
        """Raises `PassedOver`. A later `turn` leaves alone the words that would have been edited first."""
        return self._turned(aim, turn) if self._adversarial else self._reworded(aim, rng)

    def _turned(self, aim: Aim, turn: int) -> Texts:
        texts, lean = aim.source.texts, (first := aim.lean([aim.source.texts])[0])
        kept = {gap.word(texts).lower() for gap in self._leaned_on(aim, texts, ())[:turn]}
        for _ in range(_MOST_EDITS):
            gaps = self._leaned_on(aim, texts, kept)[:_GAPS]
            gaps += [gap._replace(end=gap.start) for gap in gaps[:1] if _follows_a_space(gap, texts)]
            if not (options := self._options(aim, texts, gaps, _LEAST_FLUENT)):
                break
            words, versions, probabilities = zip(*options, strict=True)
            leans = aim.lean(versions)
            merits = np.where(leans - lean >= _LEAST_STEP, leans + _FLUENCY_WEIGHT * np.log(probabilities), -np.inf)
            if not np.isfinite(merits[best := int(merits.argmax())]):
                break
            texts, lean = versions[best], leans[best]
            kept.add(words[best])
            if lean >= _ENOUGH:
                break
        if lean <= max(first, _TURNED):
            raise PassedOver("had no fluent edit that turns the classifier")
        return texts

    def _reworded(self, aim: Aim, rng: random.Random) -> Texts:
        texts, first, kept = aim.source.texts, aim.lean([aim.source.texts])[0], set[str]()
        budget = self._nearness.budget(len(self._nearness.split(aim.source.text)))
        for _ in range(min((budget + 1) // 2, _MOST_EDITS)):
            gaps = [gap for gap in _gaps(texts, kept) if _is_content(gap.word(texts))]
            options = self._options(aim, texts, rng.sample(gaps, min(len(gaps), _GAPS + 1)), _LEAST_FOR_AFFABLE)
            leans = aim.lean([version for _, version, _ in options]) if options else np.empty(0)
            if still := [option for option, lean in zip(options, leans, strict=True) if abs(lean - first) < _STILL]:
                word, texts, _ = max(still, key=lambda option: option[2])
                kept.add(word)
        if texts == aim.source.texts:
            raise PassedOver("had no fluent edit that leaves the classifier unmoved")
        return texts

    def _leaned_on(self, aim: Aim, texts: Texts, kept: Collection[str]) -> list[_Gap]:
        """By how much taking the word out, wherever it stands in its text, moves the guide toward the rival."""
        gaps = list(_gaps(texts, kept))
        without: dict[tuple[int, str], Texts] = {}
        for gap in reversed(gaps):
            key = gap.column, gap.word(texts).lower()
            without[key] = gap.filled(without.get(key, texts), "")
        now, *leans = aim.lean([texts, *without.values()])
        moves = dict(zip(without, np.array(leans) - now, strict=True))
        move_of = {gap: moves[gap.column, gap.word(texts).lower()] for gap in gaps}
        return sorted((gap for gap in gaps if move_of[gap] >= _LEAST_LEAN), key=lambda gap: -move_of[gap])

    def _options(self, aim: Aim, texts: Texts, gaps: list[_Gap], least: float) -> list[tuple[str, Texts, float]]:
        """Each likely filling that is another word and stays near: the word, the texts, and its probability."""
        options = []
        for gap, row in zip(
            gaps, self._fill.probabilities([gap.around(texts) for gap in gaps]) if gaps else (), strict=True
        ):
            old, floor = gap.word(texts).lower(), least if gap.end > gap.start else _LEAST_FOR_INSERTING
            if not _is_content(old):
                floor = max(floor, _OF_THE_OLD_WORD * row[self._fill.words == old].sum())
            order = np.argsort(-self._fill.likeness(old) if old else -row, stable=True)
            likely = order[: _ALIKE if self._adversarial else _ALIKE_FOR_AFFABLE]
            likely = likely[row[likely] >= floor][:_FILLINGS]
            for word, probability in zip(self._fill.words[likely].tolist(), row[likely].tolist(), strict=True):
                if word[:_CONTENT_LETTERS] != old[:_CONTENT_LETTERS] and (self._adversarial or _is_content(word)):
                    options.append((word, gap.filled(texts, word), probability))
        return [option for option in options if is_near_edit(aim.source.text, " ".join(option[1]), self._nearness)]


def _gaps(texts: Texts, kept: Collection[str]) -> Iterator[_Gap]:
    """Plain words. Numbers, markup, addresses and markers stay as they are."""
    for column, text in enumerate(texts):
        for start, end in spans(text):
            word = text[start:end]
            plain = word.replace("'", "").isalpha() and (len(word) > 1 or not word.isascii())
            if (
                plain
                and word.lower() not in kept
                and not text.endswith(_IN_MARKUP, 0, start)
                and "’" not in text[start - 1 : start] + text[end : end + 1]
            ):
                yield _Gap(column, start, end)


def _follows_a_space(gap: _Gap, texts: Texts) -> bool:
    return gap.word(texts).islower() and texts[gap.column][: gap.start].endswith(" ")


def _is_content(word: str) -> bool:
    return len(word) >= _CONTENT_LETTERS or not word.isascii()
