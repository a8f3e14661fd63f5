"""Which classes gain and lose along a curve, and which confusions shrink. Shapes: S seeds, C classes."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from study.analysis.bootstrap import Bootstrap, Pairs
from study.analysis.cells import holm
from study.analysis.change import NO_NOISE
from study.analysis.levels import LEVEL
from study.analysis.predictions import Predictions
from study.curation.set_size import FEWEST_TO_JUDGE
from study.metrics.kinds import PLAIN_F1
from study.metrics.tally import Tally, Weights


@dataclass(frozen=True)
class ByClass:
    """A curve, class by class."""

    value: float
    """The value of the axis that a report speaks of."""
    changes: pd.DataFrame
    """For each value and class: value, class, test_rows, f1_before, f1, delta, delta_min, delta_max, p and verdict."""
    confusions: pd.DataFrame
    """At `value`, mean test rows a run, the largest fall first: label, predicted, rows_before, rows and delta."""


def by_class(
    bootstrap: Bootstrap,
    pairs_at: Mapping[float, Pairs],
    value: float,
    fixed: bool = False,
    tested: bool = True,
    level: float = LEVEL,
) -> ByClass:
    """`pairs_at` has, for each value, the trials of each seed before and after. p allows for all classes and values.

    Seeds that are `fixed` cannot vary, so one will do. A class gets a verdict where its p is at most `level`.
    """
    changes = pd.concat(
        [_changes(bootstrap, [*pairs[:1]] * 2 if fixed else pairs, at, fixed) for at, pairs in pairs_at.items()],
        ignore_index=True,
    )
    changes["p"] = np.array(holm([p if tested and not np.isnan(p) else None for p in changes["p"]]), float)
    cases = {
        "too small": changes["test_rows"] < FEWEST_TO_JUDGE,
        "not tested": changes["p"].isna(),
        "none": changes["p"] > level,
        "gain": changes["delta"] > 0,
    }
    changes["verdict"] = np.select(list(cases.values()), list(cases), "harm")
    return ByClass(value, changes, _confusions(bootstrap.predictions, pairs_at[value]))


def _changes(bootstrap: Bootstrap, pairs: Pairs, value: float, fixed: bool) -> pd.DataFrame:
    """A class has few test rows, so their luck is part of the noise, beside the seeds'."""
    predictions, seeds = bootstrap.predictions, len(pairs)
    rows_C = predictions.labels.counts()
    before_SC, after_SC = (np.array([_f1(predictions, trial) for trial in side]) for side in zip(*pairs, strict=True))
    delta_C = (after_SC - before_SC).mean(axis=0)
    margin_C, p_C = np.full((2, len(rows_C)), np.nan)
    if seeds > 1:
        of_seeds_C = (after_SC - before_SC).var(axis=0, ddof=1) / seeds
        of_rows_C = bootstrap.class_variances(pairs)
        judged = (rows_C >= FEWEST_TO_JUDGE) & (of_seeds_C + of_rows_C > NO_NOISE)
        of_seeds, of_rows = of_seeds_C[judged], of_rows_C[judged]
        freedom = (of_seeds + of_rows) ** 2 / (of_seeds**2 / (seeds - 1) + of_rows**2 / (rows_C[judged] - 1))
        # Seeds that agree by chance would otherwise lend the test the rows' many degrees of freedom.
        freedom, se = freedom if fixed else np.minimum(freedom, 4 * (seeds - 1)), np.sqrt(of_seeds + of_rows)
        margin_C[judged], p_C[judged] = stdtrit(freedom, 0.975) * se, 2 * stdtr(freedom, -np.abs(delta_C[judged]) / se)
    columns = {"value": value, "class": predictions.labels.classes, "test_rows": rows_C}
    columns |= {"f1_before": before_SC.mean(axis=0), "f1": after_SC.mean(axis=0), "delta": delta_C}
    return pd.DataFrame(columns | {"delta_min": delta_C - margin_C, "delta_max": delta_C + margin_C, "p": p_C})


def _f1(predictions: Predictions, trial: int) -> np.ndarray:
    labels = predictions.labels
    prediction = predictions.trials[trial].restored(labels, predictions.tuned)
    return PLAIN_F1.by_class(Tally(labels.numbers, prediction, Weights(np.ones(len(labels.numbers)))))[0]


def _confusions(predictions: Predictions, pairs: Pairs) -> pd.DataFrame:
    classes = len(predictions.labels.classes)
    before, after = (
        np.sum([predictions.labels.confusions(predictions.predicted(trial)) for trial in side], 0).ravel() / len(pairs)
        for side in zip(*pairs, strict=True)
    )
    cells = np.flatnonzero(before + after)
    names = {"label": predictions.named(cells // classes), "predicted": predictions.named(cells % classes)}
    table = pd.DataFrame(names | {"rows_before": before[cells], "rows": after[cells], "delta": (after - before)[cells]})
    return table.sort_values("delta", kind="stable", ignore_index=True)
