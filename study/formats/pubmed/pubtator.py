"""PubTator: a line `PMID|t|title`, a line `PMID|a|abstract`, then annotation lines, which are skipped."""

import re
from collections.abc import Iterator
from pathlib import Path

from study.errors import InputError
from study.formats.pubmed.record import Abstract, checked_pmid
from study.formats.streams import read_lines

_TITLE = re.compile(r"([^|\t]*)\|t\|(.*)")
_ANNOTATION = re.compile(r"\d+\t")


def read(path: Path) -> Iterator[Abstract]:
    """The file's records, in order."""
    lines = ((number, line) for number, line in enumerate(read_lines(path), 1) if not line.isspace())
    for number, line in lines:
        if _ANNOTATION.match(line):
            continue
        if not (title := _TITLE.match(line)):
            raise InputError(
                f"{path}, line {number}: expected 'PMID|t|title' or a PubTator annotation, not {line.strip()[:40]!r}."
            )
        pmid = checked_pmid(title[1], path, number)
        _, following = next(lines, (0, ""))
        if not following.startswith(start := f"{pmid}|a|"):
            raise InputError(f"{path}, line {number}: no line '{start}' follows this title. Was the file cut short?")
        yield Abstract(pmid, title[2].strip(), following.removeprefix(start).strip())
