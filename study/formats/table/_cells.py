"""The values in a table's cells, and their plain text."""

import json
from datetime import datetime

import numpy as np
import pandas as pd


def plain_value(value: object) -> object:
    """Python's own value in place of NumPy's, and None for every kind of missing value."""
    if isinstance(value, str):
        return value
    if isinstance(value, np.ndarray):
        return value.tolist()
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return None
    return value.item() if isinstance(value, np.number | np.bool_) else value


def cell_text(value: object) -> str:
    """A value as a person would type it. A column of 0, 1 and gaps is often stored as floats, so 1.0 is `1`."""
    if type(value) is str:
        return value
    match value := plain_value(value):
        case None:
            return ""
        case bool() | list() | tuple() | dict():
            return json.dumps(value, ensure_ascii=False, default=json_value)
        case float():
            return repr(value).removesuffix(".0")
        case bytes():
            return value.decode(errors="backslashreplace")
        case datetime():
            return str(value).removesuffix(" 00:00:00")
    return str(value)


def json_value(value: object) -> object:
    """What stands in JSON for a value that it has no type for."""
    plain = plain_value(value)
    return cell_text(value) if plain is value else plain


def is_nested(column: pd.Series) -> bool:
    """Whether any cell is a list or an object."""
    return any(isinstance(value, list | tuple | dict | np.ndarray) for value in column.tolist())
