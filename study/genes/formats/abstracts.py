"""The abstracts that genes are found in: a PubTator file, or a folder with a text file for each."""

from collections.abc import Iterator
from pathlib import Path

from study.errors import InputError
from study.formats.pubmed import pubtator
from study.formats.streams import format_suffix, read_lines

MAX_CHARACTERS = 200_000


def read_abstracts(path: Path) -> Iterator[tuple[str, str]]:
    """Each document's name and text. A blank line parts the title from the abstract."""
    seen: dict[str, int] = {}
    for name, text in _text_files(path) if path.is_dir() else _pubtator(path):
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"{path}: {name} has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}. Split it.")
        if name not in seen:
            yield name, text
        if seen.setdefault(name, hash(text)) != hash(text):
            raise InputError(f"{path} has two different texts for the document {name}. Keep one.")
    if not seen:
        raise InputError(f"{path} holds no abstracts. Give a PubTator file, or a folder of .txt files.")


def text_files(folder: Path) -> list[Path]:
    """The files of a folder that are read as abstracts."""
    return [path for path in sorted(folder.iterdir()) if format_suffix(path) == ".txt" and path.name[0] != "."]


def _pubtator(path: Path) -> Iterator[tuple[str, str]]:
    return ((record.pmid, f"{record.title}\n\n{record.text}".strip()) for record in pubtator.read(path))


def _text_files(folder: Path) -> Iterator[tuple[str, str]]:
    for path in text_files(folder):
        name = path.name[: path.name.lower().rindex(".txt")]
        yield name, "".join(read_lines(path)).strip()
