"""What a study trained, and on what."""

from collections.abc import Mapping, Sequence
from typing import Any

from study.analysis.results import Results
from study.axes.words import SIZE
from study.reports.study.words import count, exact, listed, name


def learner(record: Mapping[str, Any]) -> str:
    """In a word or two. A kind of study that has no choice of learner goes by its task."""
    space = record["space"]
    settings = space.get("learner") or {}
    own = "your own" if settings else space.get("task", {}).get("kind", "unknown")
    return settings.get("model") or settings.get("kind") or own


def trained(results: Results) -> str:
    """The learner, the data, the runs and the test sets."""
    if not (task := results.record.get("space", {}).get("task")):
        complete = results.runs[results.runs["state"] == "COMPLETE"]
        axes = listed([name(axis, results) for axis in results.runs["axis"].unique()] or ["nothing"])
        return f"Elsewhere. {results.name} has {count(len(complete), 'scored run')} along {axes}, and names no learner."
    tests, sizes = set(results.runs["test_set"]), sorted(tried(results, SIZE))
    rows = " to ".join(map(exact, dict.fromkeys([*sizes[:1], *sizes[-1:]])))
    sets = [each for each in results.record.get("datasets", ()) if each["name"] in tests]
    scored = [f"{each['name']!r} ({count(each['rows'], 'row')})" for each in sets]
    on = f"{rows} rows of " * bool(rows) + _data(task) + _classes(task, results.classes)
    tested = f" Scored on the test set{'s' * (len(scored) > 1)} {listed(scored)}." if scored else ""
    return f"{_models(results)}, on {on}{seeds(results)}.{tested}"


def seeds(results: Results) -> str:
    """The end of a sentence. Counts those that have a score."""
    runs = results.runs
    made = runs.loc[runs["state"] == "COMPLETE", "seed"].nunique()
    return f", with {count(made, 'seed')}" * bool(made)


def tried(results: Results, axis: str) -> list[Any]:
    """The values that its trials have had. The search space may list more than were asked for."""
    return [] if results.trials is None or axis not in results.trials else list(results.trials[axis].dropna().unique())


def _models(results: Results) -> str:
    settings, named = results.record["space"].get("learner") or {}, learner(results.record)
    if len(models := tried(results, "model")) > 1 or (models and settings.get("model")):
        named = listed(models)
    if isinstance(estimator := settings.get("estimator"), str):
        named = estimator
    frozen = f" with {count(layers, 'frozen layer')}" if (layers := settings.get("frozen_layers")) else ""
    return {
        "embedding": "Sentence embeddings with TF-IDF",
        "maxent": "Maxent (logistic regression on words)",
        "your own": "Your own learner",
    }.get(named, named) + frozen


def _data(task: Mapping[str, Any]) -> str:
    if files := task.get("files"):
        return f"each of {listed([str(file) for file in files])}"
    if train := task.get("train"):
        files = listed([str(file) for file in (train if isinstance(train, list) else [train])])
        return f"{task['corpus']} ({files})" if task.get("corpus") else files
    return f"the task {task['kind']}" if task.get("kind") else "your own task"


def _classes(task: Mapping[str, Any], classes: Sequence[str]) -> str:
    if classes:
        return f" in {len(classes):,} classes"
    return f", to find the class {task['positive']!r}" if task.get("positive") else ""
