"""Finding the text in a reply. Chat models think aloud, quote the original, add headings and name the label."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from study.labelling.drafts.requests import Fault, PassedOver, Texts
from study.pairs.words import split_words

PAIR_SEPARATOR = "||"
"""Between the two texts of a new pair."""

_THOUGHT = "think|thinking|thought|reasoning"
_HEADING = re.compile(r"([^:\n]{1,60}):(?:[*_]*\s+|(?=[\"“]))")
_BOLD_HEADING = re.compile(r"^\*\*([^*:\n]+)(?::\*\*|\*\*:)")
_OLD = re.compile(r"\W*(the )?(original|source|input|before|old|rejected)\b", re.IGNORECASE)
_NEW = re.compile(r"\b(revis|edit|rewrit|final|answer|output|after|new)", re.IGNORECASE)
_BULLET = re.compile(r"(?:[-*•>]|\d{1,2}[.)])\s+")
_WRAPPERS = (('"', '"'), ("“", "”"), ("**", "**"), ("`", "`"), ("'", "'"), ("<text>", "</text>"))
_BRACKETS = r"(?:\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>)"
_UNRELATED = 0.7
"""Among several lines, one that differs from the source in this share of its words is talk."""


class _Candidate(NamedTuple):
    text: str
    distance: float
    is_headed_as_new: bool


def without_thinking(reply: str) -> str:
    """Drop the thoughts. A chat template may hold their opening tag, and a cut reply lacks the closing one."""
    answer = re.split(f"</(?:{_THOUGHT})>", reply, flags=re.IGNORECASE)[-1]
    return re.split(f"<(?:{_THOUGHT})>", answer, flags=re.IGNORECASE)[0].strip()


def edit_in(reply: str, source: str, classes: Sequence[str]) -> str:
    """Find the edit of `source`: the last part that is headed as one, or else the closest that is no copy."""
    parts = list(_parts(reply, source))
    found = [candidate for part in parts if (candidate := _candidate(part, source, classes))]
    edits = [each for each in found if each.distance > 0 and (len(parts) == 1 or each.distance < _UNRELATED)]
    if not edits:
        has_copy = not found or any(each.distance == 0 for each in found)
        raise PassedOver(Fault.NOT_NEW if has_copy else Fault.NOT_NEAR)
    if headed := [each for each in edits if each.is_headed_as_new]:
        return headed[-1].text
    return min(reversed(edits), key=lambda each: each.distance).text


def new_row_in(reply: str, examples: Sequence[Texts], classes: Sequence[str]) -> Texts:
    """Find a row that has as many texts as the examples: the first line that does not announce it."""
    lines = [line for line in _lines(reply) if not line.rstrip("*_ \r\n").endswith(":")]
    if not lines:
        raise PassedOver(Fault.UNFINISHED)
    line = _bare(lines[0], "", classes)
    if (heading := _HEADING.match(line)) and _announces(heading[1], classes):
        line = _bare(line[heading.end() :], "", classes)
    texts = tuple(_bare(text, "", classes) for text in line.split(PAIR_SEPARATOR, len(examples[0]) - 1))
    if len(texts) != len(examples[0]) or not all(texts):
        raise PassedOver(Fault.GARBLED)
    return texts


def _lines(text: str) -> list[str]:
    """The lines that hold text, each with the breaks after it."""
    return [line for line in re.findall(r"\S.*\s*", text) if not re.fullmatch(r"```\w*\s*", line)]


def _parts(reply: str, source: str) -> Iterator[str]:
    """Each run of as many lines as the source has, or all the lines if there are fewer."""
    lines, length = _lines(reply), max(len(_lines(source)), 1)
    for start in range(max(len(lines) - length, 0) + 1):
        yield "".join(lines[start : start + length])


def _candidate(part: str, source: str, classes: Sequence[str]) -> _Candidate | None:
    """A heading is dropped if the text is at least as close to the source without it. None for a quoted original."""
    text = _bare(part if "**" in source else _BOLD_HEADING.sub(r"\1:", part), source, classes)
    whole = _Candidate(text, _distance(source, text), False)
    if heading := _HEADING.match(text):
        rest = _bare(text[heading.end() :], source, classes)
        if (distance := _distance(source, rest)) <= whole.distance:
            return None if _OLD.match(heading[1]) else _Candidate(rest, distance, bool(_NEW.search(heading[1])))
    return whole if text else None


def _bare(text: str, source: str, classes: Sequence[str]) -> str:
    """Take off the bullets, quotation marks, remarks and labels around a text, unless its source has the like."""
    names = "|".join(re.escape(name).replace("_", "[_ ]") for name in sorted(classes, key=len, reverse=True))
    label = r"(?:new |target )?(?:label|class)\s*[:=]"
    around = [
        re.compile(rf"^(?:{_BULLET.pattern}|{_BRACKETS}\s*:?\s+)"),
        re.compile(rf"(?:\s|(?<=[.!?\"]))[*_]*{_BRACKETS}[*_.]*$"),
        re.compile(rf"\s[-–—|/#*\s]*{label}.{{1,40}}$", re.IGNORECASE),
        re.compile(rf"(?:\s(?:->|=>|→|[-–—|#]|//)\s*|\t|(?<=[.!?\"”]) )[*_]*(?:{names})[*_.]*$", re.IGNORECASE),
    ]
    source, before = source.strip(), None
    while before != (text := text.strip()):
        before = text
        for opening, closing in _WRAPPERS:
            if _is_wrapped(text, opening, closing) and not _is_wrapped(source, opening, closing):
                text = text[len(opening) : -len(closing)]
        for pattern in around:
            if _count(pattern, text) > _count(pattern, source):
                text = pattern.sub("", text, count=1)
    return text


def _count(pattern: re.Pattern[str], text: str) -> int:
    """How many times in a row the pattern can be taken off the text."""
    count = 0
    while (shorter := pattern.sub("", text, count=1)) != text:
        text, count = shorter, count + 1
    return count


def _is_wrapped(text: str, opening: str, closing: str) -> bool:
    return len(text) > len(opening + closing) and text.startswith(opening) and text.endswith(closing)


def _announces(heading: str, classes: Sequence[str]) -> bool:
    words = heading.strip("*_# ").casefold()
    return words in map(str.casefold, classes) or bool(re.search(r"\b(new|example|text|here)\b", words))


def _distance(source: str, text: str) -> float:
    return Levenshtein.normalized_distance(split_words(source.lower()), split_words(text.lower()))
