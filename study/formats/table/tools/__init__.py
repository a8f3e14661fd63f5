"""What annotation tools export, each read as a plain table.

A reader may set the frame's `attrs`: `label`, the columns that hold the answers; `text`; and `notices`.
"""

from collections.abc import Hashable

import pandas as pd

from study.formats.table.tools import argilla, doccano, label_studio, prodigy


def plain_table(frame: pd.DataFrame) -> pd.DataFrame:
    """The table that a tool's export stands for. Any other is given back as it is."""
    tool = next((tool for tool in (label_studio, prodigy, doccano, argilla) if tool.wrote(frame)), None)
    return tool.read(frame) if tool else frame


def answer_columns(frame: pd.DataFrame) -> list[str]:
    """The columns that are known to hold annotators' answers, and not labels that were imported with the texts."""
    return list(frame.attrs.get("label", ())) or argilla.answer_columns(frame)


def task_column(frame: pd.DataFrame) -> Hashable | None:
    """Where a tool writes a row for each annotator, the column that names the task."""
    return label_studio.task_column(frame) or prodigy.task_column(frame)


def label_parts(frame: pd.DataFrame, column: str) -> list[str]:
    """The label column, and those that a tool reads together with it. A change of label must change them all."""
    others = argilla.described_by(frame, column) if column in argilla.answer_columns(frame) else []
    if column == "label" and prodigy.wrote(frame):
        others = ["answer", "accept"]
    return [column, *(name for name in others if name and name in frame)]
