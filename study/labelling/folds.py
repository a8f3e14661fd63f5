"""Which rows of a table can judge which: near copies share a fold, and labels of very few rows are set aside."""

from collections import Counter
from collections.abc import Hashable, Sequence
from statistics import median

import numpy as np

from study.curation.groups import Groups, group_numbers
from study.curation.split import joined
from study.errors import InputError
from study.pairs.nearness import Nearness
from study.pairs.survey import OnProgress, silent, survey

ENOUGH_ROWS = 10
"""A class with fewer rows may be missing from a fold's training set."""
_RARER_BY = 5
_LARGEST_FAMILY = 20


def fold_groups(
    texts: Sequence[tuple[str, ...]],
    labels: Sequence[Hashable],
    folds: int,
    nearness: Nearness,
    progress: OnProgress = silent,
    groups: Groups | None = None,
) -> list[Hashable]:
    """Name each row's group, so that no row is judged by a classifier that was trained on its near copies.

    A group is a cluster of near texts. A large cluster is more likely a template than one text with its edits, and
    without it the other folds could not learn its class. In such a cluster only identical texts stay together.
    A user's own `groups` stay together too. They alone count where near texts would chain too many of them.
    """
    clusters = survey([" ".join(own) for own in texts], [0] * len(texts), nearness, 0, progress).clusters.tolist()
    class_sizes = Counter(labels)
    too_large = {cluster for cluster, rows in Counter(clusters).items() if rows > _LARGEST_FAMILY}
    for (cluster, label), rows in Counter(zip(clusters, labels, strict=True)).items():
        if rows > max(1, class_sizes[label] / folds):
            too_large.add(cluster)
    near = [text if cluster in too_large else cluster for text, cluster in zip(texts, clusters, strict=True)]
    if (given := group_numbers(texts, groups or {})) is None:
        return list(near)
    if (count := given.max() + 1) < folds:
        raise InputError(f"{folds} folds need as many groups, and there are {count}. Give --no-group, or more groups.")
    both = joined(len(texts), np.empty(0), near, given.tolist())
    return list(both) if np.bincount(both).max() <= len(texts) / folds else given.tolist()


def stray_labels(labels: Sequence[str]) -> list[str]:
    """Find the labels with too few rows to learn from, such as typing errors.

    Balancing would make up for their rarity, and they would then be suggested for most rows. Small classes are kept
    where all classes are small, or where no two others would be left.
    """
    sizes = Counter(labels)
    usual = median(sizes[label] for label in labels)
    stray = [label for label, rows in sizes.items() if rows == 1 or (rows < ENOUGH_ROWS and rows * _RARER_BY <= usual)]
    if len(sizes) - len(stray) < 2:
        return [label for label in stray if sizes[label] == 1]
    return stray
