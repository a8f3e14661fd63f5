"""Choosing a task, an axis or a learner by its `kind`: a name in a registry, or a user's own `module:Class`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from study import user_code
from study.errors import InputError, suggest
from study.settings import Pluggable, wrong_key

T = TypeVar("T", bound=Pluggable)


def chosen(given: dict[str, Any], kinds: Mapping[str, type[T]], base: type, default: str, context: Any) -> T:
    """The block's settings, checked by the class that it names. For a validator."""
    kind, file = given.get("kind", default), ""
    if isinstance(kind, str) and ":" not in kind:
        if kind not in kinds:
            problem = f"there is no kind {kind!r}" if kind else "it is missing"
            raise wrong_key("kind", f"{problem}. {suggest(kind, kinds)} A class of your own is module:Class.")
        return kinds[kind].model_validate(given, context=context)
    found: Any = kind
    if isinstance(kind, str):
        try:
            found, file = user_code.load(kind, (context or {}).get("folder", Path()))
        except InputError as error:
            raise wrong_key("kind", str(error)) from error
    if base not in getattr(found, "__mro__", ()):
        raise wrong_key("kind", f"{kind!r} is not a subclass of study.{base.__name__}.")
    if lacking := sorted(found.__abstractmethods__):
        raise wrong_key("kind", f"{found.__name__} must define {', '.join(lacking)}.")
    settings = {key: value for key, value in given.items() if key != "kind"}
    block = found.model_validate(settings, context=context)
    block._file_digest, block._named = file, kind if isinstance(kind, str) else ""
    return block


def own_code(block: Pluggable, kinds: Mapping[str, type[Pluggable]]) -> list[str]:
    """For a study's fingerprint: the code and every setting of a class that is in no registry. Empty for the others."""
    return [] if type(block) in kinds.values() else [block._file_digest, user_code.fingerprint(block)]
