"""Validation and test sets cut from one labelled file, with no near pair across a cut."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from study.curation.pool import near_graph
from study.curation.split import first_fit, joined
from study.errors import InputError
from study.pairs.nearness import Nearness
from study.samples import Sample, in_order


def hold_out(
    samples: Sequence[Sample], ids: Sequence[Mapping[Sample, str]], shares: Mapping[str, float], nearness: Nearness
) -> dict[str, list[Sample]]:
    """Hold out each share of every class. Rows that are near, or share an id of any kind, stay on one side."""
    parts: dict[str, list[Sample]] = {name: [] for name in (*shares, "train")}
    if not any(shares.values()):
        return {**parts, "train": list(samples)}
    total = Counter(sample.label for sample in samples)
    room = {
        name: Counter({label: round(share * count) for label, count in total.items()}) for name, share in shares.items()
    }
    groups = _groups(samples, ids, nearness)
    for group in random.Random(0).sample(groups, len(groups)):
        parts[first_fit(Counter(sample.label for sample in group), room)] += group
    for name, part in parts.items():
        if shares.get(name, 1) and len({sample.label for sample in part}) < 2:
            named = in_order(total)
            rows = (
                f"{len(samples):,} of {len(named):,} classes"
                if named
                else f"{total[True]:,} positive, {total[False]:,} negative"
            )
            raise InputError(
                f"The training file has too few unrelated rows ({rows}, in {len(groups):,} groups) to give the {name} "
                f"set {'two' if named else 'both'} classes. Add rows, or give task.validation and task.test."
            )
    return parts


def _groups(samples: Sequence[Sample], ids: Sequence[Mapping[Sample, str]], nearness: Nearness) -> list[list[Sample]]:
    """The connected parts of the graph of near pairs and shared ids."""
    graph = near_graph(samples, nearness)
    place = {sample: row for row, sample in enumerate(graph)}
    links = np.array([(place[sample], place[other]) for sample, neighbours in graph.items() for other in neighbours])
    groups = defaultdict(list)
    kinds = ([kind.get(each, "") for each in graph] for kind in ids)
    for sample, group in zip(graph, joined(len(graph), links, *kinds), strict=True):
        groups[group].append(sample)
    return list(groups.values())
