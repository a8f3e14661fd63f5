"""A study of a user's table as cells that each have so many own rows, and so many rows of each other source.

Shapes: V cells, S sources (own rows first), R runs, D draws.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from study.analysis import no_verdict
from study.analysis.curves import Key
from study.analysis.findings import Curve, Findings
from study.analysis.growth import DRAWS
from study.analysis.results import Results
from study.axes.words import NEW, SAMPLING, SIZE
from study.errors import InputError

_TELLING_SHARE = 0.05
"""A source that no curve varies counts as own rows, unless it is this much of the whole file."""

Place = tuple[float, tuple[tuple[str, float], ...]]
"""A cell's size, and the share of each source that it has."""


class OwnedCells:
    """The cells of one test set and model that differ only in their rows of each source.

    Args:
        findings: The study's.
        results: Its results, with the metric of the gains as their objective.
        keys: The test set, and the model if there are several.
    """

    def __init__(self, findings: Findings, results: Results, keys: Mapping[str, Key]) -> None:
        self.keys, self._metric = keys, results.objective
        curves = [each for each in findings.curves if keys.items() <= each.keys.items()]
        runs: dict[Place, dict[int, float]] = defaultdict(dict)
        for place, trial, score in (run for curve in curves for run in _drawn(curve, results)):
            runs[place][trial] = score
        self.sizes = len({size for size, shares in runs if not shares})
        """At how many sizes own rows alone were tried."""
        self._reasons = [
            no_verdict.not_learning(each.runs, results.full_score, len(results.classes)) for each in curves
        ]
        self._drawn = [own for own in runs.values() if len(own) > 1]
        whole = dict(_whole_files(results, keys))
        places, self._runs = list(runs), list(runs.values())
        self.whole = {change: len(places) + at for at, change in enumerate(whole)}
        """The cells of the whole file, by the change to it."""
        for change, own in whole.items():
            places.append(_place(own["value"].iloc[0], results.owned.shares[change]))
            self._runs.append(dict(zip(own["trial"], own[self._metric], strict=True)))
        varied = {name for _, shares in runs for name, _ in shares}
        shown = (name for _, shares in places for name, share in shares if name in varied or share >= _TELLING_SHARE)
        names = list(dict.fromkeys(shown))
        arms = {arm.priced_as: arm for arm in results.vocabulary.arms.values() if arm.grows == "adds"}
        self.sources = [results.vocabulary.arm(NEW), *(arms[name] for name in names)]
        self.rows_VS = np.array([size * _mix(dict(shares), names) for size, shares in places])
        self.owned_S = results.owned_rows * _mix(results.owned.shares[""], names)
        self.means_V = np.array([np.mean(list(own.values())) for own in self._runs])
        self._bootstrap = findings.bootstraps.get(str(keys["test_set"]))
        stored = self._bootstrap.predictions.trials if self._bootstrap else ()
        self.with_rows = all(trial in stored for own in self._runs for trial in own)

    def check(self) -> None:
        """Raise `InputError` if the runs can give no budget."""
        if all(self._reasons):
            raise InputError(f"These runs give no budget: {self._reasons[0]}.")
        if not self._drawn:
            raise InputError(
                "These runs give no budget: one run cannot tell a gain from noise, so a second seed is needed."
            )

    def noise(self, rng: np.random.Generator) -> np.ndarray:
        """Draw how far the means would move under other seeds and on other test rows."""
        pooled = np.median([np.var(list(own.values()), ddof=1) for own in self._drawn])
        variances_V = np.array([np.var(list(own.values()), ddof=1) if len(own) > 1 else pooled for own in self._runs])
        noise_DV = rng.standard_normal((DRAWS, len(self._runs)))
        variances_V = (variances_V + pooled) / 2
        for cell in self.whole.values():  # Every seed has the same rows there, so only the learner's own noise is left.
            variances_V[cell] = np.var(list(self._runs[cell].values()))
        noise_DV *= np.sqrt(variances_V / [len(own) for own in self._runs])
        if (bootstrap := self._bootstrap) and self.with_rows:
            means_DV = np.column_stack([bootstrap.mean_scores(own, self._metric) for own in self._runs])
            noise_DV += np.nan_to_num(means_DV - np.nanmean(means_DV, axis=0))
        return noise_DV


def _drawn(curve: Curve, results: Results) -> Iterator[tuple[Place, int, float]]:
    """Yield the place, trial and score of each run whose set differs from own rows in its sources alone."""
    assert results.trials is not None
    cells = results.trials.drop_duplicates("trial").set_index("trial")
    arm, sources = results.vocabulary.arm(str(curve.keys.get("arm", NEW))), results.owned.sources
    explained = {SIZE, *(axis for weights in sources.values() for axis in weights)}
    others = [axis for axis in results.vocabulary.axes if axis in cells and axis not in explained]
    baseline = results.record["space"]["baseline"]
    for trial, score in zip(curve.runs.trial.tolist(), curve.runs.scores[results.objective].tolist(), strict=True):
        if np.isnan(score):
            continue
        cell = cells.loc[trial].dropna()
        shares = {
            name: sum(cell.get(axis, 0) * weight for axis, weight in own.items()) for name, own in sources.items()
        }
        if arm.grows == "adds" and (arm.priced_as not in sources or not shares[arm.priced_as]):
            shares[arm.priced_as] = 1 - baseline[SIZE] / cell[SIZE]
        elif cell.get(SAMPLING) or any(cell.get(axis, 0) not in (0, baseline.get(axis)) for axis in others):
            continue
        yield _place(cell[SIZE], shares), trial, score


def _whole_files(results: Results, keys: Mapping[str, Key]) -> Iterator[tuple[str, pd.DataFrame]]:
    if (runs := results.whole_file) is not None:
        runs = runs.rename(columns={"learner": "model"})
        runs = runs[(runs[list(keys)] == pd.Series(keys)).all(axis=1) & runs[results.objective].notna()]
        yield from ((str(change), own) for change, own in runs.groupby("change") if change in results.owned.shares)


def _place(size: float, shares: Mapping[str, float]) -> Place:
    return float(size), tuple((name, round(float(share), 4)) for name, share in sorted(shares.items()) if share > 0)


def _mix(shares: Mapping[str, float], names: list[str]) -> np.ndarray:
    others_S = np.array([shares.get(name, 0) for name in names])
    return np.append(max(0, 1 - others_S.sum()), others_S)
