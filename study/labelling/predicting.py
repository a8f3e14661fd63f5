"""A saved model's labels for a table."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from study.errors import InputError
from study.formats.chosen_columns import find_text_columns
from study.formats.labelled import texts_of
from study.label_sets import SEPARATOR
from study.learners.kinds import LEARNERS
from study.learners.saved import MANIFEST, Manifest
from study.samples import BATCH_ROWS, Sample, to_table

_ADDED = ("predicted", "probability")


class Predictor:
    """A model, loaded once for any number of tables."""

    def __init__(self, folder: Path, cache: Path | None = None) -> None:
        self.manifest = Manifest.read(folder)
        if (kind := LEARNERS.get(self.manifest.learner.get("kind", ""))) is None:
            raise InputError(f"{folder / MANIFEST} names no learner that can be loaded. Train again.")
        self.manifest.check_files(folder)
        self._predict = kind(**self.manifest.learner).load_cached(folder, self.manifest.classes, cache)

    def text_columns(self, frame: pd.DataFrame, text: Sequence[str] | str | None) -> tuple[str, ...]:
        """Find the columns of a table that the model is to read."""
        columns = find_text_columns(frame, text, trained := self.manifest.text)
        if trained and len(columns) != len(trained):
            raise InputError(f"The model reads {len(trained)} text columns, {list(trained)}. Name as many with --text.")
        return columns

    def probabilities(self, texts: Sequence[tuple[str, ...]]) -> np.ndarray:
        """Give a column for each class."""
        return self._predict(to_table([Sample(own, False) for own in texts]))

    def __call__(self, frame: pd.DataFrame, text: Sequence[str] | str | None = None) -> pd.DataFrame:
        if taken := [name for name in _ADDED if name in frame.columns]:
            raise InputError(f"The table has a column {taken[0]!r} already. Rename it, so that it is not lost.")
        texts = texts_of(frame, self.text_columns(frame, text))
        rows = [row for row, own in enumerate(texts) if any(map(str.strip, own))]
        predicted = np.full(len(frame), None)
        probability = np.full(len(frame), None if self.manifest.several else np.nan)
        for start in range(0, len(rows), 5 * BATCH_ROWS):
            part = rows[start : start + 5 * BATCH_ROWS]
            found = self.probabilities([texts[row] for row in part])
            predicted[part], probability[part] = _given(self.manifest, found)
        return frame.assign(predicted=predicted, probability=probability)


def _given(manifest: Manifest, found: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's label and its probability or, for several labels, a list of each."""
    chosen, names, found = manifest.rule.predict(found), np.array(manifest.classes, object), found.round(6)
    if not manifest.several:
        return names[chosen], found[np.arange(len(found)), chosen]
    labels, chances = (
        (names[has].tolist() for has in chosen),
        (own[has].tolist() for own, has in zip(found, chosen, strict=True)),
    )
    return np.fromiter(labels, object, len(found)), np.fromiter(chances, object, len(found))


def with_lists_joined(frame: pd.DataFrame, classes: Sequence[str]) -> pd.DataFrame:
    """Join each row's labels, for a format that has no lists. If a name holds the separator, they stay lists."""
    if any(SEPARATOR in name for name in classes):
        return frame
    joined = {name: [None if own is None else SEPARATOR.join(map(str, own)) for own in frame[name]] for name in _ADDED}
    return frame.assign(**joined)


def predict(model: Path | str, frame: pd.DataFrame, text: Sequence[str] | str | None = None) -> pd.DataFrame:
    """The table with two more columns: the `predicted` label and its `probability`. A row with no text has neither.

    For a model of several labels a row, both are lists, in the same order.

    Args:
        model: A folder that `train` or `keep_models` wrote.
        frame: The table. It needs no labels.
        text: The text column, or two. By default those that the model was trained on, or else the only one with
            text, if its name is a usual one.

    Example:
        >>> study.predict("model", frame)["predicted"]
    """
    return Predictor(Path(model).expanduser())(frame, text)
