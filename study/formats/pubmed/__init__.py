"""PubMed records, from JSON Lines, XML, MEDLINE and PubTator files, gzipped or not."""

from study.formats.pubmed.corpus import corpus_files, read_corpus
from study.formats.pubmed.record import Abstract

__all__ = ["Abstract", "corpus_files", "read_corpus"]
