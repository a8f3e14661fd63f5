"""What it means for one text to be near another."""

import unicodedata
from fractions import Fraction

from pydantic import Field
from rapidfuzz.distance import Levenshtein

from study.pairs.words import Words, split_words
from study.settings import Settings


class Nearness(Settings):
    """A text is near a reference when their word edit distance is strictly under ε times the reference's length.

    Args:
        epsilon: ε, above 0 and at most 1.
        words: What a word is: `tokens`, `whitespace` or `characters`.
        keep_case: Whether a change of letter case is an edit.

    Example:
        >>> study.Nearness().near("the plot is very good", "the plot is very bad")
        True
    """

    epsilon: float = Field(0.25, gt=0, le=1)
    """The share of the reference's words that the distance stays under."""
    words: Words = "tokens"
    """What a word is: a word or a punctuation mark, a run between spaces, or one character."""
    keep_case: bool = False
    """Whether words that differ only by letter case differ."""

    def split(self, text: str) -> list[str]:
        """The words of a text."""
        text = unicodedata.normalize("NFC", text)
        return split_words(text if self.keep_case else text.lower(), self.words)

    def budget(self, length: int) -> int:
        """The largest distance that is near a reference of so many words; -1 for an empty one."""
        # The decimal form is what the user wrote: as floats, 0.07 * 100 is over 7.
        epsilon = Fraction(repr(self.epsilon))
        return (epsilon.numerator * length - 1) // epsilon.denominator

    def near(self, reference: str, other: str) -> bool:
        """Whether `other` is near `reference`. The relation is not symmetric."""
        ids: dict[str, int] = {}
        first, second = ([ids.setdefault(word, len(ids)) for word in self.split(text)] for text in (reference, other))
        budget = self.budget(len(first))
        return budget >= 0 and Levenshtein.distance(first, second, score_cutoff=budget) <= budget
