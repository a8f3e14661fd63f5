"""Train a normaliser on one organism's folder, and tune its two parameters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from study.errors import InputError
from study.genes.formats.lexicons import Synonyms, merged, read_lexicon
from study.genes.normaliser.classifier import known_features, labels_of, matrix_of
from study.genes.normaliser.corpus import Part, corpus_warnings, read_parts
from study.genes.normaliser.instances import Finder, WideFinder
from study.genes.normaliser.model import Normaliser
from study.genes.normaliser.scores import (
    Prediction,
    Score,
    balanced_f,
    best_threshold,
    f1_interval,
    pairs_of,
    ranked,
    score,
)
from study.genes.normaliser.tagger import tagger_scores, trained_tagger
from study.labelling.relabel import partition

_PRIOR_VARIANCES = (0.01, 0.03, 0.1, 0.3, 1.0)
_FOLDS = 3


@dataclass(frozen=True)
class Trained:
    """A normaliser, and how it did."""

    normaliser: Normaliser
    prior_variance: float
    tuned_on: str
    """`devtest`, or `cross-validation` on the training set's own labels."""
    balanced_f: float
    """On what it was tuned on."""
    test: Score | None
    tagger: dict[str, Score]
    """The tagger's score on each of its test sets."""
    test_f1_interval: tuple[float, float] | None = None
    """95%, over the choice of test abstracts."""
    candidate_recall: float | None = None
    """The share of the genes that it was tuned on that any phrase matches."""


def train(
    folder: Path | str,
    lexicon: Path | str | Sequence[Path | str],
    cache: Path | str,
    *,
    extended: bool = True,
    match_based: bool = True,
    tagger_corpora: Path | str | None = None,
    say: Callable[[str], None] = lambda message: None,
) -> Trained:
    """Train a gene normaliser on one organism, and tune its prior and its threshold.

    Args:
        folder: Holds `noisy_train` and, if there are any, `devtest` and `test`.
        lexicon: A synonym list or an NCBI gene_info file, or several with the same kind of ids, to be merged.
        cache: A folder for what can be used again.
        extended: False for the paper's own system.
        match_based: Whether to re-label by the paper's match-based rule first.
        tagger_corpora: For the extended system, the corpora of a tagger whose tags become features.
        say: Hears each step and warning.

    Example:
        >>> study.train_normaliser("genenorm/mouse", "gene_info.gz", "cache").normaliser.save("mouse.model")
    """
    parts, cache = read_parts(Path(folder)), Path(cache)
    paths = [
        Path(path)
        for path in (lexicon if isinstance(lexicon, Sequence) and not isinstance(lexicon, str) else [lexicon])
    ]
    lexicons = _read_lexicons(paths, say)
    check_ids(parts, synonyms := merged(lexicons), " with ".join(map(str, paths)))
    for warning in corpus_warnings(parts, synonyms):
        say(warning)
    tagger, tagger_score = None, {}
    if extended and tagger_corpora:
        say("Training the gene tagger, unless it is cached")
        tagger = trained_tagger(Path(tagger_corpora), cache)
        tagger_score = tagger_scores(tagger, Path(tagger_corpora))
    say(f"Matching {len(parts['train'].abstracts):,} abstracts against {len(synonyms):,} genes")
    finder = WideFinder(lexicons, tagger) if extended else Finder(synonyms, False, None)
    tuner = _Tuner(finder, parts, match_based, cache)
    say(f"Tuning the prior and the threshold by {tuner.tuned_on}")
    held_out = {prior: tuner.held_out(prior) for prior in _PRIOR_VARIANCES}
    prior = max(held_out, key=lambda prior: balanced_f(held_out[prior], tuner.key))
    normaliser = Normaliser(finder, tuner.features, tuner.fit(prior), best_threshold(held_out[prior], tuner.key))
    result = interval = None
    if test := parts.get("test"):
        found = list(normaliser.predict(test.abstracts.items()))
        result, interval = score(found, test.key), f1_interval(found, test.key, test.abstracts)
    tuned = balanced_f(held_out[prior], tuner.key)
    return Trained(normaliser, prior, tuner.tuned_on, tuned, result, tagger_score, interval, tuner.candidate_recall)


def _read_lexicons(paths: list[Path], say: Callable[[str], None]) -> list[Synonyms]:
    if not paths:
        raise InputError("There is no lexicon. Give a synonym list or an NCBI gene_info file.")
    lexicons = [read_lexicon(path) for path in paths]
    for path, lexicon in zip(paths, lexicons, strict=True):
        if lexicon.keys().isdisjoint(lexicons[0]):
            say(f"{path} shares no gene id with {paths[0]}. Check that it is of the same organism, with the same ids.")
    return lexicons


def check_ids(parts: dict[str, Part], synonyms: Synonyms, lexicon: Path | str) -> None:
    """Refuse a lexicon of another organism, or of another kind of id."""
    for role, part in parts.items():
        genes = {gene for _, gene in part.curated}
        if 2 * len(unknown := genes.difference(synonyms)) > len(genes):
            raise InputError(
                f"{lexicon} lacks {len(unknown):,} of the {len(genes):,} genes in the {role} gene list, such as "
                f"{min(unknown)!r}. Give the lexicon of the same organism, with the same kind of ids."
            )


class _Tuner:
    """Gives predictions for abstracts that the classifier has not seen."""

    def __init__(self, finder: Finder, parts: dict[str, Part], match_based: bool, cache: Path) -> None:
        train, devtest = parts["train"], parts.get("devtest")
        train_key = train.curated if match_based else train.key
        self._instances = finder.cached(train.abstracts, cache)
        self._devtest: pa.Table | None = finder.cached(devtest.abstracts, cache) if devtest else None
        if self._devtest is not None and not len(self._devtest):
            raise InputError("No name in the lexicon occurs in the devtest abstracts, so nothing can be tuned on them.")
        self.tuned_on, self.key = ("devtest", devtest.key) if devtest else ("cross-validation", train_key)
        self.features = known_features(self._instances)
        self._matrix = matrix_of(self._instances, self.features)
        self._labels = labels_of(self._instances, train_key)
        self._train_key, self._finder = train_key, finder
        matched = self.key.intersection(pairs_of(self._instances if self._devtest is None else self._devtest))
        self.candidate_recall = len(matched) / (len(self.key) or 1)
        self.fit = lru_cache(lambda prior: finder.fit(self._matrix, self._instances, train_key, prior))

    def held_out(self, prior: float) -> list[Prediction]:
        if self._devtest is not None:
            matrix = matrix_of(self._devtest, self.features)
            return ranked(self._devtest, self._finder.probabilities(self.fit(prior), matrix, self._devtest))
        folds = partition(self._instances["document"].to_pylist(), self._labels, _FOLDS, seed=0)
        probabilities = np.empty(len(folds))
        for held in (folds == fold for fold in range(_FOLDS)):
            classifier = self._finder.fit(self._matrix[~held], self._instances.filter(~held), self._train_key, prior)
            probabilities[held] = self._finder.probabilities(
                classifier, self._matrix[held], self._instances.filter(held)
            )
        return ranked(self._instances, probabilities)
