"""Changing some words of a text, with the case and spacing of all the others kept."""

import unicodedata

from rapidfuzz.distance import Levenshtein

from study.pairs.words import split_words

Span = tuple[int, int]


def spans(text: str) -> list[Span]:
    """Where each word lies. One that is only found in the text's composed form has no span."""
    found, end = [], 0
    for word in split_words(text):
        if (start := text.find(word, end)) >= 0:
            found.append((start, end := start + len(word)))
    return found


def grafted(source: str, revision: str) -> str:
    """The source with the words that the revision changes, and none of its other changes."""
    source, revision = (unicodedata.normalize("NFC", text) for text in (source, revision))
    revision = revision.lower() if source.islower() else revision.upper() if source.isupper() else revision
    ours, theirs = spans(source), spans(revision)
    before, after = ([text[slice(*span)].lower() for span in own] for text, own in ((source, ours), (revision, theirs)))
    text = source
    for tag, start, stop, new_start, new_stop in reversed(Levenshtein.opcodes(before, after).as_list()):
        if tag == "replace":
            for old, new in zip(ours[start:stop][::-1], theirs[new_start:new_stop][::-1], strict=True):
                text = text[: old[0]] + _spaced_like(revision, new, source, old) + text[old[1] :]
        elif tag == "delete":
            first, last = (ours[start - 1][1], ours[stop - 1][1]) if start else (ours[0][0], _start(ours, stop, source))
            text = text[:first] + text[last:]
        elif tag == "insert" and start and new_start:
            place = ours[start - 1][1]
            text = text[:place] + revision[theirs[new_start - 1][1] : theirs[new_stop - 1][1]] + text[place:]
        elif tag == "insert":
            place = _start(ours, 0, source)
            text = text[:place] + revision[theirs[new_start][0] : _start(theirs, new_stop, revision)] + text[place:]
    # Where a word and a mark change places, the source's spacing can join two words.
    return text if [word.lower() for word in split_words(text)] == after else revision


def _start(own: list[Span], word: int, text: str) -> int:
    return own[word][0] if word < len(own) else len(text)


def _spaced_like(revision: str, new: Span, source: str, old: Span) -> str:
    """A word that takes the place of a mark needs the space that the mark did without."""
    word = revision[slice(*new)]
    lacks_space = revision[new[0] - 1 : new[0]].isspace() and source[old[0] - 1 : old[0]].strip()
    return (" " if lacks_space and not source[slice(*old)].isalnum() and word.isalnum() else "") + word
