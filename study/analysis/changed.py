"""The test rows that a change of the training set most often puts right, and most often breaks."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import expit

from study.analysis.predictions import Predictions

MOST_ROWS = 50


def changed_rows(predictions: Predictions, pairs: Sequence[tuple[int, int]]) -> pd.DataFrame:
    """Up to `MOST_ROWS` of each kind, indexed by position. A row counts by its seeds put right less those broken."""
    labels = predictions.labels
    before_SR, after_SR = (
        np.stack([predictions.log_odds[trial] for trial in side]) for side in zip(*pairs, strict=True)
    )
    was_right_SR, is_right_SR = (before_SR > 0) == labels, (after_SR > 0) == labels
    put_right, broken = (is_right_SR & ~was_right_SR).sum(axis=0), (was_right_SR & ~is_right_SR).sum(axis=0)
    moved = np.flatnonzero(put_right != broken)
    before, after = (expit(side[:, moved].astype(float)).mean(axis=0) for side in (before_SR, after_SR))
    net = (put_right - broken)[moved]
    table = pd.DataFrame(
        {
            "change": np.where(net > 0, "put right", "broken"),
            "label": np.where(labels[moved], "positive", "negative"),
            "seeds": len(pairs),
            "put_right": put_right[moved],
            "broken": broken[moved],
            "probability_before": before.round(3),
            "probability_after": after.round(3),
        },
        index=moved,
    )
    return table.iloc[np.lexsort((-np.abs(after - before), -np.abs(net), net < 0))].groupby("change").head(MOST_ROWS)
