"""What a labelled table is made of: its rates, and the pairs, conflicts and clusters behind them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from study.curation.label_counts import LabelCounts
from study.errors import InputError
from study.formats.doubts import unquestioned
from study.formats.labelled import STAND_IN, LabelColumns, Labelled, NoLabel, labelled
from study.formats.several import as_text
from study.formats.table import find_column
from study.pairs.join import Pairs
from study.pairs.nearness import Nearness
from study.pairs.rates import Rate, Rates
from study.pairs.shares import Shares
from study.pairs.survey import OnProgress, Survey, overlap, silent, survey, sweep
from study.pairs.words import Words

_LISTED_PAIRS = 100_000
_SWEPT_PAIRS = 2_000_000
_LABELS_IN_FULL = 300
_EPSILONS = [step / 20 for step in range(1, 11)]
_LARGEST_EPSILON = {200_000: 0.5, 1_000_000: 0.4}
"""By the most words in a set. Towards 0.5 the join's filter stops working, and much sooner for characters."""
_LARGEST = 10


@dataclass(frozen=True, eq=False)
class Overlap:
    """How a test set overlaps the audited set."""

    test: Rate
    """Test rows that are near an audited row, of all test rows."""
    audited: Rate
    """Audited rows that are near a test row, of all audited rows."""
    pairs: pd.DataFrame
    """For each counted test row (`other_…`), the nearest of the audited rows that it is near (`reference_…`)."""
    texts: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)
    """The test set's text columns, by row number."""


@dataclass(frozen=True, eq=False)
class Audit:
    """Rows are numbered by position, from 1. Every count is exact; only the list of `pairs` is ever cut."""

    rows: int
    """Those with a text and a label."""
    nearness: Nearness
    text_columns: tuple[str, ...]
    label_column: str
    adversarial: pd.DataFrame
    """Columns: source, target, count, of, rate."""
    affable: pd.DataFrame
    """Columns: label, count, of, rate."""
    pairs: pd.DataFrame
    """Ordered near pairs. Columns: kind, distance, words (of the reference), and each side's row, label and text."""
    pairs_cut: bool
    conflicts: pd.DataFrame
    """Rows with the same words and different labels. Columns: group (1 is the largest), size, row, label, text."""
    clusters: pd.DataFrame
    """Rows that chains of near pairs connect, in the columns of `conflicts`."""
    against: Overlap | None
    notices: list[str]
    _table: pd.DataFrame = field(repr=False)
    _words: int = field(repr=False)
    shares: Shares
    """The parts of all rows that are h-adversarials and h-affables, for any number of classes."""
    texts: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)
    """The text columns, not joined, by row number."""
    unlisted: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)
    """Where `pairs` is cut, a few pairs of each pair of labels that it lacks, in its columns."""
    label_counts: LabelCounts | None = None
    """With several labels a row, each label's rows and which labels go together. Other tables join them by `|`."""

    def by_epsilon(self, progress: OnProgress = silent) -> pd.DataFrame:
        """The rates at ε of 0.05, 0.1 and so on: up to 0.5 or 0.4 for a small set, else up to the audit's own ε.

        Columns: epsilon, source, target, count, of, rate; a row whose source is its target is an h-affable rate.
        Empty where the audit's own ε gives over two million pairs.
        """
        own, texts, labels = self.nearness.epsilon, self._table["text"].tolist(), self._table["labels"].tolist()
        size = self._words * (5 if self.nearness.words == "characters" else 1)
        larger = [epsilon for most, epsilon in _LARGEST_EPSILON.items() if size <= most and epsilon > own]
        for largest in [*larger[:1], own]:
            epsilons = sorted({own, *(epsilon for epsilon in _EPSILONS if epsilon <= largest)})
            steps = [self.nearness.model_copy(update={"epsilon": epsilon}) for epsilon in epsilons]
            with suppress(InputError):  # A larger ε may pass the limit on pairs of labels.
                if found := sweep(texts, labels, steps, _SWEPT_PAIRS, progress):
                    return pd.concat(map(_at_epsilon, epsilons, found), ignore_index=True)
        return _at_epsilon(own, None)

    def to_dict(self) -> dict[str, Any]:
        """The figures, as values that JSON can hold."""
        return {
            "rows": self.rows,
            "text_columns": list(self.text_columns),
            "label_column": self.label_column,
            **self.nearness.model_dump(),
            **(self.label_counts.to_dict() if self.label_counts else {}),
            "adversarial": self.adversarial.to_dict("records"),
            "affable": self.affable.to_dict("records"),
            "shares": {
                kind: {"count": share.count, "of": share.of, "share": share.rate}
                for kind, share in vars(self.shares).items()
            },
            "pairs": {"listed": len(self.pairs), "cut": self.pairs_cut},
            "conflicts": _described(self.conflicts),
            "clusters": _described(self.clusters),
            "against": self.against and {"test": _cells(self.against.test), "audited": _cells(self.against.audited)},
            "notices": self.notices,
        }


def audit(
    frame: pd.DataFrame,
    text: Sequence[str] | str | None = None,
    label: LabelColumns = None,
    *,
    epsilon: float = 0.25,
    words: Words = "tokens",
    keep_case: bool = False,
    against: pd.DataFrame | None = None,
    no_label: NoLabel = (),
    label_separator: str | None = None,
    progress: OnProgress = silent,
) -> Audit:
    """Measure a labelled table's rates and shares, and list the pairs, conflicts and clusters behind them.

    Args:
        frame: The table.
        text: The text column, or several, which are joined by a space. By default it is found by its name.
        label: The label column, or a yes-or-no column for each label. By default it is found by its name.
        epsilon, words, keep_case: When two texts are near, as for `Nearness`.
        against: A test set to look for leaks in. It needs no labels.
        no_label: Labels that mean a row is unlabelled, beyond an empty cell, a dash and N/A.
        label_separator: What joins several labels in a cell, as `"|"`. An empty text says that each cell is one class.
        progress: Is called with the name of a step and the share of it that is done.

    Example:
        >>> study.audit(frame).adversarial
    """
    nearness = Nearness(epsilon=epsilon, words=words, keep_case=keep_case)
    data = labelled(frame, text, label, no_label, label_separator)
    table = _table(data)
    test = None if against is None else _test_set(against, data, text is not None, no_label, label_separator)
    found = survey(table["text"].tolist(), data.labels, nearness, _LISTED_PAIRS, progress)
    progress("Counting", 0)
    table["words"] = found.lengths
    conflicting = table["label"].groupby(found.copies).transform("nunique").to_numpy() > 1
    leaks, test_notices = (None, []) if test is None else _overlap(table, test, nearness, progress)
    return Audit(
        rows=len(table),
        nearness=nearness,
        text_columns=data.text_columns,
        label_column=data.label_column,
        adversarial=_adversarial(found.rates),
        affable=_affable(found.rates),
        pairs=_pair_table(found.pairs, table, table, kinds=True),
        pairs_cut=found.pairs.cut,
        conflicts=_groups(table[conflicting], found.copies[conflicting]),
        clusters=_groups(table, found.clusters),
        against=leaks,
        notices=[*data.notices, *test_notices, *([] if data.several else _notices(found)), *_cut(found)],
        shares=found.shares,
        texts=_texts(data),
        unlisted=_pair_table(found.unlisted, table, table, kinds=True),
        label_counts=LabelCounts.of(data.labels) if data.several else None,
        _table=table,
        _words=int(found.lengths.sum()),
    )


def _table(data: Labelled) -> pd.DataFrame:
    """Tabulate the rows. Texts stay Python objects, so that all their pairs share them and none is copied."""
    texts, labels = pd.Series(map(" ".join, data.texts), dtype=object), pd.Series(data.labels, dtype=object)
    names = labels.map(as_text) if data.several else labels
    return pd.DataFrame({"row": np.add(data.rows, 1), "label": names, "labels": labels, "text": texts})


def _texts(data: Labelled) -> pd.DataFrame:
    return pd.DataFrame(data.texts, index=np.add(data.rows, 1), columns=list(data.text_columns), dtype=object)


def _test_set(
    frame: pd.DataFrame, audited: Labelled, named: bool, no_label: NoLabel, separator: str | None
) -> Labelled:
    """A test row leaks whether or not it has a label, so every row is given a stand-in to be read with."""
    stand_in = frame.assign(**{STAND_IN: "any"})
    try:
        try:
            columns = [find_column(frame, column) for column in audited.text_columns]
        except InputError:
            if named:
                raise
            columns = None
        data = labelled(stand_in, columns, STAND_IN)
    except InputError as error:
        raise InputError("In the test set: " + str(error).replace(f", {STAND_IN!r}", "")) from None
    try:
        with unquestioned():
            no_label = no_label if audited.several else ()
            known = labelled(frame, data.text_columns, audited.label_option, no_label, separator, audited)
        labels = dict(zip(known.rows, map(as_text, known.spelt_as(audited).labels), strict=True))
    except InputError:
        labels = {}
    return replace(data, labels=[labels.get(row, "") for row in data.rows])


def _overlap(
    table: pd.DataFrame, data: Labelled, nearness: Nearness, progress: OnProgress
) -> tuple[Overlap, list[str]]:
    test, notices = _table(data), [f"In the test set: {notice}" for notice in data.notices]
    leaked, reverse = overlap(table["text"].tolist(), test["text"].tolist(), nearness, progress)
    pairs = _pair_table(leaked, table, test, kinds=False).sort_values("other_row", ignore_index=True)
    if leaked.cut:
        notices.append(
            "The two files have too many near pairs to compare them all, so a test row that is not a copy may be "
            "listed beside a row that is not its nearest. The counts are exact."
        )
    return Overlap(Rate(len(leaked), len(test)), Rate(len(reverse), len(table)), pairs, _texts(data)), notices


def _notices(found: Survey) -> list[str]:
    labels = len(found.rates.affable)
    notices = {
        "Every row has the same label, so there is no h-adversarial rate.": labels == 1,
        f"With {labels:,} labels, h-adversarial rates of zero are not listed.": labels > _LABELS_IN_FULL,
    }
    return [notice for notice, applies in notices.items() if applies]


def _cut(found: Survey) -> list[str]:
    notice = f"Only {_LISTED_PAIRS:,} near pairs are listed. Rates, conflicts and clusters count all."
    return [notice] if found.pairs.cut else []


def _cells(rate: Rate) -> dict[str, Any]:
    return {"count": rate.count, "of": rate.of, "rate": rate.rate}


def _adversarial(rates: Rates) -> pd.DataFrame:
    in_full = len(rates.adversarial) < _LABELS_IN_FULL**2
    keys: list[Any] = sorted(rates.adversarial if in_full else rates.adversarial.counts)  # type: ignore[attr-defined]
    rows = [(*key, *_cells(rates.adversarial[key]).values()) for key in keys]
    return pd.DataFrame(rows, columns=["source", "target", "count", "of", "rate"]).astype(_RATE_TYPES)


_RATE_TYPES = {"count": int, "of": int, "rate": float}


def _affable(rates: Rates) -> pd.DataFrame:
    return pd.DataFrame([{"label": label, **_cells(rates.affable[label])} for label in sorted(rates.affable, key=str)])


def _at_epsilon(epsilon: float, rates: Rates | None) -> pd.DataFrame:
    columns = ["epsilon", "source", "target", "count", "of", "rate"]
    if rates is None:
        return pd.DataFrame(columns=columns)
    affable = _affable(rates).assign(source=lambda table: table["label"], target=lambda table: table["label"])
    return pd.concat([_adversarial(rates), affable]).assign(epsilon=epsilon)[columns]


def _pair_table(pairs: Pairs, references: pd.DataFrame, others: pd.DataFrame, kinds: bool) -> pd.DataFrame:
    first = references.iloc[pairs.reference].reset_index(drop=True)
    second = others.iloc[pairs.other].reset_index(drop=True)
    kind = {"kind": np.where(first["label"] == second["label"], "h-affable", "h-adversarial")} if kinds else {}
    sides = {
        f"{side}_{column}": table[column]
        for column in ("row", "label", "text")
        for side, table in (("reference", first), ("other", second))
    }
    return pd.DataFrame({**kind, "distance": pairs.distance, "words": first["words"], **sides})


def _groups(table: pd.DataFrame, firsts: np.ndarray) -> pd.DataFrame:
    """The rows that share their first row with another, the largest group first."""
    rows = table.assign(first=firsts, size=np.bincount(firsts)[firsts])
    rows = rows[rows["size"] > 1].sort_values(["size", "first", "row"], ascending=[False, True, True])
    rows["group"] = pd.factorize(rows["first"])[0] + 1
    return rows[["group", "size", "row", "label", "text"]].reset_index(drop=True)


def _described(groups: pd.DataFrame) -> dict[str, Any]:
    largest = [
        {
            "size": len(rows),
            "labels": rows["label"].value_counts().to_dict(),
            "rows": rows["row"].tolist(),
            "text": rows["text"].iloc[0],
        }
        for _, rows in groups[groups["group"] <= _LARGEST].groupby("group")
    ]
    return {"groups": groups["group"].nunique(), "rows": len(groups), "largest": largest}
