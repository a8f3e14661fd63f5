"""What every PubMed format gives."""

from pathlib import Path
from typing import NamedTuple

from study.errors import InputError

# PubMed is at eight digits. The bound keeps a table with one bit a PMID at 125 MB.
_MAX_DIGITS = 9


class Abstract(NamedTuple):
    """One PubMed record. The format readers leave `text` empty where it has no abstract or has been deleted."""

    pmid: str
    title: str
    text: str


def checked_pmid(value: str, path: Path, line: int | None) -> str:
    """The PMID written as `value` at that place."""
    pmid = value.strip()
    if not (pmid.isascii() and pmid.isdigit() and len(pmid) <= _MAX_DIGITS):
        raise InputError(f"{path}, line {line}: the PMID {pmid[:40]!r} is not a number of 1 to {_MAX_DIGITS} digits.")
    return pmid
