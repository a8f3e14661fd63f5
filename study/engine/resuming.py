"""Making a stored study's plan as it was made then, though today's checks would stop it or change its test sets."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext, suppress
from typing import Any, TypeVar

from study.curation.leaks import leaks_kept
from study.engine.plan import Plan
from study.errors import StudyError
from study.formats.doubts import DoubtError, one_label_a_row, unquestioned
from study.label_sets import LabelSet

P = TypeVar("P", bound=Plan)
Records = Callable[[], Iterable[Mapping[str, Any] | None]]


def plan_as_stored(make: Callable[[], P], records: Records) -> P:
    """Make a plan. If it is that of one of these stored studies, it is asked no questions and keeps its test rows."""

    def stored() -> set[str]:
        return {record.get("fingerprints", {}).get("study") for record in records() if record}

    try:
        plan = make()
    except DoubtError:
        if earlier := _matching(make, stored(), nullcontext, leaks_kept) or _with_one_label(make, stored()):
            return earlier
        raise
    if _has_several_labels(plan) and _fingerprint(plan) not in (known := stored()):
        plan = _with_one_label(make, known) or plan
    if not getattr(getattr(plan, "data", None), "leaked", 0) or _fingerprint(plan) in (known := stored()):
        return plan
    return _matching(make, known, leaks_kept) or plan


def _has_several_labels(plan: Plan) -> bool:
    pool = getattr(getattr(plan, "data", None), "pool", None)
    return pool is not None and isinstance(pool.samples[0].label, LabelSet)


def _with_one_label(make: Callable[[], P], fingerprints: set[str]) -> P | None:
    """Earlier releases took a cell such as `pos#urgent` for one class."""
    with one_label_a_row():
        return _matching(make, fingerprints, nullcontext, leaks_kept)


def _matching(make: Callable[[], P], fingerprints: set[str], *ways: Callable[[], Any]) -> P | None:
    for way in ways if fingerprints else ():
        with unquestioned(), way(), suppress(StudyError):
            if _fingerprint(plan := make()) in fingerprints:
                return plan
    return None


def _fingerprint(plan: Plan) -> str:
    return plan.description.fingerprints["study"]
