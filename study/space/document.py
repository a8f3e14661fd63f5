"""YAML as nested values that remember where each was written."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import numpy as np
import yaml

from study.errors import InputError

MAX_VALUES = 100_000
"""YAML's aliases can blow a small file up without bound."""
_MAX_DEPTH = 20


@dataclass(frozen=True)
class Node:
    """A mapping of nodes, a list of nodes, a text, None, or from Python any other object.

    Every scalar stays text until the setting that it belongs to gives it a type: YAML's own guesses would turn the
    labels `007` and `no` into 7 and false.
    """

    value: Any
    place: str

    def plain(self) -> Any:
        """The values without their places. A key set to null is left out, so that it takes its default."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items() if node.value is not None}
        return [node.plain() for node in self.value] if isinstance(self.value, list) else self.value

    def place_of(self, path: tuple[str | int, ...]) -> str:
        """Where the value at `path` was written or, if it was not, the block that lacks it."""
        children: dict[Any, Node] = dict(enumerate(self.value)) if isinstance(self.value, list) else self.children()
        return children[path[0]].place_of(path[1:]) if path and path[0] in children else self.place

    def children(self) -> "dict[str, Node]":
        """The entries of a mapping; none for anything else."""
        return self.value if isinstance(self.value, dict) else {}

    def overridden(self, other: "Node") -> "Node":
        """Mappings merge key by key, unless `kind` changes: the settings of one kind mean nothing to another."""
        if not (isinstance(self.value, dict) and isinstance(other.value, dict)):
            return other
        if "kind" in self.value and "kind" in other.value and other.value["kind"].value != self.value["kind"].value:
            return other
        merged = {
            key: self.value[key].overridden(node) if key in self.value else node for key, node in other.value.items()
        }
        return Node({**self.value, **merged}, self.place)


def from_python(value: object, place: str, depth: int = 0) -> Node:
    """Numbers and paths become text as in YAML, and arrays lists. DataFrames, estimators and the like stay."""
    if depth > _MAX_DEPTH:
        raise InputError(f"{place} is too deeply nested to be a search space.")
    if isinstance(value, Mapping):
        return Node({str(key): from_python(item, place, depth + 1) for key, item in value.items()}, place)
    if isinstance(value, list | tuple | range | np.ndarray):
        return Node([from_python(item, place, depth + 1) for item in value], place)
    if isinstance(value, float):
        return Node(f"{value:.15g}", place)  # 0.1 * 3 is the rate 0.3.
    return Node(str(value) if isinstance(value, int | np.generic | PurePath) else value, place)


def parse(text: str | bytes, source: str, *, numbered: bool = True) -> Node:
    """Read YAML. Places are `source`, with line and column if `numbered`."""
    count, too_large = 0, InputError(f"{source} is too large or too deeply nested to be a search space.")

    def place(mark: Any) -> str:
        return f"{source}:{mark.line + 1}:{mark.column + 1}" if numbered and mark else source

    def convert(node: yaml.Node | None, where: str, depth: int) -> Node:
        nonlocal count
        if (count := count + 1) > MAX_VALUES or depth > _MAX_DEPTH:
            raise too_large
        if isinstance(node, yaml.SequenceNode):
            return Node([convert(item, place(item.start_mark), depth + 1) for item in node.value], where)
        if not isinstance(node, yaml.MappingNode):
            return Node(None if node is None or node.tag.endswith(":null") else node.value, where)
        entries: dict[str, Node] = {}
        inherited: dict[str, Node] = {}
        for key, item in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise InputError(
                    f"{place(key.start_mark)}: a setting's name should be plain text, not a list or block."
                )
            name, child = str(key.value), convert(item, place(key.start_mark), depth + 1)
            if name in entries:
                raise InputError(f"{child.place}: {name} is already set at {entries[name].place}. Keep one.")
            if name == "<<" and child.children():
                inherited = child.children()
            else:
                entries[name] = child
        return Node(inherited | entries, where)

    try:
        return convert(yaml.compose(text, yaml.SafeLoader), source, 0)
    except yaml.MarkedYAMLError as error:
        opened = f" ({error.context} at {place(error.context_mark)})" if error.context_mark and numbered else ""
        raise InputError(f"{place(error.problem_mark)}: this is not valid YAML: {error.problem}{opened}.") from None
    except RecursionError:
        raise too_large from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise InputError(f"{source} is not UTF-8 text. Save it as UTF-8.") from None
