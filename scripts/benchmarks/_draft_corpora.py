"""The corpora from which drafts are made, with people's edits of the same rows where there are any."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from benchmarks._corpora import TEXTS, corpus
from study import read_table

SENTIMENT = {"1": "negative", "2": "negative", "4": "positive", "5": "positive"}
SNLI_COLUMNS = {"sentence1": "text", "sentence2": "text_pair", "gold_label": "label"}


class Part(NamedTuple):
    """Training or test rows. An edit's `source` is the place of its original, from 1."""

    originals: pd.DataFrame
    edits: pd.DataFrame


def cebab(data: Path, split: str) -> Part:
    """Reviews of one or two stars against those of four or five. Edits that move the stars furthest come first."""
    rows = read_table(data / "cebab" / f"{'train_inclusive' if split == 'train' else split}.json.gz")
    rows = rows.assign(text=rows["description"], label=rows["review_majority"].map(SENTIMENT)).dropna(subset="label")
    rows["stars"], is_original = rows["review_majority"].astype(int), rows["is_original"].str.lower() == "true"
    originals = rows[is_original].reset_index(drop=True)
    sources = originals[["original_id", "stars"]].assign(source=originals.index + 1)
    edits = rows[~is_original].merge(sources, on="original_id", suffixes=("", "_before"))
    edits = edits.iloc[(-(edits["stars"] - edits["stars_before"]).abs()).argsort(kind="stable")]
    return Part(originals[["text", "label"]], edits[["source", "text", "label"]])


def snli(data: Path, split: str) -> Part:
    """The edits are those of the hypothesis, since drafts edit that too. They are in a random order."""
    originals, edits = (
        read_table(data / "snli-c" / folder / f"{split}.tsv").rename(columns=SNLI_COLUMNS)[[*TEXTS, "label"]]
        for folder in ("original", "revised_hypothesis")
    )
    return Part(originals, edits.assign(source=edits.index // 2 + 1).sample(frac=1, random_state=0))


WITH_EDITS = {"cebab": cebab, "snli": snli}
NAMES = ["cebab", "phrasebank", "snli"]


def rows_of(name: str, data: Path) -> pd.DataFrame:
    """The rows to draft from."""
    return WITH_EDITS[name](data, "train").originals if name in WITH_EDITS else corpus(name, data)[0]
