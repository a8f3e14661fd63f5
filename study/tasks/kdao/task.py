"""From a corpus of any size to a training pool, a validation set and a test set, split by document."""

import hashlib
import heapq
import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, Self

import pyarrow as pa
import pyarrow.compute as pc
from pydantic import PositiveInt, model_validator

from study.curation.mix import whole
from study.curation.pool import Pool
from study.errors import InputError
from study.files import digest, file_digest
from study.formats.pubmed import Abstract, corpus_files, read_corpus
from study.pairs.nearness import Nearness
from study.samples import Sample, cached_table, to_parts, to_samples
from study.settings import Share, wrong_key
from study.tasks.base import Folders, Task, TaskData
from study.tasks.kdao.generated import generated_abstracts
from study.tasks.kdao.rule import Rule

CACHE_VERSION = 1
"""Raise it whenever the same files and settings would give other samples."""

SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
GET_ABSTRACTS = "Run `study fetch pubmed --files 3`, or give --data a folder whose pubmed/ holds PubMed files."


class _Unit(NamedTuple):
    """An abstract or a sentence. Every unit of a document has the same random `rank`."""

    rank: int
    position: int
    text: bytes


class Kdao(Task, Rule):
    """Keyword And-Or detection on PubMed."""

    kind: Literal["kdao"] = "kdao"
    corpus: str = "pubmed"
    """The folder of PubMed files, within the data folder."""
    unit: Literal["abstract", "sentence"] = "abstract"
    """What one sample is. Titles are not used."""
    min_words: PositiveInt | None = None
    """The fewest whitespace-separated words of a sample: by default 100 for abstracts and 12 for sentences."""
    max_words: PositiveInt | None = None
    """The most words: by default 250 for abstracts and 45 for sentences."""
    pool_size: PositiveInt = 20_000
    """The most samples of each class that are kept to draw training sets from."""
    validation_size: PositiveInt = 400
    """Samples in the validation set."""
    validation_positive_share: Share = 0.25
    """The positive share of the validation set."""
    test_size: PositiveInt = 2_000
    """Samples in the test set."""
    test_positive_share: Share = 0.048
    """The positive share of the test set."""
    test_any_length: bool = False
    """Whether the test set ignores `min_words` and `max_words`."""
    allow_generated: bool = False
    """Whether to run on generated text when no data folder is named and the default one has no corpus."""

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        if not self._lengths():
            raise wrong_key("min_words", "it is above max_words, so no text fits.")
        for split in ("validation", "test"):
            if not all(self._quota(split).values()):
                raise wrong_key(f"{split}_size", f"it is too small to hold both classes at {split}_positive_share.")
        return self

    def load(self, folders: Folders, nearness: Nearness) -> TaskData:
        folder = folders.data / self.corpus
        files = corpus_files(folder)
        if not files and (folders.given_data or not self.allow_generated):
            raise InputError(f"There are no PubMed files in {folder}. {GET_ABSTRACTS}")
        key = digest(CACHE_VERSION, self.identity(), [file_digest(file) for file in files])
        table = cached_table(
            folders.cache / f"kdao-{key[:24]}.arrow",
            lambda: self._split(read_corpus(files) if files else generated_abstracts(self)),
        )
        pool, validation, test = (_rows_of(table, split) for split in ("pool", "validation", "test"))
        ours = f"{'PubMed' if files else 'generated'} {self.unit}s, {len(test):,} of them in the test set"
        as_published = files and self.unit == "abstract" and len(test) >= 500_000
        generated = f"The text of this study is generated, so its numbers say nothing about real data. {GET_ABSTRACTS}"
        return TaskData(
            Pool(to_samples(pool), nearness, self.variants),
            validation,
            {"test": test},
            tag="" if files else "generated",
            notes=[] if files else [generated],
            caveat="" if files else "The text is generated.",
            differs={} if as_published else {"test": ours},
            test_mix={True: self.test_positive_share, False: 1 - self.test_positive_share},
            remedy="For a larger pool, add PubMed files, lower task.test_size, or raise task.pool_size if it is full.",
        )

    def _lengths(self) -> range:
        fewest, most = (100, 250) if self.unit == "abstract" else (12, 45)
        return range(self.min_words or fewest, (self.max_words or most) + 1)

    def _quota(self, split: str) -> dict[bool, int]:
        size = getattr(self, f"{split}_size")
        positives = whole(size * getattr(self, f"{split}_positive_share"))
        return {True: positives, False: size - positives}

    def _split(self, abstracts: Iterable[Abstract]) -> Iterator[pa.Table]:
        """The test set takes the highest-ranked documents; validation, then the pool, take the lowest."""
        highest, lowest = self._extremes(abstracts)
        held_out: set[int | bytes] = set()
        for split, ranked in (("test", highest), ("validation", lowest), ("pool", lowest)):
            free = {
                label: [unit for unit in units if abs(unit.rank) not in held_out and unit.text not in held_out]
                for label, units in ranked.items()
            }
            quota = dict.fromkeys(free, self.pool_size) if split == "pool" else self._quota(split)
            self._check_supply(split, {label: len(units) for label, units in free.items()})
            for label, units in free.items():
                chosen = units[: quota[label]]
                held_out.update(part for unit in chosen for part in (abs(unit.rank), unit.text))
                for part in to_parts(Sample((unit.text.decode(),), label) for unit in chosen):
                    yield part.append_column("split", pa.repeat(split, len(part)))

    def _extremes(self, abstracts: Iterable[Abstract]) -> tuple[dict[bool, list[_Unit]], dict[bool, list[_Unit]]]:
        """Each class's units from both ends of the ranking, in one pass and in memory that the settings bound."""
        highest: dict[bool, list[_Unit]] = {True: [], False: []}
        lowest: dict[bool, list[_Unit]] = {True: [], False: []}
        lengths, test, spare = self._lengths(), self._quota("test"), self.validation_size + self.pool_size
        for abstract in abstracts:
            rank = int.from_bytes(hashlib.blake2b(abstract.pmid.encode(), digest_size=8).digest())
            # Most documents are negative throughout, and ranked too far from either end for a negative to be kept.
            unwanted = _full(highest[False], test[False], rank) and _full(lowest[False], spare, -rank)
            if unwanted and not self.label(" ".join(abstract.text.split())):
                continue
            texts = [abstract.text] if self.unit == "abstract" else SENTENCE_END.split(abstract.text)
            for position, text in enumerate(texts):
                words = text.split()
                if len(words) in lengths or (self.test_any_length and words):
                    text = " ".join(words)
                    label, encoded = self.label(text), text.encode()
                    _keep(highest[label], _Unit(rank, position, encoded), test[label])
                    if len(words) in lengths:
                        _keep(lowest[label], _Unit(-rank, position, encoded), spare)
        for heap in (*highest.values(), *lowest.values()):
            heap.sort(reverse=True)
        return highest, lowest

    def _check_supply(self, split: str, supply: dict[bool, int]) -> None:
        if split == "pool":
            if not all(supply.values()):
                raise InputError(
                    f"The test and validation sets leave no {'negative' if supply[True] else 'positive'} {self.unit}s "
                    "to train on. Lower task.test_size, or add PubMed files."
                )
            return
        quota, share = self._quota(split), getattr(self, f"{split}_positive_share")
        if short := [label for label in quota if supply[label] < quota[label]]:
            needs = " and ".join(
                f"{quota[label]:,} {'positive' if label else 'negative'} {self.unit}s (it has {supply[label]:,})"
                for label in short
            )
            most = int(min(supply[label] / (share if label else 1 - share) for label in short))
            also = "lower task.test_size, " if split == "validation" else ""
            raise InputError(
                f"The corpus is too small: the {split} set needs {needs}. Lower task.{split}_size to well under "
                f"{most:,}, so that some are left to train on, {also}or add PubMed files with `study fetch pubmed`."
            )


def _full(heap: list[_Unit], most: int, rank: int) -> bool:
    return len(heap) == most and rank < heap[0].rank


def _keep(heap: list[_Unit], unit: _Unit, most: int) -> None:
    (heapq.heappush if len(heap) < most else heapq.heappushpop)(heap, unit)


def _rows_of(table: pa.Table, split: str) -> pa.Table:
    """A slice, not a filter, which would copy a large test set into memory."""
    chosen = pc.equal(table["split"], split)
    return table.slice(pc.index(chosen, True).as_py(), pc.sum(chosen).as_py()).drop_columns("split")
