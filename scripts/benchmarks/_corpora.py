"""The labelled corpora that the benchmarks of models train and test on."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from study import Nearness, Sample, read_table
from study.curation.leaks import without_leaks

Split = tuple[pd.DataFrame, pd.DataFrame]
TEXTS = ["text", "text_pair"]


def _pair(data: Path, train: str, test: str, **names: str) -> Split:
    first, second = (read_table(data / path).rename(columns=names) for path in (train, test))
    return first, second


def _ten_dim(data: Path) -> Split:
    train, test = _pair(data, "ten-dim/train.csv", "ten-dim/test.csv")
    train = train[train["source"] == "people"]
    return train, test[~test["text"].isin(train["text"])]


def _cebab(data: Path) -> Split:
    files = "cebab/train_inclusive.json.gz", "cebab/test.json.gz"
    train, test = _pair(data, *files, description="text", review_majority="label")
    return train[train["label"] != "no majority"], test


def _semeval(data: Path) -> Split:
    """Every fourth topic is held out."""
    rows = read_table(next((data / "semeval2017-4b").glob("*.txt")), header=False)
    rows = rows.iloc[:, :4].set_axis(["id", "topic", "label", "text"], axis=1)
    held_out = rows["topic"].isin(rows["topic"].unique()[::4])
    return rows[~held_out], rows[held_out]


def _goemotions(data: Path) -> Split:
    """The first 5,000 training rows with one label. On more, the baselines' cross-validation takes too long."""
    files = (pd.read_json(data / f"goemotions/{name}.jsonl.gz", lines=True) for name in ("train", "test"))
    train, test = (rows[rows["labels"].map(len) == 1].assign(label=rows["labels"].str[0]) for rows in files)
    return train[:5000], test


_READERS: dict[str, Callable[[Path], Split]] = {
    "phrasebank": lambda data: _pair(data, "phrasebank/train.csv", "phrasebank/test.csv"),
    "noisy-ag-news": lambda data: _pair(data, "noisy-ag-news/train.csv", "noisy-ag-news/test.csv"),
    "ten-dim": _ten_dim,
    "cebab": _cebab,
    "semeval": _semeval,
    "goemotions": _goemotions,
    "snli": lambda data: _pair(
        data,
        "snli-c/original/train.tsv",
        "snli-c/original/test.tsv",
        sentence1="text",
        sentence2="text_pair",
        gold_label="label",
    ),
    "amazon-domains": lambda data: _pair(data, "amazon-domains/train.csv", "amazon-domains/test.csv"),
}
NAMES = list(_READERS)


def corpus(name: str, data: Path) -> Split:
    """Its training and test rows, with the columns `text`, any `text_pair`, and `label`."""
    train, test = (rows.filter([*TEXTS, "label"]).reset_index(drop=True) for rows in _READERS[name](data))
    return train, test


def without_leaking_rows(train: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    """The test rows that `study train` scores, so that every model is scored on the same ones."""
    seen, held_out = (
        list(map(Sample, rows.filter(TEXTS).itertuples(index=False), rows["label"], range(len(rows))))
        for rows in (train, test)
    )
    kept, _ = without_leaks("the test set", held_out, {"the training set": seen}, Nearness(), "--epsilon")
    return test.iloc[[sample.row for sample in kept]]


def ten_a_class(rows: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Ten random rows of each class, or all that it has."""
    return rows.sample(frac=1, random_state=seed).groupby("label").head(10)
