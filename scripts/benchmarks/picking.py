"""A back-test of `study pick`: the macro-F1 that picked rows add, beside as many random rows from the same pool."""

import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from scipy import stats

import study
from benchmarks import _corpora, harness
from study.files import home_folder

SET_ON = ("phrasebank", "ten-dim")
"""The corpora that were looked at while the method was chosen. The others are only reported."""
REPORTED = ("semeval", "snli", "noisy-ag-news", "cebab", "goemotions", "semeval-topics", "goemotions-several")
SIZES = ((200, 100), (600, 300))
"""The rows that are owned, and those that are then labelled."""
DRAWS = 5
_MOST_ROWS, _MOST_TEST_ROWS = 4000, 2000
_BANDS = {"2 to 4": range(2, 5), "5 to 10": range(5, 11), "over 10": range(11, 1000)}


def back_test(data: Path, home: Path, names: Sequence[str] = SET_ON + REPORTED, kept: Path | None = None) -> dict:
    """Run every case, and summarise them. Cases are added to the file `kept`, and those in it are not run again."""
    cases = list(map(json.loads, kept.read_text().splitlines())) if kept and kept.exists() else []
    for name in names:
        if not any(case["corpus"] == name for case in cases):
            cases += (new := list(_cases(name, data, home)))
            print(name, _lead(pd.DataFrame(new)), file=sys.stderr)
            if kept:
                kept.write_text("".join(json.dumps(case) + "\n" for case in cases))
    return _summary(pd.DataFrame([case for case in cases if case["corpus"] in names]))


def _corpus(name: str, data: Path) -> _corpora.Split:
    """Give at most a few thousand rows, and test rows that are near none of them."""
    if name == "semeval-topics":  # No corpus at hand has a hundred classes, but these tweets have a hundred topics.
        rows = study.read_table(next((data / "semeval2017-4b").glob("*.txt")), header=False)
        rows = pd.DataFrame({"text": rows["4"], "label": rows["2"]}).sample(frac=1, random_state=0)
        train, test = rows[_MOST_TEST_ROWS:], rows[:_MOST_TEST_ROWS]
    elif name == "goemotions-several":
        files = (pd.read_json(data / f"goemotions/{part}.jsonl.gz", lines=True) for part in ("train", "test"))
        train, test = (rows.rename(columns={"labels": "label"})[:5000] for rows in files)
    else:
        train, test = _corpora.corpus(name, data)
    train = train.sample(min(len(train), _MOST_ROWS), random_state=0)
    test = test.sample(min(len(test), _MOST_TEST_ROWS), random_state=0)
    return train, _corpora.without_leaking_rows(train, test)


def _cases(name: str, data: Path, home: Path) -> Iterator[dict[str, Any]]:
    rows, test = _corpus(name, data)
    with tempfile.TemporaryDirectory() as model:

        def score(*tables: pd.DataFrame) -> float:
            scores = study.train(tables, out=model, test=test, no_label="", home=home).scores
            return 100 * float(scores["score"][0])

        for owned, n in SIZES:
            for draw in range(DRAWS):
                shuffled = rows.sample(frac=1, random_state=draw)
                own, hidden = shuffled[:owned], shuffled[owned:]
                before = score(own)
                picked = study.pick(model, hidden.drop(columns="label"), n, seed=draw, home=home)
                picked["label"] = hidden["label"].to_numpy()[picked.index]
                about = {
                    "corpus": name,
                    "classes": rows["label"].explode().nunique(),
                    "owned": owned,
                    "n": n,
                    "draw": draw,
                }
                yield about | {"before": before, "picked": score(own, picked), "random": score(own, hidden[:n])}


def _lead(cases: pd.DataFrame) -> dict[str, Any]:
    """Give the mean gains, and the lead of picked rows with its 95% interval over the cases."""
    leads = cases["picked"] - cases["random"]
    half = stats.t.ppf(0.975, len(leads) - 1) * leads.sem()
    found = {f"{kind}_gain": (cases[kind] - cases["before"]).mean() for kind in ("random", "picked")}
    found |= {"lead": leads.mean(), "lead_min": leads.mean() - half, "lead_max": leads.mean() + half}
    return {"cases": len(cases)} | {key: round(float(value), 1) for key, value in found.items()}


def _summary(cases: pd.DataFrame) -> dict[str, Any]:
    """A setting is clearly worse if the interval of its lead lies below zero."""
    settings = {
        f"{name}, {owned} rows and {n} more": _lead(own)
        for (name, owned, n), own in cases.groupby(["corpus", "owned", "n"], sort=False)
    }
    reported = cases[~cases["corpus"].isin(SET_ON)]
    bands = {band: reported[reported["classes"].isin(classes)] for band, classes in _BANDS.items()}
    return {
        "clearly_worse": [setting for setting, found in settings.items() if found["lead_max"] < 0],
        "by_classes": {band: _lead(own) for band, own in bands.items() if len(own)},
        "by_corpus": {
            name: {"classes": int(own["classes"].iloc[0]), "set_on": name in SET_ON, **_lead(own)}
            for name, own in cases.groupby("corpus", sort=False)
        },
        "by_setting": settings,
    }


if __name__ == "__main__":
    parser = harness.parser(__doc__)
    parser.add_argument("--corpus", action="append", choices=SET_ON + REPORTED, help="only this one; repeatable")
    parser.add_argument("--keep", type=Path, help="a file that keeps finished cases, to go on from")
    given = parser.parse_args()
    harness.emit(back_test(given.data, home_folder(None), given.corpus or SET_ON + REPORTED, given.keep), given.json)
