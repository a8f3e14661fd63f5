"""A ledger as the tables that the analysis and the report read."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from optuna.trial import FrozenTrial, TrialState

from study.analysis.results import Results
from study.ledger.ledger import Ledger
from study.space.cells import Point

_ALWAYS = ("experiment", "arm")


def results(ledger: Ledger) -> Results:
    """Everything that the report of a study is made from."""
    description, points, outcomes = ledger.description, ledger.points, ledger.outcomes()
    held = _differing(points, description["axes"])
    keys = [*_ALWAYS, "test_set", *held]
    runs = [
        {
            **point.curve,
            "test_set": test_set,
            "axis": point.axis,
            "value": point.cell[point.axis],
            "seed": point.cell["seed"],
            "state": outcomes[point.cell].state.name if point.cell in outcomes else "MISSING",
            **_scores(outcomes.get(point.cell), test_set, description["metrics"]),
        }
        for point in points
        for test_set in description["test_sets"]
    ]
    table = _table(runs, [*keys, "axis", "value", "seed", "state", *description["metrics"], "collapsed"])
    return Results(
        name=ledger.name,
        runs=table.assign(collapsed=table["collapsed"].eq(True)),
        keys=keys,
        metrics=description["metrics"],
        objective=description["objective"],
        arm="arm",
        baseline_arm=description["baseline_arm"],
        trials=trials_table(ledger),
        notes=description["notes"],
        published=[
            {**value, "where": {key: wanted for key, wanted in value["where"].items() if key in keys}}
            for value in description["published"]
        ],
        record=description["record"],
        **description["record"]["space"]["analysis"],
    )


def stored_results(url: str, name: str) -> Results:
    """The results of the study with this name, or of the only one whose name starts with it."""
    return results(Ledger.find(url, name))


def trials_table(ledger: Ledger) -> pd.DataFrame:
    """A row for each attempt and test set."""
    description = ledger.description
    rows = [
        {
            **trial.user_attrs,
            **cell,
            **_scores(trial, test_set, description["metrics"]),
            "trial": trial.number,
            "state": trial.state.name,
            "test_set": test_set,
            "validation_score": trial.value,
        }
        for cell, trial in ledger.trials()
        for test_set in description["test_sets"]
    ]
    first = ["trial", "state", "seed", "test_set", *description["axes"], *description["facts"], *description["metrics"]]
    return _table(rows, [*first, "collapsed", "validation_score", "best_epoch", "epochs", "seconds", "error"])


def _table(rows: Sequence[Mapping[str, Any]], columns: Sequence[str]) -> pd.DataFrame:
    """Whole numbers stay whole where some are missing."""
    table = pd.DataFrame(list(rows), columns=list(columns))
    gapped = [name for name in columns if table[name].hasnans]
    whole = [name for name in gapped if {type(row[name]) for row in rows if name in row} == {int}]
    return table.astype(dict.fromkeys(whole, "Int64"))


def _scores(trial: FrozenTrial | None, test_set: str, metrics: Sequence[str]) -> dict[str, Any]:
    complete = trial.user_attrs if trial and trial.state == TrialState.COMPLETE else {}
    return {name: complete.get(f"{test_set}/{name}", float("nan")) for name in (*metrics, "collapsed")}


def _differing(points: Sequence[Point], axes: Sequence[str]) -> list[str]:
    """The axes that curves hold at different values, and that must therefore tell them apart."""
    return [name for name in axes if len({point.curve[name] for point in points if name in point.curve}) > 1]
