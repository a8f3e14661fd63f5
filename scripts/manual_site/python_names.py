"""The reference of the Python API, from its docstrings. The source is read and not imported, which is far quicker."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import griffe

import study
from manual_site.markdown import code, definitions, prose

ROOT = Path(__file__).parents[2]
_SECTION = re.compile(r"^(Args|Attributes|Returns|Yields|Raises|Example):\n((?:(?: {4}.*)?(?:\n|\Z))+)", re.MULTILINE)
_ENTRY = re.compile(r"^([*\w]+(?:, [*\w]+)*): (.*(?:\n .*)*)", re.MULTILINE)
_TITLES = {"Args": "Arguments", "Example": "For example"}
_WIDTH = 80


def page() -> Iterator[str]:
    """Give the page's blocks: each name of `study.__all__`, in that order."""
    package = griffe.load("study", search_paths=[ROOT], allow_inspection=False)
    yield "# Python reference"
    yield "Each name is in `study`, as in `study.run`. [Python API](../python.md) shows how they fit together."
    yield ", ".join(f"[`{name}`](#study{name.lower()})" for name in sorted(study.__all__, key=str.lower))
    for name, place in study._API.items():
        found = package[place.replace(":", ".")]
        yield f"## `study.{name}`"
        if found.is_function:
            yield _signature(f"study.{name}", found)
        yield from _docstring(found)
        if found.is_class:
            yield from _members(name, found, _public_members(name))


def _public_members(name: str) -> set[str]:
    """Find the words in code that the manual has beside a class. Only methods that it names there are kept working."""
    overview, extending = ((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("python.md", "extending.md"))
    passages = [passage for passage in [*overview.splitlines(), extending] if re.search(rf"[`.]{name}\b", passage)]
    return set(re.findall(r"\w+", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", "\n".join(passages)))))


def _signature(name: str, function: Any) -> str:
    """Write a call with its default values. The docstring says what each argument takes."""
    parts: list[str] = []
    for parameter in function.parameters:
        kind = parameter.kind.name
        if kind == "keyword_only" and not any(part.startswith("*") for part in parts):
            parts.append("*")
        if kind.startswith("var_"):
            parts.append(("*" if kind == "var_positional" else "**") + parameter.name)
        elif parameter.name not in ("self", "cls"):
            parts.append(parameter.name if parameter.default is None else f"{parameter.name}={parameter.default}")
    call = f"{name}({', '.join(parts)})"
    return code(textwrap.fill(call, _WIDTH, subsequent_indent="    ", break_on_hyphens=False), "python")


def _docstring(found: Any) -> Iterator[str]:
    pieces = _SECTION.split(found.docstring.value)
    yield from _paragraphs(pieces[0])
    for title, indented, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        body = textwrap.dedent(indented)
        yield f"**{_TITLES.get(title, title)}**"
        if title == "Example":
            yield code(body, "pycon")
        elif title in ("Args", "Attributes", "Raises"):
            yield definitions((names.split(", "), prose(meaning)) for names, meaning in _ENTRY.findall(body))
        else:
            yield from _paragraphs(body)
        yield from _paragraphs(after)


def _paragraphs(text: str) -> Iterator[str]:
    return (prose(paragraph) for paragraph in text.split("\n\n") if paragraph.strip())


def _members(name: str, owner: Any, public: set[str]) -> Iterator[str]:
    """Describe a class's fields and properties, then its public methods."""
    members = [each for each in owner.all_members.values() if each.docstring and not each.name.startswith("_")]
    fields = [each for each in members if each.is_attribute and (each.name in public or not _is_constant(each))]
    if fields:
        yield "**Fields**"
        yield definitions(([each.name], prose(each.docstring.value + _default(each))) for each in fields)
    for method in members:
        if method.is_function and method.name in public and not method.inherited:
            yield f"### `{name}.{method.name}`"
            yield _signature(method.name, method)
            yield from _docstring(method)


def _is_constant(field: Any) -> bool:
    return "instance-attribute" not in field.labels and "property" not in field.labels


def _default(field: Any) -> str:
    value = field.value
    if isinstance(value, griffe.ExprCall) and str(value.function).lower() == "field":
        keywords = (each for each in value.arguments if isinstance(each, griffe.ExprKeyword))
        value = next((each.value for each in keywords if each.name == "default"), None)
    return "" if value is None or "class-attribute" not in field.labels else f" Default: `{value}`."
