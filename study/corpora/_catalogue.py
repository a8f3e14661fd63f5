"""Where each corpus is published, which files it becomes in the data folder, and how many rows those have."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from study.corpora import _archives, _tables
from study.formats.sentiment import read_imdb, read_imdb_pairs, read_polarity, read_semeval
from study.formats.streams import read_lines
from study.formats.table import read_table


class Target(NamedTuple):
    """A file in the data folder. These corpora have no published checksums, so its rows are read and counted."""

    path: str
    rows: int
    read: Callable[[Path], Iterable[object]]


class Source(NamedTuple):
    """One or more downloads, and the files that are made from them."""

    urls: list[str]
    targets: list[Target]
    unpack: Callable[..., None] = _archives.copy
    """Takes the downloads in order, and writes the target of a `name` to a `destination`."""
    levels: int = 1
    """How many of the last parts of the address tell it from the other downloads."""

    def name_of(self, url: str) -> str:
        """A download's path on a mirror, and among the files that a user has downloaded."""
        return "/".join(url.split("/")[-self.levels :])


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
    return Source([f"{folder_url}/{Path(target.path).name}"], [target])


def _polarity(name: str, rows: int) -> Source:
    return Source(
        [f"https://s3.amazonaws.com/fast-ai-nlp/{name}_review_polarity_csv.tgz"],
        [Target(f"{name}-polarity/test.csv", rows, read_polarity)],
        partial(_archives.from_tar, f"{name}_review_polarity_csv"),
    )


def _table(path: str, rows: int, convert: Callable[..., None], folder_url: str, *files: str) -> Source:
    return Source([f"{folder_url}/{file}" for file in files], [Target(path, rows, _table_rows)], convert)


_GITHUB = "https://raw.githubusercontent.com"
_REVISED = f"{_GITHUB}/acmi-lab/counterfactually-augmented-data/HEAD"
_IMDB_C = f"{_REVISED}/sentiment"
_IMDB_C_ORIGINALS = {"train": 1707, "dev": 245, "test": 488}
_CONTRAST = f"{_GITHUB}/allenai/contrast-sets/HEAD/IMDb/data"
_PHRASEBANK = f"{_GITHUB}/MoritzLaurer/synthetic-data-blog/19afdeffe0b3256f0b21bc6b9bc2856f11cfe9d6/data"
_NOISY_AG_NEWS = f"{_GITHUB}/hhf-hd/NoisyAG-News/ec6fcb77d51960a63936e985ea5a98aa79f7d08e/dataset"
_TEN_DIM = f"{_GITHUB}/AGMoller/worker_vs_gpt/HEAD/data/ten-dim"
_AMAZON_DOMAINS = f"{_GITHUB}/ccsasuke/man/7ac8140b0bb561ac256cea439116b0d59bed5684/data/fdu-mtl"
_GOEMOTIONS = f"{_GITHUB}/google-research/google-research/HEAD/goemotions/data"

PUBMED_URL = "https://ftp.ncbi.nlm.nih.gov/pubmed/baseline/"
SOURCES = {
    "chemprot": [
        Source(
            ["https://huggingface.co/datasets/bigbio/chemprot/resolve/main/ChemProt_Corpus.zip"],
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
            ["https://ai.stanford.edu/~amaas/data/sentiment/aclImdb_v1.tar.gz"],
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
            [f"{_GITHUB}/CEBaBing/CEBaB/HEAD/CEBaB-v1.1.zip"],
            [
                Target(f"cebab/{split}.json.gz", rows, _table_rows)
                for split, rows in {"train_inclusive": 11_728, "dev": 1673, "test": 1689}.items()
            ],
            _archives.gzipped_from_zip,
        )
    ],
    "snli": [
        Source(
            [f"{_REVISED}/NLI/{folder}/{split}.tsv"],
            [Target(f"snli-c/{folder}/{split}.tsv", each * rows, _table_rows)],
            levels=2,
        )
        for folder, each in {"original": 1, "revised_hypothesis": 2, "revised_premise": 2}.items()
        for split, rows in {"train": 1666, "dev": 200, "test": 400}.items()
    ],
    "phrasebank": [
        _table(
            f"phrasebank/{split}.csv",
            rows,
            _tables.phrasebank,
            _PHRASEBANK,
            f"df_{split}_HF_2024-02-06-21-57_mixtral.csv",
        )
        for split, rows in {"train": 1811, "test": 453}.items()
    ],
    "noisy-ag-news": [
        _table("noisy-ag-news/train.csv", 10_000, _tables.noisy_ag_news, _NOISY_AG_NEWS, "samples10000valMed.csv"),
        _table("noisy-ag-news/test.csv", 7600, _tables.noisy_ag_news, _NOISY_AG_NEWS, "samplesTest.csv"),
    ],
    "ten-dim": [
        _table(
            "ten-dim/train.csv",
            10_987,
            _tables.ten_dim_training,
            _TEN_DIM,
            "base.json",
            "train.json",
            "balanced_gpt-4_augmented.json",
        ),
        _table("ten-dim/test.csv", 1497, _tables.ten_dim_test, _TEN_DIM, "test.json"),
    ],
    "amazon-domains": [
        _table(
            f"amazon-domains/{split}.csv",
            rows,
            _tables.amazon_domains,
            _AMAZON_DOMAINS,
            *(f"{domain}.task.{split}" for domain in _tables.DOMAINS.values()),
        )
        for split, rows in {"train": 4798, "test": 1200}.items()
    ],
    "goemotions": [
        _table(f"goemotions/{split}.jsonl.gz", rows, _tables.goemotions, _GOEMOTIONS, f"{split}.tsv", "emotions.txt")
        for split, rows in {"train": 43_410, "test": 5427}.items()
    ],
}

PUBLISHED_ROWS = {
    target.path: target.rows for sources in SOURCES.values() for source in sources for target in source.targets
}
"""The rows of each whole file, by its path in the data folder, such as `amazon-polarity/test.csv`."""


def is_published(folder: str) -> bool:
    """Whether a folder of the data folder is that of a public corpus."""
    return any(sources[0].targets[0].path.startswith(f"{folder}/") for sources in SOURCES.values())


def fetch_advice(folder: str) -> str:
    """How to get a folder of the data folder."""
    names = (name for name, sources in SOURCES.items() if sources[0].targets[0].path.startswith(f"{folder}/"))
    fetch = "".join(f"Run `study fetch {name}`, or give" for name in names) or "Give"
    return f"{fetch} --data the folder that holds {folder}/."
