"""Held-out rows that are near rows which a model has seen."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from study.formats.doubts import DoubtError
from study.label_sets import count_names
from study.pairs.join import near_pairs
from study.pairs.nearness import Nearness
from study.samples import Sample

_FEWEST_ROWS = 30
"""Where most of a test set leaks, fewer rows than this are not worth scoring."""
_KEEPING = ContextVar("keeping", default=False)


class LeakError(DoubtError):
    """So much of a test set leaks that the rest cannot be scored."""


@contextmanager
def leaks_kept() -> Iterator[None]:
    """Score leaked rows too. This is for a study that an earlier release stored with them."""
    token = _KEEPING.set(True)
    try:
        yield
    finally:
        _KEEPING.reset(token)


def without_leaks(
    name: str, test: Sequence[Sample], seen: Mapping[str, Sequence[Sample]], nearness: Nearness, epsilon: str
) -> tuple[list[Sample], list[str]]:
    """Give the test rows that are near no row which a model has seen, and notes that count the others.

    Args:
        name: What to call the test set.
        test: Its rows.
        seen: The rows that models train on or are chosen by, each under what to call them.
        nearness: When two texts are near.
        epsilon: What the user would call the setting of that name.

    Raises:
        LeakError: Too few rows are left to score.
    """
    texts = [sample.text for sample in test]
    near = {role: near_any(texts, [sample.text for sample in rows], nearness) for role, rows in seen.items()}
    if not (leaked := set[str]().union(*near.values())):
        return list(test), []
    kept = [sample for sample in test if sample.text not in leaked]
    count = f"{len(test) - len(kept):,} of the {len(test):,} rows of {name}"
    cause = "repeat or nearly repeat a row of " + " or ".join(role for role in seen if near[role])
    if _KEEPING.get():
        return list(test), [
            f"{count} {cause}, which flatters the scores. This study was stored with them, and so it keeps them. To "
            "score without them, run it with another --home."
        ]
    before, after = ({sample.label for sample in rows} for rows in (test, kept))
    most_leak = 2 * len(kept) < len(test)
    remedy = f"If such texts differ enough to be separate examples, lower {epsilon}."
    if len(after) < min(2, len(before)) or (most_leak and len(kept) < _FEWEST_ROWS):
        raise LeakError(
            f"{count} {cause}, which leaves too few to score. Give a test set of other texts; `study split` makes one. "
            + remedy
        )
    note = f"Left out {count}, which {cause}. Scores are on the other {len(kept):,}."
    if lost := sorted(map(str, count_names(before).keys() - count_names(after).keys())):
        note += f" No row is left of the classes {lost[:5]}."
    if most_leak:
        note += f" That is under half, so they may be unlike the whole. {remedy}"
    return kept, [f"{note} `study audit --against` lists leaks."]


def leaks(name: str, held_out: Sequence[Sample], seen: Mapping[str, Sequence[Sample]], nearness: Nearness) -> list[str]:
    """Note the leaks of a set that is used whole: a validation set, or a published corpus's test set."""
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
