"""Tokens and sentences, as the tagger and the normaliser both see them."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

WORD = re.compile(r"[^\W_]+")
_TOKEN = re.compile(r"[^\W_]+|\S")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n\s*\n")
# Lexicons spell Greek letters out. Unicode's own name for λ is LAMDA.
_GREEK = {
    code: unicodedata.name(chr(code)).split()[-1].lower().replace("lamda", "lambda")
    for code in (*range(0x391, 0x3A2), *range(0x3A3, 0x3AA), *range(0x3B1, 0x3CA))
}


class Text:
    """A text as tokens. A word is a run of letters and digits; any other character is a token of its own."""

    def __init__(self, text: str) -> None:
        self.raw = text
        self.spans = [match.span() for match in _TOKEN.finditer(text)]
        self.tokens = _TOKEN.findall(text) if text.isascii() else list(map(plain, _TOKEN.findall(text)))
        starts = {match.end() for match in _SENTENCE_END.finditer(text)}
        cuts = [index for index, (start, _) in enumerate(self.spans) if start in starts or not index]
        self.sentences = list(pairwise([*cuts, len(self.tokens)]))

    def token(self, place: int) -> str:
        """The token at a place; empty beyond either end."""
        return self.tokens[place] if 0 <= place < len(self.tokens) else ""

    def touches(self, place: int) -> bool:
        """Whether a token follows the one before it with no space."""
        return 0 < place < len(self.spans) and self.spans[place - 1][1] == self.spans[place][0]

    def phrase(self, start: int, end: int) -> str:
        """The tokens from `start` to before `end`, as they were written but on one line."""
        return " ".join(self.raw[self.spans[start][0] : self.spans[end - 1][1]].split())


def plain(text: str) -> str:
    """The text with ligatures, subscripts and Greek letters spelt as a lexicon spells them."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_GREEK)


@lru_cache(maxsize=2**17)
def shape(text: str) -> str:
    """`Aa-0` for `Bcl-2`."""
    classes = ("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in text)
    return re.sub(r"(.)\1+", r"\1", "".join(classes))
