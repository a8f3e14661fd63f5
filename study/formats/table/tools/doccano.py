"""doccano, whose labels are lists. Some of its versions call the text `data`."""

import pandas as pd


def wrote(frame: pd.DataFrame) -> bool:
    """Whether this is such a version's export. The lists themselves are read wherever a label column has them."""
    return {"id", "data", "label"} <= set(frame) and "text" not in frame and isinstance(frame["data"].iloc[0], str)


def read(frame: pd.DataFrame) -> pd.DataFrame:
    """The same table, which says where its text is."""
    frame.attrs["text"] = "data"
    return frame
