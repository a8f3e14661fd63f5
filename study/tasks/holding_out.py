"""Validation and test sets cut from one labelled file, once or for each fold, with no near pair across a cut."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from study.curation.pool import near_graph
from study.curation.split import first_fit, joined
from study.errors import InputError
from study.label_sets import strata
from study.pairs.nearness import Nearness
from study.samples import Sample, in_order

Parts = dict[str, list[Sample]]
"""The rows of `test`, `validation` and `train`."""
Cluster = list[Sample]
"""Rows that stay on one side of every cut."""


def hold_out(
    samples: Sequence[Sample], ids: Sequence[Mapping[Sample, str]], shares: Mapping[str, float], nearness: Nearness
) -> Parts:
    """Hold out each share of every class. Rows that are near, or share an id of any kind, stay on one side."""
    if not any(shares.values()):
        return {**{name: [] for name in shares}, "train": list(samples)}
    clusters = _clusters(samples, ids, nearness)
    parts = _cut(samples, clusters, shares)
    for name, part in parts.items():
        if shares.get(name, 1):
            _check_classes(name, part, samples, clusters)
    return parts


def cross_validate(
    samples: Sequence[Sample],
    ids: Sequence[Mapping[Sample, str]],
    folds: int,
    scored: int,
    validation_share: float,
    nearness: Nearness,
) -> list[Parts]:
    """Deal the rows into folds, and give the parts in which each of the first `scored` folds is the test set.

    The folds do not depend on `validation_share`, which is taken from the other folds. There are fewer of them where
    the rows have fewer clusters. A cluster that holds most of the rows is in no fold, and is always trained on.
    """
    clusters = _clusters(samples, ids, nearness)
    fold_of, splits = _dealt(clusters, folds), []
    for fold in sorted(set(fold_of.values()))[:scored]:
        test = [sample for place, own in enumerate(clusters) if fold_of.get(place) == fold for sample in own]
        rest = [own for place, own in enumerate(clusters) if fold_of.get(place) != fold]
        parts = _cut([sample for own in rest for sample in own], rest, {"validation": validation_share})
        _check_classes("train", parts["train"], samples, clusters)
        if validation_share:
            _check_classes("validation", parts["validation"], samples, clusters)
        splits.append({"test": test, **parts, "train": sorted(parts["train"], key=lambda sample: sample.row or 0)})
    _check_classes("test", [sample for parts in splits for sample in parts["test"]], samples, clusters)
    return splits


def _cut(samples: Sequence[Sample], clusters: Sequence[Cluster], shares: Mapping[str, float]) -> Parts:
    parts: Parts = {name: [] for name in (*shares, "train")}
    stratum = dict(zip(samples, strata([sample.label for sample in samples]), strict=True))
    total = Counter(stratum[sample] for sample in samples)
    room = {
        name: Counter({label: round(share * count) for label, count in total.items()}) for name, share in shares.items()
    }
    for cluster in random.Random(0).sample(clusters, len(clusters)):
        parts[first_fit(Counter(stratum[sample] for sample in cluster), room)] += cluster
    return parts


def _dealt(clusters: Sequence[Cluster], folds: int) -> dict[int, int]:
    """Give each cluster, the largest first, to the fold that has the fewest rows of its classes so far."""
    every = [sample for cluster in clusters for sample in cluster]
    stratum = dict(zip(every, strata([sample.label for sample in every]), strict=True))
    held, sizes, fold_of = [Counter[object]() for _ in range(folds)], [0] * folds, {}
    shuffled = random.Random(0).sample(range(len(clusters)), len(clusters))
    for place in sorted(shuffled, key=lambda place: -len(clusters[place])):
        if 2 * len(clusters[place]) > len(every):
            continue
        needs = Counter(stratum[sample] for sample in clusters[place])
        crowding = [sum(rows * own[name] for name, rows in needs.items()) for own in held]
        fold = fold_of[place] = min(zip(crowding, sizes, range(folds), strict=True))[2]
        held[fold].update(needs)
        sizes[fold] += needs.total()
    return fold_of


def _check_classes(name: str, part: Sequence[Sample], samples: Sequence[Sample], clusters: Sequence[Cluster]) -> None:
    if len({sample.label for sample in part}) > 1:
        return
    total = Counter(sample.label for sample in samples)
    if named := in_order(total):
        rows = f"{len(samples):,} of {len(named):,} classes"
    else:
        rows = f"{total[True]:,} positive, {total[False]:,} negative"
    raise InputError(
        f"The training file has too few unrelated rows ({rows}, in {len(clusters):,} groups) to give the {name} "
        f"set {'two' if named else 'both'} classes. Add rows, or give task.validation and task.test."
    )


def _clusters(samples: Sequence[Sample], ids: Sequence[Mapping[Sample, str]], nearness: Nearness) -> list[Cluster]:
    """Find the connected parts of the graph of near pairs and shared ids."""
    graph = near_graph(samples, nearness)
    place = {sample: row for row, sample in enumerate(graph)}
    links = np.array([(place[sample], place[other]) for sample, neighbours in graph.items() for other in neighbours])
    clusters = defaultdict(list)
    kinds = ([kind.get(each, "") for each in graph] for kind in ids)
    for sample, cluster in zip(graph, joined(len(graph), links, *kinds), strict=True):
        clusters[cluster].append(sample)
    return list(clusters.values())
