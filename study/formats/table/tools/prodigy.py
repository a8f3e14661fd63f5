"""Prodigy, whose `label` is the question and whose `answer` says whether it holds."""

import pandas as pd

from study.errors import InputError

_ANSWERS = ("accept", "reject", "ignore")


def wrote(frame: pd.DataFrame) -> bool:
    """Whether the rows have Prodigy's answers, and something that they answer."""
    if "answer" not in frame or not ("label" in frame or "accept" in frame):
        return False
    answers = list(filter(None, _answers(frame)))
    known = [answer in _ANSWERS for answer in answers]
    return any(known) and (all(known) or task_column(frame) is not None)


def read(frame: pd.DataFrame) -> pd.DataFrame:
    """`label` becomes the class: the chosen option or, with one question, that or `not` that."""
    answers, notices = _answers(frame), []
    for row, answer in enumerate(answers, 1):
        if answer and answer not in _ANSWERS:
            raise InputError(f"Row {row:,} has the answer {answer!r:.40}. Make it one of {', '.join(_ANSWERS)}.")
    given = frame["accept" if "accept" in frame else "label"].tolist()
    if any(answer == "reject" and str(label).startswith("not ") for label, answer in zip(given, answers, strict=True)):
        frame.attrs["label"] = ["label"]  # It was written from a table that had been read so.
        return frame
    questions = {label for label in given if isinstance(label, str) and label}
    rejected = f"not {questions.pop()}" if len(questions) == 1 and "accept" not in frame else None
    if not rejected and (count := answers.count("reject")):
        notices.append(f"{count:,} of Prodigy's rows were rejected, which does not say what their class is.")
    labels = [
        {"accept": label, "reject": rejected}.get(answer or "") for label, answer in zip(given, answers, strict=True)
    ]
    table = frame.assign(label=pd.Series(labels, dtype=object))
    table["answer"] = pd.Series([None if answer == "ignore" else answer for answer in answers], dtype=object)
    table.attrs = {"label": ["label"], "notices": [*frame.attrs.get("notices", []), *notices]}
    return table


def task_column(frame: pd.DataFrame) -> str | None:
    """Several annotators, or several questions, give one text several rows."""
    return "_input_hash" if "_input_hash" in frame else None


def _answers(frame: pd.DataFrame) -> list[str | None]:
    return [
        answer.strip().casefold() or None if isinstance(answer, str) else None for answer in frame["answer"].tolist()
    ]
