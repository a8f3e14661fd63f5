"""A saved model's labels for a table."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from study.errors import InputError
from study.formats.chosen_columns import find_text_columns
from study.formats.labelled import texts_of
from study.learners.kinds import LEARNERS
from study.learners.saved import MANIFEST, Manifest
from study.metrics.decision import DecisionRule
from study.samples import BATCH_ROWS, Sample, to_table

_ADDED = ("predicted", "probability")


class Predictor:
    """A model, loaded once for any number of tables."""

    def __init__(self, folder: Path) -> None:
        self._manifest = Manifest.read(folder)
        if (kind := LEARNERS.get(self._manifest.learner.get("kind", ""))) is None:
            raise InputError(f"{folder / MANIFEST} names no learner that can be loaded. Train again.")
        self._manifest.check_files(folder)
        self._predict = kind(**self._manifest.learner).load(folder, self._manifest.classes)

    def __call__(self, frame: pd.DataFrame, text: Sequence[str] | str | None = None) -> pd.DataFrame:
        if taken := [name for name in _ADDED if name in frame.columns]:
            raise InputError(f"The table has a column {taken[0]!r} already. Rename it, so that it is not lost.")
        columns = find_text_columns(frame, text, trained := self._manifest.text)
        if trained and len(columns) != len(trained):
            raise InputError(f"The model reads {len(trained)} text columns, {list(trained)}. Name as many with --text.")
        texts = texts_of(frame, columns)
        rows = [row for row, own in enumerate(texts) if any(map(str.strip, own))]
        predicted, probability = np.full(len(frame), None), np.full(len(frame), np.nan)
        for start in range(0, len(rows), 5 * BATCH_ROWS):
            part = rows[start : start + 5 * BATCH_ROWS]
            found = self._predict(to_table([Sample(texts[row], False) for row in part]))
            chosen = DecisionRule(self._manifest.offsets).predict(found)
            predicted[part] = np.array(self._manifest.classes, object)[chosen]
            probability[part] = found[np.arange(len(found)), chosen].round(6)
        return frame.assign(predicted=predicted, probability=probability)


def predict(model: Path | str, frame: pd.DataFrame, text: Sequence[str] | str | None = None) -> pd.DataFrame:
    """The table with two more columns: the `predicted` label and its `probability`. A row with no text has neither.

    Args:
        model: A folder that `train` or `keep_models` wrote.
        frame: The table. It needs no labels.
        text: The text column, or two. By default those that the model was trained on, or else the only one with
            text, if its name is a usual one.

    Example:
        >>> study.predict("model", frame)["predicted"]
    """
    return Predictor(Path(model).expanduser())(frame, text)
