"""The classifiers that judge a table's labels. Each reads the texts once, and then serves every fold.

With several labels a row, `labels` is a matrix that says which each row has, and each label is a yes or a no.
"""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from study.errors import InputError
from study.learners.embedding import Embedding
from study.learners.embedding.features import Features, Featuriser
from study.learners.embedding.losses import OneClass, YesOrNo
from study.learners.embedding.solver import Prior, Problem
from study.learners.logistic import EachLabel
from study.learners.maxent import Maxent
from study.pairs.words import Words
from study.samples import Sample, to_table

Texts = Sequence[tuple[str, ...]]

_NGRAM_VARIANCE = 0.1
_NGRAM_VARIANCE_BY_LABEL = 1.0
_EMBEDDING_PRIOR = Prior(dense=3, sparse=3)
_TOLERANCE = 1e-4
_MAX_WEIGHTS = 20_000_000  # L-BFGS keeps about 25 copies of them.
_MANY_CLASSES = 100


class NgramJudge:
    """Logistic regression on the maxent learner's n-grams. Call it as `relabel.Classify` describes."""

    def __init__(self, texts: Texts, classes: int, words: Words = "tokens") -> None:
        """Keep the n-grams of two or more rows, or as many of the commonest as memory allows."""
        with TemporaryDirectory() as cache:
            lists = Maxent(words=words).encode(_table(texts), Path(cache))["features"].combine_chunks()
            _, columns, counts = np.unique(lists.flatten().to_numpy(), return_inverse=True, return_counts=True)
            matrix = sparse.csr_matrix((np.ones(len(columns)), columns, lists.offsets.to_numpy().copy()))
        commonest = np.argsort(-counts, kind="stable")[: min((counts > 1).sum(), _MAX_WEIGHTS // classes)]
        if len(commonest) < 2:
            raise InputError(
                "The texts share too few words to learn from. Name the text column with --text, or add rows."
            )
        self._matrix = matrix[:, np.sort(commonest)].astype(np.float32 if classes > _MANY_CLASSES else float)
        self._classes = classes

    def __call__(self, rows: NDArray, labels: NDArray, others: NDArray, view: int | None) -> NDArray:
        # Plain text has no natural pair of views. Columns are in the order of their hashes, so these halves are random.
        seen = self._matrix if view is None else self._matrix[:, view::2]
        if labels.ndim == 2:
            return EachLabel.fit(seen[rows], labels, _NGRAM_VARIANCE_BY_LABEL).predict_proba(seen[others])
        probabilities, present = np.zeros((len(others), self._classes)), np.unique(labels)
        if len(present) == 1:
            probabilities[:, present] = 1
            return probabilities
        # With many classes L-BFGS spends most of its time on its own copies of the weights.
        solver = "newton-cg" if self._classes > _MANY_CLASSES else "lbfgs"
        model = LogisticRegression(C=_NGRAM_VARIANCE, max_iter=1000, solver=solver).fit(seen[rows], labels)
        probabilities[:, present] = model.predict_proba(seen[others])
        return probabilities


class EmbeddingJudge:
    """The learner `embedding`, under a fixed prior. Call it as `relabel.Classify` describes."""

    def __init__(self, texts: Texts, classes: int, learner: Embedding, cache: Path) -> None:
        encoded = learner.encode(_table(texts), cache)
        self._features = Featuriser.fit(encoded, _MAX_WEIGHTS // classes)[1]  # It sees no labels.
        self._classes = classes

    def __call__(self, rows: NDArray, labels: NDArray, others: NDArray, view: int | None) -> NDArray:
        both, columns = np.concatenate([rows, others]), slice(None) if view is None else slice(view, None, 2)
        features = Features(self._features.dense[both, columns], self._features.sparse[both][:, columns])
        # The solver scores every row that it is given, and learns only from those marked as used.
        used = np.arange(len(both)) < len(rows)
        # Unused rows repeat the labels of the used ones, so that each of several labels keeps about its share.
        every = labels[np.arange(len(both)) % len(rows)]
        loss = YesOrNo(every) if labels.ndim == 2 else OneClass(every, self._classes)
        logits = Problem(features).solve(loss, _EMBEDDING_PRIOR, used[None], _TOLERANCE).logits_FCN[0]
        return loss.probabilities(logits[:, ~used]).T.astype(float)


def _table(texts: Texts) -> pa.Table:
    return to_table([Sample((own[0], " ".join(own[1:])) if len(own) > 2 else own, False) for own in texts])
