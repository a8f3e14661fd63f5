"""PubMed's XML: baseline files, update files and E-utilities answers, with today's root or the one before 2017."""

import pickle
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile

from lxml import etree

from study.errors import InputError
from study.formats.pubmed.record import Abstract, checked_pmid
from study.formats.streams import open_bytes

_ROOTS = ("PubmedArticleSet", "MedlineCitationSet", "PubmedBookArticleSet", "BookDocumentSet")
_RECORDS = ("MedlineCitation", "BookDocument")
_DELETIONS = ("DeleteCitation", "DeleteDocument")
# Every PubMed file names a DTD on the web. It is never fetched, and no entity is expanded.
_OFFLINE = {"load_dtd": False, "no_network": True, "resolve_entities": False}

_SECTIONS = etree.XPath("Article/Abstract/AbstractText | Abstract/AbstractText")
_TITLES = etree.XPath("Article/ArticleTitle | ArticleTitle | Book/BookTitle")


def read(path: Path) -> Iterator[Abstract]:
    """The file's last word on each PMID: a record's newer version and its deletion come after it in the same file."""
    last: dict[str, int] = {}
    # The records wait on disk, so that an export of any size can be read.
    with TemporaryFile() as spool:
        for abstract in _parse(path):
            last[abstract.pmid] = spool.tell()
            pickle.dump(tuple(abstract), spool)
        for position in last.values():
            spool.seek(position)
            yield Abstract(*pickle.load(spool))


def _parse(path: Path) -> Iterator[Abstract]:
    try:
        _check_root(path)
        with open_bytes(path) as file:
            for _, element in etree.iterparse(file, tag=_RECORDS + _DELETIONS, **_OFFLINE):
                if element.tag in _RECORDS:
                    yield _abstract(element, path)
                else:
                    for pmid in element.iterchildren("PMID"):
                        yield Abstract(checked_pmid(pmid.text or "", path, pmid.sourceline), "", "")
                _forget_before(element)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path} is cut short or is not well-formed XML: {error.msg}. Download it again.") from error


def _check_root(path: Path) -> None:
    with open_bytes(path) as file:
        _, root = next(etree.iterparse(file, events=("start",), **_OFFLINE))
    if root.tag not in _ROOTS:
        raise InputError(f"{path} is not PubMed XML: its root is <{root.tag}>, not <{_ROOTS[0]}>. Move it elsewhere.")
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise InputError(f"{path} declares XML entities, which PubMed's files never do. Download it from PubMed.")


def _abstract(record: etree._Element, path: Path) -> Abstract:
    pmid = checked_pmid(record.findtext("PMID", ""), path, record.sourceline)
    # A chapter's own title comes after its book's.
    titles = _TITLES(record)
    sections = filter(None, map(_text, _SECTIONS(record)))
    return Abstract(pmid, _text(titles[-1]) if titles else "", " ".join(sections))


def _text(element: etree._Element) -> str:
    return "".join(element.itertext()).strip()


def _forget_before(element: etree._Element) -> None:
    """Free the part of the tree that has been read."""
    for node in (element, *element.iterancestors())[:-1]:
        while node.getprevious() is not None:
            del node.getparent()[0]
