"""What a study trained, and on what."""

from collections.abc import Mapping
from typing import Any

from study.analysis.results import Results
from study.axes.words import SIZE
from study.reports.study.words import count, exact, listed, name

_TASKS = {
    "kdao": "KDAO, a task of finding PubMed texts that hold certain keywords",
    "chemprot": "ChemProt, a task of finding how a chemical acts on a protein",
    "imdb": "IMDB-C, a task of telling good film reviews from bad ones",
}


def learner(record: Mapping[str, Any]) -> str:
    """Name a study's learner in a word or two. A study that has no choice of learner is named by its task."""
    space = record["space"]
    settings = space.get("learner") or {}
    own = "your own" if settings else space.get("task", {}).get("kind", "unknown")
    return settings.get("model") or settings.get("kind") or own


def trained(results: Results) -> str:
    """Say what was varied, on how many rows of which task, and how it was scored."""
    if not (task := results.record.get("space", {}).get("task")):
        complete = results.runs[results.runs["state"] == "COMPLETE"]
        axes = listed([name(axis, results) for axis in results.runs["axis"].unique()] or ["nothing"])
        return f"{results.name} has {count(len(complete), 'scored run')}, made elsewhere, which vary {axes}."
    tests, sizes = set(results.runs["test_set"]), sorted(tried(results, SIZE))
    rows = " to ".join(map(exact, dict.fromkeys([*sizes[:1], *sizes[-1:]])))
    sets = [each for each in results.record.get("datasets", ()) if each["name"] in tests]
    on = (f"{rows} rows of " if rows else "") + _data(task) + _classes(task, results)
    parts = [_varied(results), f"{_models(results)} was trained on {on}{seeds(results)}."]
    if results.folds and sets:
        parts.append(f"It was scored on {count(sum(each['rows'] for each in sets), 'row')}, by cross-validation.")
    elif len(sets) == 1:
        parts.append(f"It was scored on {count(sets[0]['rows'], 'test row')}.")
    elif sets:
        scored = [f"{each['name']!r} ({count(each['rows'], 'row')})" for each in sets]
        parts.append(f"It was scored on the test sets {listed(scored)}.")
    return " ".join(filter(None, parts))


def seeds(results: Results) -> str:
    """Count the seeds that have a score, as the end of a sentence."""
    complete = results.runs[results.runs["state"] == "COMPLETE"]
    if not (made := complete["seed"].nunique()):
        return ""
    is_whole = len(complete) == len(results.runs)
    return f", with {count(made, 'seed')}" if is_whole else f", with up to {count(made, 'seed')}"


def _varied(results: Results) -> str:
    """Name what the curves vary."""
    runs, kinds = results.runs, []
    if results.record["space"]["task"].get("files"):
        return ""
    for axis, own in runs.groupby("axis", sort=False):
        if own["value"].nunique() > 1:
            kinds.append(f"the {name(str(axis), results)}")
    if results.arm in runs and runs[results.arm].replace("", None).nunique() > 1:
        kinds.append("the kind of rows")
    return f"The study varied {listed(kinds)}." if kinds else ""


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
        "embedding": "A linear model on sentence embeddings and TF-IDF",
        "maxent": "Maxent (logistic regression on words)",
        "your own": "Your own learner",
    }.get(named, named) + frozen


def _data(task: Mapping[str, Any]) -> str:
    if files := task.get("files"):
        return f"each of {listed([str(file) for file in files])}"
    if train := task.get("train"):
        files = listed([str(file) for file in (train if isinstance(train, list) else [train])])
        return f"{task['corpus']} ({files})" if task.get("corpus") else files
    if described := _TASKS.get(task.get("kind", "")):
        return described
    return f"the task {task['kind']}" if task.get("kind") else "your own task"


def _classes(task: Mapping[str, Any], results: Results) -> str:
    if results.several_labels:
        return f", each with any of {len(results.classes):,} labels"
    if results.classes:
        return f" in {len(results.classes):,} classes"
    return f", to find the class {task['positive']!r}" if task.get("positive") else ""
