"""Argilla. Its records become what its flat export is already: a row each, with a list under `QUESTION.responses`."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from study.errors import InputError
from study.formats.nested import parsed
from study.formats.table._cells import cell_text, plain_value
from study.formats.table._columns import folded

RESPONSES = ".responses"
_STATUSES = ("submitted", "draft", "discarded")
_NESTED = ("fields", "metadata", "responses", "suggestions")


def wrote(frame: pd.DataFrame) -> bool:
    """Whether each row is a record, with its texts under `fields`."""
    return "fields" in frame and "responses" in frame and isinstance(frame["fields"].iloc[0], dict)


def read(frame: pd.DataFrame) -> pd.DataFrame:
    """Flatten the records. Suggestions get columns of their own, and are not labels."""
    records = frame.to_dict("records")
    rows = list(map(_flat, records))
    names = dict.fromkeys(name for row in rows for name in row)
    table = pd.DataFrame({name: pd.Series([row.get(name) for row in rows], dtype=object) for name in names})
    if len(fields := list(records[0]["fields"])) == 1:
        table.attrs["text"] = fields[0]
    return table


def answer_columns(frame: pd.DataFrame) -> list[str]:
    """The columns of responses, one for each question."""
    return [name for name in frame if folded(str(name)).endswith(RESPONSES)]


def described_by(frame: pd.DataFrame, column: str) -> list[str | None]:
    """The columns, where there are such, of the responses' statuses, their annotators and the record's status."""
    names = {folded(str(name)): name for name in frame}
    return [names.get(folded(name)) for name in (f"{column}.status", f"{column}.users", "status")]


def submitted(frame: pd.DataFrame, column: str) -> tuple[list[list[object]], list[str]]:
    """Each row's submitted responses to a question, and a notice of the others.

    Some exports give no status to a response. It then counts unless its record is still pending.
    """
    found: list[list[object]] = []
    others = 0
    of_responses, _, of_records = described_by(frame, column)
    columns = (_texts(frame, name) for name in (column, of_responses, of_records))
    for row, (cell, statuses, of_record) in enumerate(zip(*columns, strict=True), 1):
        if not cell.lstrip().startswith("["):  # Empty, or a plain label that took the place of the responses.
            found.append([cell])
            continue
        values = parsed(cell) or parsed(",".join(cell.split()))  # NumPy prints `[1 2]`.
        states = parsed(statuses)
        if not isinstance(values, list) or (states and len(states) != len(values)):
            raise InputError(
                f"Row {row:,} of column {column!r} is not a list of responses with a status for each: {cell[:60]!r}. "
                "Export the records again, as JSON or Parquet."
            )
        usual = "draft" if of_record.strip().casefold() == "pending" else "submitted"
        states = [str(state or usual).strip().casefold() for state in states or [None] * len(values)]
        if odd := set(states).difference(_STATUSES):
            raise InputError(
                f"A response in row {row:,} has the status {odd.pop()!r:.40}. Make it one of {', '.join(_STATUSES)}."
            )
        found.append([value for value, state in zip(values, states, strict=True) if state == "submitted"])
        others += len(values) - len(found[-1])
    notice = f"Only submitted responses count. Argilla's export has {others:,} that it does not show as submitted."
    return found, [notice] if others else []


def _texts(frame: pd.DataFrame, column: str | None) -> list[str]:
    return list(map(cell_text, frame[column].tolist())) if column else [""] * len(frame)


def _flat(record: dict[Any, Any]) -> dict[str, Any]:
    row = {name: value for name, value in record.items() if name not in _NESTED} | _mapping(record["fields"])
    for name, value in _mapping(record.get("metadata")).items():
        row[f"metadata.{name}" if name in row else name] = value
    for question, suggestion in _mapping(record.get("suggestions")).items():
        row[f"{question}.suggestion"] = _mapping(suggestion).get("value")
    for question, response in _responses(plain_value(record["responses"])):
        for ending, key in (("", "value"), (".users", "user_id"), (".status", "status")):
            row.setdefault(f"{question}{RESPONSES}{ending}", []).append(response.get(key))
    return row


def _responses(given: object) -> Iterator[tuple[str, dict[str, Any]]]:
    """Argilla 2 lists the responses by question, and Argilla 1 by annotator."""
    for question, own in _mapping(given).items():
        yield from ((question, _mapping(response)) for response in (own if isinstance(own, list) else ()))
    for response in map(_mapping, given if isinstance(given, list) else ()):
        for question, answer in _mapping(response.get("values")).items():
            yield question, response | _mapping(answer)


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
