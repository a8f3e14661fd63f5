"""The labelling rule, and the three generators that make near variants of a text."""

import random
import re
from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import PositiveInt, StringConstraints, model_validator

from study.samples import Sample
from study.settings import Settings, wrong_key

Keyword = Annotated[str, StringConstraints(min_length=1, to_lower=True, strip_whitespace=True)]

ADDED_WORDS = 3


class Rule(Settings):
    """A text is positive if it holds enough different triggers and entities, as substrings in any letter case."""

    triggers: tuple[Keyword, ...] = ("activation", "trigger", "interact", "inhibit", "regulate", "suppress")
    """The first set of keywords."""
    entities: tuple[Keyword, ...] = ("gene", "protein", "chemical")
    """The second set of keywords."""
    triggers_needed: PositiveInt = 1
    """How many different triggers a positive text holds."""
    entities_needed: PositiveInt = 2
    """How many different entities a positive text holds."""

    @model_validator(mode="after")
    def _check_keywords(self) -> Self:
        keywords = self.triggers + self.entities
        for name in ("triggers", "entities"):
            if repeated := [word for word in getattr(self, name) if keywords.count(word) > 1]:
                raise wrong_key(name, f"{repeated[0]!r} is listed twice. List each keyword once, in one set.")
            if getattr(self, f"{name}_needed") > len(getattr(self, name)):
                raise wrong_key(f"{name}_needed", f"no text can hold more than the {len(getattr(self, name))} listed.")
        return self

    def label(self, text: str) -> bool:
        """Whether the text is positive."""
        lowered = text.lower()
        return (
            sum(word in lowered for word in self.entities) >= self.entities_needed
            and sum(word in lowered for word in self.triggers) >= self.triggers_needed
        )

    def replace_keywords(self, text: str, rng: random.Random) -> str:
        """Toward negative: swap every keyword of one set for another word of the text."""
        keywords = self.triggers + self.entities
        plain = [word for word in text.split() if not any(keyword in word.lower() for keyword in keywords)]
        for keyword in rng.choice([self.triggers, self.entities]) if plain else ():
            text = rng.choice(plain).join(re.split(re.escape(keyword), text, flags=re.IGNORECASE))
        return text

    def add_keywords(self, text: str, rng: random.Random) -> str:
        """Toward positive: insert as many triggers and entities as the rule asks for."""
        added = rng.sample(self.triggers, self.triggers_needed) + rng.sample(self.entities, self.entities_needed)
        return _insert(text, added, rng)

    def add_words(self, text: str, rng: random.Random) -> str:
        """Keeping the label: repeat a few of the text's words at random places."""
        return _insert(text, rng.choices(text.split(), k=ADDED_WORDS), rng)

    def variants(self, source: Sample, label: bool, rng: random.Random) -> Iterator[Sample]:
        """Endless attempts at a variant with that label, each labelled afresh by the rule."""
        generate = self.add_words if label == source.label else self.add_keywords if label else self.replace_keywords
        while True:
            text = generate(source.text, rng)
            yield Sample((text,), self.label(text))


def _insert(text: str, added: list[str], rng: random.Random) -> str:
    words = text.split(" ")
    for word in added:
        words.insert(rng.randrange(len(words)), word)
    return " ".join(words)
