"""From a name or a path, a profile and overrides to a validated space."""

import re
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from study.errors import InputError, suggest
from study.files import shipped
from study.kinds import kind_of
from study.space.common import BaseSpace
from study.space.document import Node, parse
from study.space.schema import Space

DEFAULT_PROFILE = "quick"
MAX_BYTES = 1_000_000


class Loaded(NamedTuple):
    """A space, and a name made of its file's and its profile's."""

    name: str
    space: BaseSpace


def load_space(source: str, profile: str | None = None, overrides: Sequence[str] = ()) -> Loaded:
    """Read a shipped name or a YAML path; apply the profile (by default `quick`, if any), then each `a.b=value`."""
    path = _find(source)
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is too large to be a search space. For a data file, start with `study init`.")
    document = parse(path.read_bytes(), str(path))
    if not document.children():
        raise InputError(f"{path} holds no settings. For a data file, `study init` writes a search space.")
    profile, document = _with_profile(document, profile)
    # A change of kind clears its block, so it goes first wherever it was typed.
    for override in sorted(overrides, key=lambda override: not override.partition("=")[0].endswith(".kind")):
        document = document.overridden(_override(override, document))
    try:
        space = _schema(document).model_validate(document.plain(), context={"folder": path.parent})
    except ValidationError as error:
        raise InputError("\n".join(_describe(problem, document) for problem in error.errors()[:10])) from None
    if isinstance(space, Space) and any(override.startswith("learner.model=") for override in overrides):
        _refuse_hidden_model(space)
    return Loaded(re.sub(r"[^\w-]+", "-", f"{path.stem}-{profile or ''}").strip("-"), space)


def _schema(document: Node) -> type[BaseSpace]:
    return resolve_name(kind_of(document.plain().get("task")).space)


def _find(source: str) -> Path:
    names = {path.stem: path for path in sorted(shipped("search_spaces").glob("*.yaml"))}
    if source in names:
        return names[source]
    if not Path(source).is_file():
        raise InputError(f"{source!r} is neither a file nor a shipped search space. {suggest(source, names)}")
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


def _override(override: str, document: Node) -> Node:
    path, equals, text = override.partition("=")
    if not (equals and path.strip()):
        raise InputError(f"--set {override}: give a setting and its value, as in --set learner.batch_size=32.")
    keys, place = path.strip().split("."), f"--set {override}"
    experiments = document.children().get("experiments", Node({}, place)).children()
    if len(keys) > 2 and keys[0] == "experiments" and keys[1] not in experiments:
        raise InputError(
            f"{place}: there is no experiment {keys[1]!r}. {suggest(keys[1], experiments)} To add one, set it whole: "
            f"--set 'experiments.{keys[1]}={{{keys[2]}: {text}}}'."
        )
    node = parse(text, place, numbered=False)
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
        message = f"{given!r} is not allowed. {suggest(str(given), allowed)}"
    elif problem["type"] in ("model_type", "dict_type"):
        message = f"it should be a block of `key: value` settings, not {given!r}."
    else:
        message = f"{message}, not {given!r}."
    return f"{document.place_of(path)}: {'.'.join(map(str, path)) or 'the space'}: {message}"
