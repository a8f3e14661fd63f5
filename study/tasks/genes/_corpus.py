"""One organism's folder: a training set and, where it has them, a development test set and a test set."""

from dataclasses import dataclass
from pathlib import Path

from study.errors import InputError
from study.formats.gene_abstracts import read_abstracts
from study.formats.gene_lists import read_gene_list
from study.tasks.genes._scores import Pair

_NAMES = {"train": ("noisy_train", "train"), "devtest": ("devtest",), "test": ("test",)}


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
        if shared := [name for name in part.abstracts if seen.setdefault(name, role) != role]:
            raise InputError(
                f"{folder}: {len(shared):,} of the {role} documents, such as {shared[0]}, are also in "
                f"{seen[shared[0]]}, which would inflate the scores. Remove them from one of the two."
            )
    return parts


def _read_part(folder: Path, names: tuple[str, ...]) -> Part | None:
    lists = _present(folder, names, (".gene_list", ".gene_list.gz"))
    texts = _present(folder, names, (".pubtator", ".pubtator.gz", ""))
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
