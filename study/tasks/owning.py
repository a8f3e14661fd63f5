"""Counting what a user's table holds, for the budgets of its study."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from study.axes.axis_set import AxisSet
from study.axes.base import Axis
from study.axes.near_pairs.arms import edit_sources
from study.axes.near_pairs.recipe import measure_shares
from study.axes.owned import Agreement, ClassCounts, Owned
from study.axes.rows import Row
from study.axes.words import EDITS
from study.curation.mix import Mix
from study.label_sets import count_names, names_of
from study.pairs.nearness import Nearness
from study.samples import Label
from study.tasks.base import TaskData
from study.tasks.folds import AS_IT_IS, OwnRows


def owned_of(data: TaskData, axes: AxisSet, mix: Mix) -> Owned:
    """Describe a user's table. `mix` is the class mix of the baseline's set."""
    if not data.owned or (own := data.each_fold()[0].own) is None:
        return Owned()
    offering = {axis.arm().priced_as: axis for axis in axes.declared.values() if axis.offers_rows}
    offering = {name: axis for name, axis in offering.items() if name and axis.arm().grows == "adds"}
    edits = edit_sources(mix, axes.all_classes) if axes.varies_near_pairs else {}
    shares = {}
    for change in (AS_IT_IS, *own.changes()):
        shares[change] = {name: _share(own, change, axis.name) for name, axis in offering.items()}
        shares[change] |= dict(zip(edits, _edit_shares(own, change, data.pool.nearness), strict=False))
    rows = [Row.of(sample, data.rows[0].columns) for sample in data.owned] if data.rows else []
    agreements = {name: _agreement(axis, rows, data.classes()) for name, axis in offering.items()}
    distinct = {(sample.texts, sample.label) for sample in data.owned}
    labels_of = Counter(texts for texts, _ in distinct)
    return Owned(
        sources={name: {axis.name: 1} for name, axis in offering.items()} | edits,
        shares=shares,
        spare={name: len(own.added[axis.name]) for name, axis in offering.items() if own.added.get(axis.name)},
        labellers={name: agreement for name, agreement in agreements.items() if agreement.rows},
        repeats=len(data.owned) - len(distinct),
        conflicts=sum(labels_of[sample.texts] > 1 for sample in data.owned),
    )


def _share(own: OwnRows, change: str, name: str) -> float:
    samples, of_its_kind = own.changed(change), {*own.added.get(name, ()), *own.dropped.get(name, ())}
    return sum(sample in of_its_kind for sample in samples) / max(len(samples), 1)


def _edit_shares(own: OwnRows, change: str, nearness: Nearness) -> Iterator[float]:
    """Yield the h-adversarial share, then the h-affable one. Edits that are not near are divided as the others are."""
    near = measure_shares(own.changed(change), nearness).rates().values()
    for share in near:
        yield share * max(1, _share(own, change, EDITS) / (sum(near) or 1))


def _agreement(axis: Axis, rows: Sequence[Row], classes: Sequence[Label]) -> Agreement:
    offers = map(axis.offer, rows)
    pairs = [(row.own_label, row.label) for row in offers if row and row.label_column]
    own, second = (count_names(pair[side] for pair in pairs) for side in (0, 1))
    both = Counter(name for ours, theirs in pairs for name in names_of(ours) if name in names_of(theirs))
    named: Mapping[Label, str] = {True: "positive", False: "negative"}
    counts = {named.get(name, str(name)): ClassCounts(own[name], second[name], both[name]) for name in classes}
    return Agreement(len(pairs), sum(ours == theirs for ours, theirs in pairs), counts)
