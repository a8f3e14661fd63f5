"""The unlabelled rows that are most worth labelling: those that a model is least sure of, and unlike each other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from study.errors import InputError
from study.files import CACHE, home_folder
from study.formats.chosen_columns import find_text_columns
from study.formats.labelled import NoLabel, no_labels, texts_of
from study.formats.labels import DOUBTFUL, label_key
from study.formats.picked import as_picked
from study.formats.table import cell_text, find_column, read_parts, read_table
from study.formats.table._columns import bare_name
from study.labelling.known_rows import KnownRows, text_hashes
from study.labelling.picking.columns import to_label
from study.labelling.picking.shortlist import Candidate, Shortlist
from study.labelling.picking.spread import spread
from study.labelling.predicting import Predictor
from study.pairs.nearness import Nearness
from study.pairs.survey import OnProgress, silent

__all__ = ["pick"]

Table: TypeAlias = pd.DataFrame | Path | str
MAX_PICKED = 100_000
_CANDIDATES_A_PICK = 3
_PART_ROWS = 10_000
_MOST_CACHED_ROWS, _MOST_CACHED_BYTES = 100_000, 20_000_000
"""The embeddings of a larger table would fill the home, at 0.8 kB a row."""


def pick(
    model: Path | str,
    table: Table,
    n: int,
    *,
    text: Sequence[str] | str | None = None,
    label: str | None = None,
    no_label: NoLabel = (),
    exclude: Sequence[Table] | Table = (),
    encoding: str | None = None,
    no_header: bool = False,
    seed: int = 0,
    home: Path | str | None = None,
    progress: OnProgress = silent,
) -> pd.DataFrame:
    """Pick the unlabelled rows of a table that are most worth labelling. None repeats another or a training row.

    Args:
        model: A folder that `train` wrote.
        table: A DataFrame, or a file, which is read a part at a time.
        n: How many rows. There are fewer if the table has no more.
        text: The text column, or two, as for `predict`.
        label: The column of labels that some rows have already. By default `label`, or the training table's.
        no_label: Labels that mean a row is unlabelled, beyond an empty cell and the likes of a dash or N/A.
        exclude: Tables whose texts are not to be picked, such as a test set, or picked rows that are being labelled.
        encoding, no_header: How to read `table` if it is a file, as for `read_table`.
        seed: Draws the clusters.
        home: Where embeddings are cached, as for `run`.
        progress: Is called with the name of a step and the share of it that is done.

    Returns:
        The rows, the most useful first, with all their columns, an empty `label`, and `picked_by`. The index is their
        place in the table. `attrs` has `choices` (the model's classes), `texts` (the text columns), `rows` (all
        that were read), `passed_over` (counts by reason) and `notices`.

    Example:
        >>> study.pick("model", "unlabelled.csv", 300).to_excel("picked.xlsx", index=False)
    """
    if not 1 <= n <= MAX_PICKED:
        raise InputError(f"Ask for 1 to {MAX_PICKED:,} rows.")
    folder = Path(model).expanduser()
    predictor = Predictor(folder, home_folder(home) / CACHE if _is_small(table) else None)
    picker = _Picker(predictor, KnownRows.read(predictor.manifest, folder), n, text, label, no_label)
    for other in [exclude] if isinstance(exclude, Table) else exclude:
        picker.exclude(other if isinstance(other, pd.DataFrame) else read_table(other))
    for part, done in _parts(table, encoding, not no_header, first_column=text in ("1", ["1"])):
        picker.read(part)
        progress("Reading the rows with the model", done)
    return picker.picked(seed)


def _is_small(table: Table) -> bool:
    if isinstance(table, pd.DataFrame):
        return len(table) <= _MOST_CACHED_ROWS
    return Path(table).is_file() and Path(table).stat().st_size <= _MOST_CACHED_BYTES


def _parts(
    table: Table, encoding: str | None, header: bool, first_column: bool
) -> Iterator[tuple[pd.DataFrame, float]]:
    if not isinstance(table, pd.DataFrame):
        yield from read_parts(Path(table), encoding, header, first_column)
        return
    if table.empty:
        raise InputError("The table has no rows to pick from.")
    for start in range(0, len(table), _PART_ROWS):
        yield table.iloc[start : start + _PART_ROWS], min(1, (start + _PART_ROWS) / len(table))


def margins_of(predictor: Predictor, texts: Sequence[tuple[str, ...]]) -> np.ndarray:
    """Give each row the lead of its likeliest class over the next, under the model's decision rule."""
    if not texts:
        return np.empty(0)
    weighted = predictor.probabilities(texts) * np.exp(predictor.manifest.offsets or 0)
    second, first = np.partition(weighted, -2, axis=1)[:, -2:].T
    return (first - second) / weighted.sum(axis=1)


class _Picker:
    """Reads a table part by part. It keeps only a shortlist, and eight bytes for each row that has a label."""

    def __init__(
        self,
        predictor: Predictor,
        known: KnownRows | None,
        n: int,
        text: Sequence[str] | str | None,
        label: str | None,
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

    def exclude(self, frame: pd.DataFrame) -> None:
        named = [self._text] if isinstance(self._text, str) else self._text or ()
        has_them = named and set(map(bare_name, named)) <= set(map(bare_name, frame))
        try:
            columns = find_text_columns(frame, named if has_them else None, self._predictor.manifest.text)
        except InputError as error:
            raise InputError(f"In a table to exclude: {error}") from error
        self._excluded = np.union1d(self._excluded, text_hashes(texts_of(as_picked(frame, columns), columns)))

    def read(self, part: pd.DataFrame) -> None:
        if not self._rows:
            self._columns, self._texts = list(part.columns), self._predictor.text_columns(part, self._text)
            self._label = self._label_column(part)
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
        frame, names = to_label(frame.drop(columns=self._label or []), self._texts, self._predictor.manifest.text)
        if self._known is None and not len(self._excluded):
            self._notices[
                "This model has no record of its training rows, so some may be picked again. Name its training file "
                "with --exclude, or make the model anew with `study train`."
            ] = None
        frame.attrs = {
            "choices": list(self._predictor.manifest.classes),
            "texts": names,
            "rows": self._rows,
            "passed_over": dict(+self._passed_over),
            "notices": list(self._notices),
        }
        return frame

    def _label_column(self, part: pd.DataFrame) -> str | None:
        if self._label is not None:
            if (named := find_column(part, self._label)) in self._texts:
                raise InputError(f"The column {named!r} is given as both the text and the label. Name two columns.")
            return named
        names = {bare_name(name): name for name in part if name not in self._texts}
        trained = self._known.label_column if self._known and not self._known.label_column.isdecimal() else "label"
        return names.get(bare_name(trained), names.get("label"))

    def _may_be_picked(self, part: pd.DataFrame, texts: Sequence[tuple[str, ...]], keys: np.ndarray) -> np.ndarray:
        cells = list(map(cell_text, part[self._label].tolist())) if self._label else [""] * len(part)
        labels = {cell for cell in set(cells) if label_key(cell) not in self._no_label}
        has_label = np.array([cell in labels for cell in cells])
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
                f"Of the {self._rows:,} rows, {reasons}. Give a file of unlabelled rows. If the column {self._label!r} "
                "does not hold your labels, rename it."
            )
        return f"Of the {self._rows:,} rows, {reasons}. Give a file of new rows."
