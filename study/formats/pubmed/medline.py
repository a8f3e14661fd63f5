"""MEDLINE text, which PubMed saves as `.nbib` or `.txt`: tagged fields, wrapped onto indented lines."""

import re
from collections.abc import Iterator
from pathlib import Path

from study.errors import InputError
from study.formats.pubmed.record import Abstract, checked_pmid
from study.formats.streams import read_lines

_TAG = re.compile(r"[A-Z][A-Z0-9 ]{3}-")


def read(path: Path) -> Iterator[Abstract]:
    """The file's records, in order."""
    pmid = ""
    fields: dict[str, list[str]] = {}
    field: list[str] = []
    for number, line in enumerate(read_lines(path), 1):
        if line.startswith("PMID-"):
            if pmid:
                yield _abstract(pmid, fields)
            pmid, fields, field = checked_pmid(line[5:], path, number), {}, []
        elif line[0].isspace():
            field.append(line.strip())
        elif _TAG.match(line):
            field = fields.setdefault(line[:4].rstrip(), [])
            field.append(line[5:].strip())
        else:
            raise InputError(
                f"{path}, line {number}: expected a MEDLINE field such as 'AB  - ' or an indented line, "
                f"not {line.strip()[:40]!r}. Export the records from PubMed again."
            )
    if pmid:
        yield _abstract(pmid, fields)


def _abstract(pmid: str, fields: dict[str, list[str]]) -> Abstract:
    title = fields.get("TI") or fields.get("BTI", [])
    return Abstract(pmid, " ".join(title).strip(), " ".join(fields.get("AB", [])).strip())
