"""The classifier that guides drafting: maxent on the user's own rows, each judged by a model that never saw it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse
from scipy.special import xlogy
from scipy.stats import chi2, false_discovery_control

from study.labelling.relabel import partition
from study.learners.maxent import Maxent, hashed
from study.pairs.survey import OnProgress
from study.pairs.words import Words
from study.samples import Sample, in_order, label_values, to_table

Texts = tuple[str, ...]
_FOLDS = 5
_MOST_ROWS = 10_000
_FALSE_DISCOVERIES, _FEWEST_WORDS = 0.1, 30


@dataclass(frozen=True)
class Aim:
    """One row to edit."""

    source: Sample
    rival: str
    """The class that the guide is most inclined to confuse it with."""
    lean: Callable[[Sequence[Texts]], np.ndarray]
    """For versions of the row, the guide's log-odds of the rival against the row's own label."""


class Guide:
    """Linear classifiers that suggest which words of a row to edit. Making a guide trains them."""

    def __init__(self, samples: Sequence[Sample], words: Words, seed: int, progress: OnProgress, sparing: bool) -> None:
        """A `sparing` guide knows only the telling words. One that must not be moved should know them all."""
        self.classes = in_order(sample.label for sample in samples)
        self._place = {name: place for place, name in enumerate(self.classes)}
        labels = np.array([self._place[str(sample.label)] for sample in samples])
        folds = partition([sample.texts for sample in samples], labels, _FOLDS, seed)
        self._fold_of = dict(zip(samples, folds.tolist(), strict=True))
        self._learner, self._models = Maxent(ngrams=1, words=words, shared_words=True), []
        order = np.random.default_rng(seed).permutation(len(samples))
        for fold in range(_FOLDS):
            progress("Training a classifier", fold / _FOLDS)
            rows = order[folds[order] != fold][:_MOST_ROWS]
            train = self._encoded([samples[row] for row in (rows if len(set(labels[rows])) > 1 else order)])
            train = _telling(train) if sparing else train
            fitted = self._learner.fit(train, train[:1], objective="accuracy", seed=seed, on_epoch=lambda *_: None)
            self._models.append(fitted.predict)

    def aim(self, source: Sample, turn: int) -> Aim:
        """Each `turn` at a row takes the next likeliest of the other classes."""
        own, predict = self._place[str(source.label)], self._models[self._fold_of[source]]

        def log_probabilities(versions: Sequence[Texts]) -> np.ndarray:
            return np.log(np.maximum(predict(self._encoded([Sample(each, source.label) for each in versions])), 1e-300))

        others = [place for place in np.argsort(-log_probabilities([source.texts])[0], stable=True) if place != own]
        rival = others[turn % len(others)]
        return Aim(
            source, self.classes[rival], lambda versions: np.diff(log_probabilities(versions)[:, [own, rival]])[:, 0]
        )

    def _encoded(self, samples: Sequence[Sample]) -> pa.Table:
        return hashed(to_table(samples, self.classes), self._learner)


def _telling(train: pa.Table) -> pa.Table:
    """With only the words that clearly go with some class, by the G test, or in a small file the clearest few.

    The weights of the others are chance. Edits that follow them garble a text, and turn nothing but the guide.
    """
    lists, labels = train["features"].combine_chunks(), label_values(train["label"])
    rows, features = lists.value_parent_indices().to_numpy(), lists.flatten().to_numpy()
    word = np.unique(features, return_inverse=True)[1]
    if not len(word):
        return train
    counts, shares = sparse.csr_array((np.ones(len(word)), (word, labels[rows]))).tocoo(), np.bincount(labels[rows])
    expected = np.bincount(word)[counts.row] * shares[counts.col] / len(word)
    p = chi2.sf(2 * np.bincount(counts.row, xlogy(counts.data, counts.data / expected)), len(set(labels)) - 1)
    telling = false_discovery_control(np.nan_to_num(p, nan=1)) <= _FALSE_DISCOVERIES
    telling[np.argsort(p, stable=True)[:_FEWEST_WORDS]] = True
    offsets = np.append(0, np.bincount(rows[telling[word]], minlength=len(train)).cumsum())
    return train.set_column(0, "features", pa.LargeListArray.from_arrays(offsets, features[telling[word]]))
