"""JSON Lines: one object a line, with `pmid`, `abstract` and perhaps `title`."""

import json
from collections.abc import Iterator
from pathlib import Path

from study.errors import InputError
from study.formats.pubmed.record import Abstract, checked_pmid
from study.formats.streams import read_lines


def read(path: Path) -> Iterator[Abstract]:
    """The file's records, in order."""
    for number, line in enumerate(read_lines(path), 1):
        if line.isspace():
            continue
        try:
            record = json.loads(line)
            pmid, text, title = record["pmid"], record["abstract"] or "", record.get("title") or ""
            # Encoding fails on a value that is not a string, and on half a surrogate pair.
            (title + text).encode()
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(
                f'{path}, line {number}: expected a whole JSON object with "pmid" and a text under "abstract" '
                f"({type(error).__name__}: {error}). Mend the line, or copy the file again if it was cut short."
            ) from error
        yield Abstract(checked_pmid(str(pmid), path, number), title.strip(), text.strip())
