"""A folder of PubMed files in any mix of formats, read as one corpus."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from study.errors import InputError
from study.formats.pubmed import jsonl, medline, pubtator, xml
from study.formats.pubmed.record import Abstract
from study.formats.streams import format_suffix, open_bytes

_SUFFIXES = (".jsonl", ".ndjson", ".xml", ".nbib", ".medline", ".pubtator", ".txt")
_NOT_CORPUS = re.compile(r"\.|readme|licen[cs]e|.*(\.(md5?|part|partial|crdownload|download|tmp|aria2)|~)$")
# `.txt` is used for two formats and PubTator's bulk files have no extension of their own, so the first bytes decide.
_READERS = {rb"<": xml.read, rb"\{": jsonl.read, rb"PMID-": medline.read, rb"\w+\|t\|": pubtator.read}


def corpus_files(folder: Path) -> list[Path]:
    """The corpus files directly in a folder, in order of name, which is the order in which PubMed issues them."""
    return sorted(filter(_is_corpus_file, folder.iterdir())) if folder.is_dir() else []


def read_corpus(files: Sequence[Path]) -> Iterator[Abstract]:
    """Each PMID that has an abstract, once. A later file revises or deletes an earlier one's, so it is read first."""
    seen = bytearray()  # One bit a PMID: 5 MB for all of PubMed.
    for path in reversed(files):
        for abstract in _read_file(path):
            byte, bit = divmod(int(abstract.pmid), 8)
            if byte >= len(seen):
                seen.extend(bytes(byte + 1 - len(seen)))
            if not seen[byte] >> bit & 1:
                seen[byte] |= 1 << bit
                if abstract.text:
                    yield abstract


def _is_corpus_file(path: Path) -> bool:
    name = path.name.lower()
    return (format_suffix(path) in _SUFFIXES or "pubtator" in name) and not _NOT_CORPUS.match(name) and path.is_file()


def _read_file(path: Path) -> Iterator[Abstract]:
    with open_bytes(path) as file:
        start = file.read(4096).removeprefix(b"\xef\xbb\xbf").lstrip()
    for pattern, read in _READERS.items():
        if re.match(pattern, start):
            return read(path)
    cause = "is not PubMed XML, JSON Lines, MEDLINE or PubTator in UTF-8" if start else "is empty"
    raise InputError(f"{path} {cause}. Download it again, or move it out of the corpus folder.")
