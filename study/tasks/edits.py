"""Rows that are edits of others: finding the source of each, and following it into training or out of it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from study.curation.pool import Listed, Pool
from study.pairs.links import links
from study.pairs.nearness import Nearness
from study.samples import Sample

_MOST_ASTRAY = 2
"""With more drafts near a row other than the one that they name, the training file has been reordered or cut."""


class Edit(NamedTuple):
    """A row that is an edit, with what its file says of its source."""

    sample: Sample
    pair_id: str = ""
    source: Sample | None = None
    drafted: bool = False


@dataclass(frozen=True)
class Placed:
    """Where the edits went."""

    pool: Pool
    """The training originals, with their usable edits as variants."""
    train: list[Sample]
    """All that follow their source into training and give away no held-out row, near their source or not."""
    test: list[Sample]
    """Those whose source was held out for testing."""
    note: str


def place(
    edits: Sequence[Edit],
    parts: Mapping[str, Sequence[Sample]],
    ids: Mapping[Sample, str],
    held_out: Sequence[Sample],
    nearness: Nearness,
) -> Placed:
    """`parts` are the originals of `train`, `validation` and `test`; `held_out` is every validation and test row."""
    edits = [edit._replace(sample=Sample(edit.sample.texts, edit.sample.label)) for edit in edits]
    id_of = {edit.sample: edit.pair_id for edit in edits}
    part_of = {sample: name for name, part in parts.items() for sample in part}
    source_of = _sources(id_of, list(part_of), ids, nearness)
    named = {edit.sample: edit.source for edit in edits if edit.source}
    astray = sum(edit in source_of and not nearness.near(source.text, edit.text) for edit, source in named.items())
    if astray <= _MOST_ASTRAY:
        source_of |= {edit: source for edit, source in named.items() if source in part_of}
    followers = defaultdict(list)
    for edit, source in source_of.items():
        followers[part_of[source]].append(edit)
    test = _apart(followers["test"], [*parts["train"], *parts["validation"]], nearness)
    safe = _apart(followers["train"], [*held_out, *test], nearness)
    changed = [edit for edit in safe if nearness.split(edit.text) != nearness.split(source_of[edit].text)]
    fits = Pool(parts["train"], nearness, edits=changed).fits
    usable = [edit for edit in changed if fits(source_of[edit], edit)]
    members = defaultdict(list)
    for edit in usable:
        members[source_of[edit]].append(edit)
    leaking = len(followers["train"]) - len(safe) + len(followers["test"]) - len(test)
    causes = {
        "are not near their source": len(changed) - len(usable),
        "have no source, as no labelled original is near them or has their id": len(id_of) - len(source_of),
        "follow their source out of training, to the test side": len(test),
        "follow their source out of training, to validation": len(followers["validation"]),
        "are near a row on the other side of a split": leaking,
        "have the same words as their source": len(safe) - len(changed),
        "repeat another edit": len(edits) - len(id_of),
    }
    # Drafts are of a few rows among many, and a base sample drawn from all would leave most of them unused.
    drafted = any(edit.drafted for edit in edits) and len(members) < len(parts["train"])
    tiers = [int(sample not in members) for sample in parts["train"]] if drafted else None
    pool = Pool(parts["train"], nearness, Listed(dict(members)), edits=usable, tiers=tiers)
    notes = [_note(len(edits), members, len(parts["train"]), causes)]
    if drafted:
        notes.append(
            "Every seed draws those originals first, so its intervals leave out the luck of which rows were drafted."
        )
    if astray > _MOST_ASTRAY:
        notes.append(f"{astray:,} drafts are near another row than their `source`, so that column is ignored.")
    return Placed(pool, changed, test, " ".join(notes))


def _sources(
    id_of: Mapping[Sample, str], originals: Sequence[Sample], ids: Mapping[Sample, str], nearness: Nearness
) -> dict[Sample, Sample]:
    """The closest near original, among those with its id if it has one. By id, one that is not near will do."""
    edits, first_with = list(id_of), {ids[sample]: sample for sample in reversed(originals) if sample in ids}
    found: dict[Sample, Sample] = {}
    for _, edit, original in sorted(_links(edits, originals, nearness)):
        if id_of[edits[edit]] in ("", ids.get(originals[original])):
            found.setdefault(edits[edit], originals[original])
    return {edit: source for edit in edits if (source := found.get(edit) or first_with.get(id_of[edit]))}


def _apart(edits: Sequence[Sample], others: Sequence[Sample], nearness: Nearness) -> list[Sample]:
    near = {edit for _, edit, _ in _links(edits, others, nearness)}
    return [edit for place, edit in enumerate(edits) if place not in near]


def _links(first: Sequence[Sample], second: Sequence[Sample], nearness: Nearness) -> list[list[int]]:
    """The distance and both places, for each pair that is near in either direction."""
    texts = ([sample.text for sample in side] for side in (first, second))
    return links(next(texts), next(texts), nearness, "The edits").tolist()


def _note(total: int, members: Mapping[Sample, Sequence[Sample]], originals: int, causes: Mapping[str, int]) -> str:
    kinds = Counter(edit.label != source.label for source, own in members.items() for edit in own)
    note = (
        f"Of {total:,} edits, training can use {kinds.total():,}: {kinds[True]:,} h-adversarials and {kinds[False]:,} "
        f"h-affables, of {len(members):,} of the {originals:,} originals."
    )
    if turned := sum(source.label is False and edit.label is True for source in members for edit in members[source]):
        note += f" The {turned:,} that turn a negative into a positive count toward no rate."
    parts = [f"{count:,} {cause}" for cause, count in causes.items() if count]
    return f"{note} Of the others, {'; '.join(parts)}." if parts else note
