"""What annotation tools export, each read as a plain table.

A reader may set the frame's `attrs`: `label`, the column that holds the answers, and `notices`.
"""

from collections.abc import Hashable

import pandas as pd

from study.formats.table.tools import doccano, label_studio, prodigy


def plain_table(frame: pd.DataFrame) -> pd.DataFrame:
    """The table that a tool's JSON stands for. Any other is given back as it is."""
    tool = next((tool for tool in (label_studio, prodigy, doccano) if tool.wrote(frame)), None)
    return tool.read(frame) if tool else frame


def task_column(frame: pd.DataFrame) -> Hashable | None:
    """Where a tool writes a row for each annotator, the column that names the task."""
    return label_studio.task_column(frame) or prodigy.task_column(frame)
