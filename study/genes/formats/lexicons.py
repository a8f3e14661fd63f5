"""Lexicons: the names of each gene, from a BioCreative synonym list or from NCBI's gene_info."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from study.errors import InputError
from study.formats.streams import read_lines

Synonyms = dict[str, list[str]]
"""For each gene id its distinct names, in the file's order."""

_GENE_INFO_COLUMNS = 15
_HEADER, _HEADER_ROWS = ["geneid", "symbol", "locustag", "synonyms"], 20
# Symbol, locus tag, synonyms, description, official symbol, official name and other designations.
_NAME_COLUMNS = (2, 3, 4, 8, 10, 11, 13)
# An organism's own file also lists a few subspecies or strains.
_MAX_TAXA = 50

_Rows = Iterator[tuple[str, list[str]]]


def read_lexicon(path: Path) -> Synonyms:
    """A lexicon in either format. Of a gene_info file, the taxon with the most genes."""
    rows = _rows(path)
    top = list(islice(rows, _HEADER_ROWS))
    header = next((number for number, (_, fields) in enumerate(top) if _is_header(fields)), -1)
    if header >= 0 and [field.lower() for field in top[header][1][1:5]] != _HEADER:
        raise InputError(f"{top[header][0]}: the columns are not in gene_info's order. Use the file as NCBI gives it.")
    genes = (row for row in chain(top[header + 1 :], rows) if not row[1][0].startswith("#"))
    read = _gene_info if header >= 0 or any(_is_gene_info(fields) for _, fields in top) else _synonym_list
    if not (synonyms := {gene: list(dict.fromkeys(names)) for gene, names in read(genes).items() if names}):
        raise InputError(f"{path} lists no genes. Give a synonym list or an NCBI gene_info file.")
    return synonyms


def merged(lexicons: Sequence[Synonyms]) -> Synonyms:
    """Every gene of any lexicon, with its names from all of them."""
    synonyms: Synonyms = {}
    for gene, names in chain.from_iterable(lexicon.items() for lexicon in lexicons):
        synonyms[gene] = list(dict.fromkeys(synonyms[gene] + names)) if gene in synonyms else names
    return synonyms


def _rows(path: Path) -> _Rows:
    """Neither format quotes, but a spreadsheet that saves one does. Matching ignores quotation marks anyway."""
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            yield f"{path}, line {number}", [field.strip().strip('"') for field in line.split("\t")]


def _is_header(fields: list[str]) -> bool:
    return {"geneid", "symbol"} <= {field.lower() for field in fields}


def _is_gene_info(fields: list[str]) -> bool:
    """Synonyms may be numbers too, but a list's second and fifteenth are not both."""
    return len(fields) >= _GENE_INFO_COLUMNS and all(fields[column].isdecimal() for column in (0, 1, 14))


def _synonym_list(rows: _Rows) -> Synonyms:
    synonyms: Synonyms = defaultdict(list)
    for place, (gene, *names) in rows:
        if not gene or not names and any(separator in gene for separator in ",; "):
            raise InputError(f"{place}: expected a gene id and its names, with tabs between them.")
        synonyms[gene] += filter(None, (name for cell in names for name in re.split(r"\s*\|\s*", cell)))
    return synonyms


def _gene_info(rows: _Rows) -> Synonyms:
    taxa: dict[str, Synonyms] = defaultdict(dict)
    for place, fields in rows:
        if len(fields) < _GENE_INFO_COLUMNS:
            raise InputError(f"{place} has {len(fields)} columns; gene_info has {_GENE_INFO_COLUMNS} or more.")
        if not fields[1].isdecimal():
            raise InputError(f"{place}: the GeneID {fields[1][:40]!r} is not a whole number.")
        if fields[2] != "NEWENTRY":
            names = (name for column in _NAME_COLUMNS for name in fields[column].split("|"))
            taxa[fields[0]][fields[1]] = [name for name in names if name not in ("", "-")]
        if len(taxa) > _MAX_TAXA:
            raise InputError(f"{place}: the file has over {_MAX_TAXA} taxa. Use the gene_info file of one organism.")
    genes = max(taxa.values(), key=len, default={})
    if 10 * len(genes) < 9 * sum(map(len, taxa.values())):
        raise InputError(f"{place}: the file mixes the taxa {', '.join(taxa)}. Keep the rows of one organism.")
    return genes
