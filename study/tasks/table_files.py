"""The settings of a table task that name files, or hold DataFrames in their place."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import pandas as pd
from pydantic import BeforeValidator, Field, InstanceOf, PlainSerializer, ValidationInfo


@dataclass(frozen=True, eq=False)
class Frame:
    """A DataFrame in the place of a file."""

    rows: pd.DataFrame
    name: str

    def __str__(self) -> str:
        return self.name


def identity_without(places: Collection[str], settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that make a study what it is. `no_group` and an empty text only confirm how it is read."""
    kept = {name: value for name, value in settings.items() if name not in (*places, "no_group")}
    if not kept.get("label_separator"):
        kept.pop("label_separator", None)
    no_label = [label for label in kept.pop("no_label", ()) if label]
    return kept | {"no_label": no_label} if no_label else kept


def _source(given: Any, info: ValidationInfo) -> Path | Frame:
    if isinstance(given, Frame):
        return given
    if isinstance(given, str | Path):
        context = {} if info.data.get("corpus") else info.context or {}
        folder = context.get("files", context.get("folder", Path()))
        return folder / Path(given).expanduser()
    if not isinstance(given, pd.DataFrame):
        raise ValueError("it should be a file or a pandas DataFrame")
    return Frame(given, f"the {info.field_name} DataFrame")


def _named(tests: Any) -> Any:
    if isinstance(tests, list):
        if any(isinstance(test, pd.DataFrame) for test in tests):
            return {f"test {number}": test for number, test in enumerate(tests, 1)}
        names = [Path(str(path)).name.partition(".")[0] for path in tests]
        return dict(zip(names if len(set(names)) == len(names) else map(str, tests), tests, strict=True))
    return tests if isinstance(tests, dict) else {"test": tests}


def _listed(given: Any) -> Any:
    return given if isinstance(given, list | tuple) else [given]


def _one_if_alone(given: Any) -> Any:
    """A command gives its one label column as a list, and that is the same study."""
    return next(iter(given), None) if isinstance(given, list | tuple) and len(given) < 2 else given


def _one_or_several(given: Any, info: ValidationInfo) -> Any:
    return [_source(each, info) for each in given] if isinstance(given, list) and given else _source(given, info)


def _shown(files: Any) -> str | list[str]:
    return list(map(str, files)) if isinstance(files, list) else str(files)


_Place = Path | InstanceOf[Frame]
_SHOWN = PlainSerializer(_shown, when_used="json")
File = Annotated[_Place, BeforeValidator(_source), _SHOWN]
Files = Annotated[list[File], BeforeValidator(_listed)]
OneOrSeveral = Annotated[_Place | list[_Place], BeforeValidator(_one_or_several), _SHOWN]
TestFiles = Annotated[dict[str, OneOrSeveral], BeforeValidator(_named)]
Names = Annotated[list[str], BeforeValidator(_listed)]
LabelColumns = Annotated[str | list[str] | None, BeforeValidator(_one_if_alone)]
TextColumns = Annotated[Names, Field(max_length=2)]
