"""Asking for drafts round after round, until there are enough. No round asks for more than are still lacking."""

import random
import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

from study.label_sets import LabelSet, strata
from study.labelling.drafts.checks import Checks
from study.labelling.drafts.editing import grafted
from study.labelling.drafts.guide import Guide
from study.labelling.drafts.prompts import Prompts
from study.labelling.drafts.reading import PAIR_SEPARATOR, edit_in, new_row_in
from study.labelling.drafts.replies import Replies
from study.labelling.drafts.requests import Fault, PassedOver, Reply, Request, Texts
from study.pairs.nearness import Nearness
from study.pairs.survey import OnProgress
from study.samples import Sample

_TRIES, _SPARE_TRIES = 5, 20
"""For each draft that is asked for, and besides. They bound a server's bill, and the time."""
_LARGEST_ROUND = 500
_TURNS = 3
"""The most drafts of one row."""


class Try(NamedTuple):
    """One try at a draft."""

    share: str
    """The class toward whose share of the drafts it counts."""
    source: Sample | None = None
    turn: int = 0
    """Counts the tries at its source or, for a new row, at its class."""


class Rounds(ABC):
    """What edits and new rows have in common.

    Attributes:
        drafts: Those found so far, each with its try.
        tried: The rows, or the requests for new ones, that have had a try.
        passed_over: Those of them that gave nothing, by their reason.
    """

    def __init__(self, samples: Sequence[Sample], nearness: Nearness, guide: Guide, seed: int) -> None:
        self._guide, self._checks = guide, Checks(samples, nearness)
        self._prompts = Prompts(samples, nearness.epsilon, seed)
        self._queues = defaultdict[str, deque[Try]](deque)
        self._made, self._asked = Counter[str](), Counter[str]()
        self.drafts: list[tuple[Try, Texts]] = []
        self.tried, self.passed_over = 0, Counter[str]()

    def run(self, n: int, replies: Replies, progress: OnProgress) -> None:
        """Find `n` drafts, or as many as the rows and the limit on tries allow."""
        most, answered = _TRIES * n + _SPARE_TRIES, self._asked.total()

        def on_reply() -> None:
            nonlocal answered
            answered += 1
            kept = (len(self.drafts) + 1) / (asked_before + 3)
            progress("Drafting", min(answered / min(n / kept, most), 0.99))

        while tries := self._next_tries(min(n - len(self.drafts), most - self._asked.total(), _LARGEST_ROUND)):
            answered = asked_before = self._asked.total() - len(tries)
            requests = self._requests(tries)
            for attempt, outcome in zip(tries, self._judged(requests, replies.answer(requests, on_reply)), strict=True):
                self._record(attempt, outcome)

    def _next_tries(self, count: int) -> list[Try]:
        """The class with the fewest drafts goes next, while it has rows and its share of the tries."""
        tries, hoped = list[Try](), self._made.copy()

        def precedence(name: str) -> tuple[int, int]:
            return self._repeats(self._queues[name][0]), max(hoped[name], self._asked[name] // _TRIES)

        while len(tries) < count and (names := [name for name, queue in self._queues.items() if queue]):
            name = min(names, key=precedence)
            tries.append(self._queues[name].popleft())
            hoped[name] += 1
            self._asked[name] += 1
        return tries

    def _judged(self, requests: Sequence[Request], replies: Sequence[Reply]) -> list[Texts | Fault]:
        outcomes: list[Texts | Fault] = []
        for request, reply in zip(requests, replies, strict=True):
            try:
                outcomes.append(reply if isinstance(reply, Fault) else self._read(request, reply))
            except PassedOver as error:
                outcomes.append(error.fault)
        drafts = {place: texts for place, texts in enumerate(outcomes) if not isinstance(texts, Fault)}
        missed = self._guide.missed([requests[place] for place in drafts], list(drafts.values()))
        for place, has_missed in zip(drafts, missed, strict=True):
            if has_missed:
                outcomes[place] = Fault.MISSED
        return outcomes

    def _record(self, attempt: Try, outcome: Texts | Fault) -> None:
        if not isinstance(outcome, Fault):
            self.drafts.append((attempt, outcome))
            self._made[attempt.share] += 1
            if attempt.source and attempt.turn + 1 < _TURNS:
                self._queues[attempt.share].append(attempt._replace(turn=attempt.turn + 1))
        if not self._repeats(attempt):
            self.tried += 1
            if isinstance(outcome, Fault):
                self.passed_over[outcome.value] += 1

    def _repeats(self, attempt: Try) -> int:
        """How often its row was tried before."""
        return attempt.turn if attempt.source else 0

    @abstractmethod
    def _requests(self, tries: Sequence[Try]) -> list[Request]:
        """Word the request for each try."""

    @abstractmethod
    def _read(self, request: Request, reply: str) -> Texts:
        """Give the draft in a reply, or raise `PassedOver`."""


class Edits(Rounds):
    """Near edits of rows taken at random. `adversarial` ones aim at another label, and the others keep theirs."""

    def __init__(
        self, samples: Sequence[Sample], nearness: Nearness, guide: Guide, seed: int, adversarial: bool
    ) -> None:
        super().__init__(samples, nearness, guide, seed)
        self._adversarial = adversarial
        distinct = list({sample.texts: sample for sample in reversed(samples)}.values())
        random.Random(seed).shuffle(distinct)
        for sample, name in zip(distinct, strata([sample.label for sample in distinct]), strict=True):
            if nearness.budget(len(nearness.split(sample.text))) > 0 and sample.texts[-1].strip():
                self._queues[name].append(Try(name, sample))
            else:
                self.passed_over[Fault.TOO_SHORT.value] += 1

    def _requests(self, tries: Sequence[Try]) -> list[Request]:
        """Make a request for each try.

        Each try at a row aims at its next rival label, and a repeated one is sampled.
        """
        sources = [attempt.source for attempt in tries if attempt.source]
        targets = self._guide.rivals(sources) if self._adversarial else [[source.label] for source in sources]
        return [
            self._prompts.edit(source, own[turn % len(own)], str(turn) if turn >= len(own) else "")
            for source, own, (_, _, turn) in zip(sources, targets, tries, strict=True)
        ]

    def _read(self, request: Request, reply: str) -> Texts:
        *kept, text = source = request.examples[0]
        if kept and PAIR_SEPARATOR not in text:  # The prompt shows whole pairs so, and a reply may follow suit.
            reply = re.sub(f"(?m)^.*{re.escape(PAIR_SEPARATOR)}", "", reply)
        edit = (*kept, grafted(text, edit_in(reply, text, self._guide.classes)))
        self._checks.edit(source, edit)
        return edit


class NewRows(Rounds):
    """Whole new rows, in equal shares for `classes`."""

    def __init__(
        self, samples: Sequence[Sample], nearness: Nearness, guide: Guide, seed: int, classes: Sequence[str]
    ) -> None:
        super().__init__(samples, nearness, guide, seed)
        self._are_sets = isinstance(samples[0].label, LabelSet)
        for name in classes:
            self._queues[name].append(Try(name))

    def _next_tries(self, count: int) -> list[Try]:
        for name, queue in self._queues.items():
            queue.extend(Try(name, None, self._asked[name] + place) for place in range(len(queue), count))
        return super()._next_tries(count)

    def _requests(self, tries: Sequence[Try]) -> list[Request]:
        return [
            self._prompts.new_row(name, LabelSet(name) if self._are_sets else name, turn) for name, _, turn in tries
        ]

    def _read(self, request: Request, reply: str) -> Texts:
        row = new_row_in(reply, request.examples, self._guide.classes)
        self._checks.new_row(request.examples, row)
        return row
