"""ChemProt as a binary task: does one type of relation hold between the two marked entities of an abstract?"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import ClassVar, Literal

from study.axes.near_pairs.recipe import Counts
from study.corpora import PUBLISHED_ROWS
from study.curation.pool import Pool
from study.errors import UnreachableError
from study.files import digest
from study.formats.chemprot import Document, Entity, read_split
from study.pairs.nearness import Nearness
from study.samples import Sample, to_table
from study.tasks.base import Folders, Task, TaskData

MARKERS = ("MARKER-A", "MARKER-B")


def marked(text: str, first: Entity, second: Entity) -> str:
    """The text with the two mentions replaced by markers. Mentions that overlap give way to both markers."""
    (early, early_marker), (late, late_marker) = sorted(
        zip((first, second), MARKERS, strict=True), key=lambda pair: (pair[0].start, -pair[0].end)
    )
    between = text[early.end : late.start] or " "
    return f"{text[: early.start]}{early_marker}{between}{late_marker}{text[max(early.end, late.end) :]}"


class _Abstract:
    """The training samples that one abstract can give. A pair listed under both labels is positive, and only that."""

    def __init__(self, document: Document, positive: str) -> None:
        self.document = document
        texts = [(relation.group, self._text(relation.first, relation.second)) for relation in document.relations]
        positives = {text for group, text in texts if group == positive}
        self.by_type: dict[str, list[Sample]] = defaultdict(list)
        for group, text in dict.fromkeys(texts):
            if (group == positive) == (text in positives):
                self.by_type[group].append(Sample((text,), group == positive))
        self.annotated = list(dict.fromkeys(sample for samples in self.by_type.values() for sample in samples))
        self.label = bool(positives)

    def variants(self, label: bool, rng: random.Random) -> Iterator[Sample]:
        """Annotated pairs first; then, as negatives, chemical-gene pairs that nobody annotated."""
        yield from _shuffled([sample for sample in self.annotated if sample.label == label], rng)
        if not label:
            entities, taken = self.document.entities, {sample.text for sample in self.annotated}
            chemicals = [name for name, entity in entities.items() if entity.kind == "CHEMICAL"]
            genes = [name for name, entity in entities.items() if entity.kind != "CHEMICAL"]
            texts = (self._text(*pair) for pair in _shuffled(product(chemicals, genes), rng))
            yield from (Sample((text,), False) for text in texts if text not in taken)

    def _text(self, first: str, second: str) -> str:
        return marked(self.document.text, self.document.entities[first], self.document.entities[second])


class Chemprot(Task):
    """ChemProt-C3 and its siblings, from the original files."""

    kind: Literal["chemprot"] = "chemprot"
    positive: Literal["CPR:1", "CPR:2", "CPR:3", "CPR:4", "CPR:5", "CPR:6", "CPR:9", "CPR:10"] = "CPR:3"
    """The group of relations that is the positive class. Groups 0, 7 and 8 are too rare."""
    samplings: ClassVar[tuple[str, ...]] = ("one-per-type", "all-pairs")

    def load(self, folders: Folders, nearness: Nearness) -> TaskData:
        training, development, test = (
            read_split(folders.data / "chemprot" / f"chemprot_{split}")
            for split in ("training", "development", "test_gs")
        )
        abstracts = [_Abstract(document, self.positive) for document in training if document.relations]
        abstract_of = {
            sample: abstract
            for abstract in abstracts
            for sample in abstract.annotated
            if sample.label == abstract.label
        }
        short = _not_as_published({"training": training, "development": development, "test": test})
        differences = [] if self.positive == "CPR:3" else [f"{self.positive} as the positive class"]
        differences += ["other ChemProt files than the published ones"] if short else []
        return TaskData(
            Pool(
                list(abstract_of),
                nearness,
                lambda source, label, rng: abstract_of[source].variants(label, rng),
                documents=[abstract.document.pmid for abstract in abstract_of.values()],
            ),
            to_table(self._rows(development)),
            {"test": to_table(self._rows(test))},
            variants_digest=digest(training),
            markers=MARKERS,
            samplings={name: partial(_draw, abstracts, name) for name in self.samplings},
            notes=short,
            differs={"test": " and ".join(differences)} if differences else {},
        )

    def _rows(self, documents: Iterable[Document]) -> list[Sample]:
        """One sample for each line of the relations file."""
        return [
            Sample((marked(text, entities[first], entities[second]),), group == self.positive)
            for _, text, entities, relations in documents
            for group, first, second in relations
        ]


def _not_as_published(splits: Mapping[str, Sequence[Document]]) -> list[str]:
    notes = []
    for split, documents in splits.items():
        found = sum(len(document.relations) for document in documents)
        whole = next(rows for path, rows in PUBLISHED_ROWS.items() if f"chemprot_{split}_relations" in path)
        if found != whole:
            notes.append(f"ChemProt's {split} part has {found:,} relations, not the published {whole:,}.")
    return notes


def _draw(abstracts: Sequence[_Abstract], sampling: str, counts: Counts, rng: random.Random) -> list[Sample]:
    """From abstracts in a random order take one pair of each type, or every pair, until both classes are full."""
    found: dict[Sample, None] = {}
    for abstract in _shuffled(abstracts, rng):
        one_per_type = [rng.choice(samples) for samples in abstract.by_type.values()]
        found.update(dict.fromkeys(one_per_type if sampling == "one-per-type" else abstract.annotated))
    positives, negatives = ([sample for sample in found if sample.label == label] for label in (True, False))
    if len(positives) < counts.positives or len(negatives) < counts.negatives:
        raise UnreachableError(
            f"The arm {sampling} is asked for {counts.positives:,} positives and {counts.negatives:,} negatives, and "
            f"can give up to {len(positives):,} and {len(negatives):,}: lower train_size."
        )
    return _shuffled(positives[: counts.positives] + negatives[: counts.negatives], rng)


def _shuffled(items: Iterable, rng: random.Random) -> list:
    listed = list(items)
    return rng.sample(listed, len(listed))
