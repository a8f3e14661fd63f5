"""A ledger as the tables that the analysis and the report read."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd
from optuna.trial import FrozenTrial, TrialState

from study.analysis.predictions import Predictions
from study.analysis.results import Adaptive, Results
from study.axes.kinds import vocabulary_of
from study.axes.owned import Owned
from study.axes.words import ARM_RATE, SIZE, Vocabulary
from study.ledger.ledger import Ledger
from study.ledger.predictions import Artifacts, has_predictions
from study.metrics.doubts import restored_doubts
from study.metrics.kinds import infos_of, usual_metrics
from study.pairs.nearness import Nearness
from study.space.cells import Cell, Point, cells_of
from study.space.whole_file import change_of, learner_of, on_curves

_ALWAYS = ("experiment", "arm")
_NOTED_SHIFT = 0.02


def results(ledger: Ledger, artifacts: Artifacts | None = None) -> Results:
    """Everything that the report of a study is made from. Predictions are read if `artifacts` is given."""
    description, points, outcomes = ledger.description, on_curves(ledger.points), ledger.outcomes()
    vocabulary = vocabulary_of(description)
    held = _differing(points, [*description["axes"], ARM_RATE], vocabulary)
    metrics, left_out = _comparable_metrics(description, outcomes.values())
    infos = infos_of([*metrics, description["objective"]], description.get("own_metrics", ()))
    keys = [*_ALWAYS, "test_set", *held]

    def runs_of(cell: Cell, **place: Any) -> list[dict[str, Any]]:
        trial = outcomes.get(cell)
        state = {
            "seed": cell["seed"],
            "trial": trial.number if trial else -1,
            "state": trial.state.name if trial else "MISSING",
        }
        return [place | state | {"test_set": test} | _scores(trial, test, metrics) for test in description["test_sets"]]

    runs = [
        run
        for point in points
        for run in runs_of(point.cell, **point.curve, axis=point.axis, value=point.cell[point.axis])
    ]
    whole = [
        run
        for cell in cells_of(ledger.points)
        if (change := change_of(cell)) is not None
        for run in runs_of(cell, learner=" ".join(map(str, learner_of(cell).values())), change=change, value=cell[SIZE])
    ]
    as_it_is = [trial.user_attrs for cell, trial in outcomes.items() if change_of(cell) == ""]
    tuned = infos[description["objective"]].tuned
    predictions, remarks = _predictions(ledger, outcomes.values(), artifacts, tuned) if artifacts else ({}, [])
    of_a_run = ["value", "seed", "trial", "state", *metrics, "collapsed"]
    table = _table(runs, [*keys, "axis", *of_a_run])
    return Results(
        name=ledger.name,
        runs=table.assign(collapsed=table["collapsed"].eq(True)),
        whole_file=_table(whole, ["test_set", "learner", "change", *of_a_run]) if whole else None,
        owned_rows=description.get("owned_rows", 0),
        folds=description.get("folds", 0),
        owned=Owned.restored(description.get("owned", {})),
        doubts=next(filter(None, (restored_doubts(each, description["test_sets"][0]) for each in as_it_is)), None),
        keys=keys,
        metrics=metrics,
        infos=infos,
        lower_is_better=[name for name, info in infos.items() if info.lower_is_better],
        objective=description["objective"],
        arm="arm",
        baseline_arm=description["baseline_arm"],
        trials=trials_table(ledger),
        notes=[*description["notes"], *_mix_notes(outcomes), *remarks, *left_out],
        caveat=description.get("caveat", ""),
        arm_settings=[ARM_RATE],
        vocabulary=vocabulary,
        predictions=predictions,
        location=artifacts.location if artifacts else "",
        classes=description.get("classes", ()),
        fixed_rows=description.get("fixed_rows", False),
        deterministic=description.get("deterministic", False),
        adaptive=Adaptive(**description["adaptive"]) if "adaptive" in description else None,
        published=[
            {**value, "where": {key: wanted for key, wanted in value["where"].items() if key in keys}}
            for value in description["published"]
        ],
        record=description["record"],
        **description["record"]["space"]["analysis"],
    )


def stored_results(url: str, name: str, artifacts: Artifacts | None = None) -> Results:
    """The results of the study with this name, or of the only one whose name starts with it."""
    return results(Ledger.find(url, name), artifacts)


def _comparable_metrics(description: Mapping[str, Any], outcomes: Iterable[FrozenTrial]) -> tuple[list[str], list[str]]:
    """The metrics to analyse, and a note on any that are left out because trials of an earlier release lack them."""
    complete = [trial.user_attrs for trial in outcomes if trial.state == TrialState.COMPLETE]
    always = {description["objective"], *(each.name for each in usual_metrics(not description.get("classes")))}
    lacking = {
        name: count
        for name in description["metrics"]
        if name not in always and (count := sum(f"{description['test_sets'][0]}/{name}" not in own for own in complete))
    }
    kept = [name for name in description["metrics"] if name not in lacking]
    if not lacking:
        return kept, []
    return kept, [
        f"The report leaves out {', '.join(lacking)}, which {max(lacking.values()):,} of the {len(complete):,} trials "
        "lack because an earlier release ran them. For all scores, launch the study in a new home."
    ]


def _mix_notes(outcomes: Mapping[Cell, FrozenTrial]) -> list[str]:
    shifts = {cell: trial.user_attrs.get("class_mix_shift", 0) for cell, trial in outcomes.items()}
    if not (moved := [cell for cell in shifts if shifts[cell] > _NOTED_SHIFT]):
        return []
    worst = max(moved, key=shifts.__getitem__)
    place = Cell({name: value for name, value in worst.items() if name != "model"})
    return [
        f"The rows at hand could not keep the baseline's class mix in {len(moved):,} of {len(shifts):,} cells, so a "
        f"change there may come from the mix. It is off by {shifts[worst]:.0%} of the rows at most ({place}); "
        "trials.csv has each cell's class counts."
    ]


def _predictions(
    ledger: Ledger, outcomes: Iterable[FrozenTrial], artifacts: Artifacts, tuned: bool
) -> tuple[dict[str, Predictions], list[str]]:
    """Read the complete trials' predictions, with a note if some have them and others do not."""
    complete = [trial for trial in outcomes if trial.state == TrialState.COMPLETE]
    stored = list(filter(has_predictions, complete))
    classes = ledger.description.get("classes", ())
    nearness = Nearness(**ledger.description["record"]["space"].get("near", {}))
    found = artifacts.read(ledger.system_attributes(), stored, classes, tuned, nearness) if stored else {}
    read = min((len(each.trials) for each in found.values()), default=0)
    causes = {
        "were run before predictions were kept": len(complete) - len(stored) if stored else 0,
        f"have predictions that are missing from the folder {artifacts.folder.name}, or damaged": len(stored) - read,
    }
    without = "Curves with them are judged by their seeds alone, and have no changed rows."
    return found, [f"Of {len(complete):,} trials, {n:,} {cause}. {without}" for cause, n in causes.items() if n]


def trials_table(ledger: Ledger) -> pd.DataFrame:
    """A row for each attempt and test set."""
    description = ledger.description
    scores = description.get("scores") or description["metrics"]
    rows = [
        {
            **trial.user_attrs,
            **cell,
            **_scores(trial, test_set, scores),
            "trial": trial.number,
            "state": trial.state.name,
            "test_set": test_set,
            "validation_score": trial.value,
        }
        for cell, trial in ledger.trials()
        for test_set in description["test_sets"]
    ]
    first = ["trial", "state", "seed", "test_set", *description["axes"], *description["facts"], *scores]
    return _table(rows, [*first, "collapsed", "validation_score", "best_epoch", "epochs", "seconds", "error", "device"])


def _table(rows: Sequence[Mapping[str, Any]], columns: Sequence[str]) -> pd.DataFrame:
    """Make a table in which whole numbers stay whole, even where some are missing."""
    table = pd.DataFrame(list(rows), columns=list(columns))
    gapped = [name for name in columns if table[name].hasnans]
    whole = [name for name in gapped if {type(row[name]) for row in rows if name in row} == {int}]
    return table.astype(dict.fromkeys(whole, "Int64"))


def _scores(trial: FrozenTrial | None, test_set: str, metrics: Sequence[str]) -> dict[str, Any]:
    complete = trial.user_attrs if trial and trial.state == TrialState.COMPLETE else {}
    return {name: complete.get(f"{test_set}/{name}", float("nan")) for name in (*metrics, "collapsed")}


def _differing(points: Sequence[Point], axes: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """Find the axes that curves hold at different values, and that must therefore tell them apart."""
    held = {name: {point.curve[name] for point in points if name in point.curve} for name in axes}
    # Most cells lack an optional axis, so one value of it tells a curve from theirs.
    return [name for name in axes if len(held[name]) >= (1 if vocabulary.axis(name).optional else 2)]
