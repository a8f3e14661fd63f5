"""A trained normaliser, and its file: a zip of JSON and a CRFsuite model, with all that prediction needs."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from study.errors import InputError
from study.files import replacing
from study.genes.normaliser.classifier import Classifier, matrix_of
from study.genes.normaliser.instances import Finder
from study.genes.normaliser.scores import Prediction, ranked
from study.genes.normaliser.tagger import Tagger
from study.settings import Rate

_FORMAT = 1
_MODEL, _TAGGER = "model.json", "tagger.crfsuite"


class _Stored(BaseModel):
    format: Literal[1]
    extended: bool
    threshold: Rate
    bias: float
    weights: dict[int, float] = Field(min_length=1)
    synonyms: dict[str, list[str]]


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
        for instances in self._finder.tables(abstracts):
            found = ranked(instances, self._classifier.probabilities(matrix_of(instances, self._features)))
            places = {name: place for place, name in enumerate(instances["document"].unique().to_pylist())}
            yield from sorted((one for one in found if one.probability >= least), key=lambda one: places[one.document])

    def save(self, path: Path | str) -> None:
        """Write the model. The same model gives the same bytes."""
        stored = _Stored(
            format=1,
            extended=self._finder.extended,
            threshold=self.threshold,
            bias=self._classifier.bias,
            weights=dict(zip(self._features.tolist(), self._classifier.weights.tolist(), strict=True)),
            synonyms=self._finder.synonyms,
        )
        with replacing(Path(path)) as scratch, zipfile.ZipFile(scratch, "w") as archive:
            archive.writestr(zipfile.ZipInfo(_MODEL), stored.model_dump_json(), zipfile.ZIP_DEFLATED)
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
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path} is not a gene model, or is damaged. `study genes train` writes one.") from error
        classifier = Classifier(np.array(list(stored.weights.values())), stored.bias)
        finder = Finder(stored.synonyms, stored.extended, tagger)
        list(finder.tables([("", "p53")]))  # Builds the indexes, which belongs to loading and not to the first call.
        return cls(finder, np.array(list(stored.weights), np.int32), classifier, stored.threshold)
