"""Beyond the paper: abbreviations that a text defines, found as Schwartz and Hearst (2003) find them."""

from typing import NamedTuple

from study.genes.normaliser.lexicon import exact_key
from study.genes.normaliser.text import Text

_MAX_TOKENS = 5


class LongForm(NamedTuple):
    """A range of tokens."""

    start: int
    end: int


def abbreviations(text: Text) -> dict[str, LongForm]:
    """The long form of each `long form (SHORT)`, by the short form's exact key."""
    found: dict[str, LongForm] = {}
    for opening in (place for place, token in enumerate(text.tokens) if token == "(" and place):
        inside = text.tokens[opening + 1 : opening + 2 + _MAX_TOKENS]
        length = next((number for number, token in enumerate(inside) if token in (")", ";", ",")), 0)
        short = exact_key("".join(inside[:length]))
        if 2 <= len(short) <= 12 and not short.isdigit() and (start := _start(text, opening, short)) is not None:
            found.setdefault(short, LongForm(start, opening))
    return found


def _start(text: Text, end: int, short: str) -> int | None:
    """Match the short form's characters from right to left. Its first must start a word."""
    left, words = len(short), min(len(short) + 5, 2 * len(short))
    for place in range(end - 1, -1, -1):
        token = text.tokens[place].lower()
        words -= token.isalnum()
        if words < 0 or token in ("(", ")", ".", ";"):
            break
        for position in range(len(token) - 1, -1, -1):
            if token[position] == short[left - 1] and (left > 1 or position == 0):
                left -= 1
                if not left:
                    return place
    return None
