"""Weakly supervised re-labelling (Wellner 2005): each partition's labels are judged by classifiers of the others.

Labels are class numbers from 0. Nothing here knows what a row is: the caller brings the classifier.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Method = Literal["self-training", "bagging", "co-training"]
Classify = Callable[[NDArray, NDArray, NDArray, int | None], NDArray]
"""Given training rows, their labels, other rows and a view: a probability for each other row and each class.

A view is None for all the features, or 0 or 1 for one of co-training's two sets.
"""

BAGS = 20


class Suggestions(NamedTuple):
    """Rows to re-label, from the most suspect down. The fields run in step."""

    rows: NDArray[np.intp]
    labels: NDArray[np.intp]
    confidences: NDArray[np.float64]


def partition(documents: Sequence[Hashable], labels: NDArray, folds: int, seed: int) -> NDArray[np.intp]:
    """Each row's fold. A document's rows stay together, and documents are dealt out class by class.

    Args:
        documents: For each row, whatever names its document.
        labels: Class numbers from 0.
        folds: How many folds.
        seed: Draws the order of dealing.

    Example:
        >>> partitions = study.partition(texts, labels, folds=5, seed=0)
    """
    numbers: dict[Hashable, int] = {}
    document_of = np.array([numbers.setdefault(document, len(numbers)) for document in documents], dtype=np.intp)
    first_rows = np.unique(document_of, return_index=True)[1]
    order = np.lexsort((np.random.default_rng(seed).permutation(len(numbers)), labels[first_rows]))
    return np.argsort(order)[document_of] % folds


def confidences(classify: Classify, labels: NDArray, partitions: NDArray, method: Method, seed: int) -> NDArray:
    """For each row and class, the confidence of classifiers that never saw the row's fold.

    An ensemble's is the geometric mean of its members', which ranks as their product does and cannot underflow.

    Args:
        classify: Takes training rows, their labels, other rows and a view, and gives those rows' class probabilities.
        labels: Class numbers from 0.
        partitions: Each row's fold.
        method: `self-training`, `bagging` or `co-training`.
        seed: Draws the bags.

    Example:
        >>> study.confidences(classify, labels, partitions, "bagging", seed=0)
    """
    random = np.random.default_rng(seed)
    judged, logs = [], []
    for part in np.unique(partitions):
        own, others = np.flatnonzero(partitions == part), np.flatnonzero(partitions != part)
        members = _members(method, others, labels, random)
        total = sum(np.log(np.maximum(classify(rows, labels[rows], own, view), 1e-300)) for rows, view in members)
        judged.append(own)
        logs.append(total / len(members))
    return np.exp(np.concatenate(logs))[np.argsort(np.concatenate(judged))]


def relabel(
    judge: Callable[[NDArray], NDArray],
    labels: NDArray,
    k: int,
    *,
    step: int | None = None,
    target: int | None = 1,
    gate: NDArray[np.bool_] | None = None,
) -> Suggestions:
    """The k rows to re-label, or as many as can be. No row changes twice.

    Args:
        judge: Gives the `confidences` for a set of labels.
        labels: Class numbers from 0.
        k: How many rows.
        step: Ask `judge` again after so many rows have been re-labelled. By default they are ranked once.
        target: The class that rows change to, or None for any.
        gate: Rows where it is true rank above all others.

    Example:
        >>> study.relabel(lambda now: study.confidences(classify, now, partitions, "bagging", 0), labels, k=50).rows
    """
    current = labels.copy()
    free = np.ones(len(labels), bool) if target is None else labels != target
    epochs = [Suggestions(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0))]
    left = min(k, int(free.sum()))
    while left > 0:
        chosen = _most_suspect(judge(current), current, np.flatnonzero(free), min(step or k, left), target, gate)
        current[chosen.rows], free[chosen.rows] = chosen.labels, False
        left -= len(chosen.rows)
        epochs.append(chosen)
    return Suggestions(*map(np.concatenate, zip(*epochs, strict=True)))


def _members(
    method: Method, rows: NDArray, labels: NDArray, random: np.random.Generator
) -> list[tuple[NDArray, int | None]]:
    """The training rows and the view of each classifier."""
    if method == "bagging":
        classes = [rows[labels[rows] == label] for label in np.unique(labels[rows])]
        return [(np.sort(np.concatenate([_bag(own, random) for own in classes])), None) for _ in range(BAGS)]
    return [(rows, 0), (rows, 1)] if method == "co-training" else [(rows, None)]


def _bag(rows: NDArray, random: np.random.Generator) -> NDArray:
    """The distinct rows of a bootstrap sample, 63% on average. Drawn class by class, so that no bag lacks a class."""
    return np.unique(random.choice(rows, len(rows)))


def _most_suspect(
    confidence: NDArray, labels: NDArray, rows: NDArray, count: int, target: int | None, gate: NDArray | None
) -> Suggestions:
    others = confidence[rows]
    others[np.arange(len(rows)), labels[rows]] = -1
    suggested = others.argmax(axis=1) if target is None else np.full(len(rows), target)
    strength = confidence[rows, suggested]
    if target is None:
        # Among many classes, what matters is not that another is likely but that it is likelier than the row's own.
        strength = strength / (strength + confidence[rows, labels[rows]])
    order = np.lexsort((-strength, np.zeros(len(rows)) if gate is None else ~gate[rows]))[:count]
    return Suggestions(rows[order], suggested[order], strength[order])
