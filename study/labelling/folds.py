"""Which rows of a table can judge which: near copies share a fold, and labels of very few rows are set aside."""

from collections import Counter
from collections.abc import Hashable, Sequence
from statistics import median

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
) -> list[Hashable]:
    """Name each row's group, so that no row is judged by a classifier that was trained on its near copies.

    A group is a cluster of near texts. A large cluster is more likely a template than one text with its edits, and
    without it the other folds could not learn its class. In such a cluster only identical texts stay together.
    """
    clusters = survey([" ".join(own) for own in texts], [0] * len(texts), nearness, 0, progress).clusters.tolist()
    class_sizes = Counter(labels)
    too_large = {cluster for cluster, rows in Counter(clusters).items() if rows > _LARGEST_FAMILY}
    for (cluster, label), rows in Counter(zip(clusters, labels, strict=True)).items():
        if rows > max(1, class_sizes[label] / folds):
            too_large.add(cluster)
    return [text if cluster in too_large else cluster for text, cluster in zip(texts, clusters, strict=True)]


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
