"""Where rows have several labels: which single label a row most likely lacks, or has wrongly."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit, logit

from study.errors import InputError
from study.formats.fixes import ADD, REMOVE
from study.formats.labelled import Labelled
from study.label_sets import LabelSet, count_names
from study.labelling.folds import ENOUGH_ROWS
from study.labelling.relabel import Classify, Method, Suggestions, confidences

_RARE_NAMED = 10


def indicators(labels: Sequence[LabelSet], names: Sequence[str]) -> NDArray[np.bool_]:
    """Say for each row whether it has each of these labels."""
    has, place = np.zeros((len(labels), len(names)), bool), {name: place for place, name in enumerate(names)}
    for row, own in enumerate(labels):
        has[row, [place[name] for name in own if name in place]] = True
    return has


def rarest(has: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Give the column of each row's rarest label, or one past the last. Folds and bags are drawn by these."""
    return np.where(has.any(axis=1), np.where(has, has.sum(axis=0), len(has) + 1).argmin(axis=1), has.shape[1])


def doubts(classify: Classify, has: NDArray[np.bool_], partitions: NDArray, method: Method, seed: int) -> NDArray:
    """Give the log-odds that each yes or no is wrong, by classifiers that never saw the row's fold.

    A rare label is improbable on every row, even where it is right. So each doubt is the lesser of two: by the plain
    odds, and by the odds that a label would have if half the rows had it.
    """

    def no_and_yes(rows: NDArray, _: NDArray, others: NDArray, view: int | None) -> NDArray:
        yes = classify(rows, has[rows], others, view)
        return np.hstack([1 - yes, yes])

    no, yes = np.hsplit(np.log(confidences(no_and_yes, rarest(has), partitions, method, seed)), 2)
    plain, sign = yes - no, np.where(has, -1, 1)
    balanced = plain - logit((has.sum(axis=0) + 0.5) / (len(has) + 1))
    return np.minimum(sign * plain, sign * balanced)


def likeliest_changes(
    judge: Callable[[NDArray], NDArray], has: NDArray[np.bool_], k: int, step: int | None, target: int | None
) -> Suggestions:
    """Choose the k labels to add to a row or remove from it, or as many as there are. None changes twice.

    Args:
        judge: Gives the `doubts` for a matrix such as `has`.
        has: Which labels each row has.
        k, step: As for `relabel`.
        target: Only add this label.
    """
    current = has.copy()
    free = np.ones_like(has) if target is None else ~has & (np.arange(has.shape[1]) == target)
    epochs = [Suggestions(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0))]
    left = min(k, int(free.sum()))
    while left > 0:
        doubt = np.where(free, judge(current), -np.inf)
        rows, labels = np.unravel_index(np.argsort(-doubt, None, "stable")[: min(step or k, left)], has.shape)
        current[rows, labels], free[rows, labels] = ~current[rows, labels], False
        left -= len(rows)
        epochs.append(Suggestions(rows, labels, expit(doubt[rows, labels])))
    return Suggestions(*map(np.concatenate, zip(*epochs, strict=True)))


def judged_labels(table: Labelled, wanted: str | None) -> list[str]:
    """List the labels that have rows enough to learn from, and the `wanted` one."""
    counts = count_names(table.labels)
    if not (names := sorted(name for name, rows in counts.items() if rows >= ENOUGH_ROWS or name == wanted)):
        raise InputError(f"No label has {ENOUGH_ROWS} rows, the fewest to judge it by. Add rows, or check the labels.")
    return names


def with_likeliest_change(
    labels: Sequence[LabelSet], names: Sequence[str], doubt: NDArray
) -> list[tuple[int, LabelSet]]:
    """Give each row's place, and its labels with the most doubted one added or removed. The most suspect come first."""
    changed = doubt.argmax(axis=1)
    order = np.argsort(-doubt.max(axis=1), kind="stable").tolist()
    return [(row, LabelSet({*labels[row]} ^ {names[changed[row]]})) for row in order]


def rare_notices(table: Labelled, judged: Sequence[str]) -> Iterator[str]:
    """Name the other labels, with their rows. Some may be typing errors."""
    rare = sorted(count_names(table.labels).keys() - set(judged))
    for name in rare[:_RARE_NAMED]:
        rows = [str(row + 1) for row, own in zip(table.rows, table.labels, strict=True) if name in own]
        where = f"row {rows[0]}" if len(rows) == 1 else f"rows {', '.join(rows)}"
        yield f"The label {name!r} is too rare to judge. Check it yourself, in {where}."
    if len(rare) > _RARE_NAMED:
        yield f"So are {len(rare) - _RARE_NAMED:,} more rare labels."


def emptied_rows(table: Labelled, found: pd.DataFrame) -> Iterator[str]:
    """Warn of suggestions that would leave a row with no labels, in a table where every row has some."""
    only = found["suggested"] == f"{REMOVE} " + found["label"].astype(str)
    if all(table.labels) and (count := int((only & ~found["row"].duplicated(keep=False)).sum())):
        yield (
            f"{count:,} of them remove a row's only label, and every row of the table has one. To give such a row "
            f"another, copy its line and write `{ADD} LABEL` under `suggested`."
        )
