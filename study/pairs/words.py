"""What a word is, for the rates and for maxent alike."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import Literal

Words = Literal["tokens", "whitespace", "characters"]

_TOKEN = re.compile(r"\w+(?:[-']\w+)*|[^\w\s]")
# Thai and Lao, Myanmar, Khmer, kana, and Han, each with its extensions.
_UNSPACED = (
    "\u0e01-\u0e4f\u0e81-\u0ecf\u0edc-\u0edf"
    "\u1000-\u103f\u1050-\u108f\ua9e0-\ua9ef\uaa60-\uaa7f\u1780-\u17df"
    "\u3041-\u30ff\u31f0-\u31ff\uff66-\uff9f\U0001b000-\U0001b16f"
    "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
)
_NOTICEABLE = 0.01


def split_words(text: str, words: Words = "tokens") -> list[str]:
    """`tokens` are words with their combining marks, punctuation marks, and the characters of unspaced scripts."""
    if words != "tokens":
        return text.split() if words == "whitespace" else list(text)
    if text.isascii() or not _patterns()[0].search(text):
        return _TOKEN.findall(text)
    return _patterns()[1].findall(unicodedata.normalize("NFC", text))


def method_version(texts: Iterable[str]) -> int:
    """Version 1 cut a word at each combining mark, and took a run of Chinese for one word.

    The odd accent or name in an English corpus changes no result that matters, so it takes over 1% of the texts.
    """
    lowered = (unicodedata.normalize("NFC", text).lower() for text in texts)
    differs = [not text.isascii() and split_words(text) != _TOKEN.findall(text) for text in lowered]
    return 2 if sum(differs) > _NOTICEABLE * len(differs) else 1


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """One that finds whether a text needs the other. Python's `\\w` leaves marks out, and it has no class for them."""
    points = chain(range(0x300, 0x20D0), range(0x2100, 0xFE00), range(0x10000, 0x1F000), range(0xE0100, 0xE01F0))
    ranges: list[list[int]] = []  # The gaps above are the marks of symbols and emoji.
    for point in (point for point in points if unicodedata.category(chr(point))[0] == "M"):
        if ranges and ranges[-1][1] == point - 1:
            ranges[-1][1] = point
        else:
            ranges.append([point, point])
    marks = "".join(f"{chr(first)}-{chr(last)}" for first, last in ranges)
    run = rf"[^\W{_UNSPACED}](?:[^\W{_UNSPACED}]|[{marks}])*"
    return re.compile(f"[{_UNSPACED}{marks}]"), re.compile(rf"[{_UNSPACED}][{marks}]*|{run}(?:[-']{run})*|[^\w\s]")
