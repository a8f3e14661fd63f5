"""Whether scores made elsewhere are fractions or percentages."""

from collections.abc import Collection, Mapping

import pandas as pd

from study.errors import InputError

_LARGEST_SMALL_LOSS = 5


def perfect_score(scores: Mapping[str, pd.Series], losses: Collection[str], written: pd.DataFrame) -> float:
    """Tell the unit of a table's scores: 100 if they are in percent, and 1 if they are fractions.

    They are in percent if they have a percent sign, or if most pass 1. A loss has no perfect score, so it takes the
    unit of the other metrics. By itself it is in percent if its median passes 5.

    Args:
        scores: Each metric's scores, by the number of their data row.
        losses: The metrics for which lower is better.
        written: The same columns as the user wrote them.

    Raises:
        InputError: The table mixes the two units.
    """
    in_percent = {name: _in_percent(own, written[name]) for name, own in scores.items() if name not in losses}
    if not in_percent:
        name, loss = next(iter(scores.items()))
        return 100.0 if loss.abs().median() > _LARGEST_SMALL_LOSS or written[name].str.contains("%").any() else 1.0
    if len(set(in_percent.values())) > 1:
        percent, fractions = (next(name for name in in_percent if in_percent[name] == unit) for unit in (True, False))
        raise InputError(
            f"{percent!r} is in percent and {fractions!r} in fractions. Use one unit, or report them apart."
        )
    return 100.0 if any(in_percent.values()) else 1.0


def _in_percent(scores: pd.Series, texts: pd.Series) -> bool:
    signed = texts[scores.index].str.contains("%")
    percent, fractions = signed | (scores.abs() > 1), ~signed & (scores.abs() <= 1) & (scores != 0)
    if signed.any():
        refuse_rows(texts, fractions, "but other rows have a percent sign. Use one unit.")
    if fractions.sum() >= percent.sum():
        refuse_rows(texts, percent, "but most scores there are fractions from 0 to 1. Use one unit.")
    return bool(percent.any())


def refuse_rows(texts: pd.Series, wrong: pd.Series, why: str) -> None:
    """Raise an error that quotes the first wrong cell of a column, if there is one."""
    if wrong.any():
        row = wrong.idxmax()
        raise InputError(
            f"Data row {row} has {repr(texts[row][:60]) if texts[row] else 'nothing'} in column {texts.name!r}, {why}"
        )
