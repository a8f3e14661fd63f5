"""One organism's folder: a training set and, where it has them, a development test set and a test set."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path

from study.errors import InputError
from study.genes.formats.abstracts import read_abstracts, text_files
from study.genes.formats.lists import read_gene_list
from study.genes.normaliser.scores import Pair

_NAMES = {"train": ("noisy_train", "train"), "devtest": ("devtest",), "test": ("test",)}
_LISTS, _TEXTS = (".gene_list", ".gene_list.gz"), (".pubtator", ".pubtator.gz", "")
_NOTED_SHARE = 0.1


@dataclass(frozen=True)
class Part:
    """Abstracts and their genes."""

    abstracts: dict[str, str]
    key: set[Pair]
    """The labels as given."""
    curated: set[Pair]
    """Every row of the gene list, whatever its flag: the labels after match-based re-labelling."""


def read_parts(folder: Path) -> dict[str, Part]:
    """The parts named `train`, `devtest` and `test`; the first is required."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. docs/genes.md describes the folder that an organism needs.")
    parts = {role: part for role, names in _NAMES.items() if (part := _read_part(folder, names))}
    if "train" not in parts:
        raise InputError(f"{folder} has no training set. Add noisy_train.gene_list and noisy_train.pubtator.")
    seen: dict[str, str] = {}
    for role, part in parts.items():
        if role != "train" and not part.key:
            raise InputError(
                f"{folder}: every gene in the {role} gene list is flagged N, which leaves nothing to find."
            )
        if shared := [name for name in part.abstracts if seen.setdefault(name, role) != role]:
            raise InputError(
                f"{folder}: {len(shared):,} of the {role} documents, such as {shared[0]}, are also in "
                f"{seen[shared[0]]}, which would inflate the scores. Remove them from one of the two."
            )
    return parts


def corpus_warnings(parts: dict[str, Part], lexicon: Container[str]) -> Iterator[str]:
    """Sentences on what would make the scores mislead, and may yet be meant."""
    seen: dict[str, str] = {}
    for role, part in parts.items():
        texts = {name: " ".join(text.casefold().split()) for name, text in part.abstracts.items() if text}
        if copies := [name for name, text in texts.items() if seen.setdefault(text, role) != role]:
            yield (
                f"{len(copies):,} of the {role} abstracts, such as {copies[0]}, are also in {seen[texts[copies[0]]]} "
                "under another name, which inflates the scores."
            )
        unknown = [gene for _, gene in part.curated if gene not in lexicon]
        if len(unknown) > _NOTED_SHARE * len(part.curated):
            yield (
                f"The lexicon lacks {len(unknown):,} of the {len(part.curated):,} entries of the {role} gene list, "
                f"such as {min(unknown)!r}, so they cannot be found."
            )
        unlisted = part.abstracts.keys() - {document for document, _ in part.curated}
        if len(unlisted) > _NOTED_SHARE * len(part.abstracts):
            yield (
                f"{len(unlisted):,} of the {len(part.abstracts):,} {role} abstracts, such as {min(unlisted)}, are "
                "not in the gene list, so every gene found in them counts as wrong."
            )


def part_files(folder: Path) -> list[Path]:
    """Every file that `read_parts` would read."""
    names = tuple(name for own in _NAMES.values() for name in own)
    found = _present(folder, names, _LISTS + _TEXTS) if folder.is_dir() else []
    return [file for path in found for file in (text_files(path) if path.is_dir() else [path])]


def _read_part(folder: Path, names: tuple[str, ...]) -> Part | None:
    lists, texts = _present(folder, names, _LISTS), _present(folder, names, _TEXTS)
    if not lists and not texts:
        return None
    if len(lists) != 1 or len(texts) != 1:
        raise InputError(
            f"{folder} needs one {names[0]}.gene_list, and one {names[0]}.pubtator or a folder {names[0]} of text "
            f"files, but has {', '.join(path.name for path in lists + texts)}."
        )
    abstracts = dict(read_abstracts(texts[0]))
    links = read_gene_list(lists[0], abstracts)
    return Part(abstracts, {link[:2] for link in links if link.in_key}, {link[:2] for link in links})


def _present(folder: Path, names: tuple[str, ...], endings: tuple[str, ...]) -> list[Path]:
    wanted = {name + ending for name in names for ending in endings}
    return sorted(path for path in folder.iterdir() if path.name.lower() in wanted)
