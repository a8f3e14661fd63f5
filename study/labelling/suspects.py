"""Finding the labels of a user's table that are most likely to be wrong."""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from study.curation.groups import check_one_answer, read_groups
from study.curation.likely_groups import ask_about_groups
from study.errors import InputError
from study.files import home_folder
from study.formats.fixes import ADD, REMOVE
from study.formats.labelled import LabelColumns, Labelled, NoLabel, labelled
from study.formats.several import as_text
from study.label_sets import LabelSet, count_names
from study.labelling.fair_confidences import as_if_balanced, by_noise, lesser_doubt
from study.labelling.folds import ENOUGH_ROWS, fold_groups, stray_labels
from study.labelling.judges import EmbeddingJudge, NgramJudge, Texts
from study.labelling.label_changes import (
    doubts,
    emptied_rows,
    indicators,
    judged_labels,
    likeliest_changes,
    rare_notices,
    rarest,
    with_likeliest_change,
)
from study.labelling.relabel import BAGS, Method, Suggestions, confidences, partition, relabel
from study.learners.embedding import Embedding
from study.pairs.nearness import Nearness
from study.pairs.survey import OnProgress, silent
from study.pairs.words import Words
from study.samples import Label, Sample

_MAX_CONFIDENCES = 10_000_000
_MOST_OF_LIST, _RARE = 0.75, 0.35
_STRAYS_NAMED = 10


def suspects(
    table: pd.DataFrame | Labelled,
    k: int,
    *,
    text: Sequence[str] | str | None = None,
    label: LabelColumns = None,
    method: Method = "co-training",
    folds: int = 5,
    step: int | None = None,
    to: str | None = None,
    seed: int = 0,
    words: Words = "tokens",
    no_label: NoLabel = (),
    label_separator: str | None = None,
    progress: OnProgress = silent,
    learner: str = "embedding",
    home: Path | str | None = None,
    group: str | None = None,
    no_group: bool = False,
) -> pd.DataFrame:
    """The labels that are most likely to be wrong, the most suspect first.

    Args:
        table: The rows.
        k: The most rows to list.
        text: The text column, or several, which are joined by a space. By default it is found by its name.
        label: The label column, or a yes-or-no column for each label. By default it is found by its name.
        method: What judges each fold: `self-training`, `bagging` or `co-training`.
        folds: Each is judged by classifiers of all the others. Near copies stay in one fold.
        step: Train again after so many suggestions. By default, never.
        to: Suggest only this label. With several labels a row, suggest only adding it.
        seed: Draws the folds and the bags.
        words: What a word is, as for `Nearness`.
        no_label: Labels that mean a row is unlabelled, beyond an empty cell, a dash and N/A.
        label_separator: What joins several labels in a cell, as `"|"`. An empty text says that each cell is one class.
        progress: Is called with the name of a step and the share of it that is done.
        learner: `embedding`; an encoder's name or folder, for that learner with another encoder; or `maxent`, which
            needs no model.
        home: Where embeddings are cached, as for `run`.
        group: A column. Rows with the same value in it stay in one fold.
        no_group: Go on without one, though a column looks like a group.

    Returns:
        The columns `row` (the place, from 1), `label`, `suggested`, `confidence`, `text` and `index` (the table's own).
        `attrs["notices"]` names the labels that have too few rows to judge. With several labels a row, `label` joins
        them by `|`, and `suggested` is `add` or `remove` and one label.

    Example:
        >>> frame.loc[study.suspects(frame, k=10)["index"]]
    """
    check_one_answer(group, no_group)
    given = table if isinstance(table, pd.DataFrame) else None
    table = labelled(table, text, label, no_label, label_separator) if isinstance(table, pd.DataFrame) else table
    if not table.several:
        _check_labels(table)
    if given is None and group:
        raise InputError("To name a group, give the table as a DataFrame.")
    if given is not None and not (group or no_group):
        ask_about_groups(given, table)
    named = {} if given is None else read_groups(group, [(given, table)])
    wanted = None if to is None else table.resolve(to)
    labels: NDArray
    if table.several:
        names = judged_labels(table, wanted)
        notices, labels = list(rare_notices(table, names)), indicators(table.labels, names)
    else:
        notices, table = list(_stray_notices(table, to)), _without_strays(table, to)
        distinct, labels = np.unique(np.array(table.labels, dtype=object), return_inverse=True)
        names = distinct.tolist()
    _check_size(table, len(names), folds)
    target = None if wanted is None else names.index(wanted)
    judge = _judge(table.texts, len(names), learner, words, home_folder(home) / "cache")
    by_class = rarest(np.asarray(labels, bool)) if table.several else labels
    groups = fold_groups(table.texts, by_class.tolist(), folds, Nearness(words=words), progress, named)
    partitions = partition(groups, by_class, folds, seed)
    found = _ranked(judge, labels, partitions, k, method=method, step=step, target=target, seed=seed, progress=progress)
    own, suggested = [table.labels[row] for row in found.rows], [names[place] for place in found.labels]
    if table.several:
        suggested = [f"{REMOVE if name in had else ADD} {name}" for name, had in zip(suggested, own, strict=True)]
    positions = np.array(table.rows)[found.rows]
    frame = pd.DataFrame(
        {
            "row": positions + 1,
            "label": list(map(as_text, own)),
            "suggested": suggested,
            "confidence": found.confidences.round(6),
            "text": [" ".join(table.texts[row]) for row in found.rows],
            **({} if given is None else {"index": given.index[positions].tolist()}),
        }
    )
    frame.attrs["notices"] = notices
    return frame


def suggestions(samples: Sequence[Sample], seed: int, words: Words) -> list[tuple[int, Label]]:
    """Rank every sample for the axis `relabelled`: its place and its likeliest other label, the most suspect first.

    Stored studies depend on this ranking. So it keeps to n-grams and to folds of distinct texts, unlike `suspects`.
    """
    texts, own = [sample.texts for sample in samples], list[Any](sample.label for sample in samples)
    names = sorted(count_names(own))
    if isinstance(own[0], LabelSet):
        has = indicators(own, names)
        partitions = partition(texts, rarest(has), min(5, len(set(texts))), seed)
        doubt = doubts(NgramJudge(texts, len(names), words), has, partitions, "co-training", seed)
        return list(with_likeliest_change(own, names, doubt))
    number = {name: place for place, name in enumerate(names)}
    labels = np.array([number[sample.label] for sample in samples])
    partitions = partition(texts, labels, min(5, len(set(texts))), seed)
    found = _ranked(NgramJudge(texts, len(names), words), labels, partitions, len(samples), seed=seed)
    return [(row, names[label]) for row, label in zip(found.rows.tolist(), found.labels, strict=True)]


def _judge(texts: Texts, classes: int, learner: str, words: Words, cache: Path) -> NgramJudge | EmbeddingJudge:
    if learner == "maxent":
        return NgramJudge(texts, classes, words)
    settings = Embedding(words=words) if learner == "embedding" else Embedding(words=words, encoder=learner)
    return EmbeddingJudge(texts, classes, settings, cache)


def _ranked(
    judge: NgramJudge | EmbeddingJudge,
    labels: NDArray,
    partitions: NDArray,
    k: int,
    *,
    method: Method = "co-training",
    step: int | None = None,
    target: int | None = None,
    seed: int = 0,
    progress: OnProgress = silent,
) -> Suggestions:
    rounds, made = math.ceil(min(k, len(labels)) / (step or k or 1)), count()
    fits = (partitions.max() + 1) * {"bagging": BAGS, "co-training": 2}.get(method, 1) * rounds

    def classify(*arguments: Any) -> NDArray:
        progress("Training classifiers", min(1, next(made) / fits))
        return judge(*arguments)

    if labels.ndim == 2:
        return likeliest_changes(lambda now: doubts(classify, now, partitions, method, seed), labels, k, step, target)

    def confidence_under(now: NDArray) -> NDArray:
        plain = confidences(classify, now, partitions, method, seed)
        balanced = by_noise(as_if_balanced(plain, now), now)
        # Stored studies of the axis `relabelled` depend on maxent's ranking as it is.
        return balanced if isinstance(judge, NgramJudge) else lesser_doubt(plain, balanced, now)

    return relabel(confidence_under, labels, k, step=step, target=target)


def cautions(table: Labelled, found: pd.DataFrame, to: str | None) -> Iterator[str]:
    """Sentences on how to read a list of suspects."""
    yield from found.attrs.get("notices", ())
    # With `to`, a confidence is against all other labels together, and not against the row's own.
    if (weak := int((found["confidence"] < 0.5).sum())) and (
        to is None or table.several or len(set(table.labels)) == 2
    ):
        yield f"{weak:,} of them have a confidence under 0.5, so they are more likely right as they are."
    if table.several:
        yield from emptied_rows(table, found)
    elif to is None and len(found) >= ENOUGH_ROWS:
        label = found["label"].mode()[0]
        listed, share = (found["label"] == label).mean(), table.labels.count(label) / len(table.labels)
        if listed > _MOST_OF_LIST and share < _RARE:
            yield (
                f"{listed:.0%} of them have the label {label!r}, against {share:.0%} of the table. Either many rows "
                "have it wrongly, or its texts are too varied to learn. To look for rows that lack it, give it as --to."
            )
        sure = found["suggested"][found["confidence"] >= 0.5]
        for label, times in sure.value_counts().items():
            if times > max(ENOUGH_ROWS, 2 * (rows := table.labels.count(label))):
                yield (
                    f"{times:,} of them suggest {label!r}, which only {rows:,} rows have. If it means the same as "
                    "another label, merge the two and run this again."
                )


def _strays(table: Labelled, to: str | None) -> list[str]:
    return [label for label in stray_labels(table.labels) if to is None or label != table.resolve(to)]


def _stray_notices(table: Labelled, to: str | None) -> Iterator[str]:
    strays = _strays(table, to)
    for label in strays[:_STRAYS_NAMED]:
        rows = [str(row + 1) for row, own in zip(table.rows, table.labels, strict=True) if own == label]
        where = f"row {rows[0]}" if len(rows) == 1 else f"rows {', '.join(rows)}"
        yield f"The label {label!r} is too rare to judge, and was left out. Check it yourself, in {where}."
    if len(strays) > _STRAYS_NAMED:
        yield f"So were {len(strays) - _STRAYS_NAMED:,} more rare labels."


def _without_strays(table: Labelled, to: str | None) -> Labelled:
    strays = set(_strays(table, to))
    kept = table.keeping({row for row, label in zip(table.rows, table.labels, strict=True) if label not in strays})
    if len(set(kept.labels)) < 2:
        raise InputError(
            f"Only the label {kept.labels[0]!r} has more than one row in column {table.label_column!r}. "
            "Two such labels are needed."
        )
    return kept


def _check_labels(table: Labelled) -> None:
    column, classes = table.label_column, len(set(table.labels))
    if classes < 2:
        raise InputError(f"Every row has the label {table.labels[0]!r} in column {column!r}. Two labels are needed.")
    if 2 * classes > len(table.rows):
        raise InputError(
            f"The column {column!r} has {classes:,} labels in {len(table.rows):,} rows, too few rows of each to learn "
            "from. Name the label column with --label, or add rows."
        )


def _check_size(table: Labelled, classes: int, folds: int) -> None:
    column, distinct = table.label_column, len(set(table.texts))
    if classes * len(table.rows) > _MAX_CONFIDENCES:
        raise InputError(
            f"{len(table.rows):,} rows times {classes:,} labels is over the limit of {_MAX_CONFIDENCES:,}. Check that "
            f"{column!r} is the label column, or split the table into groups of related labels."
        )
    if distinct < folds:
        raise InputError(f"{folds} folds need as many distinct texts, and there are {distinct}. Lower --folds.")
