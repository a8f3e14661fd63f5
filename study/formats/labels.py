"""The spellings in a label column: which are one label, and which are none."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence

from study.errors import InputError
from study.formats.table._columns import folded, listed

_DASHES = frozenset({"-", "--", "---", "–", "—", "?"})
_NOT_AVAILABLE = frozenset({"n/a", "#n/a", "nan", "<na>"})
DOUBTFUL = (
    frozenset({"-1", "-100", "na", "null", "none", "unlabeled", "unlabelled", "unknown"}) | _DASHES | _NOT_AVAILABLE
)
"""Keys of labels that often stand for no label. Those beyond the dashes and N/A are just as often a class."""
_MARKS = dict.fromkeys(("true", "t", "yes", "y", "1", "x"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "0", ""), False
)


def label_key(label: str) -> str:
    """pandas saves the label 1 as 1.0 wherever its column has a gap."""
    return re.sub(r"^(-?\d+)\.0$", r"\1", folded(unicodedata.normalize("NFC", label)).replace("−", "-"))


def is_true(cell: str) -> bool | None:
    """Of a column that marks rows, where an empty cell is no mark. None for what is neither true nor false."""
    return _MARKS.get(label_key(cell))


def without_placeholders(labels: list[str], no_label: Collection[str]) -> tuple[list[str], list[str]]:
    """The labels with "" for each that means none, and notices of those and of any that might."""
    counts = Counter(labels)
    keys = {label: label_key(label) for label in counts if label.strip()}
    named = set(map(label_key, no_label))
    others = set(keys.values()) - named
    # Beside `+` or `!`, a dash is a class. So it is where only one other would be left.
    symbols = any(not any(map(str.isalnum, key)) for key in others - _DASHES)
    usual = others & (_NOT_AVAILABLE if symbols else _NOT_AVAILABLE | _DASHES)
    gone = named | (usual if len(others - usual) > 1 else set())
    notices = []
    if left_out := [label for label in keys if keys[label] in gone]:
        rows = sum(counts[label] for label in left_out)
        notices.append(f"Left out {rows:,} row{'s' * (rows > 1)} labelled {listed(left_out)}, as having no label.")
    kept = others - gone
    for label in {key: label for label, key in keys.items() if key in kept & DOUBTFUL}.values():
        if kept != {"-1", "1"} and not (symbols and keys[label] in _DASHES):
            notices.append(
                f"The label {label.strip()!r} is read as a class. If its rows are unlabelled, leave them out with "
                f"--no-label {label.strip()}."
            )
    if absent := [label for label in no_label if label_key(label) not in keys.values()]:
        notices.append(f"No row has the label {listed(absent)} that --no-label names.")
    return ["" if keys.get(label) in gone else label for label in labels], notices


def merged(labels: list[str]) -> tuple[list[str], list[str]]:
    """Labels with one key, each under its commonest spelling, and notices of every merge and of look-alikes."""
    spellings = defaultdict(list)
    for label, _ in Counter(labels).most_common():
        spellings[label_key(label)].append(label)
    commonest = {label: group[0].strip() for group in spellings.values() for label in group}
    merges = [f"{listed(group)} into {group[0].strip()!r}" for group in spellings.values() if len(group) > 1]
    shown = "; ".join(merges[:10]) + ("; and more" if len(merges) > 10 else "")
    notices = [f"Merged labels that differ only by case or spaces, or as 1 and 1.0 do: {shown}."] if merges else []
    return [commonest[label] for label in labels], notices + _look_alikes(set(commonest.values()))


def by_majority(tasks: Sequence[Hashable], labels: Sequence[str]) -> tuple[list[int], list[str]]:
    """Where annotators have a row each: one place for each task that has a commonest label, and a notice."""
    places: dict[Hashable, list[int]] = defaultdict(list)
    for place, task in enumerate(tasks):
        places[task].append(place)
    if len(places) == len(tasks):
        return list(range(len(tasks))), []
    kept, disagreements = [], 0
    for own in places.values():
        (label, most), *others = Counter(labels[place] for place in own).most_common(2)
        disagreements += bool(others)
        if not others or others[0][1] < most:
            kept.append(next(place for place in own if labels[place] == label))
    if not kept:
        raise InputError("The annotators are tied on every task. Check the label column, or keep one annotator's rows.")
    notice = (
        f"Read {len(tasks):,} annotations as {len(places):,} tasks, one row each. The annotators disagree on "
        f"{disagreements:,}"
        + f": the commonest label counts, and {len(places) - len(kept):,} ties are left out"
        * bool(disagreements)
    )
    return sorted(kept), [f"{notice}."]


def _look_alikes(labels: set[str]) -> list[str]:
    """A notice of labels that are probably one label mistyped, which is for the user to say."""
    groups = defaultdict(list)
    for label in sorted(labels):
        groups[folded(unicodedata.normalize("NFKC", label)).strip(".,;\"'\u200b\ufeff")].append(label)
    alike = [label for group in groups.values() if len(group) > 1 for label in group]
    return [f"These labels look alike, and were kept apart: {listed(alike)}."] if alike else []
