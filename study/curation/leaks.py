"""Held-out rows that are near rows which a model has seen."""

from collections.abc import Mapping, Sequence

from study.pairs.join import near_pairs
from study.pairs.nearness import Nearness
from study.samples import Sample


def leaks(name: str, held_out: Sequence[Sample], seen: Mapping[str, Sequence[Sample]], nearness: Nearness) -> list[str]:
    """One note, if any. A validation set counts as seen, since it chooses the best epoch."""
    texts, found = [sample.text for sample in held_out], []
    for role, samples in seen.items():
        pairs = near_pairs([sample.text for sample in samples], texts, nearness=nearness, limit=10**6)
        if leaked := len(set(pairs.other.tolist())):
            count = f"At least {leaked:,}" if pairs.cut else f"{leaked:,}"
            found.append(
                f"{count} of the {len(texts):,} rows of {name} are near a {role} row, which can flatter scores."
            )
    return [" ".join([*found, "`study audit --against` lists them."])] if found else []


def near_any(texts: Sequence[str], others: Sequence[str], nearness: Nearness) -> set[str]:
    """Find the texts that are near one of the others, in either direction. Any number of near pairs will do."""
    found, others = set[str](), list(dict.fromkeys(others))
    for forward in (True, False):
        while others and (left := [text for text in dict.fromkeys(texts) if text not in found]):
            pairs = near_pairs(*((left, others) if forward else (others, left)), nearness=nearness, limit=10**6)
            found.update(left[place] for place in set((pairs.reference if forward else pairs.other).tolist()))
            if not pairs.cut:
                break
    return found
