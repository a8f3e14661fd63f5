"""doccano, whose labels are lists. Some of its versions call the text `data`."""

import pandas as pd

from study.formats.table._columns import bare_name

SEPARATOR = "#"
"""What joins a row's labels in its CSV."""


def wrote(frame: pd.DataFrame) -> bool:
    """Whether this is such a version's export. The lists themselves are read wherever a label column has them."""
    return {"id", "data", "label"} <= set(frame) and "text" not in frame and isinstance(frame["data"].iloc[0], str)


def has_its_columns(frame: pd.DataFrame) -> bool:
    """Whether this is an export of any version."""
    names = set(map(bare_name, frame))
    return {"id", "label"} <= names and ({"text", "comments"} <= names or ("data" in names and "text" not in names))


def read(frame: pd.DataFrame) -> pd.DataFrame:
    """Give the table unchanged, with a note of which column holds its text."""
    frame.attrs["text"] = "data"
    return frame
