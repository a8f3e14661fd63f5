"""Rewrites Optuna Dashboard's replies so that they do not mislead a reader. The storage is not changed."""

import re
from typing import Any

from study.errors import INTERRUPTED

OBJECTIVE = "validation score"
_OURS = ("design", "format_version", "finding")
_POINTER = {"key": "finding", "value": "See the Note, or /studies on this server."}

Json = dict[str, Any]


def readable_study(study: Json) -> Json:
    """Hide a study's stored design and best trial, and show each trial's test scores. Others' studies stay."""
    if not any(attribute["key"] == "design" for attribute in study["user_attrs"]):
        return study
    others = [attribute for attribute in study["user_attrs"] if attribute["key"] not in _OURS]
    return study | {
        "user_attrs": [_POINTER, *others],
        "objective_names": [OBJECTIVE],
        "best_trials": [],
        # With these, Optuna would draw the charts that we hide.
        "intersection_search_space": [],
        "union_search_space": [],
        "trials": list(map(_readable_trial, study["trials"])),
    }


def _readable_trial(trial: Json) -> Json:
    """Put a trial's test scores in its note, where they are seen first. A note that a user wrote stays."""
    attributes = {each["key"]: each["value"] for each in trial["user_attrs"]}
    tests: dict[str, list[str]] = {}
    for key, value in attributes.items():
        test, _, metric = key.rpartition("/")
        if test and re.fullmatch(r"-?\d+(\.\d*)?(e-\d+)?|True", value):
            tests.setdefault(test, []).append(metric if value == "True" else f"{metric} {float(value):.3f}")
    lines = [f"**Test set {markdown(test)}**\\: {markdown(', '.join(scores))}." for test, scores in tests.items()]
    if tests:
        lines.append("The value below is the validation score.")
    if error := attributes.get("error"):
        lines.append(
            f"**Stopped**\\: {markdown(error)}" + (" (which is no failure of its cell)" if error == INTERRUPTED else "")
        )
    return trial | {"note": trial["note"] | {"body": trial["note"]["body"] or "\n\n".join(lines)}}


def markdown(text: str) -> str:
    """Escape a text so that Markdown shows it unchanged."""
    return re.sub(r"([\\`*_{}\[\]<>#|~$&!:@])", r"\\\1", " ".join(text.split()))
