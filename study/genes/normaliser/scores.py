"""From probabilities to gene lists, and their scores: micro-averaged over distinct pairs of a document and a gene."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

_RESAMPLES = 2000

Pair = tuple[str, str]
"""A document and a gene id."""


class Score(NamedTuple):
    """Fractions from 0 to 1."""

    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, right: int, returned: int, expected: int) -> Self:
        """The score for these counts."""
        return cls(right / (returned or 1), right / (expected or 1), 2 * right / (returned + expected or 1))


class Prediction(NamedTuple):
    """A gene in a document, with the most probable of the phrases that name it."""

    document: str
    gene: str
    probability: float
    phrase: str


def pairs_of(instances: pa.Table) -> Iterable[Pair]:
    """Each instance's document and gene."""
    return zip(instances["document"].to_pylist(), instances["gene"].to_pylist(), strict=True)


def winners(instances: pa.Table, probabilities: NDArray) -> Iterator[tuple[Prediction, int, int]]:
    """The best gene of each phrase, with its range of tokens, from the most probable down.

    Among a `WideFinder`'s instances, phrases that overlap compete too, except the members of a list or a range.
    """
    order, wide = np.argsort(-probabilities, kind="stable"), "member" in instances.column_names
    columns = (instances[name].take(order).to_pylist() for name in ("document", "start", "end", "gene", "phrase"))
    members = instances["member"].take(order).to_pylist() if wide else [""] * len(order)
    decided: dict[str, set[object]] = defaultdict(set)
    rows = zip(*columns, members, probabilities[order].tolist(), strict=True)
    for document, start, end, gene, phrase, member, probability in rows:
        claim = range(start, end) if wide and not member else [(start, end, member)]
        if decided[document].isdisjoint(claim):
            decided[document].update(claim)
            yield Prediction(document, gene, probability, phrase), start, end


def ranked(instances: pa.Table, probabilities: NDArray) -> list[Prediction]:
    """The best gene of each phrase, once for each document, from the most probable down."""
    best: dict[Pair, Prediction] = {}
    for one, _, _ in winners(instances, probabilities):
        best.setdefault(one[:2], one)
    return list(best.values())


def score(predictions: list[Prediction], key: Collection[Pair], threshold: float = 0) -> Score:
    """The score of the predictions that reach a threshold."""
    returned = [prediction[:2] in key for prediction in predictions if prediction.probability >= threshold]
    return Score.of(sum(returned), len(returned), len(key))


def f1_interval(predictions: list[Prediction], key: Collection[Pair], documents: Iterable[str]) -> tuple[float, float]:
    """The middle 95% of F1 over bootstrap samples of documents, whose genes are not right or wrong independently."""
    right = Counter(one.document for one in predictions if one[:2] in key)
    listed = Counter(pair[0] for pair in chain(predictions, key))
    counts = np.array([(2 * right[document], listed[document]) for document in documents])
    rng = np.random.default_rng(0)
    totals = np.array([rng.choice(counts, len(counts)).sum(axis=0) for _ in range(_RESAMPLES)])
    low, high = np.quantile(totals[:, 0] / np.maximum(totals[:, 1], 1), [0.025, 0.975])
    return float(low), float(high)


def balanced_f(predictions: list[Prediction], key: Collection[Pair]) -> float:
    """F of the top n, where n is the size of the key, so that precision equals recall and no threshold is needed."""
    return score(predictions[: len(key)], key).f1


def best_threshold(predictions: list[Prediction], key: Collection[Pair]) -> float:
    """The threshold with the highest F1, half way between the last prediction that it keeps and the next."""
    if not predictions:
        return 0.5
    probabilities = np.array([*(prediction.probability for prediction in predictions), 0])
    right = np.cumsum([prediction[:2] in key for prediction in predictions])
    f1 = 2 * right / (np.arange(1, len(predictions) + 1) + len(key))
    last = int(np.argmax(np.where(np.diff(probabilities) < 0, f1, -1)))  # No threshold parts equal probabilities.
    return float(probabilities[last : last + 2].mean())
