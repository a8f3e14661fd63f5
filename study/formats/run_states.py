"""How Optuna, MLflow and Weights & Biases mark the rows of an export that are no finished run."""

import re

import pandas as pd

from study.errors import InputError
from study.formats.table._columns import bare_name

_FINISHED = ("complete", "completed", "finished", "success", "succeeded", "terminated", "done", "ok", "")
_ENDED_EARLY = (
    "pruned",
    "fail",
    "failed",
    "crashed",
    "killed",
    "error",
    "stopped",
    "cancelled",
    "canceled",
    "preempted",
)
_NOT_ENDED = ("running", "waiting", "scheduled", "pending", "queued", "preempting")
_STATES = {
    **dict.fromkeys(_FINISHED, "COMPLETE"),
    **dict.fromkeys(_ENDED_EARLY, "FAIL"),
    **dict.fromkeys(_NOT_ENDED, "MISSING"),
}
_LOWER = re.compile(
    r"(?<![a-z])(loss(es)?|err|errors?|r?mse|mae|nll|ppl|perplexity|wer|cer|brier)(?![a-z])|(log|val)loss"
)


def states(table: pd.DataFrame) -> tuple[pd.Series, list[str]]:
    """COMPLETE, FAIL or MISSING for each row, by its state column if it has one, and notes on those not complete."""
    for column in (column for column in table if bare_name(column) in ("state", "status", "runstatus", "trialstate")):
        words = table[column].str.strip().str.casefold().str.removeprefix("trialstate.")
        if not (words.isin(list(_STATES)) & (words != "")).any():
            continue
        if (unknown := ~words.isin(list(_STATES))).any():
            raise InputError(
                f"Data row {unknown.idxmax()} has {table[column][unknown.idxmax()][:40]!r} in column {column!r}, and "
                "it is not clear whether that run finished. Write finished or failed."
            )
        found = words.map(_STATES)
        counts = words[found != "COMPLETE"].value_counts()
        notes = [f"Runs that did not finish have no score: {', '.join(f'{n:,} {word}' for word, n in counts.items())}."]
        pruning = "Pruning stops the weak runs, so the means of those left flatter the values that lost most."
        return found, (notes if len(counts) else []) + ([pruning] if "pruned" in counts else [])
    return pd.Series("COMPLETE", table.index), []


def parents(table: pd.DataFrame) -> pd.Series:
    """Whether each row is one that MLflow names as another's parent."""
    columns = {bare_name(column).rpartition(".")[2]: column for column in table}
    if "runid" in columns and "parentrunid" in columns:
        return table[columns["runid"]].isin(set(table[columns["parentrunid"]]) - {""})
    return pd.Series(False, table.index)


def sounds_lower(metric: str) -> bool:
    """Whether a name is that of a loss or an error."""
    return bool(_LOWER.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", metric).casefold()))
