"""Importing what a search space names as `module:name`."""

import importlib
import sys
from functools import reduce
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from study.errors import InputError
from study.files import file_digest
from study.user_code._errors import described, users_line

_digests: dict[str, str] = {}
"""Of each module's file when it was last loaded here."""


class Named(NamedTuple):
    """A function, class or object of a module."""

    value: Any
    digest: str
    """A hash of the module's file. Empty for the running script or notebook, which is more than this code."""


def load(name: str, folder: Path) -> Named:
    """Import it from the folder, or else as Python would. Raises `InputError`."""
    module_name, _, attribute = name.partition(":")
    if not (module_name and attribute):
        raise InputError(f"{name!r} should be of the form module:name.")
    sys.path.insert(0, place := str(folder.resolve()))
    try:
        module = _current(module_name, place)
        file = None if module.__name__ == "__main__" else getattr(module, "__file__", None)
        _digests[module_name] = file_digest(Path(file)) if file else ""
        return Named(reduce(getattr, attribute.split("."), module), _digests[module_name])
    except Exception as error:  # The user's module can raise anything.
        raise InputError(f"{name!r} cannot be loaded: {described(error, users_line(error))}") from error
    finally:
        sys.path.remove(place)


def _current(name: str, folder: str) -> ModuleType:
    """Get the module as it now is in this folder. One already imported may be another folder's, or since edited."""
    importlib.invalidate_caches()
    beside = PathFinder.find_spec(name, [folder]) if "." not in name else None
    if beside and beside.origin and name != "__main__":
        if _is_from(main := sys.modules["__main__"], beside.origin):  # Importing a script would run its study again.
            return main
        known, digest = sys.modules.get(name), file_digest(Path(beside.origin))
        if known and name in _digests and (not _is_from(known, beside.origin) or _digests[name] != digest):
            del sys.modules[name]
            Path(beside.cached or "").unlink(missing_ok=True)  # Python misses an edit within a second of the last.
    return importlib.import_module(name)


def _is_from(module: ModuleType, file: str) -> bool:
    return Path(getattr(module, "__file__", None) or "").resolve() == Path(file).resolve()
