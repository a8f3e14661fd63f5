"""Abstracts with their gene mentions, written as PubTator."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from study.errors import InputError
from study.genes.formats.lists import writing

_BREAK = re.compile(r"[\t-\r\x1c-\x1e\x85\u2028\u2029]")
_TITLE_END = re.compile(r"\n\s*\n\s*|\Z")


def write_pubtator(documents: Iterable[tuple[str, str, Iterable[tuple[int, int, str]]]], path: Path) -> int:
    """Write each name, text, and its mentions' starts, ends and genes, and say how many mentions there are.

    A text's first blank line ends its title. PubTator counts one character between the title and the abstract.
    """
    count = 0
    with writing(path) as file:
        for name, text, mentions in documents:
            if "|" in name or _BREAK.search(name):
                raise InputError(f"PubTator cannot hold the name {name!r}, with its bar, tab or line break. Rename it.")
            cut, resume = next(_TITLE_END.finditer(text)).span()
            line, genes = _BREAK.sub(" ", f"{text[:cut]} {text[resume:]}"), defaultdict(list)
            file.write(f"{name}|t|{line[:cut]}\n{name}|a|{line[cut + 1 :]}\n")
            for start, end, gene in mentions:
                genes[tuple(place if place <= cut else place - resume + cut + 1 for place in (start, end))].append(gene)
            for (start, end), own in sorted(genes.items()):
                file.write(f"{name}\t{start}\t{end}\t{line[start:end]}\tGene\t{';'.join(own)}\n")
            file.write("\n")
            count += len(genes)
    return count
