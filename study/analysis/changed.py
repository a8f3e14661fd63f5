"""The test rows that a change of the training set most often puts right, and most often breaks."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from study.analysis.predictions import Predictions

MOST_ROWS = 50
BINARY_COLUMNS = ("probability_before", "probability_after")
CLASS_COLUMNS = ("predicted_before", "predicted_after")


def changed_rows(predictions: Predictions, pairs: Sequence[tuple[int, int]]) -> pd.DataFrame:
    """Up to `MOST_ROWS` of each kind, indexed by position. A row counts by its seeds put right less those broken."""
    labels, sides = predictions.labels.numbers, list(zip(*pairs, strict=True))
    was_right_SR, is_right_SR = (
        np.stack([predictions.labels.is_right(predictions.predicted(trial)) for trial in side]) for side in sides
    )
    put_right, broken = (is_right_SR & ~was_right_SR).sum(axis=0), (was_right_SR & ~is_right_SR).sum(axis=0)
    moved = np.flatnonzero(put_right != broken)
    before, after = (
        np.mean([predictions.trials[trial].probability[moved] for trial in side], axis=0) for side in sides
    )
    net = (put_right - broken)[moved]
    table = pd.DataFrame(
        {
            "change": np.where(net > 0, "put right", "broken"),
            "seeds": len(pairs),
            "put_right": put_right[moved],
            "broken": broken[moved],
            "label": predictions.named(labels[moved]),
        },
        index=moved,
    )
    if predictions.labels.positive is None:
        chosen = (np.stack([predictions.predicted(trial)[moved] for trial in side]) for side in sides)
        commonest = (predictions.named(_commonest(side)) for side in chosen)
        columns, sureness = dict(zip(CLASS_COLUMNS, commonest, strict=True)), before + after
    else:
        columns = dict(zip(BINARY_COLUMNS, (before.round(3), after.round(3)), strict=True))
        sureness = np.abs(after - before)
    table = table.assign(**columns)
    return table.iloc[np.lexsort((-sureness, -np.abs(net), net < 0))].groupby("change").head(MOST_ROWS)


def _commonest(chosen_SR: np.ndarray) -> np.ndarray:
    """What most seeds give each row. Several labels lie along a third axis, and count as one answer."""
    answers_SRC = np.atleast_3d(chosen_SR)
    votes_SR = np.stack([(answers_SRC == own_RC).all(axis=2).sum(axis=0) for own_RC in answers_SRC])
    return chosen_SR[votes_SR.argmax(axis=0), np.arange(chosen_SR.shape[1])]
