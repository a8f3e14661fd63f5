"""Label Studio. Its JSON becomes what its CSV is already: a row for each annotation."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from study.formats.table._cells import cell_text
from study.formats.table._columns import LABEL_NAMES, bare_name

_ANSWERS = ("annotations", "completions")
_KINDS = ("choices", "taxonomy", "rating")
_OWN_COLUMNS = {
    *("id", "annotationid", "annotator", "createdat", "updatedat", "leadtime", "agreement", "wascancelled"),
    *("groundtruth", "innerid", "project", "updatedby", "state"),
}


def wrote(frame: pd.DataFrame) -> bool:
    """Whether each row is a task, with its fields under `data`."""
    return "data" in frame and any(name in frame for name in _ANSWERS) and isinstance(frame["data"].iloc[0], dict)


def read(frame: pd.DataFrame) -> pd.DataFrame:
    """A task that was cancelled or never annotated has one row, with no answer. Predictions are not labels."""
    tasks = frame.to_dict("records")
    answers = [[*map(_answers, _annotations(task))] for task in tasks]
    fields = list(dict.fromkeys(name for own in answers for answer in own for name in answer)) or ["label"]
    for name in fields:
        _as_lists(name, [answer for own in answers for answer in own])
    taken = {*fields, "id", "annotation_id"}
    rows = [
        {"id": task.get("id") or number, "annotation_id": place}
        | {f"data.{key}" if key in taken else key: value for key, value in _mapping(task["data"]).items()}
        | {name: answer.get(name) for name in fields}
        for number, (task, own) in enumerate(zip(tasks, answers, strict=True), 1)
        for place, answer in enumerate(own or [{}], 1)
    ]
    table = pd.DataFrame(rows, dtype=object)
    table.attrs["label"] = fields
    return table


def task_column(frame: pd.DataFrame) -> str | None:
    """Find the column that names the task, in Label Studio's CSV or short JSON, or in what `read` gives."""
    names = {bare_name(column): column for column in frame}
    return names.get("id") if "annotationid" in names else None


def possible_answers(frame: pd.DataFrame, columns: Sequence[str]) -> list[str]:
    """Those of the columns that could hold a control's answers, by their name or by having few different values.

    Its CSV and short JSON put them among the imported columns, and do not say which is which.
    """
    if task_column(frame) is None:
        return []
    found = []
    for column in columns:
        if bare_name(column) in _OWN_COLUMNS or str(column).startswith("data."):
            continue
        values = [text for cell in frame[column].tolist() if (text := cell_text(cell).strip())]
        if values and (
            bare_name(column) in {*LABEL_NAMES, *_KINDS, "choice"} or 1 < len(set(values)) <= len(values) / 2
        ):
            found.append(column)
    return found


def _annotations(task: dict[str, Any]) -> Iterator[dict[str, Any]]:
    listed: list = next((task[name] for name in _ANSWERS if isinstance(task.get(name), list)), [])
    return (each for each in map(_mapping, listed) if not (each.get("was_cancelled") or each.get("skipped")))


def _answers(annotation: dict[str, Any]) -> dict[str, Any]:
    """Give an annotation's answers by the name of the control. A choice about one span is no label of the text."""
    results = annotation.get("result")
    found = {}
    for result in map(_mapping, results if isinstance(results, list) else ()):
        value = _mapping(result.get("value"))
        if result.get("type") in _KINDS and "start" not in value:
            answer = value.get(result["type"])
            if result["type"] == "taxonomy" and isinstance(answer, list):
                answer = [" > ".join(map(str, path)) if isinstance(path, list) else path for path in answer]
            one = isinstance(answer, list) and len(answer) == 1
            found[str(result.get("from_name"))] = answer[0] if one else answer  # type: ignore[index]
    return found


def _as_lists(control: str, answers: Sequence[dict[str, Any]]) -> None:
    """Where a control takes several choices, every annotation has a list. One that chose nothing has no labels."""
    if any(isinstance(answer.get(control), list) and len(answer[control]) > 1 for answer in answers):
        for answer in answers:
            chosen = answer.get(control)
            answer[control] = chosen if isinstance(chosen, list) else [] if chosen is None else [chosen]


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
