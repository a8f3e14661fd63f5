"""One trial of the re-labelling study: re-label k training instances, train on the result, and score it."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from filelock import FileLock
from numpy.typing import NDArray
from scipy import sparse

from study.errors import InputError
from study.files import digest, replacing
from study.genes.formats.lexicons import Synonyms, read_lexicon
from study.genes.normaliser.classifier import fit, known_features, labels_of, matrix_of, weights_of
from study.genes.normaliser.corpus import Part, read_parts
from study.genes.normaliser.instances import Finder
from study.genes.normaliser.scores import Pair, balanced_f, best_threshold, ranked, score
from study.genes.normaliser.tagger import Tagger
from study.genes.normaliser.training import check_ids
from study.labelling.relabel import Method, confidences, partition, relabel

OBJECTIVE = "devtest_balanced_f"
_FORMAT = 1
_HELD_OUT = ("devtest", "test")
_VIEWS = ("lexical", "context")


@dataclass(frozen=True)
class Sources:
    """An organism's files, read and checked."""

    parts: dict[str, Part]
    synonyms: Synonyms
    fingerprint: str

    @classmethod
    def read(cls, folder: Path, lexicon: Path) -> "Sources":
        """Raises `InputError` unless the folder has all three parts and the lexicon fits them."""
        parts, synonyms = read_parts(folder), read_lexicon(lexicon)
        if missing := [role for role in _HELD_OUT if role not in parts]:
            raise InputError(f"{folder} has no {missing[0]} set. A study needs {missing[0]}.gene_list and its texts.")
        check_ids(parts, synonyms, lexicon)
        content = [(list(part.abstracts.items()), sorted(part.key), sorted(part.curated)) for part in parts.values()]
        return cls(parts, synonyms, digest(content, synonyms))

    def organism(self, tagger: Tagger, extended: bool, prior: float, train_size: int | None, cache: Path) -> "Organism":
        """Find the instances of each part, and label those for training."""
        finder, train = Finder(self.synonyms, extended, tagger), self.parts["train"]
        instances = {role: finder.cached(part.abstracts, cache) for role, part in self.parts.items()}
        for column, key in {"given": train.key, "match_based": train.curated}.items():
            instances["train"] = instances["train"].append_column(column, [labels_of(instances["train"], key)])
        keys = {role: self.parts[role].key for role in _HELD_OUT}
        fingerprint = digest(self.fingerprint, finder.fingerprint, prior, train_size)
        return Organism(fingerprint, list(train.abstracts), instances, keys, extended, prior, train_size)


@dataclass(frozen=True)
class Organism:
    """All that a trial needs of one organism. A worker gets a new copy for each trial, so copies compare equal."""

    fingerprint: str
    documents: list[str] = field(compare=False)
    instances: dict[str, pa.Table] = field(compare=False)
    keys: dict[str, set[Pair]] = field(compare=False)
    extended: bool
    prior_variance: float
    train_size: int | None

    def drawn(self, seed: int) -> pa.Table:
        """The instances of the training abstracts that a seed draws."""
        documents = np.random.default_rng(seed).permutation(self.documents)[: self.train_size]
        return self.instances["train"].filter(pc.is_in(self.instances["train"]["document"], pa.array(documents)))

    def negatives(self, seed: int) -> int:
        """How many instances can be re-labelled."""
        return int((self.drawn(seed)["match_based"].to_numpy() == 0).sum())

    def training_set(self, seed: int) -> "TrainingSet":
        """Draw the training set that all cells of a seed share."""
        return _training_set(self, seed)


class TrainingSet:
    """A seed's training instances and partitions."""

    def __init__(self, organism: Organism, seed: int) -> None:
        self._organism, self._seed, self.instances = organism, seed, organism.drawn(seed).combine_chunks()
        self.given, self.match_based = self.instances["given"].to_numpy(), self.instances["match_based"].to_numpy()
        self._weights = weights_of(self.instances, organism.extended)
        self._features = known_features(self.instances)
        self._matrix = matrix_of(self.instances, self._features)

    def relabelled(self, method: Method, gated: bool, k: int, step: int | None, cache: Path) -> NDArray:
        """The match-based labels, with k negatives turned positive."""
        gate = self.instances["tagged"].to_numpy() if gated else None
        found = relabel(lambda labels: self._judge(labels, method, cache), self.match_based, k, step=step, gate=gate)
        labels = self.match_based.copy()
        labels[found.rows] = found.labels
        return labels

    def scores(self, labels: NDArray) -> dict[str, float]:
        """Balanced F on devtest, and the test scores at the threshold that is best on devtest."""
        classifier = fit(self._matrix, labels, self._weights, self._organism.prior_variance)
        devtest, test = (
            ranked(self._organism.instances[role], classifier.probabilities(matrix))
            for role, matrix in self._held_out.items()
        )
        devtest_key, test_key = (self._organism.keys[role] for role in _HELD_OUT)
        threshold = best_threshold(devtest, devtest_key)
        tested = score(test, test_key, threshold)._asdict()
        return {OBJECTIVE: balanced_f(devtest, devtest_key), **tested, "threshold": threshold}

    @cached_property
    def _held_out(self) -> dict[str, sparse.csr_matrix]:
        return {role: matrix_of(self._organism.instances[role], self._features) for role in _HELD_OUT}

    @cached_property
    def _views(self) -> list[sparse.csr_matrix]:
        return [matrix_of(self.instances, known_features(self.instances, [view]), [view]) for view in _VIEWS]

    def _judge(self, labels: NDArray, method: Method, cache: Path) -> NDArray:
        """Stored by the labels judged, so that every k, both gates and incremental's first epoch share one ranking."""
        name = digest(_FORMAT, self._organism.fingerprint, self._seed, method, np.flatnonzero(labels).tolist())
        path = cache / f"confidences-{name}.npy"
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            with suppress(OSError, ValueError, EOFError):  # It is absent or cut off.
                return np.load(path)
            partitions = partition(self.instances["document"].to_pylist(), self.match_based, 2, self._seed)
            with replacing(path) as scratch:
                np.save(scratch, confidences(self._classify, labels, partitions, method, self._seed))
        return np.load(path)

    def _classify(self, rows: NDArray, labels: NDArray, others: NDArray, view: int | None) -> NDArray:
        matrix = self._matrix if view is None else self._views[view]
        classifier = fit(matrix[rows], labels, self._weights[rows], self._organism.prior_variance)
        right = classifier.probabilities(matrix[others])
        return np.column_stack([1 - right, right])


_training_set = lru_cache(maxsize=2)(TrainingSet)
