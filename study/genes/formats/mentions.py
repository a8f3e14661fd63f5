"""Sentences with gene mentions marked, on which the gene tagger is trained and scored."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from study.errors import InputError
from study.formats.streams import read_lines

Span = tuple[int, int]
"""Characters from the first to one past the last, counted as BioCreative counts them: without white space."""

# GENIA's other two types are cell lines and cell types. Copies of JNLPBA spell the protein type in two ways.
_GENE_LIKE = {"prge", "protein", "dna", "rna"}


class Sentence(NamedTuple):
    """A text, its gene mentions, and other spans that the corpus accepts in place of a mention that they overlap."""

    text: str
    mentions: list[Span]
    alternatives: list[Span]


def read_bc2gm(sentences: Path, mentions: Path, alternatives: Path | None = None) -> list[Sentence]:
    """BioCreative's gene mention corpus, whose training part is the sentences of Task 1A."""
    texts = dict(line.strip().partition(" ")[::2] for line in read_lines(sentences) if line.strip())
    spans, others = _spans(mentions, texts), _spans(alternatives, texts) if alternatives else {}
    return [Sentence(text, spans.get(name, []), others.get(name, [])) for name, text in texts.items()]


def read_jnlpba(path: Path) -> Iterator[Sentence]:
    """The JNLPBA release of GENIA, with its proteins, DNA and RNA as gene mentions."""
    for blank, lines in groupby(enumerate(read_lines(path), 1), key=lambda line: line[1].isspace()):
        rows = (
            [] if blank else [(number, line.split()) for number, line in lines if not line.startswith(("-DOC", "###"))]
        )
        if rows:
            yield _sentence(path, rows)


def _spans(path: Path, texts: dict[str, str]) -> dict[str, list[Span]]:
    spans = defaultdict(list)
    for number, line in enumerate(read_lines(path), 1):
        match line.replace("|", " ").split():
            case [name, first, last, _, *_] if name in texts and first.isdecimal() and last.isdecimal():
                spans[name].append((int(first), int(last) + 1))
            case [_, *_]:
                raise InputError(f"{path}, line {number}: expected 'sentence|start end|text' for a known sentence.")
    return spans


def _sentence(path: Path, rows: list[tuple[int, list[str]]]) -> Sentence:
    mentions: list[Span] = []
    end = 0
    for number, fields in rows:
        if len(fields) != 2 or not (fields[1] == "O" or fields[1].startswith(("B-", "I-"))):
            raise InputError(f"{path}, line {number}: expected a token and its tag, such as B-DNA, I-DNA or O.")
        start, end = end, end + len(fields[0])
        if fields[1][2:].lower() in _GENE_LIKE:
            continues = fields[1][0] == "I" and mentions and mentions[-1][1] == start
            mentions.append((mentions.pop()[0] if continues else start, end))
    return Sentence(" ".join(fields[0] for _, fields in rows), mentions, [])
