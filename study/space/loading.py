"""From a name or a path, a profile and overrides to a validated space."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from study.errors import InputError, suggest
from study.files import shipped
from study.kinds import kind_of
from study.space.common import BaseSpace
from study.space.document import Node, from_python, parse
from study.space.schema import Space

DEFAULT_PROFILE = "quick"
MAX_BYTES = 1_000_000

Source = str | Path | Mapping[str, object]
Overrides = Mapping[str, object] | Sequence[str]
"""Dotted names with their values, or texts of the form `a.b=value`."""


class Loaded(NamedTuple):
    """A space, and a name made of its file's and its profile's."""

    name: str
    space: BaseSpace


class Document(NamedTuple):
    """A space's settings as they were written, and their file if they have one."""

    path: Path | None
    settings: Node


def load_space(source: Source, profile: str | None = None, overrides: Overrides = ()) -> Loaded:
    """Read a shipped name, a YAML path or a dict; apply the profile (by default `quick`), then each override."""
    return space_from(read_document(source), profile, overrides)


def space_from(
    written: Document, profile: str | None, overrides: Overrides, context: Mapping[str, Path] | None = None
) -> Loaded:
    """Apply the profile and the overrides to a document, and validate the result.

    A `context` says where paths start from: `files` for a task's files, and `folder` for all else.
    """
    path, document = written
    profile, document = _with_profile(document, profile)
    changes = list(_changes(overrides))
    # A change of kind clears its block, so it goes first wherever it was typed.
    for keys, value in sorted(changes, key=lambda change: change[0][-1] != "kind"):
        document = document.overridden(_override(keys, value, document))
    try:
        space = _schema(document).model_validate(
            document.plain(), context=context or {"folder": path.parent if path else Path()}
        )
    except ValidationError as error:
        raise InputError("\n".join(_describe(problem, document) for problem in error.errors()[:10])) from None
    if isinstance(space, Space) and any(keys == ["learner", "model"] for keys, _ in changes):
        _refuse_hidden_model(space)
    task = getattr(space, "task", None)
    stem = path.stem if path else getattr(task, "kind", "") or type(task).__name__.lower()
    return Loaded(re.sub(r"[^\w-]+", "-", f"{stem}-{profile or ''}").strip("-"), space)


def read_document(source: Source) -> Document:
    """Parse a shipped space, a YAML file or a dict, without checking its settings."""
    if isinstance(source, Mapping):
        return Document(None, from_python(source, "space"))
    if not isinstance(source, str | Path):
        raise InputError(f"A space is a shipped name, a YAML file's path or a dict, not a {type(source).__name__}.")
    path = _find(str(source))
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is too large to be a search space. For a data file, start with `study init`.")
    document = parse(path.read_bytes(), str(path))
    if not document.children():
        raise InputError(f"{path} holds no settings. For a data file, `study init` writes a search space.")
    return Document(path, document)


def _schema(document: Node) -> type[BaseSpace]:
    return resolve_name(kind_of(document.plain().get("task")).space)


def is_source(name: str) -> bool:
    """Whether it is a shipped space or a file."""
    return name in _shipped() or Path(name).is_file()


def _shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted(shipped("search_spaces").glob("*.yaml"))}


def _find(source: str) -> Path:
    if source in (names := _shipped()):
        return names[source]
    if not Path(source).is_file():
        raise InputError(
            f"{source!r} is neither a file nor a shipped search space, and no stored study. {suggest(source, names)}"
        )
    return Path(source)


def _with_profile(document: Node, asked: str | None) -> tuple[str | None, Node]:
    entries = dict(document.children())
    profiles = entries.pop("profiles", Node({}, document.place))
    if profiles.value is not None and not isinstance(profiles.value, dict):
        raise InputError(f"{profiles.place}: profiles should map each profile's name to its settings.")
    for key, node in entries.items():
        if key not in (fields := _schema(document).model_fields):
            hint = suggest(key, [*fields, "profiles"])
            raise InputError(f"{node.place}: {key}: there is no such setting. {hint}")
    base, name = Node(entries, document.place), asked or DEFAULT_PROFILE
    if name in profiles.children():
        chosen = profiles.children()[name]
        return name, base if chosen.value is None else base.overridden(chosen)
    if name != DEFAULT_PROFILE:
        hint = suggest(name, profiles.children()) if profiles.value else "It has none: leave --profile out."
        raise InputError(f"{document.place} has no profile {name!r}. {hint}")
    return None, base


def _changes(overrides: Overrides) -> Iterator[tuple[list[str], Node]]:
    """The keys that lead to each setting, and its value."""
    if isinstance(overrides, Mapping):
        yield from ((str(path).split("."), from_python(value, f"set {path}")) for path, value in overrides.items())
        return
    for override in [overrides] if isinstance(overrides, str) else overrides:
        path, equals, text = override.partition("=")
        if not (equals and path.strip()):
            raise InputError(f"--set {override}: give a setting and its value, as in --set learner.batch_size=32.")
        yield path.strip().split("."), parse(text, f"--set {override}", numbered=False)


def _override(keys: list[str], node: Node, document: Node) -> Node:
    place, text = node.place, node.place.partition("=")[2] or "VALUES"
    experiments = document.children().get("experiments", Node({}, place)).children()
    if len(keys) > 2 and keys[0] == "experiments" and keys[1] not in experiments:
        raise InputError(
            f"{place}: there is no experiment {keys[1]!r}. {suggest(keys[1], experiments)} To add one, set it whole: "
            f"--set 'experiments.{keys[1]}={{{keys[2]}: {text}}}'."
        )
    for key in reversed(keys):
        node = Node({key: node}, place)
    return node


def _refuse_hidden_model(space: Space) -> None:
    for name, experiment in space.experiments.items():
        if experiment.model:
            raise InputError(
                f"--set learner.model would not reach the experiment {name!r}, which lists its own models. "
                f"Use --set 'experiments.{name}.model=[NAME]'."
            )


def _describe(problem: ErrorDetails, document: Node) -> str:
    path, given, context = problem["loc"], problem["input"], problem.get("ctx", {})
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if problem["type"] == "wrong_key":
        path = (*path, context["key"])
    elif problem["type"] == "missing":
        message = "it is missing, and has no default."
    elif problem["type"] == "literal_error":
        allowed = re.findall("'([^']*)'", context["expected"])
        message = f"{given!r:.80} is not allowed. {suggest(str(given), allowed)}"
    elif problem["type"] in ("model_type", "dict_type"):
        message = f"it should be a block of `key: value` settings, not {given!r:.80}."
    else:
        message = f"{message}, not {given!r:.80}."
    return f"{document.place_of(path)}: {'.'.join(map(str, path)) or 'the space'}: {message}"
