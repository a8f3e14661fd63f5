"""The errors that Nearpair raises on purpose. Each message names the cause and the remedy."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

INTERRUPTED = "interrupted: the launch was stopped before this trial finished"
"""The stored reason of a trial that was cut short, which is no failure."""


class StudyError(Exception):
    """Something that the user can put right. The command line prints it without a traceback and exits with 2."""


class InputError(StudyError):
    """A file, a setting or an argument is missing or malformed."""


class UnreachableError(StudyError):
    """The data cannot give a set of the asked size, class share or rate."""


class TrainingError(StudyError):
    """One fine-tune cannot go on, as when its loss is not finite."""


def suggest(name: str, valid: Iterable[str]) -> str:
    """A sentence that offers the valid name nearest to a wrong one, or else lists them all."""
    names = list(valid)
    by_folded = {candidate.casefold(): candidate for candidate in names}
    if close := get_close_matches(name.casefold(), by_folded, n=1):
        return f"Did you mean {by_folded[close[0]]!r}?"
    return f"Choose from: {', '.join(names)}."


def printable(text: str) -> str:
    """Replace each control character but the line break by a space. A terminal would act on it, and SVG would break."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text)
