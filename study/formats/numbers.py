"""Numbers as people type them: a decimal point or comma, grouped thousands, a percent sign."""

import math
import re
from collections.abc import Collection, Mapping

import pandas as pd

from study.errors import InputError

_NO_NUMBER = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—"})
_ROW = re.compile(r"([1-9]\d{0,2}(?:[,.\s'’]\d{3})+|\d{1,15})(?:[.,]0+)?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,20})?e\+?0{0,2}\d", re.IGNORECASE)
_PATTERNS = {
    decimal: re.compile(rf"[+-]?(\d*|[1-9]\d{{0,2}}([{group}\s'’_]\d{{3}})+)([{decimal}]\d*)?(e[+-]?\d+)?")
    for decimal, group in (".,", ",.")
}


def read_numbers(columns: Mapping[str, pd.Series], scores: Collection[str]) -> dict[str, pd.Series]:
    """Columns of text as numbers, NaN where there is none, with percent signs dropped.

    A file has one decimal mark, so a column that shows it settles `2,000` in another. Scores are at most 100.
    """
    texts = pd.concat(columns)
    point, comma = (_read(texts, decimal) for decimal in ".,")
    is_score = texts.index.get_level_values(0).isin(list(scores))
    wrong_point, wrong_comma = (each.abs().eq(math.inf) | (is_score & each.gt(100)) for each in (point, comma))
    if wrong_point.any() and wrong_comma.any():
        everywhere = wrong_point & wrong_comma
        wrong = everywhere if everywhere.any() else min(wrong_point, wrong_comma, key=sum)
        raise InputError(f"{_first(texts, wrong)}, {_fault(texts[wrong].iloc[0], bool(everywhere.any()))}")
    if not wrong_point.any() and not wrong_comma.any() and (unsure := texts.str.contains(",")).any():
        raise InputError(
            f"{_first(texts, unsure)}, where the comma could mark decimals or thousands. "
            "Use a decimal point and no grouping."
        )
    numbers = comma if wrong_point.any() else point
    return {name: numbers[name] for name in columns}


def row_number(text: str) -> int | None:
    """A whole number, however a spreadsheet has written it."""
    text = text.strip().removeprefix("'")
    if _SCIENTIFIC.fullmatch(text):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else None
    return int(re.sub(r"\D", "", found[1])) if (found := _ROW.fullmatch(text)) else None


def is_no_number(text: str) -> bool:
    """Whether a cell is empty, or says that it is."""
    return text.strip().casefold() in _NO_NUMBER


def _read(texts: pd.Series, decimal: str) -> pd.Series:
    return texts.map({text: _number(text, decimal) for text in texts.unique()}).astype(float)


def _number(text: str, decimal: str) -> float:
    """Infinite where the text is not a number."""
    text = text.strip().casefold().replace("−", "-")
    if text in _NO_NUMBER:
        return math.nan
    text = text.removesuffix("%").rstrip()
    if not _PATTERNS[decimal].fullmatch(text) or not re.match(r"\W*\d", text):
        return math.inf
    return float(re.sub(rf"[^\d{decimal}e+-]", "", text).replace(",", "."))


def _fault(text: str, under_both_marks: bool) -> str:
    if not under_both_marks:
        return "but other rows have another decimal mark. Use one throughout."
    if math.isfinite(_number(text, ".")) or math.isfinite(_number(text, ",")):
        return "but a score is a fraction or a percentage, at most 100."
    return "which is not a number. Correct it, or leave the score of a failed run empty."


def _first(texts: pd.Series, chosen: pd.Series) -> str:
    column, row = texts[chosen].index[0]
    return f"Data row {row} has {texts[column, row][:60]!r} in column {column!r}"
