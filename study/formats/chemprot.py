"""ChemProt (BioCreative VI): a folder with one split's abstracts, entities and relations, each a TSV file."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from study.errors import InputError
from study.formats.streams import read_fields


class Entity(NamedTuple):
    """A mention at `text[start:end]`. Its kind is CHEMICAL, GENE-Y or GENE-N."""

    kind: str
    start: int
    end: int


class Relation(NamedTuple):
    """One line of the relations file: a group such as CPR:3, and the ids of two entities."""

    group: str
    first: str
    second: str


class Document(NamedTuple):
    """A title and its abstract, joined by one space, with their annotations."""

    pmid: str
    text: str
    entities: dict[str, Entity]
    relations: list[Relation]


def read_split(folder: Path) -> list[Document]:
    """Every abstract in a folder such as `chemprot_training`, in the file's order."""
    documents: dict[str, Document] = {}
    for place, (pmid, title, abstract) in _rows(folder, "abstracts", 3):
        if pmid in documents:
            raise _damaged(place, f"PMID {pmid} is there twice")
        documents[pmid] = Document(pmid, f"{title} {abstract}", {}, [])
    for part, width, add in (("entities", 6, _add_entity), ("relations", 6, _add_relation)):
        for place, (pmid, *fields) in _rows(folder, part, width):
            if pmid not in documents:
                raise _damaged(place, f"PMID {pmid} is not in the abstracts file")
            add(documents[pmid], fields, place)
    return list(documents.values())


def _rows(folder: Path, part: str, width: int) -> Iterator[tuple[str, list[str]]]:
    paths = [*folder.glob(pattern := f"chemprot_*_{part}*.tsv")]
    if len(paths) != 1:
        raise InputError(f"Expected one file {folder / pattern} and found {len(paths)}. Run `study fetch chemprot`.")
    if not paths[0].stat().st_size:
        raise _damaged(str(paths[0]), "the file is empty")
    return read_fields(paths[0], [width], delimiter="\t", quoting=csv.QUOTE_NONE)


def _add_entity(document: Document, fields: list[str], place: str) -> None:
    name, kind, start, end, mention = fields
    if not (start.isdecimal() and end.isdecimal() and document.text[int(start) : int(end)] == mention):
        raise _damaged(place, f"characters {start} to {end} of PMID {document.pmid} are not {mention!r}")
    document.entities[name] = Entity(kind, int(start), int(end))


def _add_relation(document: Document, fields: list[str], place: str) -> None:
    group, _, _, first, second = map(str.strip, fields)
    relation = Relation(group, first.removeprefix("Arg1:"), second.removeprefix("Arg2:"))
    for name in (relation.first, relation.second):
        if name not in document.entities:
            raise _damaged(place, f"PMID {document.pmid} has no entity {name!r}")
    document.relations.append(relation)


def _damaged(place: str, cause: str) -> InputError:
    return InputError(f"{place}: {cause}. Move the folder away and run `study fetch chemprot` for the original files.")
