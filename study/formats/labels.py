"""The values in a label column: which are one label, which are none, and whether they are classes at all."""

import json
import re
import shlex
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from study.formats.doubts import ask
from study.formats.table._columns import folded, listed

_DASHES = frozenset({"-", "--", "---", "–", "—", "?"})
NOT_AVAILABLE = frozenset({"n/a", "#n/a", "nan", "<na>"})
DOUBTFUL = frozenset(
    {
        *("-1", "-99", "-100", "-999", "na", "n.a.", "null", "none", "missing", "undefined", "unknown", "unk"),
        *("unlabeled", "unlabelled", "not labeled", "not labelled", "no label", "no_label", "tbd", "??", "???"),
        *("#value!", "#ref!", "#name?", "#div/0!", *_DASHES, *NOT_AVAILABLE),
    }
)
"""Keys of labels that often stand for no label. Those beyond the dashes and N/A are just as often a class."""
_NUMBER = re.compile(r"[+-]?(\d{1,15}([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})? ?%?", re.ASCII)
_WHOLE = re.compile(r"-?\d+\.00?")
_SCIENTIFIC = re.compile(r"-?\d(\.\d+)?e\+0\d")
_MOST_GRADES = 11
"""From 0 to 5 stars, in halves."""
_MARKS = dict.fromkeys(("true", "t", "yes", "y", "1", "x"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "0", ""), False
)


def label_key(label: str) -> str:
    """What the spellings of one label share. pandas may save the label 1 as 1.0, and a spreadsheet as 1.00E+00."""
    key = folded(unicodedata.normalize("NFC", label)).replace("−", "-")
    if _WHOLE.fullmatch(key):
        return key.partition(".")[0]
    return str(int(float(key))) if _SCIENTIFIC.fullmatch(key) and float(key).is_integer() else key


def is_true(cell: str) -> bool | None:
    """Read a cell of a column that marks rows. An empty cell is false, and one that is neither is None."""
    return _MARKS.get(label_key(cell))


def without_placeholders(labels: list[str], no_label: Collection[str]) -> tuple[list[str], list[str]]:
    """The labels with "" for each that means none, and notices.

    Stops at a label that may mean none, unless it is one of only two. An empty text in `no_label` says that such
    labels are classes.
    """
    counts = Counter(labels)
    keys = {label: label_key(label) for label in counts if label.strip()}
    named = set(map(label_key, no_label))
    others = set(keys.values()) - named
    # Beside `+` or `!`, a dash is a class. So it is where only one other would be left.
    symbols = any(not any(map(str.isalnum, key)) for key in others - _DASHES)
    usual = others & (NOT_AVAILABLE if symbols else NOT_AVAILABLE | _DASHES)
    gone = named | (usual if len(others - usual) > 1 else set())
    notices = []
    if left_out := [label for label in keys if keys[label] in gone]:
        rows = sum(counts[label] for label in left_out)
        noun = "rows" if rows > 1 else "row"
        notices.append(f"Left out {rows:,} {noun} labelled {listed(left_out)}, as having no label.")
    kept = others - gone
    doubtful = {key for key in kept if _may_be_none(key, kept) and not (symbols and key in _DASHES)}
    if doubtful and "" not in named:
        spellings = list({key: label.strip() for label, key in keys.items() if key in doubtful}.values())
        if len(kept) > 2:
            ask(_question(spellings, sum(counts[label] for label in keys if keys[label] in doubtful)))
        notices += [
            f"The label {label!r} is read as a class. If its rows are unlabelled, leave them out with "
            f"--no-label {shlex.quote(label)}."
            for label in spellings
        ]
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


def check_not_scores(labels: Sequence[str], column: str) -> None:
    """Stop at labels that look like scores or shares of votes. Half stars, and 0, 0.5 and 1, can well be classes."""
    keys = {label_key(label) for label in set(labels)}
    keys -= DOUBTFUL - {"-1"}
    numbers = [key for key in keys if _NUMBER.fullmatch(key)]
    values = sorted({float(key.rstrip("% ").replace(",", ".")) / (100 if "%" in key else 1) for key in numbers})
    if len(values) < 4 or len(numbers) < 0.9 * len(keys) or all(value.is_integer() for value in values):
        return
    shares = values[0] >= -1 and values[-1] <= 1
    if shares or len(values) > min(_MOST_GRADES, len(labels) / 2):
        ask(
            f"The labels in column {column!r} look like scores: {len(values):,} different numbers from {values[0]:g} "
            f"to {values[-1]:g}. Make classes of them in a new column, such as `high` from "
            f"{(values[0] + values[-1]) / 2:.2g} up and `low` below, and name it with --label. If they are classes "
            "already, give them names that are not numbers."
        )


def _may_be_none(key: str, keys: Collection[str]) -> bool:
    """-1 is a class where it is the opposite of 1, or a step on a scale."""
    return key in DOUBTFUL and not (key == "-1" and ("-2" in keys or set(keys) - DOUBTFUL == {"1"}))


def _question(labels: Sequence[str], rows: int) -> str:
    options = shlex.join(word for label in labels for word in ("--no-label", label))
    subject = f"The label {listed(labels)}" if len(labels) == 1 else f"The labels {listed(labels)}"
    return (
        f"{subject}, on {rows:,} of the rows, may mean that a row has no label. To leave those rows out, add "
        f"{options}. To keep them as {'a class' if len(labels) == 1 else 'classes'}, add --no-label ''. "
        f'In Python or a task, set no_label to {json.dumps(list(labels), ensure_ascii=False)} or to [""].'
    )


def _look_alikes(labels: set[str]) -> list[str]:
    """A notice of labels that are probably one label mistyped, which is for the user to say."""
    groups = defaultdict(list)
    for label in sorted(labels):
        groups[folded(unicodedata.normalize("NFKC", label)).strip(".,;\"'\u200b\ufeff")].append(label)
    alike = [label for group in groups.values() if len(group) > 1 for label in group]
    return [f"These labels look alike, and were kept apart: {listed(alike)}."] if alike else []
