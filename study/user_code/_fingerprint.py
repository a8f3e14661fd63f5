"""A hash of what an object would do: its parameters, and the user's code that it reaches.

A pickle will not serve: it names classes without their code, and holds line numbers and the order of sets.
"""

import dis
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cached_property
from hashlib import sha256
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np
from pydantic import BaseModel

from study.errors import InputError
from study.files import digest
from study.user_code._origin import is_users

_PLAIN = (type(None), bool, int, float, complex, str, range, slice, type(...), type(NotImplemented))
_MACHINERY = ("__", "_abc_", "model_", "_sklearn_")
"""Prefixes of what Python and the libraries put into a class."""

_taken: ContextVar[list[tuple[object, str]] | None] = ContextVar("fingerprints_taken", default=None)
_before_use: dict[str, str] = {}
"""For the hash of each object as a launch left it, the fingerprint that it had before."""


def fingerprint(value: object) -> str:
    """Hash an object, alike in every process of one version of Python, wherever its code lies. Raises `InputError`."""
    found = _Walk().of(value)
    found = _before_use.get(found, found)
    if (taken := _taken.get()) is not None:
        taken.append((value, found))
    return found


@contextmanager
def side_effects_ignored() -> Iterator[None]:
    """Let objects that are fingerprinted in the block keep that fingerprint, whatever the block does to them.

    Trials in the caller's process may fill a cache in the user's module. The next launch is still the same study.
    """
    taken: list[tuple[object, str]] = []
    token = _taken.set(taken)
    try:
        yield
    finally:
        _taken.reset(token)
        for value, before in taken:
            with suppress(InputError):
                _before_use.setdefault(_Walk().of(value), before)


def users_modules(value: object) -> list[ModuleType]:
    """The user's modules that an object needs, and that another machine may not have."""
    walk = _Walk(strict=False)
    walk.of(value)
    return list(walk.modules)


@contextmanager
def send_by_value(modules: list[ModuleType], cloudpickle: Any) -> Iterator[None]:
    """Within the block, pickles hold these modules' code and not just its names."""
    added = [module for module in modules if module.__name__ not in cloudpickle.list_registry_pickle_by_value()]
    for module in added:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in added:
            cloudpickle.unregister_pickle_by_value(module)


class _Walk:
    def __init__(self, strict: bool = True) -> None:
        self.modules: set[ModuleType] = set()
        self._strict, self._seen = strict, dict[int, tuple[object, str]]()

    def of(self, value: Any) -> str:
        if type(value) in _PLAIN:
            return repr(value)
        if id(value) not in self._seen:
            self._seen[id(value)] = value, "itself"  # Held, lest its id be used again.
            self._seen[id(value)] = value, digest(self._parts(value))
        return self._seen[id(value)][1]

    def _parts(self, value: Any) -> object:
        if isinstance(value, bytes | bytearray) or (isinstance(value, np.ndarray) and value.dtype != object):
            return [repr(getattr(value, "dtype", "")), getattr(value, "shape", ()), sha256(_bytes(value)).hexdigest()]
        if type(value) in (list, tuple):
            return list(map(self.of, value))
        if type(value) in (set, frozenset):
            return sorted(map(self.of, value))
        if type(value) is dict:
            return [(self.of(key), self.of(item)) for key, item in value.items()]
        if isinstance(value, type | FunctionType | ModuleType):
            return self._definition(value)
        if isinstance(value, CodeType):
            return [value.co_code.hex(), value.co_names, self.of(value.co_consts)]
        return self._instance(value)

    def _definition(self, value: Any) -> object:
        module = value if isinstance(value, ModuleType) else sys.modules.get(value.__module__)
        own = self._is_users(module) or (isinstance(value, FunctionType) and module is None)
        if isinstance(value, FunctionType):
            # What a library's decorator has wrapped lies in the closure too.
            closure = [cell.cell_contents for cell in value.__closure__ or () if _is_filled(cell)]
            if not own:
                return [value.__module__, value.__qualname__, "<locals>" in value.__qualname__ and self.of(closure)]
            return self.of([value.__code__, value.__defaults__, value.__kwdefaults__, closure, self._globals(value)])
        if isinstance(value, type) and own:
            members = {name: member for name, member in vars(value).items() if _is_own_member(name, member)}
            return [value.__name__, self.of([value.__bases__, members])]
        return [getattr(value, "__module__", None), getattr(value, "__qualname__", value.__name__)]

    def _globals(self, function: FunctionType) -> dict[str, object]:
        """The globals that it reads. Of a user's module among them, whatever it could name."""
        steps = [step for code in _codes(function.__code__) for step in dis.get_instructions(code)]
        read = dict.fromkeys(step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
        found = {name: function.__globals__[name] for name in read if name in function.__globals__}
        attributes = sorted({name for code in _codes(function.__code__) for name in code.co_names})
        modules = [value for value in found.values() if isinstance(value, ModuleType)]
        for module in modules:
            own = {name: vars(module)[name] for name in attributes if name in vars(module) and self._is_users(module)}
            found |= {f"{module.__name__}.{name}": value for name, value in own.items()}
            modules += [value for value in own.values() if isinstance(value, ModuleType) and value not in modules]
        return found

    def _instance(self, value: Any) -> object:
        if isinstance(value, BaseModel):
            return self.of([type(value), dict(value), value.__pydantic_private__])
        if isinstance(value, staticmethod | classmethod | MethodType):
            return self.of([value.__func__, getattr(value, "__self__", None)])
        if isinstance(value, property | cached_property):
            return self.of(getattr(value, "fget", None) or getattr(value, "func", None))
        if isinstance(value, BuiltinFunctionType) and not isinstance(value.__self__, type(None) | ModuleType):
            return [value.__qualname__, self.of(value.__self__)]
        if _is_estimator(value):
            return self.of([type(value), value.get_params(deep=False)])
        try:
            parts = value.__reduce_ex__(4)
        except Exception as error:  # Each kind of handle has an error of its own.
            if not self._strict:
                return None
            raise InputError(
                f"Your code holds a {type(value).__name__}, which cannot be sent to a worker ({error}). Make it "
                "inside the function that uses it."
            ) from error
        if isinstance(parts, str):  # Pickled by its name, as a function behind `functools.cache` is.
            return [parts, self.of(getattr(value, "__wrapped__", None))]
        return self.of([type(value), *(list(part) if isinstance(part, Iterator) else part for part in parts)])

    def _is_users(self, module: ModuleType | None) -> bool:
        if module and module.__name__ != "__main__" and is_users(getattr(module, "__file__", None) or "<built in>"):
            self.modules.add(module)
        return module is not None and (module.__name__ == "__main__" or module in self.modules)


def _is_estimator(value: object) -> bool:
    """One whose clone is made from its parameters alone. A frozen one keeps what it has learnt."""
    return hasattr(type(value), "get_params") and type(value).__name__ != "FrozenEstimator"


def _is_own_member(name: str, member: object) -> bool:
    if isinstance(member, FunctionType):
        return not member.__code__.co_filename.startswith("<string") or not name.startswith("__") or name == "__init__"
    machinery = name.startswith(_MACHINERY) or type(member).__name__ in ("member_descriptor", "RequestMethod")
    return not machinery and type(member).__name__ != "_tuplegetter"


def _is_filled(cell: Any) -> bool:
    try:
        return cell.cell_contents is not cell
    except ValueError:
        return False


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _bytes(value: Any) -> bytes:
    return value.tobytes() if isinstance(value, np.ndarray) else bytes(value)
