"""Where each corpus is published, which files it becomes in the data folder, and how many rows those have."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from study.corpora import _archives
from study.formats.sentiment import read_imdb, read_imdb_pairs, read_polarity, read_semeval
from study.formats.streams import read_lines
from study.formats.table import read_table


class Target(NamedTuple):
    """A file in the data folder. These corpora have no published checksums, so its rows are read and counted."""

    path: str
    rows: int
    read: Callable[[Path], Iterable[object]]


class Source(NamedTuple):
    """One download, and how to write each of its targets to a given path."""

    url: str
    targets: list[Target]
    unpack: Callable[[Path, str, Path], None] = _archives.copy
    levels: int = 1
    """How many of the last parts of the address tell it from the other downloads."""

    @property
    def name(self) -> str:
        """Its path on a mirror, and among the files that a user has downloaded."""
        return "/".join(self.url.split("/")[-self.levels :])


def _paired_rows(path: Path) -> Iterable[object]:
    return (sample for pair in read_imdb_pairs(path) for sample in pair)


def _chemprot_split(split: str, suffix: str, **rows: int) -> list[Target]:
    names = {part: f"chemprot_{split}_{part}{'' if part == 'gold_standard' else suffix}.tsv" for part in rows}
    return [Target(f"chemprot/chemprot_{split}{suffix}/{names[part]}", rows[part], _filled_lines) for part in rows]


def _filled_lines(path: Path) -> Iterable[object]:
    return filter(str.strip, read_lines(path))


def _table_rows(path: Path) -> Iterable[object]:
    return read_table(path).index


def _plain(folder_url: str, target: Target) -> Source:
    return Source(f"{folder_url}/{Path(target.path).name}", [target])


def _polarity(name: str, rows: int) -> Source:
    return Source(
        f"https://s3.amazonaws.com/fast-ai-nlp/{name}_review_polarity_csv.tgz",
        [Target(f"{name}-polarity/test.csv", rows, read_polarity)],
        partial(_archives.from_tar, f"{name}_review_polarity_csv"),
    )


_GITHUB = "https://raw.githubusercontent.com"
_REVISED = f"{_GITHUB}/acmi-lab/counterfactually-augmented-data/HEAD"
_IMDB_C = f"{_REVISED}/sentiment"
_IMDB_C_ORIGINALS = {"train": 1707, "dev": 245, "test": 488}
_CONTRAST = f"{_GITHUB}/allenai/contrast-sets/HEAD/IMDb/data"

PUBMED_URL = "https://ftp.ncbi.nlm.nih.gov/pubmed/baseline/"
SOURCES = {
    "chemprot": [
        Source(
            "https://huggingface.co/datasets/bigbio/chemprot/resolve/main/ChemProt_Corpus.zip",
            _chemprot_split("training", "", abstracts=1020, entities=25752, relations=6437, gold_standard=4157)
            + _chemprot_split("development", "", abstracts=612, entities=15567, relations=3558, gold_standard=2416)
            + _chemprot_split("test", "_gs", abstracts=800, entities=20828, relations=5744, gold_standard=3458),
            _archives.from_zip,
        )
    ],
    "imdb": [
        *(
            _plain(f"{_IMDB_C}/combined/paired", Target(f"imdb-c/paired/{split}_paired.tsv", 2 * rows, _paired_rows))
            for split, rows in _IMDB_C_ORIGINALS.items()
        ),
        *(
            _plain(f"{_IMDB_C}/orig", Target(f"imdb-c/orig/{split}.tsv", rows, read_imdb))
            for split, rows in _IMDB_C_ORIGINALS.items()
        ),
        _plain(_CONTRAST, Target("imdb-contrast/test_contrast.tsv", 488, read_imdb)),
        _plain(_CONTRAST, Target("imdb-contrast/test_original.tsv", 488, read_imdb)),
        Source(
            "https://ai.stanford.edu/~amaas/data/sentiment/aclImdb_v1.tar.gz",
            [Target("imdb/train.tsv", 25_000, read_imdb)],
            _archives.reviews_from_tar,
        ),
    ],
    "amazon": [_polarity("amazon", 400_000)],
    "yelp": [_polarity("yelp", 38_000)],
    "semeval": [
        _plain(
            f"{_GITHUB}/cbaziotis/datastories-semeval2017-task4/HEAD/dataset/Subtask_BD/gold",
            Target("semeval2017-4b/SemEval2017-task4-test.subtask-BD.english.txt", 6185, read_semeval),
        )
    ],
    "cebab": [
        Source(
            f"{_GITHUB}/CEBaBing/CEBaB/HEAD/CEBaB-v1.1.zip",
            [
                Target(f"cebab/{split}.json.gz", rows, _table_rows)
                for split, rows in {"train_inclusive": 11_728, "dev": 1673, "test": 1689}.items()
            ],
            _archives.gzipped_from_zip,
        )
    ],
    "snli": [
        Source(
            f"{_REVISED}/NLI/{folder}/{split}.tsv",
            [Target(f"snli-c/{folder}/{split}.tsv", each * rows, _table_rows)],
            levels=2,
        )
        for folder, each in {"original": 1, "revised_hypothesis": 2, "revised_premise": 2}.items()
        for split, rows in {"train": 1666, "dev": 200, "test": 400}.items()
    ],
}

PUBLISHED_ROWS = {
    target.path: target.rows for sources in SOURCES.values() for source in sources for target in source.targets
}
"""The rows of each whole file, by its path in the data folder, such as `amazon-polarity/test.csv`."""


def fetch_advice(folder: str) -> str:
    """How to get a folder of the data folder."""
    names = (name for name, sources in SOURCES.items() if sources[0].targets[0].path.startswith(f"{folder}/"))
    fetch = "".join(f"Run `study fetch {name}`, or give" for name in names) or "Give"
    return f"{fetch} --data the folder that holds {folder}/."
