"""The sentiment corpora, each in the layout in which it was published. A true label is a positive opinion."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from study.errors import InputError
from study.formats.streams import read_fields
from study.samples import Sample

_WORDS = {"negative": False, "positive": True}
_NUMBERS = {"1": False, "2": True}
# Any other backslash is the reviewer's own, as in "price\size".
_ESCAPE = re.compile(r'\\([n"])')


def read_polarity(path: Path) -> Iterator[Sample]:
    """Zhang et al.'s CSV: label, title and text for Amazon; label and text for Yelp."""
    for place, (label, *parts) in read_fields(path, [2, 3]):
        text = _ESCAPE.sub(lambda escape: "\n" if escape[1] == "n" else '"', " ".join(filter(None, parts)))
        yield _sample(text, label, _NUMBERS, place)


def read_semeval(path: Path) -> Iterator[Sample]:
    """SemEval-2017 task 4B: tweet id, topic, label and text, with no quoting."""
    for place, (_, _, label, text) in read_fields(path, [4], delimiter="\t", quoting=csv.QUOTE_NONE):
        yield _sample(text, label, _WORDS, place)


def read_imdb(path: Path) -> Iterator[Sample]:
    """A TSV file of `Sentiment` and `Text`: IMDB-C's originals, the contrast set, or Maas et al.'s reviews."""
    for place, (label, text) in _under_header(path, "Sentiment", "Text"):
        yield _sample(text, label, _WORDS, place)


def read_imdb_pairs(path: Path) -> list[tuple[Sample, Sample]]:
    """IMDB-C's paired file, as each original review and its revision to the other label."""
    pairs = []
    rows = _under_header(path, "Sentiment", "Text", "batch_id")
    for place, (label, text, batch) in rows:
        next_place, (next_label, next_text, next_batch) = next(rows, (place, ["", "", ""]))
        if next_batch != batch or next_label.strip().lower() == label.strip().lower():
            raise InputError(
                f"{place}: the next row is not batch_id {batch} under the other label. "
                "The rows must stay in their published order: download the file again."
            )
        pairs.append((_sample(text, label, _WORDS, place), _sample(next_text, next_label, _WORDS, next_place)))
    return pairs


def _under_header(path: Path, *names: str) -> Iterator[tuple[str, list[str]]]:
    rows = read_fields(path, [len(names)], delimiter="\t")
    _, header = next(rows, ("", []))
    if [name.strip().lower() for name in header] != [name.lower() for name in names]:
        raise InputError(f"{path} must begin with the columns {', '.join(names)}. Download it again.")
    return rows


def _sample(text: str, label: str, labels: dict[str, bool], place: str) -> Sample:
    if (positive := labels.get(label.strip().lower())) is None:
        raise InputError(f"{place}: the label is {label[:40]!r}, not {' or '.join(labels)}. Use the published file.")
    return Sample((text,), positive)
