"""Turn published files into one table of texts and labels, with any column for an axis."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from study.errors import InputError
from study.formats.streams import read_lines
from study.formats.table import read_table

_TOPICS = {"0": "World", "1": "Sports", "2": "Business", "3": "Sci/Tech"}
_SENTIMENTS = {"0": "negative", "1": "positive"}
DOMAINS = {"books": "books", "electronics": "electronics", "kitchen": "kitchen_housewares"}
"""Our name for each Amazon domain, and the name of its published files."""


def phrasebank(download: Path, name: str, destination: Path) -> None:
    """Keep the annotators' label, and the one that Mixtral gave without reasoning first."""
    _write(_columns(download, text="text", label="label_experts", llm_label="label_llm"), destination)


def noisy_ag_news(download: Path, name: str, destination: Path) -> None:
    """Name the topics. The crowd did not label the test rows, whose two published labels are the same."""
    table = _columns(download, text="text", label="gt", crowd_label="label")
    table = table.assign(**{column: _named(table[column], _TOPICS, download) for column in ("label", "crowd_label")})
    _write(table.drop(columns="crowd_label") if name == "test.csv" else table, destination)


def ten_dim_training(base: Path, train: Path, generated: Path, name: str, destination: Path) -> None:
    """Join people's rows with those that GPT-4 wrote from the first 500 of them."""
    people = [_columns(path, text="h_text", label="target").assign(source="people") for path in (base, train)]
    written = _columns(generated, text="augmented_h_text", label="target").assign(source="gpt-4")
    _write(pd.concat([*people, written]), destination)


def ten_dim_test(download: Path, name: str, destination: Path) -> None:
    """Keep the highlighted sentence of each comment."""
    _write(_columns(download, text="h_text", label="target"), destination)


def amazon_domains(*downloads: Path, name: str, destination: Path) -> None:
    """Join the files of the three domains. Each line of them is 0 or 1, a tab and a review."""
    parts = []
    for domain, download in zip(DOMAINS, downloads, strict=True):
        lines = [line.rstrip("\r\n").partition("\t") for line in read_lines(download) if line.strip()]
        part = pd.DataFrame([(text, label, domain) for label, _, text in lines], columns=["text", "label", "domain"])
        parts.append(part.assign(label=_named(part["label"], _SENTIMENTS, download)))
    _write(pd.concat(parts), destination)


def goemotions(download: Path, emotions: Path, name: str, destination: Path) -> None:
    """Give each comment a list of its emotions' names. A line has the comment, their numbers and an id."""
    names = {str(number): line.strip() for number, line in enumerate(filter(str.strip, read_lines(emotions)))}
    table = read_table(download, header=False)
    if "2" not in table:
        raise InputError(f"{download} lacks the published column of labels.")
    labels = _named(table["2"].str.split(",").explode(), names, download).groupby(level=0).agg(list)
    pd.DataFrame({"text": table["1"], "labels": labels}).to_json(
        destination, orient="records", lines=True, force_ascii=False, compression={"method": "gzip", "mtime": 0}
    )


def _columns(download: Path, **published: str) -> pd.DataFrame:
    table = read_table(download)
    if absent := [column for column in published.values() if column not in table]:
        raise InputError(f"{download} lacks the published column {absent[0]!r}.")
    return pd.DataFrame({ours: table[theirs] for ours, theirs in published.items()})


def _named(labels: pd.Series, names: Mapping[str, str], download: Path) -> pd.Series:
    if unknown := sorted(set(labels) - names.keys()):
        raise InputError(
            f"{download} has the label {unknown[0][:40]!r}, and the published ones are {', '.join(names)}."
        )
    return labels.map(names)


def _write(table: pd.DataFrame, destination: Path) -> None:
    table.to_csv(destination, index=False, lineterminator="\n")
