"""Which stored study a launch goes on with, or why it starts a new one beside a namesake."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from study.errors import InputError
from study.ledger.ledger import Ledger

_PARTS = {
    "pool": "the training data",
    "validation": "the validation set",
    "tests": "the test sets",
    "models": "the model",
    "columns": "the columns that the axes read",
    "code": "your own code",
    "methods": "the version of the method",
}
_BLOCKS = ("task", "learner", "models", "axes", "near", "objective", "baseline", "search")
_BY_AXIS = {"baseline": 0, "search": None}
_MOST = 6


def notice_of_earlier(name: str, record: Mapping[str, Any], stored: Sequence[Ledger]) -> str | None:
    """Say how a new study, with this `record`, differs from the latest one that has its name but for the hash."""
    earlier = [ledger for ledger in stored if ledger.name.rpartition("-")[0] == name.rpartition("-")[0]]
    if not earlier:
        return None
    shown = differences(earlier[-1].description["record"], record)
    return f"This is a new study, and reuses no trial of {earlier[-1].name}, which is kept. What differs: {shown}."


def stored_as(name: str, record: Mapping[str, Any], stored: Sequence[Ledger]) -> Ledger | None:
    """Find the stored study with this fingerprint. Of several, take the one of that name, or else the oldest."""
    alike = [ledger for ledger in stored if _identity(ledger.description["record"]) == _identity(record)]
    return next((ledger for ledger in alike if ledger.name == name), alike[0] if alike else None)


def _identity(record: Mapping[str, Any]) -> tuple[object, ...]:
    """Give what makes two studies the same: the fingerprint and the mode, and a search's ranges and first seed."""
    space, fingerprint = record.get("space", {}), record.get("fingerprints", {}).get("study")
    if space.get("mode") != "search":
        return fingerprint, space.get("mode", "grid")
    return (
        fingerprint,
        space["seeds"][0],
        {key: value for key, value in space["search"].items() if value and key != "trials"},
    )


def check_same(name: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    """Raises `InputError` if the settings of an earlier study now make another, as when its data have changed."""
    same_axes = old["fingerprints"].get("axes") == new["fingerprints"].get("axes")
    same_settings = same_axes and not any(_changed_settings(old["space"], new["space"]))
    models = [record["fingerprints"].get("models", {}).keys() for record in (old, new)]
    if same_settings and models[0] == models[1] and old["fingerprints"]["study"] != new["fingerprints"]["study"]:
        raise InputError(
            f"{name or 'The study'} is not what it was when it ran. What differs: {differences(old, new)}. Put that "
            "back, or launch a search space for a new study."
        )


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    """Say in a phrase what tells the records of two studies apart."""
    found = list(_differences(old, new)) or ["its fingerprint"]
    return "; ".join(found if len(found) <= _MOST else [*found[:_MOST], "and more"])


def _differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    before, after = old["fingerprints"], new["fingerprints"]
    for part in dict.fromkeys([*after, *before]):
        if part != "study" and before.get(part) != after.get(part):
            yield _PARTS.get(part, f"the {part}")
    yield from _changed_settings(old["space"], new["space"])


def _changed_settings(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    for block in _BLOCKS:
        before, after = old.get(block), new.get(block)
        if block in _BY_AXIS and before and after:  # A record leaves out the axes that are unset.
            keys = [*after, *before]
            before, after = ({key: side.get(key) or _BY_AXIS[block] for key in keys} for side in (before, after))
        if before or after:  # A block that an earlier release lacked is now empty.
            yield from _changed(block, before, after)


def _changed(place: str, old: Any, new: Any) -> Iterator[str]:
    """Name the settings that differ. One that only one side has is from a later release, or of another kind."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in (key for key in new if key in old):
            yield from _changed(f"{place}.{key}", old[key], new[key])
    elif old != new:
        yield f"{place}, from {old!s:.40} to {new!s:.40}"
