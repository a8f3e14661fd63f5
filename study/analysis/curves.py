"""A study's runs, split into curves."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from study.analysis.results import Results

Key = str | float


@dataclass(frozen=True)
class Runs:
    """The runs of one curve: arrays with an entry for each run, finished or not."""

    values: np.ndarray
    """The values of the axis, ascending, each once. The first is the baseline."""
    position: np.ndarray
    """The index into `values`."""
    seed: np.ndarray
    state: np.ndarray
    collapsed: np.ndarray
    scores: Mapping[str, np.ndarray]
    """By metric; NaN where a run has no score."""
    trial: np.ndarray
    """Its number in the ledger; -1 where there is none."""
    adaptive: bool = False
    """Whether the values and the number of seeds were chosen by looking at earlier seeds."""
    ran_out: bool = False
    """For a baseline arm, whether the user's own rows ran out. Its last size then stands against every larger one."""

    def place_against(self, value: float) -> int | None:
        """Find the place among its values that another arm is compared with at this value."""
        values = self.values.tolist()
        if self.ran_out and value > values[-1]:
            return len(values) - 1
        return values.index(value) if value in values else None

    def without_collapsed(self) -> "Runs":
        """The same runs, with no score for those that collapsed."""
        return replace(self, scores={name: np.where(self.collapsed, np.nan, y) for name, y in self.scores.items()})

    def by_seed(self, metric: str, position: int) -> dict[object, float]:
        """The scores at one value of the axis."""
        scores = self.scores[metric]
        chosen = (self.position == position) & np.isfinite(scores)
        return dict(zip(self.seed[chosen].tolist(), scores[chosen].tolist(), strict=True))

    def trials_by_seed(self, position: int) -> dict[object, int]:
        """The complete trials at one value of the axis."""
        chosen = (self.position == position) & (self.state == "COMPLETE")
        return dict(zip(self.seed[chosen].tolist(), self.trial[chosen].tolist(), strict=True))


def split(results: Results) -> list[tuple[dict[str, Key], str, Runs]]:
    """Each curve's keys (those that apply to it), axis and runs, in row order."""
    table = results.runs
    names = [*results.keys, "axis"]
    rows: dict[tuple[Key, ...], list[int]] = {}
    for row, cells in enumerate(table[names].itertuples(index=False, name=None)):
        rows.setdefault(tuple(map(_key, cells)), []).append(row)
    return [
        (
            {name: key for name, key in zip(results.keys, keys, strict=False) if key != ""},
            str(keys[-1]),
            _runs(table.iloc[chosen], results, bool(results.adaptive and keys[-1] in results.adaptive.axes)),
        )
        for keys, chosen in rows.items()
    ]


def runs_in(table: pd.DataFrame, results: Results) -> Runs:
    """Read runs that lie on no curve, from a table with the columns of `Results.runs`."""
    return _runs(table, results, adaptive=False)


def _key(cell: object) -> Key:
    """Empty for a missing key; whole numbers lose the decimal point that a column with gaps gives them."""
    if pd.isna(cell):
        return ""
    if isinstance(cell, int | float | np.number) and not isinstance(cell, bool):
        return int(cell) if float(cell).is_integer() else float(cell)
    return str(cell)


def _runs(table: pd.DataFrame, results: Results, adaptive: bool) -> Runs:
    values, position = np.unique(table["value"].to_numpy(float), return_inverse=True)
    state = table["state"].to_numpy(str)
    complete, is_stored = state == "COMPLETE", results.predictions or results.trials is not None
    scores = {
        name: table[results.score_columns.get(name, name)].to_numpy(float, na_value=np.nan) for name in results.metrics
    }
    return Runs(
        values,
        position,
        seed=table["seed"].to_numpy() if results.paired else np.arange(len(table)),
        state=np.where(complete | (state == "MISSING"), state, "FAIL"),  # A pruned trial has no score either.
        collapsed=complete & (table["collapsed"].to_numpy(float, na_value=0) == 1),
        scores={name: np.where(complete & np.isfinite(y), y, np.nan) for name, y in scores.items()},
        trial=table["trial"].to_numpy(int) if is_stored and "trial" in table else np.full(len(table), -1),
        adaptive=adaptive,
    )
