"""Scoring a table's rows part by part, and choosing among them at the end."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import logit

from study.errors import InputError
from study.formats.chosen_columns import find_text_columns
from study.formats.labelled import LabelColumns, NoLabel, no_labels, texts_of
from study.formats.labels import DOUBTFUL, is_true, label_key
from study.formats.picked import as_picked
from study.formats.table import cell_text, find_column
from study.formats.table._columns import bare_name
from study.labelling.known_rows import KnownRows, text_hashes
from study.labelling.picking.columns import to_label
from study.labelling.picking.shortlist import Candidate, Shortlist
from study.labelling.picking.spread import spread
from study.labelling.predicting import Predictor
from study.pairs.nearness import Nearness

_CANDIDATES_A_PICK = 3
_TINY = 1e-7


def _listed(names: Sequence[str] | str | None) -> Sequence[str]:
    return [names] if isinstance(names, str) else names or ()


def margins_of(predictor: Predictor, texts: Sequence[tuple[str, ...]]) -> np.ndarray:
    """Give each row the lead of its likeliest class over the next, under the model's decision rule.

    With several labels a row, it is the least distance of any label's log-odds from that label's threshold.
    """
    if not texts:
        return np.empty(0)
    probabilities, offsets = predictor.probabilities(texts), np.array(predictor.manifest.offsets or [0])
    if predictor.manifest.several:
        return np.abs(logit(probabilities.clip(_TINY, 1 - _TINY)) + offsets).min(axis=1)
    weighted = probabilities * np.exp(offsets)
    second, first = np.partition(weighted, -2, axis=1)[:, -2:].T
    return (first - second) / weighted.sum(axis=1)


class Picker:
    """Reads a table part by part. It keeps only a shortlist, and eight bytes for each row that has a label."""

    def __init__(
        self,
        predictor: Predictor,
        known: KnownRows | None,
        n: int,
        text: Sequence[str] | str | None,
        label: LabelColumns,
        no_label: NoLabel,
    ) -> None:
        self._predictor, self._known, self._n, self._text, self._label = predictor, known, n, text, label
        classes = set(map(label_key, predictor.manifest.classes))
        self._no_label = {"", "[]", *map(label_key, no_labels(no_label)), *(DOUBTFUL - classes)}
        self._shortlist = Shortlist(_CANDIDATES_A_PICK * n, Nearness())
        self._excluded, self._labelled = np.empty(0, np.uint64), [np.empty(0, np.uint64)]
        self._rows, self._passed_over, self._notices = 0, Counter[str](), dict[str, None]()
        self._columns: list[str] = []
        self._texts: Sequence[str] = ()
        self._labels: list[str] = []

    def exclude(self, frame: pd.DataFrame) -> None:
        named = _listed(self._text)
        has_them = named and set(map(bare_name, named)) <= set(map(bare_name, frame))
        try:
            columns = find_text_columns(frame, named if has_them else None, self._predictor.manifest.text)
        except InputError as error:
            raise InputError(f"In a table to exclude: {error}") from error
        self._excluded = np.union1d(self._excluded, text_hashes(texts_of(as_picked(frame, columns), columns)))

    def read(self, part: pd.DataFrame) -> None:
        if not self._rows:
            self._columns, self._texts = list(part.columns), self._predictor.text_columns(part, self._text)
            self._labels = self._label_columns(part)
        self._notices.update(dict.fromkeys(part.attrs.get("notices", ())))
        texts = texts_of(part, self._texts)
        keys = text_hashes(texts)
        rows = np.flatnonzero(self._may_be_picked(part, texts, keys))
        margins = margins_of(self._predictor, [texts[row] for row in rows])
        low = margins < self._shortlist.bound
        cells = part.iloc[rows[low]].astype(object).itertuples(index=False, name=None)
        self._shortlist.add(
            [
                Candidate(margin, self._rows + row, int(keys[row]), texts[row], own)
                for margin, row, own in zip(margins[low].tolist(), rows[low].tolist(), cells, strict=True)
            ]
        )
        self._rows += len(part)

    def picked(self, seed: int) -> pd.DataFrame:
        candidates = self._shortlist.finished(self._n, np.concatenate(self._labelled))
        if not candidates:
            raise InputError(f"There is no row to pick. {self._why_none()}")
        chosen = [candidates[place] for place in spread([" ".join(each.texts) for each in candidates], self._n, seed)]
        frame = pd.DataFrame([each.cells for each in chosen], [each.row for each in chosen], self._columns, object)
        frame, names = to_label(frame.drop(columns=self._labels), self._texts, self._predictor.manifest.text)
        if self._known is None and not len(self._excluded):
            self._notices[
                "This model has no record of its training rows, so some may be picked again. Name its training file "
                "with --exclude, or make the model anew with `study train`."
            ] = None
        frame.attrs = {
            "choices": list(self._predictor.manifest.classes),
            "several": self._predictor.manifest.several,
            "texts": names,
            "rows": self._rows,
            "passed_over": dict(+self._passed_over),
            "notices": list(self._notices),
        }
        return frame

    def _label_columns(self, part: pd.DataFrame) -> list[str]:
        """Find the label column, or the yes-or-no columns, if the table has any."""
        if self._label:
            named = [find_column(part, name) for name in _listed(self._label)]
            if both := [name for name in named if name in self._texts]:
                raise InputError(f"The column {both[0]!r} is given as both the text and the label. Name two columns.")
            return named
        names = {bare_name(name): name for name in part if name not in self._texts}
        trained = [bare_name(name) for name in (self._known.label_columns if self._known else ())]
        found = [names[name] for name in trained if name in names and (trained[1:] or not name.isdecimal())]
        return found or ([names["label"]] if "label" in names else [])

    def _has_label(self, part: pd.DataFrame) -> np.ndarray:
        """Among yes-or-no columns, only a yes shows that someone has labelled the row."""
        found = np.zeros(len(part), bool)
        for column in self._labels:
            cells = list(map(cell_text, part[column].tolist()))
            if self._labels[1:]:
                given = set(filter(is_true, set(cells)))
            else:
                given = {cell for cell in set(cells) if label_key(cell) not in self._no_label}
            found |= [cell in given for cell in cells]
        return found

    def _may_be_picked(self, part: pd.DataFrame, texts: Sequence[tuple[str, ...]], keys: np.ndarray) -> np.ndarray:
        has_label = self._has_label(part)
        self._labelled.append(keys[has_label])
        left = np.ones(len(part), bool)
        for reason, applies in {
            "have no text": np.array([not any(map(str.strip, own)) for own in texts]),
            "have a label": has_label,
            "repeat a training row": np.isin(keys, self._known.hashes if self._known else self._excluded[:0]),
            "are excluded": np.isin(keys, self._excluded),
        }.items():
            self._passed_over[reason] += int(np.sum(left & applies))
            left &= ~applies
        return left

    def _why_none(self) -> str:
        reasons = ", ".join(f"{rows:,} {reason}" for reason, rows in (+self._passed_over).items())
        if self._passed_over["have a label"]:
            return (
                f"Of the {self._rows:,} rows, {reasons}. Give a file of unlabelled rows. If the column "
                f"{self._labels[0]!r} does not hold your labels, rename it."
            )
        return f"Of the {self._rows:,} rows, {reasons}. Give a file of new rows."
