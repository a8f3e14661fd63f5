"""A trained normaliser, and its file: a zip of JSON and a CRFsuite model, with all that prediction needs."""

import gc
import json
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from study.errors import InputError
from study.formats.destinations import writing_files
from study.genes.normaliser.classifier import Classifier, matrix_of
from study.genes.normaliser.instances import BATCH_DOCUMENTS, Finder, WideFinder
from study.genes.normaliser.scores import Prediction, ranked, winners
from study.genes.normaliser.tagger import Tagger
from study.genes.normaliser.text import Text
from study.settings import Rate

_FORMAT = 2
_MODEL, _TAGGER = "model.json", "tagger.crfsuite"


class _Stored(BaseModel):
    format: Literal[1, 2]
    extended: bool
    threshold: Rate
    bias: float
    weights: dict[int, float] = Field(min_length=1)
    synonyms: dict[str, list[str]] | None = None
    """In format 1."""
    lexicons: list[dict[str, list[str]]] | None = None
    """In format 2."""

    def finder(self, tagger: Tagger | None) -> Finder:
        if self.format == 2 and self.lexicons:
            return WideFinder(self.lexicons, tagger)
        if self.format == 1 and self.synonyms:
            return Finder(self.synonyms, self.extended, tagger)
        raise ValueError("no lexicon")


class Mention(NamedTuple):
    """A range of a text's characters, and the gene that it names."""

    start: int
    end: int
    gene: str


@dataclass(frozen=True)
class Normaliser:
    """Finds the ids of the genes that abstracts name. Made by `train_normaliser` or `load`.

    Example:
        >>> list(study.Normaliser.load("mouse.model").predict([("1", "Trp53 represses Myc.")]))
    """

    _finder: Finder
    _features: NDArray[np.int32]
    _classifier: Classifier
    threshold: float
    """The least probability at which a gene is returned."""

    def predict(self, abstracts: Iterable[tuple[str, str]], threshold: float | None = None) -> Iterator[Prediction]:
        """The genes of each pair of a name and a text, in the documents' order and the most probable first."""
        least = self.threshold if threshold is None else threshold
        for instances in self._finder.tables((str(name), text) for name, text in abstracts):
            found = ranked(instances, self._probabilities(instances))
            places = {name: place for place, name in enumerate(instances["document"].unique().to_pylist())}
            yield from sorted((one for one in found if one.probability >= least), key=lambda one: places[one.document])

    def annotate(
        self, abstracts: Iterable[tuple[str, str]], threshold: float | None = None
    ) -> Iterator[tuple[str, str, list[Mention]]]:
        """Each name and text, with the mentions of the genes that `predict` gives.

        A phrase that reaches the threshold once is marked wherever the same gene is its best.
        """
        least, remaining = self.threshold if threshold is None else threshold, iter(abstracts)
        while batch := list(islice(remaining, BATCH_DOCUMENTS)):
            instances = pa.concat_tables(self._finder.tables((str(n), text) for n, (_, text) in enumerate(batch)))
            accepted, found = set(), defaultdict(list)
            for one, start, end in winners(instances, self._probabilities(instances)):
                if one.probability >= least:
                    accepted.add((one.document, one.gene, one.phrase))
                if (one.document, one.gene, one.phrase) in accepted:
                    found[int(one.document)].append((start, end, one.gene))
            for number, (name, text) in enumerate(batch):
                spans = Text(text).spans
                yield name, text, sorted(Mention(spans[a][0], spans[b - 1][1], gene) for a, b, gene in found[number])

    def _probabilities(self, instances: pa.Table) -> NDArray:
        return self._finder.probabilities(self._classifier, matrix_of(instances, self._features), instances)

    def save(self, path: Path | str) -> None:
        """Write the model. The same model gives the same bytes."""
        lexicons = self._finder.lexicons if isinstance(self._finder, WideFinder) else None
        stored = _Stored(
            format=2 if lexicons else 1,
            extended=self._finder.extended,
            threshold=self.threshold,
            bias=self._classifier.bias,
            weights=dict(zip(self._features.tolist(), self._classifier.weights.tolist(), strict=True)),
            synonyms=None if lexicons else self._finder.synonyms,
            lexicons=lexicons,
        )
        with writing_files() as files, files.writing(Path(path)) as scratch, zipfile.ZipFile(scratch, "w") as archive:
            archive.writestr(zipfile.ZipInfo(_MODEL), stored.model_dump_json(exclude_none=True), zipfile.ZIP_DEFLATED)
            if self._finder.tagger:
                archive.writestr(zipfile.ZipInfo(_TAGGER), self._finder.tagger.model, zipfile.ZIP_DEFLATED)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        """Read a model that this or an earlier version saved."""
        try:
            with zipfile.ZipFile(path) as archive:
                content = json.loads(archive.read(_MODEL))
                if content["format"] > _FORMAT:
                    raise InputError(f"{path} is a model of format {content['format']}. Upgrade Nearpair to read it.")
                stored = _Stored.model_validate(content)
                tagger = Tagger(archive.read(_TAGGER)) if _TAGGER in archive.namelist() else None
                finder = stored.finder(tagger)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path} is not a gene model, or is damaged. `study genes train` writes one.") from error
        classifier = Classifier(np.array(list(stored.weights.values())), stored.bias)
        _build_indexes(finder)
        return cls(finder, np.array(list(stored.weights), np.int32), classifier, stored.threshold)


def _build_indexes(finder: Finder) -> None:
    """Build the indexes now, so that the first call is quick.

    Collecting garbage meanwhile would take a quarter of it.
    """
    collecting = gc.isenabled()
    gc.disable()
    try:
        list(finder.tables([("", "p53")]))
    finally:
        if collecting:
            gc.enable()
