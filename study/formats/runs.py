"""Runs made elsewhere: a user's table with a row for each."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from study.errors import InputError, suggest
from study.formats import run_states
from study.formats.labels import is_true
from study.formats.numbers import is_no_number, read_numbers
from study.formats.score_units import perfect_score, refuse_rows
from study.formats.table import cell_text, find_column, read_table

_MOST_VALUES = 50
_MOST_RUNS = 1000
_MOST_CURVES = 2000


@dataclass(frozen=True)
class RunsFile:
    """The runs of a table. The fields are those of `analysis.results.Results`, which describes them."""

    name: str
    runs: pd.DataFrame
    keys: Sequence[str]
    metrics: Sequence[str]
    objective: str
    paired: bool
    arm: str | None
    baseline_arm: str | None
    notes: Sequence[str]
    full_score: float
    score_columns: Mapping[str, str]
    lower_is_better: Collection[str]


def read_runs(
    source: Path | pd.DataFrame,
    axis: str,
    metrics: Sequence[str],
    *,
    by: Sequence[str] = (),
    seed: str | None = None,
    baseline: str | None = None,
    encoding: str | None = None,
    header: bool = True,
    lower_is_better: bool | None = None,
    reserved: Collection[str] = (),
    adaptive: bool = False,
) -> RunsFile:
    """A row is a run, and a run with no score has failed. Scores keep the file's unit, fractions or percent.

    A column of `by` cannot have a name that is `reserved`. The seeds of `adaptive` runs are numbers, in their order.
    """
    if isinstance(source, pd.DataFrame):
        path, table = Path("runs"), source.rename(columns=str).astype(object).map(cell_text)
    else:
        path, table = source, read_table(source, encoding=encoding, header=header)
    if table.empty:
        raise InputError(f"{path} has no runs. It needs a row for each, under a header.")
    table.index = pd.RangeIndex(1, len(table) + 1)
    axis, seed = find_column(table, axis), find_column(table, seed) if seed else None
    metrics, by = ([find_column(table, name) for name in names] for names in (metrics, by))
    _check_roles(
        [axis, *metrics, *by, *filter(None, [seed])], by, {*reserved, "axis", "value", "seed", "state", "collapsed"}
    )
    lower = _lower(metrics, lower_is_better)
    states, unfinished = run_states.states(table.drop(columns=[axis, *metrics, *by]))
    table.loc[states != "COMPLETE", metrics] = ""
    table, left_out = _without_parents(table, axis, metrics)
    runs = _runs(table, axis, metrics, by, seed, states, lower)
    if adaptive and not (seed and runs["seed"].str.fullmatch(r"\d{1,18}").all()):
        raise InputError("--adaptive needs --seed, a column of whole numbers that rise from one step to the next.")
    runs = runs.astype({"seed": int}) if adaptive else runs
    full_score = perfect_score({name: runs[_score_column(name)] for name in metrics}, lower, table)
    arm, baseline_arm = _arm(runs, by, baseline) if baseline is not None else (None, None)
    return RunsFile(
        path.name.rsplit(".", 1 + (path.suffix == ".gz"))[0] or path.name,
        runs,
        keys=by,
        metrics=metrics,
        objective=metrics[0],
        paired=seed is not None,
        arm=arm,
        baseline_arm=baseline_arm,
        notes=[
            *left_out,
            *unfinished,
            *_lower_notes(lower, full_score),
            *_notes(
                runs,
                by,
                [name for name in metrics if name not in lower],
                full_score,
                paired=seed is not None,
                compared=arm is not None,
            ),
        ],
        lower_is_better=lower,
        full_score=full_score,
        score_columns={name: _score_column(name) for name in metrics},
    )


def _lower(metrics: Sequence[str], lower_is_better: bool | None) -> list[str]:
    """The flag means the metrics that sound like a loss or, if none does, all of them."""
    named = list(filter(run_states.sounds_lower, metrics))
    if named and lower_is_better is None:
        raise InputError(
            f"{named[0]!r} sounds like a loss or an error, and a fall in it would be read as harm. Add "
            "--lower-is-better, or --higher-is-better if it is a score."
        )
    return (named or list(metrics)) if lower_is_better else []


def _lower_notes(lower: Sequence[str], full_score: float) -> list[str]:
    unit = "Scores are shown times 100, and a point is 0.01." if full_score == 1 else "A point is 1."
    return [f"Lower is better for {', '.join(lower)}, so a gain is a fall. {unit}"] if lower else []


def _without_parents(table: pd.DataFrame, axis: str, metrics: Sequence[str]) -> tuple[pd.DataFrame, list[str]]:
    """A sweep's own row is no run, and nor is one that ended before its settings were logged."""
    blank = table[[axis, *metrics]].map(is_no_number)
    gone = blank.all(axis="columns") | (blank[axis] & run_states.parents(table))
    if gone.all():
        raise InputError(f"No row has a number in column {axis!r}. Choose another --axis.")
    note = (
        f"Left out {gone.sum():,} of the rows, such as data row {gone.idxmax()}, as parent runs: they have no {axis}."
    )
    return table[~gone], [note] if gone.any() else []


def _score_column(metric: str) -> str:
    return f"score: {metric}"


def _check_roles(named: Sequence[str], by: Sequence[str], reserved: Collection[str]) -> None:
    if twice := [name for name in named if named.count(name) > 1]:
        raise InputError(f"The column {twice[0]!r} is named twice. Give each option a column of its own.")
    if taken := [name for name in by if name in reserved]:
        raise InputError(f"--by cannot take a column called {taken[0]!r}, a name that the report uses. Rename it.")


def _runs(
    table: pd.DataFrame,
    axis: str,
    metrics: Sequence[str],
    by: Sequence[str],
    seed: str | None,
    states: pd.Series,
    lower: Collection[str],
) -> pd.DataFrame:
    numbers = read_numbers({name: table[name] for name in [axis, *metrics]}, scores=set(metrics) - set(lower))
    scores = pd.DataFrame({_score_column(name): numbers[name] for name in metrics})
    if empty := [name for name in metrics if numbers[name].isna().all()]:
        raise InputError(f"The column {empty[0]!r} has no scores. Choose another --metric.")
    runs = pd.DataFrame({name: _labels(table[name]) for name in by}, index=table.index).assign(
        axis=axis,
        value=_axis_values(table[axis], numbers[axis]),
        # A spreadsheet may save the seed 1 as 1.0 in some rows.
        seed=_labels(table[seed]).str.replace(r"[.,]0+$", "", regex=True) if seed else table.index,
        state=scores.notna()
        .any(axis="columns")
        .map({True: "COMPLETE", False: "FAIL"})
        .mask(states == "MISSING", "MISSING"),
        collapsed=_collapsed(table),
    )
    _check_size(runs, by)
    return _last_attempts(runs, by, table[axis]).join(scores)


def _collapsed(table: pd.DataFrame) -> pd.Series | bool:
    """A mark that is not understood would pass a collapsed run for a sound one."""
    if "collapsed" not in (str(name).strip().casefold() for name in table):
        return False
    texts = table[find_column(table, "collapsed")]
    marks = texts.map(lambda text: not is_no_number(text) and is_true(re.sub(r"[.,]0+$", "", text.strip())))
    refuse_rows(texts, marks.isna(), "which is neither TRUE nor FALSE. Write one of those, or leave it empty.")
    return marks.astype(bool)


def _labels(texts: pd.Series) -> pd.Series:
    labels = texts.str.strip()
    refuse_rows(texts, labels == "", "but every run needs one. Fill it in.")
    gist = labels.str.normalize("NFKC").str.casefold().str.replace(r"[\s\x00]|\.$", "", regex=True)
    spelling = labels.groupby(gist).transform("first")
    refuse_rows(texts, labels != spelling, "which an earlier row spells differently. Spell it one way.")
    return labels


def _axis_values(texts: pd.Series, numbers: pd.Series) -> pd.Series:
    refuse_rows(texts, numbers.isna(), "but every run needs a number there. Fill it in, or remove the row.")
    if (percent := texts.str.contains("%")).any():
        refuse_rows(texts, ~percent & (numbers != 0), "but other rows have a percent sign. Write them all one way.")
        numbers = numbers / 100
    # 0.1 + 0.2 and 0.3 are one rate.
    return numbers.map(lambda number: float(f"{number:.12g}"))


def _check_size(runs: pd.DataFrame, by: Sequence[str]) -> None:
    curves = runs.groupby([*by, "axis"])["value"]
    for found, most, what, remedy in (
        (curves.ngroups, _MOST_CURVES, "The file has {:,} curves", "Check --by, or split the file."),
        (
            curves.nunique().max(),
            _MOST_VALUES,
            "A curve has {:,} values",
            "--axis should be the value asked for, not one measured.",
        ),
        (curves.size().max(), _MOST_RUNS, "A curve has {:,} runs", "Tell curves apart with --by."),
    ):
        if found > most:
            raise InputError(f"{what.format(found)}, and the limit is {most:,}. {remedy}")


def _last_attempts(runs: pd.DataFrame, by: Sequence[str], axis_texts: pd.Series) -> pd.DataFrame:
    """A failure that was made good counts as finished. Two scores for one seed would count one run twice."""
    cell = [*by, "value", "seed"]
    complete = runs[runs["state"] == "COMPLETE"]
    if (again := complete.duplicated(cell)).any():
        second = again.idxmax()
        first = (complete[cell] == complete.loc[second, cell]).all(axis="columns").idxmax()
        raise InputError(
            f"Data rows {first} and {second} both have seed {runs.at[second, 'seed']} at {axis_texts.name} "
            f"{axis_texts[second]}. Remove one, or name the column that tells them apart with --by."
        )
    return runs.sort_values("state", kind="stable").drop_duplicates(cell).sort_index()


def _arm(runs: pd.DataFrame, by: Sequence[str], baseline: str) -> tuple[str, str]:
    """The --by column that has the baseline, and its spelling there."""
    if not by:
        raise InputError("--baseline names a value of a --by column. Add --by COLUMN.")
    labels = [(name, label) for name in by for label in runs[name].unique()]
    found = [(name, label) for name, label in labels if label.casefold() == baseline.strip().casefold()]
    if len(found) > 1:
        raise InputError(f"Both {found[0][0]!r} and {found[1][0]!r} have the value {baseline!r}. Rename it in one.")
    if not found:
        raise InputError(
            f"No run has {baseline!r} in a --by column. {suggest(baseline, [label for _, label in labels])}"
        )
    return found[0]


def _notes(
    runs: pd.DataFrame, by: Sequence[str], metrics: Sequence[str], full_score: float, *, paired: bool, compared: bool
) -> list[str]:
    notes = []
    if full_score == 100 and metrics:
        notes.append("The file's scores are in percent, and the CSV files keep that unit.")
        scores = runs[[_score_column(name) for name in metrics]]
        if (small := ((scores > 0) & (scores <= 1)).any(axis="columns")).any():
            notes.append(f"Scores of 1 or less, the first in data row {small.idxmax()}, are read as percent too.")
    if not paired:
        notes.append("Runs are taken to be independent. If some share a seed, --seed COLUMN pairs them.")
    if by and not compared and len(runs[list(by)].drop_duplicates()) > 1:
        notes.append(
            "Each curve is compared with its own lowest value. --baseline VALUE compares curves with each other."
        )
    return notes
