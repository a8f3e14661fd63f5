"""The corpora of the back-test of advice, each divided into a user's file, rows that can be bought, and test rows."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks._corpora import TEXTS, corpus, without_leaking_rows
from study import read_table

TRUTH = "true_label"
"""The column with the label that checking a row would give it. The user's file does not have it."""
_TEST_ROWS = 1500
_EMOTIONS = ("admiration", "amusement", "anger", "annoyance", "curiosity", "fear", "joy", "love", "sadness", "surprise")


@dataclass(frozen=True)
class Corpus:
    """Rows with the user's own labels, and at most one other source."""

    own: pd.DataFrame
    test: pd.DataFrame
    source: str = ""
    """Its name in `--cost`. Without `others`, it is a second label column of `own`."""
    others: pd.DataFrame | None = None
    """The rows of a slice, or the edits of `own`."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """For `study.advise`."""

    def divided(self, size: int) -> tuple[pd.DataFrame, dict[str, pd.DataFrame]]:
        """Give a user's file with so many own rows and half as many others, and the rows on sale by their kind."""
        own = self.own.sample(frac=1, random_state=size)
        file, on_sale = own[:size], {"random": own[size:]}
        if self.others is not None:
            others = self.others.sample(frac=1, random_state=size)
            if "pair_id" in others:
                others = others[others["pair_id"].isin(file["pair_id"])]
            file, on_sale[self.source] = pd.concat([file, others[: size // 2]]), others[size // 2 :]
        elif self.source:
            on_sale[self.source] = own[size:][::-1].assign(label=own[self.source])
        return file.reset_index(drop=True), on_sale


def _some(rows: pd.DataFrame, count: int) -> pd.DataFrame:
    rows = rows.sample(count, random_state=0) if len(rows) > count else rows
    return rows.drop_duplicates(list(rows.filter(TEXTS))).sample(frac=1, random_state=0)


def _plain(name: str, rows: int, **options: Any) -> Callable[[Path], Corpus]:
    def read(data: Path) -> Corpus:
        train, test = corpus(name, data)
        return Corpus(_some(train, rows), test, options=options)

    return read


def _with_second_label(name: str, column: str, data: Path) -> Corpus:
    train, test = (read_table(data / name / f"{part}.csv") for part in ("train", "test"))
    return Corpus(_some(train, 2500), test, column, options={"labels_from": column})


def _noisy(clean: Corpus) -> Corpus:
    """The second labels become the user's own, and the test rows keep the trusted ones."""
    own = clean.own.assign(**{TRUTH: clean.own["label"], "label": clean.own[clean.source]})
    return Corpus(own.drop(columns=clean.source), clean.test)


def _flipped(clean: Corpus, share: float) -> Corpus:
    """A share of the user's labels become those of other rows."""
    own, rng = clean.own, np.random.default_rng(0)
    flipped = own["label"].where(rng.random(len(own)) > share, rng.permutation(own["label"].tolist()))
    return _noisy(Corpus(own[["text", "label"]].assign(flipped=flipped), clean.test, "flipped"))


def _cebab_files(data: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    names = {"description": "text", "review_majority": "label", "original_id": "pair_id", "is_original": "original"}
    train, *held_out = (
        read_table(data / f"cebab/{part}.json.gz").rename(columns=names).query("label != 'no majority'")
        for part in ("train_inclusive", "dev", "test")
    )
    return train, pd.concat(held_out).query("original == 'true'")


def _cebab_raters(data: Path) -> Corpus:
    train, test = _cebab_files(data)
    own, rng = train.query("original == 'true'"), np.random.default_rng(0)
    votes = map(json.loads, own["review_label_distribution"])
    own = own[["text", "label"]].assign(rater=[rng.choice(np.repeat(list(v), list(v.values()))) for v in votes])
    return Corpus(_some(own, len(own)), test, "rater", options={"labels_from": "rater"})


def _with_edits(own: pd.DataFrame, edits: pd.DataFrame, test: pd.DataFrame) -> Corpus:
    return Corpus(own, test, "adversarial", edits, {"pair_id": "pair_id", "original": "original"})


def _cebab_edits(data: Path) -> Corpus:
    train, test = _cebab_files(data)
    train = train[["text", "label", "pair_id", "original"]].drop_duplicates("text")
    own, edits = train.query("original == 'true'"), train.query("original != 'true'")
    return _with_edits(own, edits[edits["label"] != edits["pair_id"].map(own.set_index("pair_id")["label"])], test)


def _snli_edits(data: Path) -> Corpus:
    def read(path: str) -> pd.DataFrame:
        return read_table(data / f"snli-c/{path}.tsv").set_axis([*TEXTS, "label"], axis=1)

    own, edits = read("original/train"), [read(f"revised_{part}/train") for part in ("hypothesis", "premise")]
    edits = [each.assign(pair_id=each.index // 2, original="false") for each in edits]
    test = pd.concat([read("original/dev"), read("original/test")])
    return _with_edits(own.assign(pair_id=own.index, original="true"), pd.concat(edits), test)


def _ten_dim(data: Path) -> Corpus:
    train, test = (read_table(data / f"ten-dim/{part}.csv") for part in ("train", "test"))
    own, generated = (train[train["source"] == source] for source in ("people", "gpt-4"))
    return Corpus(_some(own, 2500), test, "gpt-4", _some(generated, 1900), {"rows_where": "source=gpt-4"})


def _cebab_slice(data: Path) -> Corpus:
    """The edits of other reviews stand for rows from another source."""
    train, test = _cebab_files(data)
    own, edits = (train[train["original"] == flag].drop_duplicates("text") for flag in ("true", "false"))
    own, edits = own[own["pair_id"].isin(own["pair_id"][:1200])], edits[~edits["pair_id"].isin(own["pair_id"][:1200])]
    own, edits = (rows[["text", "label"]].assign(source=name) for rows, name in ((own, "diners"), (edits, "crowd")))
    return Corpus(own, test, "crowd", _some(edits, 900), {"rows_where": "source=crowd"})


def _emotions(names: Collection[str], data: Path, **options: Any) -> Corpus:
    """The comments that have one of these emotions and no other."""
    rows = pd.read_json(data / "goemotions/train.jsonl.gz", lines=True)
    rows = rows[rows["labels"].map(len) == 1].assign(label=rows["labels"].str[0])[["text", "label"]]
    rows = _some(rows[rows["label"].isin(names)], 2500 + _TEST_ROWS)
    return Corpus(rows[_TEST_ROWS:], rows[:_TEST_ROWS], options=options)


def _phrasebank(data: Path) -> Corpus:
    return _with_second_label("phrasebank", "llm_label", data)


def _ag_news(data: Path) -> Corpus:
    return _with_second_label("noisy-ag-news", "crowd_label", data)


Readers = dict[str, tuple[Callable[[Path], Corpus], tuple[int, ...]]]
SETTING: Readers = {
    "phrasebank": (_phrasebank, (200, 450)),
    "phrasebank-noisy": (lambda data: _noisy(_phrasebank(data)), (450,)),
    "phrasebank-flipped": (lambda data: _flipped(_phrasebank(data), 0.3), (440,)),
    "cebab": (_cebab_raters, (360,)),
    "cebab-noisy": (lambda data: _noisy(_cebab_raters(data)), (360,)),
    "cebab-edits": (_cebab_edits, (350,)),
    "cebab-slice": (_cebab_slice, (280,)),
    "emotions": (lambda data: _emotions(_EMOTIONS, data), (300, 600)),
    "approval": (lambda data: _emotions(["approval", "disapproval"], data, positive="disapproval"), (350,)),
    "emotions-flipped": (lambda data: _flipped(_emotions(_EMOTIONS, data), 0.2), (400,)),
}
"""The corpora on which the method was set, each with the numbers of own rows that a user has."""
REPORTING: Readers = {
    "ag-news": (_ag_news, (200, 350, 600)),
    "ag-news-noisy": (lambda data: _noisy(_ag_news(data)), (250, 600, 1200)),
    "ten-dim": (_ten_dim, (250, 400, 600)),
    "semeval": (_plain("semeval", 2500, positive="positive"), (200, 600, 1200)),
    "snli-edits": (_snli_edits, (250, 400)),
}
"""The corpora that the figures come from. None shares a text with those above."""


@cache
def read_corpus(name: str, data: Path) -> Corpus:
    """Read a corpus. No test row is near a row that is owned or on sale, so every model is scored on the same ones."""
    found = (SETTING | REPORTING)[name][0](data)
    test = _some(found.test.filter([*TEXTS, "label"]), _TEST_ROWS)
    return replace(found, test=without_leaking_rows(pd.concat([found.own, found.others]), test))
