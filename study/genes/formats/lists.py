"""Gene lists: which genes belong to which document."""

import csv
import gzip
import re
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from study.errors import InputError
from study.formats.destinations import writing_files
from study.formats.streams import read_lines

_FLAGS = {"Y": True, "X": True, "N": False}
# A spreadsheet's #N/A or #REF! is a lost document, not a comment.
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?])")
_DIGITS = re.compile(r"\d+")


class Link(NamedTuple):
    """One row of a gene list."""

    document: str
    gene: str
    in_key: bool
    """False for a gene that was curated for the paper but not found in its abstract."""


def read_gene_list(path: Path, documents: Container[str]) -> list[Link]:
    """Rows of a document and a gene id, then Task 1B's one or two flags, BioCreative II's excerpts, or nothing."""
    lines = enumerate(map(str.strip, read_lines(path)), 1)
    rows = [(number, fields) for number, line in lines if not _COMMENT.match(line) and (fields := _split(line))]
    if not rows:
        raise InputError(f"{path} lists no genes. Each line needs a document and a gene id, with a tab between them.")
    # One misspelt flag must not make the others pass for excerpts.
    flags = max(n for n in (0, 1, 2) if n == 0 or 2 * sum(_has_flags(row, n) for _, row in rows) >= len(rows))
    if not flags and len({fields[2].lower() for _, fields in rows if len(fields) > 2} & {"no", "false", "0"}):
        raise InputError(f"{path}: the third column seems to hold flags. Write them as Y, N or X.")
    for number, fields in rows:
        if fields[0] not in documents:
            raise InputError(
                f"{path}, line {number}: there is no abstract {fields[0][:40]!r}. Add it, or remove the line. "
                "A title or a header must start with #."
            )
        if len(fields) < 2 or not fields[1] or not _has_flags(fields, flags):
            flag = ", then Y, N or X" if flags else ""
            raise InputError(f"{path}, line {number}: expected a document, a gene id{flag}.")
    links = [Link(fields[0], fields[1], not flags or _FLAGS[fields[1 + flags].upper()]) for _, fields in rows]
    _check_rest(path, [(number, fields[2 + flags :]) for number, fields in rows], links)
    return links


def write_predictions(rows: Iterable[tuple[str, str, float, str]], path: Path) -> int:
    """Write a document, a gene id, a probability and a phrase on each line, and say how many lines there are."""
    count = 0
    with writing(path) as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        for document, gene, probability, phrase in rows:
            writer.writerow([document, gene, f"{probability:.6f}", phrase])
            count += 1
    return count


@contextmanager
def writing(path: Path) -> Iterator[IO[str]]:
    """A text file, gzipped if its name says so, that replaces any other only once it is whole."""
    opened = gzip.open if path.suffix.lower() == ".gz" else open
    with (
        writing_files() as files,
        files.writing(path) as scratch,
        opened(scratch, "wt", encoding="utf-8", newline="") as file,
    ):
        yield file


def _check_rest(path: Path, rests: list[tuple[int, list[str]]], links: list[Link]) -> None:
    """What follows the gene and its flags is skipped as excerpts, so it must not be more genes or more flags."""
    filled = [(number, rest[0], link) for (number, rest), link in zip(rests, links, strict=True) if rest and rest[0]]
    if all(field.upper() in _FLAGS for _, field, _ in filled):
        for number, field, link in filled:
            if _FLAGS[field.upper()] != link.in_key:
                raise InputError(
                    f"{path}, line {number} has a flag that most lines lack. Give every line one: Y, N or X."
                )
    elif len({sum(map(bool, rest)) for _, rest in rests}) > 1 and all(
        _DIGITS.sub("0", field) == _DIGITS.sub("0", link.gene) for _, field, link in filled
    ):
        raise InputError(f"{path}, line {filled[0][0]} seems to hold several gene ids. Give each a line of its own.")


def _split(line: str) -> list[str]:
    """Ids hold no separator, so the first one in a line is the file's."""
    separator = re.search(r"\t|[,;]|$", line)
    fields = [field.strip(' "') for field in line.split(separator[0] or None if separator else None)]
    return fields if any(fields) else []


def _has_flags(fields: list[str], count: int) -> bool:
    return sum(field.upper() in _FLAGS for field in fields[2 : 2 + count]) == count
