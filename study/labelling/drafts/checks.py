"""The checks on a text that a model wrote, whichever model it was."""

import re
from collections.abc import Sequence

from study.labelling.drafts.requests import Fault, PassedOver, Texts
from study.pairs.nearness import Nearness
from study.pairs.words import split_words
from study.samples import Sample

_SHORTEST_QUOTE = 5
_DANGLING = re.compile(r"\b(?:a|an|the|and|or|but|my|our|their|its)\s*(?:[.,!?;](?:\s|$)|$)|[,;:(\[]\s*$")
"""English words that need another after them, and marks that do."""
_WRONG_ARTICLE = re.compile(r"\ba (?!eu)[aei][a-z]{2}|\ban [bcdgjklmnpqrstvwz][aeiou][a-z]")
_STRAY = re.compile("[\ufffd\x00-\x08]|```|\\*\\*|<\\||->")
_REFUSAL = re.compile(r"\bas an ai\b|\b(?:can't|cannot|can’t|unable to) (?:help|assist|fulfil+|comply) ", re.IGNORECASE)


class Checks:
    """Lets through only texts that are fluent and new, and edits that are near. It remembers those it let through."""

    def __init__(self, samples: Sequence[Sample], nearness: Nearness) -> None:
        self._nearness = nearness
        self._seen = {self._words(sample.texts) for sample in samples}

    def edit(self, source: Texts, edit: Texts) -> None:
        """Raise `PassedOver` for an edit that is not worth a reviewer's time."""
        if not is_near_edit(" ".join(source), " ".join(edit), self._nearness):
            raise PassedOver(Fault.NOT_NEAR)
        self._check(edit, [source])

    def new_row(self, examples: Sequence[Texts], row: Texts) -> None:
        """Check a new row. One that is near an example in its prompt would leak that example, if it is held out."""
        for example in examples:
            words = self._words(example)
            is_quoted = len(words) >= _SHORTEST_QUOTE and " ".join(words) in " ".join(self._words(row))
            if is_quoted or self._nearness.near(" ".join(example), " ".join(row)):
                raise PassedOver(Fault.NOT_NEW)
        self._check(row, examples)

    def _check(self, texts: Texts, models: Sequence[Texts]) -> None:
        text, known = "\n".join(texts), ["\n".join(model) for model in models]
        if (words := self._words(texts)) in self._seen:
            raise PassedOver(Fault.NOT_NEW)
        if _REFUSAL.search(text) and not any(map(_REFUSAL.search, known)):
            raise PassedOver(Fault.REFUSED)
        if any(own > max(theirs) for own, *theirs in zip(_flaws(text), *map(_flaws, known), strict=True)):
            raise PassedOver(Fault.GARBLED)
        self._seen.add(words)

    def _words(self, texts: Texts) -> tuple[str, ...]:
        """Give a row's words without punctuation, since a text that differs only in that is not new."""
        return tuple(word for word in self._nearness.split(" ".join(texts)) if any(map(str.isalnum, word)))


def is_near_edit(source: str, edit: str, nearness: Nearness) -> bool:
    """Near in both directions, it counts toward any rate or share."""
    return nearness.near(source, edit) and nearness.near(edit, source)


def _flaws(text: str) -> list[int]:
    """Count each sign of broken writing. People's texts have them too, so a draft may have as many as its source."""
    words = [word for word in split_words(text.lower()) if len(word) > 1]
    stutters = sum(
        words[start : start + size] == words[start + size : start + 2 * size]
        for size in (1, 2, 3)
        for start in range(len(words) - 2 * size + 1)
    )
    unclosed = abs(text.count("(") - text.count(")")) + abs(text.count("[") - text.count("]")) + text.count('"') % 2
    return [stutters, unclosed, *(len(pattern.findall(text)) for pattern in (_DANGLING, _WRONG_ARTICLE, _STRAY))]
