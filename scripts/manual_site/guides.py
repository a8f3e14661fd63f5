"""The files that each guide starts from, and its picture. All paths are in the guide's working folder."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

import study
from study.reports.study.figures import figures

Plot = dict[str, Any]
_BLUE, _GREY = "#0072b2", "#8a8a8a"


class Guide(NamedTuple):
    """`prepare` is given the folder of corpora. `after` names a command, and does what a person would do after it."""

    prepare: Callable[[Path], object]
    picture: Callable[[], Plot] | None = None
    after: tuple[str, Callable[[], None]] | None = None


def _few_labels(data: Path) -> None:
    rows = pd.read_csv(data / "phrasebank/train.csv")
    rows[:400][["text", "label"]].to_csv("news.csv", index=False)
    rows[400:][["text"]].to_csv("unlabelled.csv", index=False)


def _two_labellers(data: Path) -> None:
    shutil.copyfile(data / "phrasebank/train.csv", "reviews.csv")


def _real_and_generated(data: Path) -> None:
    rows = pd.read_csv(data / "ten-dim/train.csv")
    rows.groupby("source").sample(800, random_state=0).to_csv("social.csv", index=False)
    shutil.copyfile(data / "ten-dim/test.csv", "test.csv")


def _crowd_labels(data: Path) -> None:
    rows = pd.read_csv(data / "noisy-ag-news/train.csv").sample(2000, random_state=0)
    rows[:1000].to_csv("reference.csv", index=False)
    rows[:1000][["text", "crowd_label"]].rename(columns={"crowd_label": "label"}).to_csv("topics.csv", index=False)
    rows[1000:][["text", "label"]].to_csv("test.csv", index=False)


def _published_split(data: Path) -> None:
    rows = pd.read_csv(data / "ten-dim/train.csv")
    rows.query("source == 'people'")[["text", "label"]].to_csv("train.csv", index=False)
    pd.read_csv(data / "ten-dim/test.csv")[["text", "label"]].to_csv("test.csv", index=False)


def _review_suspects() -> None:
    """Let the corpus's reference labels stand in for a reviewer."""
    suspects = study.read_table("suspects.csv")
    right = pd.read_csv("reference.csv")["label"].to_numpy()[suspects["row"].astype(int) - 1]
    reviewed = suspects.assign(suggested=right)
    reviewed[["label", "suggested"]].to_csv("reviewed.csv", index=False)
    study.write_table(reviewed.query("label != suggested"), "suspects.csv")


def _curve(name: str, axis: str) -> Callable[[], Plot]:
    """Take the report's figure of one axis."""

    def picture() -> Plot:
        findings = study.load(name).findings
        return next(
            shown.plot for shown, each in zip(figures(findings), findings.sets, strict=True) if each.axis == axis
        )

    return picture


def _wrong_labels_found() -> Plot:
    reviewed, rows = pd.read_csv("reviewed.csv"), pd.read_csv("reference.csv")
    found = [0, *(reviewed["label"] != reviewed["suggested"]).cumsum().tolist()]
    by_chance = float((rows["label"] != rows["crowd_label"]).mean()) * len(reviewed)
    lines = [
        {"y": found, "name": "in the order of study relabel", "line": {"color": _BLUE}},
        {"x": [0, len(reviewed)], "y": [0, by_chance], "name": "at random", "line": {"color": _GREY, "dash": "dash"}},
    ]
    return _plot([{"mode": "lines", **line} for line in lines], "labels checked", "wrong labels found")


def _leaks() -> Plot:
    splits = {"as published": Path(), "after study split": Path("parts")}
    leaked = [
        study.audit(study.read_table(folder / "train.csv"), against=study.read_table(folder / "test.csv")).against.test
        for folder in splits.values()
    ]
    bars = {
        "type": "bar",
        "x": list(splits),
        "y": [100 * each.rate for each in leaked],
        "text": [f"{each.count:,} of {each.of:,}" for each in leaked],
        "textposition": "outside",
        "cliponaxis": False,
        "width": 0.4,
        "marker": {"color": _BLUE},
    }
    return _plot([bars], "", "test rows near a training row (%)")


def _plot(data: list[Plot], x: str, y: str) -> Plot:
    axes = {"xaxis": {"title": {"text": x}}, "yaxis": {"title": {"text": y}}}
    frame = {"width": 620, "height": 340, "margin": {"l": 60, "r": 20, "t": 30, "b": 50}, "font": {"size": 13}}
    return {"data": data, "layout": {**axes, **frame, "legend": {"x": 0.02, "y": 1}}}


def _quick_kdao(data: Path) -> None:
    if study.status().empty:
        study.run("kdao", data=data)


GUIDES = {
    "label-next": Guide(_few_labels, _curve("news", "train_size")),
    "model-labels": Guide(_two_labellers, _curve("reviews", "llm_label")),
    "generated-rows": Guide(_real_and_generated, _curve("social", "gpt-4")),
    "wrong-labels": Guide(_crowd_labels, _wrong_labels_found, ("relabel", _review_suspects)),
    "leaks": Guide(_published_split, _leaks),
    "papers": Guide(_quick_kdao),
}
